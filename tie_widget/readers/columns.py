"""Finding a table's columns: by name, or the text column by its looks."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable
from enum import IntEnum

import pandas as pd

from .batch import ColumnError
from .cells import NOT_TEXT
from .paper_columns import has_papers, paper_columns

# How the text column is known. The words are a cell's, on average.
PROSE_WORDS = 3  # with fewer, people's names pass for sentences; with more, short answers do not
LONG_WORDS = 6  # too long for a category, however often a cell recurs
SAMPLE_CELLS, SAMPLE_CHARACTERS = 200, 500  # of each column, and of each cell: more are slower

# Scripts without spaces run to about two characters a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{2}|(?<!\S)\S?[^\W\d_]")


def folded(name: Hashable) -> str:
    """A header without the differences that nobody means: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def count_words(cell: str) -> int:
    """Roughly, and in any script. A number is no word."""
    return len(_WORD.findall(cell))


def listed(names: Iterable[Hashable], most: int = 40) -> str:
    """Names for a message."""
    shown = [f"{name!r:.60}" for name in names]
    if len(shown) <= most:
        return ", ".join(shown)
    return f"{', '.join(shown[:most])} and {len(shown) - most:,} more"


def distinct(names: Iterable[Hashable]) -> list[Hashable]:
    """The names, with a number on each that an earlier column has.

    >>> distinct(["tag", "text", "tag"])
    ['tag', 'text', 'tag (2)']
    """
    taken: dict[Hashable, None] = {}
    copies: dict[Hashable, int] = {}
    for name in names:
        numbered = name
        while numbered in taken:
            copies[name] = copies.get(name, 1) + 1
            numbered = f"{name} ({copies[name]})"
        taken[numbered] = None
    return list(taken)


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
    if len(free) == 1:
        return free[0]
    candidates = [header for header in free if folded(header) == "text"] or _wordiest(table, taken)
    if len(candidates) == 1:
        return candidates[0]
    paper = paper_columns(free)
    if candidates and has_papers(paper):
        best = [paper[column] for column in ("title", "abstract") if column in paper]
        raise ColumnError(
            f"More than one column could be the text. For papers, pass text={best!r}. "
            f"The columns are {listed(table.columns)}.",
            table.columns,
        )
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


def has_text(table: pd.DataFrame) -> bool:
    """Whether any column could hold documents."""
    return any(_wordiness(column) is not None for _, column in table.items())


class _Wordiness(IntEnum):
    """How much a column looks like documents."""

    VARIED_WORDS = 1
    VARIED_PHRASES = 2
    REPEATED_SENTENCES = 3
    SENTENCES = 4


def _wordiest(table: pd.DataFrame, taken: Collection[Hashable]) -> list[Hashable]:
    ranks = {header: _wordiness(column) for header, column in table.items() if header not in taken}
    best = max(filter(None, ranks.values()), default=None)
    return [header for header, rank in ranks.items() if rank is not None and rank == best]


def _wordiness(column: pd.Series) -> _Wordiness | None:
    if column.dtype.kind in NOT_TEXT:
        return None
    filled = column.dropna()
    sample = filled.iloc[:: max(1, len(filled) // SAMPLE_CELLS)].tolist()
    cells = [cell[:SAMPLE_CHARACTERS] for cell in sample if isinstance(cell, str) and cell.strip()]
    if not any(map(count_words, cells)):
        return None
    words = sum(map(count_words, cells)) / len(cells)
    is_varied = len(set(cells)) > len(cells) / 2
    if words >= LONG_WORDS or (words >= PROSE_WORDS and is_varied):
        return _Wordiness.SENTENCES
    if words >= PROSE_WORDS:
        return _Wordiness.REPEATED_SENTENCES
    if not is_varied:
        return None
    return _Wordiness.VARIED_PHRASES if words > 1 else _Wordiness.VARIED_WORDS
