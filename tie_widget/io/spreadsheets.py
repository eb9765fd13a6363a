"""Tables as CSV and Excel files, in which people's text stays text."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from itertools import zip_longest
from typing import Any, BinaryIO

import pandas as pd

from ..progress import track
from ..readers.cells import NOT_TEXT

# Excel's limits.
MAX_ROWS = 1_048_575  # below the header
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
MAX_DIGITS = 15

WIDEST_COLUMN = 60  # characters; a wider one pushes the others off the screen
MEASURED_ROWS = 200  # that set a column's width
BUTTON_WIDTH = 4  # of the filter beside a header

FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(table: pd.DataFrame, file: BinaryIO) -> None:
    """UTF-8 with the mark by which Excel knows it. Text that could pass for a formula gets an apostrophe."""
    columns = [_defused_column(column) for _, column in table.items()]
    headers = [_defused(str(header)) for header in table.columns]
    pd.concat(columns, axis=1).to_csv(
        file, header=headers, index=False, encoding="utf-8-sig", lineterminator="\r\n"
    )


def _defused_column(column: pd.Series) -> pd.Series:
    if column.dtype.kind in NOT_TEXT:
        return column
    return pd.Series(map(_defused, column), column.index, object)


def _defused(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value


def write_xlsx(sheets: Mapping[str, pd.DataFrame], file: BinaryIO) -> None:
    """A sheet for each table, under its name."""
    from xlsxwriter import Workbook

    sheets = {name: _with_overflow(table) for name, table in sheets.items()}
    for name, table in sheets.items():
        if len(table) > MAX_ROWS or table.shape[1] > MAX_COLUMNS:
            raise ValueError(
                f"{name} has {len(table):,} rows of {table.shape[1]:,} columns, and a sheet holds "
                f"{MAX_ROWS:,} of {MAX_COLUMNS:,}. Export to .csv instead."
            )
    # Otherwise the library keeps the texts in temporary files, which outlive an interrupted export.
    book = Workbook(file, {"in_memory": True, "use_zip64": True})
    formats = {
        "header": book.add_format({"bold": True, "bottom": 1}),
        "date": book.add_format({"num_format": "yyyy-mm-dd"}),
        "time": book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }
    for name, table in sheets.items():
        _write_sheet(book.add_worksheet(name), table, formats)
    book.close()


def _with_overflow(table: pd.DataFrame) -> pd.DataFrame:
    """A text that is too long for its cell goes on in further columns, after all the others."""
    columns, overflow = [], []
    for header, column in table.items():
        if column.dtype.kind not in NOT_TEXT and any(len(str(cell)) > MAX_CHARACTERS // 2 for cell in column):
            parts = zip_longest(*map(_pieces, column))
            column, *rest = (pd.Series(part, table.index, object, header) for part in parts)
            overflow += [part.rename(f"{header} (part {number})") for number, part in enumerate(rest, 2)]
        columns.append(column)
    return pd.concat([*columns, *overflow], axis=1)


def _pieces(cell: Any) -> list[Any]:
    """Excel counts a character outside the basic plane, such as an emoji, twice."""
    text = str(cell)
    size = MAX_CHARACTERS if max(text, default="") <= "\uffff" else MAX_CHARACTERS // 2
    return [cell] if len(text) <= size else [text[at : at + size] for at in range(0, len(text), size)]


def _write_sheet(sheet: Any, table: pd.DataFrame, formats: Mapping[str, Any]) -> None:
    """Write the table under a frozen header."""
    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in table.items()]
    for at, (header, values) in enumerate(zip(table.columns, columns, strict=True)):
        widest = max(len(str(value)) for value in [header, *values[:MEASURED_ROWS]])
        sheet.set_column(at, at, min(widest + BUTTON_WIDTH, WIDEST_COLUMN))
        sheet.write_string(0, at, str(header), formats["header"])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), len(columns) - 1)
    for row in track(range(len(table)), f"Writing {sheet.name}"):
        for at, values in enumerate(columns):
            if values[row] is not None:
                _write_cell(sheet, row + 1, at, values[row], formats)


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: Mapping[str, Any]) -> int:
    """Each kind by its own method, since the general `write` makes formulas and links of text.

    What Excel cannot hold exactly (a long id, a time zone, a year before 1900) is written as text.
    """
    if isinstance(value, str):
        return sheet.write_string(row, column, value)
    if isinstance(value, bool):
        return sheet.write_boolean(row, column, value)
    if _fits_a_number(value):
        return sheet.write_number(row, column, value)
    if isinstance(value, datetime.date) and value.year > 1900 and not getattr(value, "tzinfo", None):
        timed = isinstance(value, datetime.datetime) and value.time() != datetime.time()
        return sheet.write_datetime(row, column, value, formats["time" if timed else "date"])
    return sheet.write_string(row, column, str(value))


def _fits_a_number(value: Any) -> bool:
    """A float's last digits are noise. Those of an integer or a Decimal are meant."""
    if not isinstance(value, int | float | Decimal) or not abs(value) < 10**MAX_DIGITS:
        return False
    return not isinstance(value, Decimal) or Decimal(f"{float(value):.{MAX_DIGITS}g}") == value
