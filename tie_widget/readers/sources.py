"""Documents that are in memory, whatever their form, as a pandas table."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from .batch import Columns
from .cells import is_missing, mended
from .columns import distinct
from .records import from_records
from .tables import column_of

# What `batches` leaves in a frame's `attrs`. The values are strings, since pandas writes them as JSON.
NAME, FILES, TEXT, ID = "batch name", "batch files", "batch text", "batch id"


class TextsFromFiles(list[str]):
    """A plain list to the user, which remembers where `batches` read it."""

    def __init__(self, texts: Iterable[str] = (), files: tuple[Path, ...] = ()) -> None:
        super().__init__(texts)
        self.files = files


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """A table in which the text is still to be found, or plain texts with what is known of them."""

    table: pd.DataFrame
    texts: pd.Series | None = None  # if these are known, the table has only their metadata
    ids: pd.Series | None = None
    usual: Columns = field(default_factory=Columns)  # its format's text and id, unless others are named
    row_numbers: list[int] | None = None  # as a spreadsheet shows them, for messages
    # The rest go into the `Batch` as they are.
    unread: tuple[tuple[str, str], ...] = ()
    name: str | None = None
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        name = "" if self.name is None else f": {self.name}"
        return f"<{len(self):,} documents{name}>"

    @classmethod
    def of_texts(cls, texts: pd.Series, ids: pd.Series | None = None) -> Source:
        return cls(pd.DataFrame(index=pd.RangeIndex(len(texts))), texts, ids)


def in_memory(docs: Any) -> Source:
    """A table, a column, a mapping or any iterable of texts or records."""
    if isinstance(docs, Source):
        return docs
    if hasattr(docs, "collect") and hasattr(docs, "collect_schema"):  # a polars LazyFrame
        docs = docs.collect()
    if hasattr(docs, "__dask_graph__"):
        docs = docs.compute()
    if isinstance(docs, pd.DataFrame):
        usual = Columns(docs.attrs.get(TEXT), docs.attrs.get(ID))
        return Source(_flat(docs), usual=usual, name=docs.attrs.get(NAME), files=_files_of(docs))
    if isinstance(docs, pd.Series):
        named_index = _flat(pd.DataFrame(index=docs.index))
        return Source(named_index, docs, files=_files_of(docs))
    if isinstance(docs, TextsFromFiles):
        return replace(in_memory(list(docs)), files=docs.files)
    if isinstance(docs, Mapping):
        if any(map(pd.api.types.is_list_like, docs.values())):
            return Source(_mended_if_need_be(_from_columns, dict(docs)))
        return Source.of_texts(as_column(docs.values()), as_column(docs.keys()))
    is_one_column = hasattr(docs, "dtype") or hasattr(docs, "type")
    if hasattr(docs, "__arrow_c_stream__") and not is_one_column:
        return Source(_from_arrow(pa.table(docs)))
    return _from_sequence(docs)


def _from_sequence(docs: Any) -> Source:
    if isinstance(docs, np.ndarray) and docs.ndim == 2 and docs.shape[1] == 1:
        docs = docs[:, 0]
    if isinstance(docs, bytes) or not isinstance(docs, Iterable):
        raise TypeError(
            f"Documents come as a list of strings, a table, a file or a folder, not as {type(docs).__name__}."
        )
    column = as_column(sorted(docs, key=str) if isinstance(docs, set | frozenset) else docs)
    first = next((cell for cell in column if not is_missing(cell)), None)
    if isinstance(first, Mapping):
        return Source(_mended_if_need_be(from_records, column.tolist()))
    return Source.of_texts(column)


def _files_of(docs: pd.DataFrame | pd.Series) -> tuple[Path, ...]:
    return tuple(map(Path, docs.attrs.get(FILES, ())))


def as_column(values: Any) -> pd.Series:
    """Values in their own order, whatever index they carry."""
    if isinstance(values, pd.Series):
        return values
    if hasattr(values, "__arrow_c_stream__"):
        values = pa.chunked_array(values)
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return _from_arrow(pa.table([values], names=[""]))[""].rename(None)
    if isinstance(values, np.ndarray) and values.ndim == 1:
        return pd.Series(values, dtype=object if values.dtype.kind in "OU" else None)
    column = pd.Series(list(values), dtype=object)
    return column_of(column) if pd.api.types.infer_dtype(column, skipna=False) == "integer" else column


def _from_arrow(table: pa.Table) -> pd.DataFrame:
    """An Arrow table in pandas, where integers stay exact even if some are missing."""
    frame = _flat(table.to_pandas(integer_object_nulls=True))
    for name, column in zip(table.column_names, table.columns, strict=True):
        if pa.types.is_integer(column.type) and column.null_count and name in frame:
            frame[name] = column_of(frame[name])
    return frame


def _from_columns(columns: dict[Hashable, Any]) -> pd.DataFrame:
    lists = {name: cells for name, cells in columns.items() if isinstance(cells, list | tuple)}
    if len(set(map(len, lists.values()))) > 1:
        lengths = ", ".join(f"{name!r:.60} has {len(cells):,}" for name, cells in lists.items())
        raise ValueError(f"Each column needs a value for every document, but {lengths:.500}.")
    if lists and any(isinstance(cells, Mapping) for cells in columns.values()):
        raise ValueError(
            "A table is a list of records, or has a list for each column. This is a mix of both."
        )
    # As arrays, which go by position even beside a Series that has an index of its own.
    return pd.DataFrame(columns | {name: column_of(cells).array for name, cells in lists.items()})


def _mended_if_need_be(build: Callable[[Any], pd.DataFrame], cells: Any) -> pd.DataFrame:
    try:
        return build(cells)
    except UnicodeEncodeError:  # mending every table would make reading nearly twice as slow
        return build(mended(cells))


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    """With one distinct name for each column. An index with a name is one of them."""
    if table.columns.nlevels > 1 or not table.columns.is_unique:
        table = table.set_axis(distinct(map(_joined, table.columns)), axis=1)
    named = [name for name in table.index.names if name is not None and name not in table.columns]
    return table.reset_index(named) if named else table


def _joined(header: Hashable) -> Hashable:
    """A header of several levels as one name, such as "post.body"."""
    if isinstance(header, tuple):
        return ".".join(str(level) for level in header if level != "")
    return header
