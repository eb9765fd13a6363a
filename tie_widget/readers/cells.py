"""A column of cells, as texts or as category paths."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .limits import MAX_DOCUMENT_BYTES

NOT_TEXT = "biufcmM"  # the `dtype.kind` of booleans, numbers, durations and dates

_NOTHING = pa.scalar("", pa.large_string())
_PARAGRAPH = pa.scalar("\n\n", pa.large_string())


def is_missing(cell: Any) -> bool:
    """None, NaN, NaT or NA."""
    return pd.isna(cell) is True


def spell(cell: Any) -> str:
    """A cell as a person would type it. pandas turns 7 into 7.0 wherever its column has a gap."""
    if is_missing(cell):
        return ""
    if isinstance(cell, float | np.floating) and float(cell).is_integer():
        return str(int(cell))
    return mended(str(cell))


def mended(value: Any) -> Any:
    """With "?" for half a surrogate pair, as in a tweet cut short, which can be neither stored nor shown."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict):
        return {mended(key): mended(inner) for key, inner in value.items()}
    return list(map(mended, value)) if isinstance(value, list) else value


def texts_of(columns: Sequence[pd.Series]) -> pa.LargeStringArray:
    """One text per row. Several columns become its paragraphs."""
    texts = _strings(columns[0])
    for more in map(_strings, columns[1:]):
        both = pc.and_(pc.not_equal(texts, _NOTHING), pc.not_equal(more, _NOTHING))
        texts = pc.binary_join_element_wise(texts, more, pc.if_else(both, _PARAGRAPH, _NOTHING))
    if texts.nbytes > MAX_DOCUMENT_BYTES:
        sizes = pc.binary_length(texts).to_numpy()
        if sizes.max() > MAX_DOCUMENT_BYTES:
            raise ValueError(
                f"The document in row {sizes.argmax()} (counting from 0) is {sizes.max() / 1e6:,.0f} MB, and "
                f"the limit is {MAX_DOCUMENT_BYTES / 1e6:,.0f} MB. Cut it into parts, such as its chapters."
            )
    return texts


def _strings(column: pd.Series) -> pa.LargeStringArray:
    """The column in Arrow: without a copy if it is there already, and cell by cell only if it is mixed."""
    if column.dtype.kind in NOT_TEXT:
        if column.notna().any():
            where = "The documents are" if column.name is None else f"The column {column.name!r} holds"
            raise TypeError(f"{where} {column.dtype} values, not text.")
        return pa.repeat(_NOTHING, len(column))
    try:
        strings = pa.array(column, from_pandas=True)
    except (pa.ArrowException, UnicodeError, OverflowError, TypeError):
        strings = None
    if strings is None or strings.type not in (pa.string(), pa.large_string()):
        strings = pa.array([_text(cell, row) for row, cell in enumerate(column)], pa.large_string())
    strings = strings.cast(pa.large_string())
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.chunk(0) if strings.num_chunks == 1 else strings.combine_chunks()
    return strings.fill_null(_NOTHING) if strings.null_count else strings


def _text(cell: Any, row: int) -> str:
    """A spreadsheet's text column holds the odd number or date. Anything else is a mistake."""
    if isinstance(cell, bytes) or not pd.api.types.is_scalar(cell):
        raise TypeError(
            f"A document is a string, but row {row} (counting from 0) is of type {type(cell).__name__}: "
            f"{cell!r:.60}"
        )
    return spell(cell)


def paths_of(columns: Sequence[pd.Series]) -> list[tuple[str, ...]]:
    """A category path per row, broad to narrow. A cell is one level or a sequence of them."""
    levels = [[_levels(cell) for cell in column.tolist()] for column in columns]
    return [tuple(chain.from_iterable(row)) for row in zip(*levels, strict=True)]


def _levels(cell: Any) -> tuple[str, ...]:
    parts: Iterable[Any] = cell if isinstance(cell, list | tuple | np.ndarray) else (cell,)
    return tuple(name for part in parts if (name := spell(part).strip()))
