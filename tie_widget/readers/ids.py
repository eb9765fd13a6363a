"""Document ids: plain integers or strings, each standing for one text."""

from __future__ import annotations

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .batch import AdvisedError
from .cells import spell
from .columns import listed

# Only what comes back unchanged from an int64: "007" and "+7" are names, not numbers.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_LONG_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")  # of which some are too long for an int64
_FLOATED = re.compile(rf"(?:{INTEGER.pattern})\.0")  # as pandas writes a column that ever had a gap


class IdError(AdvisedError):
    """Some ids are blank, or stand for several texts."""


def ids_of(
    column: pd.Series, others: pd.DataFrame, integers: bool | None, row_numbers: list[int] | None
) -> list[Hashable]:
    """Plain ids. `integers` says which type the taxonomy's ids have, if it has any yet."""
    cells = column.tolist()
    types = set(map(type, cells))
    if types == {int} and column.dtype.kind == "i" and integers is not False:
        return cells
    spelt = [cell.strip() for cell in (cells if types == {str} else map(spell, cells))]
    if not all(spelt):
        blank = [row for row, cell in enumerate(spelt) if not cell]
        raise IdError(f"The id is blank in {_rows(blank, row_numbers)}.", _advice(others))
    if integers is None:
        were_numbers = str not in types and all(map(INTEGER.fullmatch, spelt))
        integers = were_numbers or all(map(_FLOATED.fullmatch, spelt))
    return list(map(_integer_if_plain, spelt)) if integers else list(spelt)


def _integer_if_plain(id: str) -> Hashable:
    digits = id.removesuffix(".0")
    if _LONG_INTEGER.fullmatch(digits) and -(2**63) <= (number := int(digits)) < 2**63:
        return number
    return id


def first_rows(
    ids: list[Hashable], texts: pa.Array, others: pd.DataFrame, row_numbers: list[int] | None
) -> np.ndarray | None:
    """For each row, the first that has its id and text; or None if no row repeats another."""
    if len(set(ids)) == len(ids):
        return None
    first: dict[Hashable, int] = {}
    origin = np.array([first.setdefault(id, row) for row, id in enumerate(ids)])
    later = np.flatnonzero(origin != np.arange(len(ids)))
    same = pc.equal(texts.take(later), texts.take(origin[later])).to_numpy(zero_copy_only=False)
    if not same.all():
        clashes = np.unique(origin[later[~same]])
        rows = np.flatnonzero(origin == clashes[0]).tolist()
        more = f" So it is with {listed([ids[row] for row in clashes[1:]], 5)}." if len(clashes) > 1 else ""
        where = _rows(rows, row_numbers)
        raise IdError(f"The id {ids[rows[0]]!r} has different texts in {where}.{more}", _advice(others))
    return origin


def _rows(rows: list[int], row_numbers: list[int] | None) -> str:
    noun = "row" if len(rows) == 1 else "rows"
    if row_numbers is not None:
        return f"{noun} {listed([row_numbers[row] for row in rows], 10)}"
    return f"{noun} {listed(rows, 10)} (counting from 0)"


def _advice(others: pd.DataFrame) -> str:
    serving = [header for header, column in others.items() if could_serve(column)]
    if not serving:
        return "Give each document an id of its own, or leave id= out to have them numbered."
    return f"Every row has a value of its own in {listed(serving)}: try id={serving[0]!r}."


def could_serve(column: pd.Series) -> bool:
    """Whether a column could give the ids."""
    if pd.api.types.infer_dtype(column) not in ("string", "integer"):
        return False
    spelt = {spell(cell).strip() for cell in column.tolist()}
    return len(spelt - {""}) == len(column)
