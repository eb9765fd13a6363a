"""Cut a corpus into batches, to replay it through time."""

from __future__ import annotations

import calendar
import re
import warnings
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .batch import Batch
from .cells import spell
from .columns import find, listed
from .dates import dates_of, moments_of
from .opening import source_of
from .sources import FILES, ID, NAME, TEXT, Source, TextsFromFiles, as_column

PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
MOST_PERIODS = 60  # when the period is left to us: more give smaller batches, and a longer replay

_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}


def batches(docs: Any, *, by: Any = None, size: int | None = None, every: str | None = None) -> list[Any]:
    """Cut documents into batches, ready for `fit`, `add` or `explore(queue=...)`.

    Parameters
    ----------
    docs : list, table, path or folder
        Anything that `Taxonomy.fit` takes.
    by : str or sequence, optional
        A column, or a value for each document. Each value makes a batch, which is named after it. They come
        in rising order ("Week 2" before "Week 10"), and the rows without a value come last.
    size : int, optional
        How many documents each batch has; the last may have fewer. With `by`, they are taken in its order.
    every : {"day", "week", "month", "quarter", "year"}, optional
        The period that makes one batch, where `by` holds dates. By default it is the shortest that gives at
        most 60 batches. It does not go with `size`.

    Returns
    -------
    list
        The batches, which together hold each document once. A table gives DataFrames, a list gives lists,
        and a folder gives objects that keep its files' ids.

    Raises
    ------
    ValueError
        If neither `by` nor `size` is given, or if dates such as 01/02/2025 could be read in two ways.

    Examples
    --------
    >>> from tie_widget import batches
    >>> batches(["a", "b", "c"], size=2)
    [['a', 'b'], ['c']]
    >>> tickets = {"opened": ["2025-02-03", "2025-01-20", "2025-01-05"], "text": ["a", "b", "c"]}
    >>> [batch["text"].tolist() for batch in batches(tickets, by="opened", every="month")]
    [['b', 'c'], ['a']]
    """
    _check_options(by, size, every)
    source = Source(docs.metadata, unread=docs.unread) if isinstance(docs, Batch) else source_of(docs, [by])
    for name, why in source.unread:
        warnings.warn(f"{name} was not read: {why}.", stacklevel=2)
    if len(source) == 0:
        return []

    whole = docs if isinstance(docs, Batch) else source
    if size is not None:
        order = np.arange(len(source))
        if by is not None:
            ranks, _ = _ranked(_column(source, by), every, by_period=False)
            order = np.argsort(ranks, kind="stable")
        return [_part(whole, order[start : start + size], None) for start in range(0, len(order), size)]
    ranks, names = _ranked(_column(source, by), every, by_period=True)
    order = np.argsort(ranks, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(ranks[order])) + 1)
    return [_part(whole, rows, names[ranks[rows[0]]]) for rows in groups]


def _check_options(by: Any, size: int | None, every: str | None) -> None:
    if by is None and size is None:
        raise ValueError("Say how to cut the documents: by= a column, or size= a number of documents.")
    if size is not None and (not isinstance(size, int | np.integer) or size < 1):
        raise ValueError(f"size= is a number of documents, 1 or more, not {size!r}.")
    if every is not None and (every not in PERIODS or by is None or size is not None):
        raise ValueError(f"every= is one of {listed(PERIODS)}. It goes with by=, and not with size=.")


def _column(source: Source, by: Any) -> pd.Series:
    if not pd.api.types.is_list_like(by):
        return source.table[find(source.table, by, "by")]
    column = as_column(by)
    if len(column) != len(source):
        raise ValueError(f"by= has {len(column):,} values for {len(source):,} documents.")
    return column


def _ranked(column: pd.Series, every: str | None, *, by_period: bool) -> tuple[np.ndarray, list[str]]:
    """Each row's place among the column's values, and a name for each place."""
    label = "" if column.name is None else f"{column.name} "
    if are_months(column):
        dates = None
    elif by_period:
        dates = dates_of(column, expected=every is not None)
    else:
        dates = moments_of(column)
    if dates is not None:
        ranks, values = pd.factorize(periods_of(dates, every) if by_period else dates, sort=True)
        names = list(map(str, values))
    elif every is not None:
        where = "by=" if column.name is None else f"the column {column.name!r}"
        raise ValueError(f"every= needs dates, and {where} does not hold any.")
    elif column.dtype.kind in "biuf" or isinstance(column.dtype, pd.CategoricalDtype):
        ranks, values = pd.factorize(column, sort=True)
        names = [value if isinstance(value, str) else label + spell(value) for value in values]
    else:
        spelt = [spell(cell).strip() for cell in column]
        names = sorted(set(spelt) - {""}, key=natural_order)
        ranks = pd.Index(names, dtype=object).get_indexer(spelt)
    blanks_last = np.where(ranks < 0, len(names), ranks)
    return blanks_last, [*names, f"no {label.strip() or 'value'}"]


def periods_of(dates: pd.Series, every: str | None) -> pd.Series:
    if every is not None:
        return dates.dt.to_period(PERIODS[every])
    for code in PERIODS.values():
        periods = dates.dt.to_period(code)
        if periods.nunique() <= MOST_PERIODS:
            break
    return periods


def are_months(column: pd.Series) -> bool:
    """Months without a year are in order, but are no dates."""
    return all(isinstance(cell, str) and cell.strip().lower() in _MONTHS for cell in column.dropna())


def natural_order(name: str) -> tuple[Hashable, ...]:
    """The order that people expect: "Week 2" before "Week 10", and March before April."""
    if name.lower() in _MONTHS:
        return ("", _MONTHS[name.lower()]), name
    parts: list[Any] = re.split(r"([0-9]{1,18})", name.casefold())
    parts[1::2] = map(int, parts[1::2])  # text and numbers take turns
    return tuple(parts), name


def _part(whole: Source | Batch, rows: np.ndarray, name: str | None) -> Any:
    """Some rows, in the plainest form that loses nothing of them."""
    if isinstance(whole, Batch):
        return replace(whole.take(rows), name=name, unread=(), repeats=0, kept=None)
    table = whole.table.take(rows)
    if whole.texts is None:
        known = {NAME: name, FILES: tuple(map(str, whole.files)), TEXT: whole.usual.text, ID: whole.usual.id}
        table.attrs = {key: value for key, value in known.items() if value}
        return table
    texts = whole.texts.take(rows)
    if whole.ids is None and table.shape[1] == 0:
        return TextsFromFiles(texts.tolist(), whole.files) if whole.files else texts.tolist()
    ids = None if whole.ids is None else whole.ids.take(rows)
    return Source(table, texts, ids, name=name, files=whole.files)
