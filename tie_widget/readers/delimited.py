"""CSV and its relatives, whichever separator they were saved with."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import pandas as pd

from .cells import MAX_DOCUMENT_BYTES
from .columns import count_words, folded
from .ids import INTEGER
from .sheets import TOP, table_of

SEPARATORS = "\t;,|"

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', re.IGNORECASE)  # Excel's way of saying which
_SAMPLE_CHARACTERS = 1_000_000
_MONEY = r"-?(0|[1-9][0-9]{0,12})\.[0-9]{2}"


def read_delimited(text: str, wanted: Collection[str]) -> pd.DataFrame:
    """The table in a text. `wanted` holds the folded names of the columns that the caller will ask for."""
    if declared := _DECLARED.match(text):
        text, separator = "\n" + text[declared.end() :], declared[1]
    else:
        separator = _separator(text, wanted, SEPARATORS)
    table = table_of(_rows(text, separator) if separator else _single_column(text), wanted)
    for name in table.columns:
        table[name] = _typed(table[name], decimals=folded(name) not in wanted)
    return table


def is_table(text: str, wanted: Collection[str]) -> bool:
    """Whether plain text is a table: its first line names a wanted column, or its lines have tabs."""
    sample = text[:_SAMPLE_CHARACTERS]
    cells = re.split(f"[{SEPARATORS}]", re.split(r"[\r\n]", sample.lstrip(), maxsplit=1)[0])
    if any(folded(cell.strip('"')) in wanted for cell in cells):
        return True
    return _separator(re.sub(r"(?m)^\t+", "", sample), (), "\t") is not None


def _separator(text: str, wanted: Collection[str], candidates: str) -> str | None:
    """The separator that gives the most even rows, or None if there is only one column."""
    scores = {}
    for separator in candidates:
        reader = csv.reader(_lines(text[:_SAMPLE_CHARACTERS]), delimiter=separator)
        rows = [row for row in islice(reader, 200) if any(map(str.strip, row))]
        header = next((row for row in rows[:TOP] if any(folded(cell) in wanted for cell in row)), None)
        if len(header) > 1 if header else _are_cut(rows):
            width, count = Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0]
            scores[separator] = (header is not None, count / len(rows), width)
    return max(scores, key=scores.__getitem__, default=None)


def _are_cut(rows: list[list[str]]) -> bool:
    """Whether rows were cut between cells, and not at the commas in sentences, which a space follows."""
    below_titles = rows[len(rows) // 2 :]
    if 2 * sum(len(row) > 1 and not row[1].startswith(" ") for row in below_titles) > len(below_titles):
        return True
    return bool(rows) and all(len(row) > 1 for row in rows) and max(map(count_words, rows[0])) <= 2


def _lines(text: str) -> Iterator[str]:
    # The csv module has no other way to allow cells of more than 128 KB.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_DOCUMENT_BYTES))
    return (f"{line}\n" for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n"))


def _rows(text: str, separator: str) -> list[list[str]]:
    """The rows by the first way of quoting that fits the whole text."""
    ways: list[dict[str, Any]] = [{"skipinitialspace": True}]
    if '\\"' in text:  # Spark and MySQL
        ways.append({"escapechar": "\\", "doublequote": False})
    if separator == "\t":  # many programs write tab-separated text with no quoting at all
        ways.append({"quoting": csv.QUOTE_NONE})
    failed = []
    for way in ways:
        rows: list[list[str]] = []
        try:
            rows.extend(csv.reader(_lines(text), delimiter=separator, strict=True, **way))
        except csv.Error:
            failed.append(len(rows) + 1)
        else:
            return rows
    raise ValueError(
        f"row {failed[0]} has a quotation mark that is never closed, or something after the closing one. "
        'Put the whole cell in quotes, and write each quotation mark inside it twice ("")'
    )


def _single_column(text: str) -> list[list[str]]:
    """Each line is a cell, whatever punctuation it holds. Only quotes can make one span lines."""
    return [["\t".join(row)] for row in _rows(text, "\t")]


def _typed(column: pd.Series, *, decimals: bool) -> pd.Series:
    """Numbers where nothing is lost by it: 007, 1,234 and 2101.00010 stay as they were written."""
    cells = column.dropna()
    if cells.empty or not re.fullmatch(r"-?[0-9.]+", cells.iloc[0]):
        return column
    if cells.str.fullmatch(f"(?:{INTEGER.pattern})").all():
        whole = pd.Series(list(map(int, cells)), cells.index)
        return whole if len(cells) == len(column) else whole.astype("Int64").reindex(column.index)
    plain = cells.str.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,16}[1-9]|\.0)?") | cells.str.fullmatch(
        _MONEY
    )
    return column.astype(float) if decimals and plain.all() else column
