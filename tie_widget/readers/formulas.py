"""The formulas in an XLSX file that no spreadsheet has calculated, as when a program wrote it.

calamine gives such a cell as empty, and openpyxl takes several times as long to read a sheet as calamine.
"""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

Place = tuple[int, int]  # the row and the column, from 0

_WORKBOOK, _RELATIONS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_CHUNK_BYTES = 2**24


def uncalculated(path: Path) -> dict[str, dict[Place, str]]:
    """For each sheet, such cells and their formulas. Other kinds of workbook have none."""
    from lxml import etree

    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        if not {_WORKBOOK, _RELATIONS} <= set(archive.namelist()):
            return {}
        book, relations = (etree.fromstring(archive.read(name)) for name in (_WORKBOOK, _RELATIONS))
        targets = {relation.get("Id"): relation.get("Target") for relation in relations}
        # XlsxWriter, and so pandas, stores 0 for every formula, and asks for all to be calculated.
        zero_is_none = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        found = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            if target := targets.get(sheet.xpath("string(@*[local-name()='id'])")):
                member = target[1:] if target.startswith("/") else f"xl/{target}"
                found[sheet.get("name")] = dict(_in_sheet(archive, member, zero_is_none))
        return found


def cell_name(place: Place) -> str:
    """Such as "C2"."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    return xl_rowcol_to_cell(*place)


def _in_sheet(archive: zipfile.ZipFile, member: str, zero_is_none: bool) -> Iterator[tuple[Place, str]]:
    from lxml import etree
    from xlsxwriter.utility import xl_cell_to_rowcol

    with archive.open(member) as file:
        if not any(b"f>" in chunk for chunk in iter(partial(file.read, _CHUNK_BYTES), b"")):
            return  # most sheets have no formulas, and parsing is slow
        file.seek(0)
        for _, row in etree.iterparse(file, tag="{*}row"):
            for formula in row.iter("{*}f"):
                cell = formula.getparent()
                if cell.get("r") and _has_no_value(cell, zero_is_none):
                    yield xl_cell_to_rowcol(cell.get("r")), f"={formula.text or ''}"
            row.clear()


def _has_no_value(cell: Any, zero_is_none: bool) -> bool:
    value = cell.findtext("{*}v")
    if cell.get("t") == "str":  # which may rightly be empty
        return value is None
    return not value or (zero_is_none and value == "0")
