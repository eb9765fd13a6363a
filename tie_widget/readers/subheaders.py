"""The rows that survey and data tools write between the header and the first record.

Qualtrics adds its questions and their import ids, SurveyMonkey each question's options, and others add
labels, units, types or HXL tags. A record must never pass for one of these, so each kind needs a sign of
its own: that a row differs from those below is not enough.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from .columns import folded

MOST_SUBHEADERS = 3  # more would let a few odd records at the top pass for them

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']""")
_HXL_TAG = re.compile(r"#[a-z]\w*(\s*\+\w+)*")
_NUMBER_OR_DATE = re.compile(r"[^\w(\[]{0,3}\d[\d\W]*(T\d\S*|[A-Z]{1,4}|[AP]M \S+)?")
_TYPE_OF_TEXT = re.compile(r"\W*((free |open )?text|string|str|(var)?char(acter)?|category|id|none|-)\W*")
_NO_ANSWER = re.compile(r"n/?a|nan|null|none|unknown|missing|#.+|[-?.]+")
_WHOLE_ANSWER = ("response", "open-ended response")  # SurveyMonkey's words under a question without parts

Cells = Sequence[str]  # stripped, and "" where a cell is empty


def count_subheaders(header: Cells, rows: Sequence[Cells]) -> int:
    """How many of the first `rows` under the header still belong to it."""
    top = rows[:MOST_SUBHEADERS]
    numeric = _numeric_columns(rows[len(top) :] or rows[1:][-1:])
    count = 1 if top and is_options(header, top[0]) else 0
    for number, row in enumerate(top, 1):
        if any(map(_IMPORT_ID.match, row)):  # what lies above these is no record either
            count = number
    for row in top[count:]:
        if not (_is_tags(row) or _is_labels(header, row, numeric) or _is_units(row, numeric)):
            break
        count += 1
    return count


def is_options(header: Cells, row: Cells) -> bool:
    """Whether a row has nothing under the id, and then the options of questions that span several columns."""
    if row[0] or not header[0]:
        return False
    if any(folded(cell) in _WHOLE_ANSWER for cell in row):
        return True
    is_title = any(_NUMBER_OR_DATE.fullmatch(cell) or cell.endswith(":") for cell in header[:2])
    pairs = list(zip_longest(header, row, fillvalue=""))
    in_gaps = [option for name, option in pairs[: len(header)] if option and not name]
    return len(in_gaps) > 1 and any(map(all, pairs)) and not is_title


def with_options(header: Cells, options: Cells) -> list[str]:
    """A name for each of the columns that share a question.

    >>> with_options(["Id", "Why?", "Which?", ""], ["", "Open-Ended Response", "Card", "App"])
    ['Id', 'Why?', 'Which? - Card', 'Which? - App']
    """
    pairs = list(zip_longest(header, options, fillvalue=""))
    before_a_gap = {at - 1 for at, (name, option) in enumerate(pairs) if option and not name}
    names, question = [], ""
    for at, (name, option) in enumerate(pairs):
        question = name or question
        is_part = not name or (at in before_a_gap and folded(option) not in _WHOLE_ANSWER)
        names.append(f"{question} - {option}" if option and is_part else name)
    return names


def _numeric_columns(rows: Sequence[Cells]) -> list[int]:
    """Those that hold only numbers or dates."""
    columns = (list(filter(None, cells)) for cells in zip_longest(*rows))
    return [at for at, cells in enumerate(columns) if cells and all(map(_NUMBER_OR_DATE.fullmatch, cells))]


def _is_tags(row: Cells) -> bool:
    filled = list(filter(None, row))
    return len(filled) > 1 and all(map(_HXL_TAG.fullmatch, filled))


def _is_labels(header: Cells, row: Cells, numeric: list[int]) -> bool:
    """It has no number, and spells a heading out, or asks a question beside words over all the numbers."""
    if any(map(_NUMBER_OR_DATE.fullmatch, row)):
        return False
    for at, (name, label) in enumerate(zip(header, row, strict=False)):
        is_same = bool(name) and _letters(name) == _letters(label)
        if is_same and (at in numeric or folded(label).endswith(" id")):  # "ResponseId" over "Response ID"
            return True
    over_numbers = {row[at] for at in numeric if at < len(row) and _is_word(row[at])}
    asks = any(cell.endswith(("?", "？", ":")) for cell in row)
    return len(over_numbers) == len(numeric) >= (2 if asks else 3)


def _letters(name: str) -> str:
    return re.sub("[ _.]", "", folded(name))


def _is_units(row: Cells, numeric: list[int]) -> bool:
    """It has words over the numbers, and no text that could be a document."""
    filled = [(at, cell) for at, cell in enumerate(row) if cell]
    units = [cell for at, cell in filled if at in numeric]
    others = [folded(cell) for at, cell in filled if at not in numeric]
    if any(map(_NUMBER_OR_DATE.fullmatch, units)):
        return False
    return any(map(_is_word, units)) and all(map(_TYPE_OF_TEXT.fullmatch, others))


def _is_word(cell: str) -> bool:
    return bool(cell) and not _NO_ANSWER.fullmatch(folded(cell))
