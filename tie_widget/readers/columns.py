"""Finding a table's columns: by name, or the text column by its looks."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable

import pandas as pd

from .batch import ColumnError

# Scripts without spaces run to about two characters a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{2}|(?<!\S)\S?[^\W\d_]")
_PROSE_WORDS = 3
_SAMPLE = 200


def folded(name: Hashable) -> str:
    """A header without the differences that nobody means: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def count_words(cell: str) -> int:
    return len(_WORD.findall(cell))


def listed(names: Iterable[Hashable], most: int = 40) -> str:
    """Names for a message."""
    shown = [f"{name!r:.60}" for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")


def unused(name: Hashable, taken: Collection[Hashable]) -> Hashable:
    """The name, numbered if another column has it."""
    names = (name if copy == 1 else f"{name} ({copy})" for copy in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def matches(table: pd.DataFrame, name: Hashable) -> list[Hashable]:
    """The headers that a name could mean. An exact one shuts out the rest."""
    headers = table.columns.tolist()
    exact = [header for header in headers if header == name]
    return exact or [header for header in headers if folded(header) == folded(name)]


def find(table: pd.DataFrame, name: Hashable, keyword: str, *, remembered: bool = False) -> Hashable:
    """The one header that `name`, given as `keyword=`, means."""
    found = matches(table, name)
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{keyword}={name!r} could mean any of the columns {listed(found)}. Rename one."
        raise ColumnError(message, table.columns, keyword)
    headers = {folded(header): header for header in table.columns}
    if close := difflib.get_close_matches(folded(name), headers, n=1):
        advice = f"Did you mean {keyword}={headers[close[0]]!r}?"
    else:
        advice = f"Name one of them with {keyword}=."
    source = f"which gave the {keyword} in fit" if remembered else f"given as {keyword}="
    raise ColumnError(
        f"There is no column {name!r}, {source}. The columns are {listed(table.columns)}. {advice}",
        table.columns,
        keyword,
    )


def obvious_text(table: pd.DataFrame, taken: Collection[Hashable]) -> Hashable:
    """The column that plainly holds the documents."""
    free = [header for header in table.columns if header not in taken]
    named = [header for header in free if folded(header) == "text"]
    candidates = named or (free if len(free) == 1 else _wordiest(table, free))
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise ColumnError(
            f"More than one column could be the text: {listed(candidates)}. Choose with "
            f"text={candidates[-1]!r}, or join them with text={candidates[:3]!r}. "
            f"The columns are {listed(table.columns)}.",
            table.columns,
        )
    raise ColumnError(
        f"No column looks like text. The columns are {listed(table.columns)}. Name one of them with text=.",
        table.columns,
    )


def _wordiest(table: pd.DataFrame, headers: list[Hashable]) -> list[Hashable]:
    """Columns of varied sentences; failing those, of repeated sentences, of varied phrases or words."""
    ranks = {}
    for header, column in table.items():
        if header not in headers or column.dtype.kind in "biufcmM":
            continue
        filled = column.dropna()
        sample = filled.iloc[:: max(1, len(filled) // _SAMPLE)].tolist()
        cells = [cell[:500] for cell in sample if isinstance(cell, str) and cell.strip()]
        if words := sum(map(count_words, cells)):
            prose = words >= _PROSE_WORDS * len(cells)
            varied = 2 * len(set(cells)) > len(cells)
            long = words >= 2 * _PROSE_WORDS * len(cells)  # too long for a category, however often it recurs
            if prose or varied:
                ranks[header] = (prose, prose and (varied or long), prose or words > len(cells))
    return [header for header, rank in ranks.items() if rank == max(ranks.values())]
