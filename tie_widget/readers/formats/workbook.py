"""Excel and OpenDocument workbooks, read by calamine."""

import datetime
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..columns import folded
from ..sheets import table_of
from ..sources import Source
from ..tables import EXACT_IN_A_FLOAT

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def read_table(path: Path, wanted: Collection[str]) -> Source:
    """The sheet with the wanted columns, or else the longest. The other sheets in use are named as unread."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: dict[str, Source] = {}
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for sheet in worksheets:
            if rows := book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python():
                sheets[sheet.name] = table_of([list(map(_value, row)) for row in rows], wanted)
    if not sheets:
        return Source(pd.DataFrame())
    visible = {sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible}

    def merit(name: str) -> tuple[int, bool, int]:
        headers = set(map(folded, sheets[name].table))
        return len(headers.intersection(wanted)), name in visible, len(sheets[name])

    best = max(sheets, key=merit)
    unread = [(f"{path.name}, sheet {name}", "only one sheet is read") for name in sheets if name != best]
    return replace(sheets[best], unread=tuple(unread))


def _value(cell: Any) -> Any:
    """A workbook stores every number as a float, and a time at midnight comes back as a date."""
    if isinstance(cell, datetime.date):
        return pd.Timestamp(cell)
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < EXACT_IN_A_FLOAT:
        return int(cell)
    return cell
