"""CSV and its relatives, whichever separator they were saved with."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from ..columns import count_words, folded
from ..decoding import decoded
from ..ids import INTEGER
from ..quoting import lines_of, rows_of
from ..sheets import HEADER_WITHIN, HEADING_WORDS, SAMPLE_ROWS, table_of
from ..sources import Source

SUFFIXES = (".csv", ".tsv", ".tab")
SEPARATORS = "\t;,|"
SAMPLE_CHARACTERS = 1_000_000  # in which the separator is found: more is slower, and fewer may be one row
EVEN_ROWS, EVEN_CELLS = 4, 4  # so many rows of the same width are a table; with fewer, sentences may be

_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(\r\n?|\n)', re.IGNORECASE)  # Excel's way of saying which
_DECIMAL = r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,16}[1-9]|\.0)?"
_MONEY = r"-?(0|[1-9][0-9]{0,12})\.[0-9]{2}"
_FLOAT_DIGITS = 15  # a float keeps at least these


def read_table(path: Path, wanted: Collection[str]) -> Source:
    data = path.read_bytes()
    text, encoding = decoded(data)
    source = read_delimited(text, wanted)
    if encoding.lower().startswith("utf") or text.isascii():
        return source
    line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    note = (
        f"Line {line:,} of {path.name} is not UTF-8, so the whole file was read as {encoding}. "
        "If accents look wrong, correct that line, or save the file as UTF-8."
    )
    return replace(source, notes=(*source.notes, note))


def read_delimited(text: str, wanted: Collection[str]) -> Source:
    """The table in a text. `wanted` holds the folded names of the columns that the caller will ask for."""
    if declared := _DECLARED.match(text):
        rows = rows_of("\n" + text[declared.end() :], declared[1])  # the empty line keeps the rows' numbers
    elif separator := _separator(text, wanted, SEPARATORS):
        rows = rows_of(text, separator)
    else:
        rows = _single_column(text)
    source = table_of(rows, wanted)
    for name, column in source.table.items():
        numbers = _as_numbers(column, decimals=folded(name) not in wanted)
        if numbers is not None:
            source.table[name] = numbers
    return source


def is_table(text: str, wanted: Collection[str]) -> bool:
    """Whether plain text is a table: its first line names a wanted column, or its lines have tabs."""
    sample = text[:SAMPLE_CHARACTERS]
    first_line = re.split(r"[\r\n]", sample.lstrip(), maxsplit=1)[0]
    if any(folded(cell.strip('"')) in wanted for cell in re.split(f"[{SEPARATORS}]", first_line)):
        return True
    unindented = re.sub(r"(?m)^\t+", "", sample)
    return _separator(unindented, (), "\t") is not None


def _separator(text: str, wanted: Collection[str], candidates: str) -> str | None:
    """The separator that gives the most even rows, or None if there is only one column."""
    scores = {}
    for separator in candidates:
        reader = csv.reader(lines_of(text[:SAMPLE_CHARACTERS]), delimiter=separator)
        rows = [row for row in islice(reader, SAMPLE_ROWS) if any(map(str.strip, row))]
        header = _row_naming(wanted, rows[:HEADER_WITHIN])
        has_columns = _are_cut_between_cells(rows) if header is None else len(header) > 1
        if has_columns:
            width, count = Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0]
            scores[separator] = (header is not None, count / len(rows), width)
    return max(scores, key=scores.__getitem__, default=None)


def _row_naming(wanted: Collection[str], rows: list[list[str]]) -> list[str] | None:
    return next((row for row in rows if any(folded(cell) in wanted for cell in row)), None)


def _are_cut_between_cells(rows: list[list[str]]) -> bool:
    """Whether rows were cut between cells, and not at the commas in sentences, which a space follows."""
    if not rows:
        return False
    below_titles = rows[len(rows) // 2 :]
    cut_cleanly = [row for row in below_titles if len(row) > 1 and not row[1].startswith(" ")]
    if len(cut_cleanly) > len(below_titles) / 2:
        return True
    if len(rows) >= EVEN_ROWS and len({len(row) for row in rows}) == 1 and len(rows[0]) >= EVEN_CELLS:
        return True
    return all(len(row) > 1 for row in rows) and max(map(count_words, rows[0])) <= HEADING_WORDS


def _single_column(text: str) -> list[list[str]]:
    """Each line is a cell, whatever punctuation it holds. Only quotes can make one span lines."""
    return [["\t".join(row)] for row in rows_of(text, "\t")]


def _as_numbers(column: pd.Series, *, decimals: bool) -> pd.Series | None:
    """The column as numbers, if nothing is lost by it: 007, 1,234 and 2101.00010 stay as written."""
    first = column.first_valid_index()
    if first is None or not re.fullmatch(r"-?[0-9.]+", column[first]):
        return None
    cells = column.dropna()
    if cells.str.fullmatch(f"(?:{INTEGER.pattern})").all():
        integers = pd.Series(list(map(int, cells)), cells.index)
        return integers if len(cells) == len(column) else integers.astype("Int64").reindex(column.index)
    if not decimals or not cells.str.fullmatch(f"(?:{_DECIMAL}|{_MONEY})").all():
        return None
    long_cells = cells[cells.str.len() > _FLOAT_DIGITS].tolist()
    return column.astype(float) if all(map(_survives_as_float, long_cells)) else None


def _survives_as_float(number: str) -> bool:
    places = len(number.partition(".")[2])
    nearest = float(number)
    return number in (repr(nearest), f"{nearest:.{places}f}")
