"""Excel and OpenDocument workbooks, read by calamine."""

import datetime
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..columns import folded
from ..formulas import Place, cell_name, uncalculated
from ..sheets import table_of
from ..sources import Source
from ..tables import EXACT_IN_A_FLOAT

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
CELLS_NAMED = 5

_TO_CALCULATE = "Open the workbook in Excel or LibreOffice, let it calculate, and save it"


def read_table(path: Path, wanted: Collection[str]) -> Source:
    """The sheet with the wanted columns, or else the longest. The other sheets in use are named as unread."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: dict[str, Source] = {}
    formulas = uncalculated(path)
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for sheet in worksheets:
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if cells.start is not None or formulas.get(sheet.name):
                sheets[sheet.name] = _table(cells, formulas.get(sheet.name, {}), wanted, path.name)
    if not sheets:
        return Source(pd.DataFrame())
    visible = {sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible}

    def merit(name: str) -> tuple[int, bool, int]:
        headers = set(map(folded, sheets[name].table))
        return len(headers.intersection(wanted)), name in visible, len(sheets[name])

    best = max(sheets, key=merit)
    _check_calculated(sheets[best].table, set(formulas.get(best, {}).values()), wanted)
    unread = [(f"{path.name}, sheet {name}", "only one sheet is read") for name in sheets if name != best]
    return replace(sheets[best], unread=tuple(unread))


def _table(sheet: Any, formulas: dict[Place, str], wanted: Collection[str], file: str) -> Source:
    """Errors, and `formulas` that have no value, stay as the sheet shows them, and a note names them."""
    from python_calamine import CellError

    rows = [list(map(_value, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    errors = {
        (number, at): cell.value
        for number, row in enumerate(rows)
        for at, cell in enumerate(row)
        if type(cell) is CellError
    }
    for (number, at), shown in (errors | formulas).items():
        rows.extend([] for _ in range(len(rows), number + 1))
        rows[number].extend([None] * (at + 1 - len(rows[number])))
        rows[number][at] = shown
    source = table_of(rows, wanted)
    notes = list(source.notes)
    if errors:
        notes.append(f"{file} has an error such as {next(iter(errors.values()))} in {_named(errors)}.")
    if formulas:
        notes.append(
            f"{file} has a formula but no value in {_named(formulas)}, so the formula itself was read. "
            f"{_TO_CALCULATE}."
        )
    return replace(source, notes=tuple(notes))


def _named(places: Collection[Place]) -> str:
    names = ", ".join(map(cell_name, sorted(places)[:CELLS_NAMED]))
    return names if len(places) <= CELLS_NAMED else f"{names} and {len(places) - CELLS_NAMED:,} more cells"


def _check_calculated(table: pd.DataFrame, formulas: set[str], wanted: Collection[str]) -> None:
    """The odd formula is an answer that began with "=". A column of them holds no documents."""
    for header, column in table.items():
        is_needed = folded(header) in wanted or table.shape[1] == 1
        if formulas and is_needed and column.isin(formulas).sum() > column.count() / 2:
            raise ValueError(f"the column {header!r} has formulas, but not their values. {_TO_CALCULATE}")


def _value(cell: Any) -> Any:
    """A workbook stores every number as a float, and a time at midnight comes back as a date."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, datetime.date):
        return pd.Timestamp(cell)
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < EXACT_IN_A_FLOAT:
        return int(cell)
    return cell
