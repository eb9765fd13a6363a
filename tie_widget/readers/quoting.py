"""Delimited text as rows of cells, however the program that wrote it treated quotation marks."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .limits import MAX_DOCUMENT_BYTES

_SELDOM_QUOTED = "\t|"  # texts hardly hold these separators, so many programs write them with no quoting

Rows = list[list[str]]


def lines_of(text: str) -> Iterator[str]:
    # The csv module has no other way to allow cells of more than 128 KB.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_DOCUMENT_BYTES))
    return (f"{line}\n" for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n"))


def rows_of(text: str, separator: str) -> Rows:
    """The rows by the first way of quoting that fits the whole text."""

    def read(**way: Any) -> Rows:
        return list(csv.reader(lines_of(text), delimiter=separator, strict=True, **way))

    has_quoted_header = re.match(f'"[^"\n]*"{re.escape(separator)}"', text)
    may_be_unquoted = separator in _SELDOM_QUOTED and not has_quoted_header
    with suppress(csv.Error):
        rows = read(skipinitialspace=True)
        if may_be_unquoted and _swallow_whole_rows(rows, separator):
            return read(quoting=csv.QUOTE_NONE)
        return rows
    if '\\"' in text:  # Spark and MySQL
        with suppress(csv.Error):
            return read(escapechar="\\", doublequote=False)
    if may_be_unquoted:
        return read(quoting=csv.QUOTE_NONE)
    return _with_inner_quotes(text, separator)


def _swallow_whole_rows(rows: Rows, separator: str) -> bool:
    """Whether each line of each cell that spans lines would be a full row, if quotes meant nothing."""
    spanning = [joined for joined in map(separator.join, rows) if "\n" in joined]
    if not spanning:
        return False
    width = _usual_width(rows)
    lines = [line for joined in spanning for line in joined.split("\n") if line]
    return width > 1 and all(line.count(separator) + 1 == width for line in lines)


def _usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def _with_inner_quotes(text: str, separator: str) -> Rows:
    """Some programs quote a cell without doubling the marks inside it. Such a row must lie on one line.

    The csv module's lenient mode would drop those marks, and let one that never closes swallow later rows.
    """
    lines = list(lines_of(text))
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    rows: Rows = []
    mended = []
    while (start := reader.line_num) < len(lines):
        try:
            rows.append(next(reader))
        except csv.Error:
            if reader.line_num > start + 1:
                raise _unclosed(len(rows)) from None
            mended.append(len(rows))
            rows.append(_cut_between_quotes(lines[start].rstrip("\n"), separator))
    width = _usual_width(rows)
    for at in mended:
        if len(rows[at]) != width:
            raise _unclosed(at)
    return rows


def _cut_between_quotes(line: str, separator: str) -> list[str]:
    """A quoted cell ends only at a mark before a separator, and not at one that a sentence goes on from."""
    between = re.escape(separator)
    cell = rf'{between} *(?:"(.*?)"(?={between}(?! +[^" ])|$)|([^{between}]*))'
    return [quoted or plain for quoted, plain in re.findall(cell, separator + line)]


def _unclosed(row: int) -> ValueError:
    return ValueError(
        f"row {row + 1} has a quotation mark that is never closed, or something after the closing one. "
        'Put the whole cell in quotes, and write each quotation mark inside it twice ("")'
    )
