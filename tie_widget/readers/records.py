"""A list of records, such as JSON gives, as a table."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from .tables import column_of

# Keys such as words or users' ids are data, not fields, and a column for each would fill the memory.
MANY_KEYS = 1_000  # more than this may be data; with fewer, the optional fields of a large API would be
FILLED_SHARE = 0.05  # and they are if the average record has less than this share of them


def from_records(records: list[Any]) -> pd.DataFrame:
    """A table with a row for each mapping. A nested field becomes a column such as "user.name"."""
    for row, record in enumerate(records):
        if not isinstance(record, Mapping):
            raise TypeError(f"Row {row} (counting from 0) is not a record like the others: {record!r:.60}")
    if _keys_are_data(records):
        raise ValueError(
            f"The records have over {MANY_KEYS:,} different fields, and few in common. "
            'Give them the same ones, such as {"id": ..., "text": ...}.'
        )
    plain = [record if isinstance(record, dict) else dict(record) for record in records]
    return pd.DataFrame(_columns(plain), pd.RangeIndex(len(records)))


def _columns(records: list[dict[Hashable, Any]]) -> dict[Hashable, pd.Series]:
    """The records' own fields, and then those inside them."""
    own: dict[Hashable, pd.Series] = {}
    nested: dict[Hashable, pd.Series] = {}
    for key in dict.fromkeys(key for record in records for key in record):
        cells = [record.get(key) for record in records]
        if any(issubclass(kind, dict) for kind in set(map(type, cells))):
            inner = [cell if isinstance(cell, dict) else {} for cell in cells]
            if not _keys_are_data(inner):
                nested |= {f"{key}.{name}": column for name, column in _columns(inner).items()}
                cells = [None if isinstance(cell, dict) else cell for cell in cells]
                if all(cell is None for cell in cells):
                    continue
        own[key] = column_of(cells)
    for name, column in nested.items():  # one record may have "user.name" where another nests it
        if name in own:
            column = column_of(own[name].astype(object).where(own[name].notna(), column.astype(object)))
        own[name] = column
    return own


def _keys_are_data(records: list[Any]) -> bool:
    keys = len(set().union(*records))
    sizes = [len(record) for record in records if record]
    return keys > MANY_KEYS and sum(sizes) / len(sizes) < FILLED_SHARE * keys
