"""Rows of cells, as people lay them out, as a table: with titles above, gaps between and margins beside."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import pandas as pd

from .cells import spell
from .columns import count_words, distinct, folded
from .headings import is_usual_heading
from .sources import Source
from .subheaders import count_subheaders, is_options, with_options
from .tables import column_of

# These count the rows that are not empty.
SAMPLE_ROWS = 200  # that show the layout: more are slower, and fewer let the titles outvote the table
HEADER_WITHIN = 30  # more allow a longer preamble, and let a cell further down pass for the header
TITLE_ROWS = 3  # above a single column: more would let an empty row set the first documents aside
HEADING_WORDS = 2  # at most; with more, short documents pass for headings
SENTENCE_WORDS = 4  # at least; with fewer, long headings pass for documents

NO_HEADING = "The first line was read as a document. If it is the column's heading, name it with text=."
LONG_HEADER = "Rows {first} to {last} were read as the header."

Row = Sequence[Any]


@dataclass(frozen=True)
class _Start:
    """Where the table begins, among the rows that are not empty."""

    row: int
    is_header: bool


def table_of(rows: Sequence[Row], wanted: Collection[str]) -> Source:
    """The table under the header. Empty rows and columns go, and empty cells are missing values."""
    numbered = [(number, row) for number, row in enumerate(rows, 1) if any(map(_is_filled, row))]
    if not numbered:
        return Source(pd.DataFrame())
    start = _find_start(numbered[:SAMPLE_ROWS], wanted)
    first = numbered[start.row][1]
    body = numbered[start.row :]
    header, notes = [], []
    if start.is_header:
        header, *below = (_spelt(row) for _, row in body[:SAMPLE_ROWS])
        head = body[: 1 + count_subheaders(header, below)]
        if len(head) > 1:
            notes.append(LONG_HEADER.format(first=head[0][0], last=head[-1][0]))
            header = with_options(header, below[0]) if is_options(header, below[0]) else header
        head_rows = [row for _, row in head]
        body = [(number, row) for number, row in body if row not in head_rows]  # pasted exports repeat them
    if body and _is_total(body[-1][1]):
        body.pop()
    _check_width(body, max(len(first), len(header)))
    table = _table(header, [row for _, row in body])
    if not start.is_header and table.shape[1] == 1:
        notes.append(NO_HEADING)
    return Source(table, row_numbers=[number for number, _ in body], notes=tuple(notes))


def _spelt(row: Row) -> list[str]:
    return [spell(cell).strip() for cell in row]


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _used_width(row: Row) -> int:
    """Without the empty cells at its end, of which a spreadsheet may write thousands."""
    width = len(row)
    while width and not _is_filled(row[width - 1]):
        width -= 1
    return width


def _is_total(row: Row) -> bool:
    label, *sums = (spell(cell) for cell in row if _is_filled(cell))
    says_total = folded(label).rstrip(":") in ("total", "grand total")
    return len(row) > 1 and says_total and not any(map(count_words, sums))


def _check_width(body: list[tuple[int, Row]], width: int) -> None:
    for number, row in body:
        if len(row) > width and _used_width(row) > width:
            raise ValueError(
                f"row {number} has {len(row)} cells, and the table has {width} columns. If "
                f"{spell(row[-1]).strip()!r:.40} belongs to a text, put that whole text in quotes"
            )


def _table(header: list[str], rows: list[Row]) -> pd.DataFrame:
    """Every column that has a name or a value."""
    header = header[: _used_width(header)]
    width = max([len(header), *(_used_width(row) for row in rows if len(row) > len(header))])
    names, columns = [], []
    for number, (name, cells) in enumerate(zip_longest(header, islice(zip_longest(*rows), width)), 1):
        values = [cell if _is_filled(cell) else None for cell in cells or [None] * len(rows)]
        if name or any(value is not None for value in values):
            names.append(name or f"Column {number}")
            columns.append(column_of(values))
    return pd.DataFrame(dict(zip(distinct(names), columns, strict=True)))


def _find_start(numbered: list[tuple[int, Row]], wanted: Collection[str]) -> _Start:
    rows = [row for _, row in numbered]
    filled = [[spell(cell) for cell in row if _is_filled(cell)] for row in rows]
    after_gaps = [at for at in range(1, len(rows)) if numbered[at][0] > numbered[at - 1][0] + 1]
    widths = Counter(map(len, filled))
    usual_width = max(widths, key=lambda width: (widths[width], width))
    wide = [at for at, row in enumerate(rows[:HEADER_WITHIN]) if _is_wider_than_a_title(row, usual_width)]

    if naming := _rows_naming_most(wanted, filled[:HEADER_WITHIN]):
        return _Start(next((at for at in naming if at in wide), naming[0]), is_header=True)
    # Above a single column, only an empty row sets a title apart, or a "# " before it.
    below_title = after_gaps[0] if len(after_gaps) == 1 and after_gaps[0] <= TITLE_ROWS else 0
    if max(widths) == 1:
        below_remarks = next((at for at, row in enumerate(filled) if not row[0].startswith("# ")), 0)
        for at in (0, below_title, below_remarks):
            if is_usual_heading(filled[at][0]):
                return _Start(at, is_header=True)
        return _Start(0, is_header=False)
    if usual_width == 1 and below_title and count_words(filled[below_title][0]) <= HEADING_WORDS:
        return _Start(below_title, is_header=True)

    start = next((at for at in wide if not filled[at][0].rstrip().endswith(":")), 0)  # not "Made on:"
    for at in range(min(start + 1, len(rows) - 1)):  # a header of two rows may have more gaps than cells
        if (
            len(filled[at]) > 1
            and at + 1 not in after_gaps
            and is_options(_spelt(rows[at]), _spelt(rows[at + 1]))
        ):
            return _Start(at, is_header=True)
    is_data = _is_data(filled[start], filled[start + 1 :])
    follows_cells = start > 0 and start not in after_gaps and len(filled[start - 1]) > 1
    if follows_cells and (is_data or filled[start][0].isdigit()):
        return _Start(start - 1, is_header=True)  # no title after all, but a header too narrow for its rows
    return _Start(start, is_header=not is_data)


def _is_wider_than_a_title(row: Row, usual_width: int) -> bool:
    """A title fills fewer cells than the rows below it. So does a header over an unnamed index, by one."""
    width = sum(map(_is_filled, row))
    if not _is_filled(row[0]) and width == len(row) - 1 and len(row) >= usual_width:
        return True
    return width >= usual_width or width > max(2, usual_width / 2)


def _rows_naming_most(wanted: Collection[str], rows: list[list[str]]) -> list[int]:
    counts = [len(set(map(folded, row)).intersection(wanted)) for row in rows]
    most = max(counts)
    return [at for at, count in enumerate(counts) if count == most > 0]


def _is_data(first: list[str], below: list[list[str]]) -> bool:
    """Whether the first row is a document, beside cells that are numbers or turn up again further down."""
    *others, longest = sorted(first, key=count_words)
    later = {cell for row in below if row != first for cell in row}
    if count_words(longest) >= SENTENCE_WORDS:
        return all(cell in later or _is_code(cell) for cell in others)
    # A few words could as well be a heading, so the cells beside them have to be plainer.
    if not others or not count_words(longest) or any(map(is_usual_heading, first)):
        return False
    unexplained = [cell for cell in first if cell not in later and not re.match(r"\s*\d[\d\W]*(T\d|$)", cell)]
    return len(unexplained) <= 1


def _is_code(cell: str) -> bool:
    """A number, a date or an id such as "T-17"."""
    return re.search(r"\d", cell) is not None and count_words(cell) < SENTENCE_WORDS
