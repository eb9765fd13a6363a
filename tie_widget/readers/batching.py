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
from .dates import dates_of
from .reading import source_of
from .sources import FILES, NAME, Source, TextsFromFiles, as_column

PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}

_MOST_PERIODS = 60


def batches(docs: Any, *, by: Any = None, size: int | None = None, every: str | None = None) -> list[Any]:
    """Cut documents into batches, ready for `fit`, `add` or `explore(queue=...)`.

    `by` names a column, or gives a value for each document. Each value makes a batch, named after it, in
    rising order; rows without one come last. Dates are grouped by `every`: "day", "week", "month", "quarter"
    or "year", by default the shortest that makes at most 60 batches. `size` makes batches of that many
    documents, in the order of `by` if both are given. A table gives DataFrames, and a list gives lists.

    >>> batches(["a", "b", "c"], size=2)
    [['a', 'b'], ['c']]
    >>> tickets = {"opened": ["2025-02-03", "2025-01-20", "2025-01-05"], "text": ["a", "b", "c"]}
    >>> [batch["text"].tolist() for batch in batches(tickets, by="opened", every="month")]
    [['b', 'c'], ['a']]
    """
    if by is None and size is None:
        raise ValueError("Say how to cut the documents: by= a column, or size= a number of documents.")
    if size is not None and (not isinstance(size, int | np.integer) or size < 1):
        raise ValueError(f"size= is a number of documents, 1 or more, not {size!r}.")
    if every is not None and (every not in PERIODS or by is None or size is not None):
        raise ValueError(f"every= is one of {listed(PERIODS)}. It goes with by=, and not with size=.")
    source = Source(docs.metadata, unread=docs.unread) if isinstance(docs, Batch) else source_of(docs, [by])
    for name, why in source.unread:
        warnings.warn(f"{name} was not read: {why}.", stacklevel=2)
    if len(source) == 0:
        return []

    whole = docs if isinstance(docs, Batch) else source
    order = np.arange(len(source))
    if by is not None:
        column = (
            as_column(by) if pd.api.types.is_list_like(by) else source.table[find(source.table, by, "by")]
        )
        if len(column) != len(source):
            raise ValueError(f"by= has {len(column):,} values for {len(source):,} documents.")
        ranks, names = _ranked(column, every, exact=size is not None)
        order = np.argsort(ranks, kind="stable")
    if size is not None:
        return [_part(whole, order[start : start + size], None) for start in range(0, len(order), size)]
    groups = np.split(order, np.flatnonzero(np.diff(ranks[order])) + 1)
    return [_part(whole, rows, names[ranks[rows[0]]]) for rows in groups]


def _ranked(column: pd.Series, every: str | None, *, exact: bool) -> tuple[np.ndarray, list[str]]:
    """Each row's place among the column's values, and a name for each place."""
    label = "" if column.name is None else f"{column.name} "
    if (dates := None if _are_months(column) else dates_of(column)) is not None:
        ranks, values = pd.factorize(dates if exact else _periods(dates, every), sort=True)
        names = list(map(str, values))
    elif every is not None:
        raise ValueError(f"every= needs dates, and the column {column.name!r} does not hold any.")
    elif column.dtype.kind in "biuf" or isinstance(column.dtype, pd.CategoricalDtype):
        ranks, values = pd.factorize(column, sort=True)
        names = [value if isinstance(value, str) else label + spell(value) for value in values]
    else:
        spelt = [spell(cell).strip() for cell in column]
        names = sorted(set(spelt) - {""}, key=_natural)
        ranks = pd.Index(names, dtype=object).get_indexer(spelt)
    return np.where(ranks < 0, len(names), ranks), [*names, f"no {label.strip() or 'value'}"]


def _periods(dates: pd.Series, every: str | None) -> pd.Series:
    for code in [PERIODS[every]] if every else PERIODS.values():
        periods = dates.dt.to_period(code)
        if periods.nunique() <= _MOST_PERIODS:
            break
    return periods


def _month(name: str) -> int | None:
    months = (*calendar.month_name[1:], *calendar.month_abbr[1:])
    return next((at % 12 for at, month in enumerate(months) if month.lower() == name.lower()), None)


def _are_months(column: pd.Series) -> bool:
    """Months without a year are in order, but are no dates."""
    return all(isinstance(cell, str) and _month(cell.strip()) is not None for cell in column.dropna())


def _natural(name: str) -> tuple[Hashable, ...]:
    """The order that people expect: "Week 2" before "Week 10", and March before April."""
    if (month := _month(name)) is not None:
        return ("", month), name
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return tuple(int(part) if at % 2 else part for at, part in enumerate(parts)), name


def _part(source: Source | Batch, rows: np.ndarray, name: str | None) -> Any:
    if isinstance(source, Batch):
        return replace(source.take(rows), name=name, unread=(), repeats=0, kept=None)
    table = source.table.take(rows)
    if source.texts is None:
        table.attrs = {} if name is None else {NAME: name}
        if source.files:
            table.attrs[FILES] = [str(path) for path in source.files]
        return table
    if source.ids is None and table.shape[1] == 0:
        texts = source.texts.take(rows).tolist()
        if source.files:
            texts = TextsFromFiles(texts)
            texts.files = source.files
        return texts
    ids = None if source.ids is None else source.ids.take(rows)
    return Source(table, source.texts.take(rows), ids, name=name, files=source.files)
