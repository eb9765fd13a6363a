"""Rows of cells, as people lay them out, as a table: with titles above, gaps between and margins beside."""

from __future__ import annotations

import datetime
import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import pandas as pd

from .cells import spell
from .columns import count_words, folded, unused

TOP = 30  # the header is among this many first rows that are not empty

_SENTENCE = 4  # words

Row = Sequence[Any]


def table_of(rows: Sequence[Row], wanted: Collection[str]) -> pd.DataFrame:
    """The table under the header. Empty rows and columns go, and empty cells are missing values."""
    numbered = [(number, row) for number, row in enumerate(rows, 1) if any(map(_filled, row))]
    if not numbered:
        return pd.DataFrame()
    start, headed = _start(numbered[:200], wanted)
    header = [spell(cell).strip() for cell in numbered[start][1]] if headed else []
    width = len(numbered[start][1])
    # Exports that were pasted together repeat their header.
    body = [(number, row) for number, row in numbered[start:] if not headed or row != numbered[start][1]]
    if body and _is_total(body[-1][1]):
        body.pop()
    for number, row in body:
        if len(row) > width and any(map(_filled, row[width:])):
            raise ValueError(
                f"row {number} has {len(row)} cells, and the table has {width} columns. If "
                f"{spell(row[-1]).strip()!r:.40} belongs to a text, put that whole text in quotes"
            )
    columns = islice(zip_longest(*(row for _, row in body)), width)
    table: dict[Hashable, pd.Series] = {}
    for at, (name, column) in enumerate(zip_longest(header, columns), 1):
        values = [cell if _filled(cell) else None for cell in column or [None] * len(body)]
        if name or any(cell is not None for cell in values):
            table[unused(name or f"Column {at}", table)] = pd.Series(values, dtype=None if values else object)
    return pd.DataFrame(table)


def _is_total(row: Row) -> bool:
    label, *sums = (spell(cell) for cell in row if _filled(cell))
    return (
        len(row) > 1
        and folded(label).rstrip(":") in ("total", "grand total")
        and not any(map(count_words, sums))
    )


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _start(numbered: list[tuple[int, Row]], wanted: Collection[str]) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""
    rows = [row for _, row in numbered]
    cells = [[spell(cell) for cell in row if _filled(cell)] for row in rows]
    named = [(len({*map(folded, row)}.intersection(wanted)), len(row)) for row in cells[:TOP]]
    widths = Counter(map(len, cells))
    usual = max(widths, key=lambda width: (widths[width], width))
    # A title fills fewer cells than the rows below it. So does a header over an unnamed index, by one.
    wide = [
        at
        for at, row in enumerate(rows[:TOP])
        if len(cells[at]) + (not _filled(row[0]) and len(cells[at]) == len(row) - 1) >= usual
        or (len(cells[at]) > 2 and 2 * len(cells[at]) > usual)
    ]
    if max(named)[0]:
        best = [at for at, score in enumerate(named) if score[0] == max(named)[0]]
        return next((at for at in best if at in wide), best[0]), True
    gaps = [at for at in range(1, len(rows)) if numbered[at][0] > numbered[at - 1][0] + 1]
    if usual == 1 and len(gaps) == 1 and gaps[0] <= 3 and count_words(cells[gaps[0]][0]) <= 2:
        return gaps[0], True  # above a single column, only an empty row sets a title apart
    start = next((at for at in wide if not cells[at][0].rstrip().endswith(":")), 0)
    is_data = _is_data(cells[start], cells[start + 1 :])
    if start and start not in gaps and len(cells[start - 1]) > 1 and (is_data or cells[start][0].isdigit()):
        return start - 1, True  # no title after all, but a header that is too narrow for its rows
    return start, not is_data


def _is_data(first: list[str], below: list[list[str]]) -> bool:
    """A row with a sentence in it is data if its other cells are numbers, or turn up again further down."""
    *others, longest = sorted(first, key=count_words)
    later = {cell for row in below if row != first for cell in row}
    return count_words(longest) >= _SENTENCE and all(
        cell in later or (re.search(r"\d", cell) and count_words(cell) < _SENTENCE) for cell in others
    )


def read_workbook(path: Path, wanted: Collection[str]) -> tuple[pd.DataFrame, list[str]]:
    """The sheet with the wanted columns, or else the longest; and the names of the other sheets in use."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        grids = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python()
            for sheet in sheets
        }
    shown = {sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible}
    tables = {
        name: table_of([[*map(_cell, row)] for row in grid], wanted) for name, grid in grids.items() if grid
    }
    if not tables:
        return pd.DataFrame(), []
    best = max(
        tables,
        key=lambda name: (
            len({*map(folded, tables[name])}.intersection(wanted)),
            name in shown,
            len(tables[name]),
        ),
    )
    return tables[best], [name for name in tables if name != best]


def _cell(cell: Any) -> Any:
    """A workbook stores every number as a float, and a time at midnight comes back as a date."""
    if isinstance(cell, datetime.date):
        return pd.Timestamp(cell)
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell
