"""Building and joining pandas tables without rounding.

pandas turns integers into floats wherever their column has a gap, and long ones lose their last digits.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

EXACT_IN_A_FLOAT = 2**53  # the integers up to this one


def column_of(cells: Sequence[Any] | pd.Series) -> pd.Series:
    """A column of the narrowest type that holds every cell as it is."""
    if isinstance(cells, list) and infer_dtype(cells, skipna=True) in ("string", "floating"):
        return pd.Series(cells)  # the usual columns, which pandas gets right and soonest
    column = pd.Series(cells, dtype=object)
    kind = infer_dtype(column, skipna=True)
    if kind in ("integer", "integer-na"):
        return _integers(column)
    if kind in ("mixed-integer", "mixed-integer-float") and any(map(_is_long_integer, column.tolist())):
        return column
    if kind == "mixed-integer-float":
        return column.where(column.notna(), np.nan).astype(float)
    return column.infer_objects()


def _integers(column: pd.Series) -> pd.Series:
    """In 64 bits if they fit, and otherwise as Python's own."""
    is_missing = column.isna().to_numpy()
    values = list(map(int, np.where(is_missing, 0, column.to_numpy())))
    lowest, highest = min(values), max(values)
    for kind in (np.int64, np.uint64):
        if np.iinfo(kind).min <= lowest and highest <= np.iinfo(kind).max:
            numbers = np.array(values, kind)
            if is_missing.any():
                return pd.Series(pd.arrays.IntegerArray(numbers, is_missing), column.index)
            return pd.Series(numbers, column.index)
    return column


def _is_long_integer(cell: Any) -> bool:
    return isinstance(cell, int | np.integer) and abs(int(cell)) > EXACT_IN_A_FLOAT


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The tables one below another, with gaps where one lacks a column."""
    tables = [table for table in tables if len(table)] or tables
    if len(tables) == 1:
        return tables[0].reset_index(drop=True)
    types: dict[Hashable, list[Any]] = defaultdict(list)
    for table in tables:
        for name, kind in table.dtypes.items():
            types[name].append(kind)
    gapped = {name for name, kinds in types.items() if len(kinds) < len(tables)}
    mixed = {
        name for name, kinds in types.items() if len(set(kinds)) > 1 and any(map(_holds_integers, kinds))
    }
    whole = pd.concat([_widened(table, gapped, mixed) for table in tables], ignore_index=True)
    for name in mixed:
        whole[name] = column_of(whole[name])
    return whole


def _holds_integers(kind: Any) -> bool:
    values = kind.categories.dtype if isinstance(kind, pd.CategoricalDtype) else kind
    return values.kind in "iu"


def _widened(table: pd.DataFrame, gapped: set[Hashable], mixed: set[Hashable]) -> pd.DataFrame:
    """With types that pandas will not turn into floats: plain objects, or those that allow a gap."""
    wider: dict[Hashable, Any] = {}
    for name, kind in table.dtypes.items():
        if name in mixed:
            wider[name] = object
        elif name in gapped and kind.kind in "iub":
            wider[name] = table[name].convert_dtypes().dtype
    return table.astype(wider) if wider else table
