"""The one way in: whatever is passed as `docs` becomes a `Batch`."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .batch import Batch, Columns
from .cells import mended, paths_of, texts_of
from .columns import find, folded, matches, obvious_text
from .files import file_id, from_file
from .folders import from_files, from_folder
from .formats import format_of
from .ids import first_rows, ids_of
from .sources import Source, as_column, in_memory

_NOTHING_REMEMBERED = Columns()


def read(
    docs: Any,
    *,
    text: Any = None,
    id: Any = None,
    categories: Any = None,
    remembered: Columns = _NOTHING_REMEMBERED,
) -> Batch:
    """Read documents from a list, a table, a file or a folder.

    `text` names a column or several. `id` and `categories` name columns too, or give one value for each
    document. What is left out is taken from `remembered`.

    >>> batch = read([{"Ticket": "007", "Message": "My card was declined"}], id="ticket")
    >>> batch.ids, batch.texts.to_pylist()
    (['007'], ['My card was declined'])
    """
    if isinstance(docs, Batch):  # its texts and ids are settled, but its metadata may still give categories
        if categories is None:
            return docs
        filed = read(Source(docs.metadata, docs.texts.to_pandas()), categories=categories)
        columns = replace(docs.columns, categories=filed.columns.categories)
        return replace(docs, categories=filed.categories, columns=columns)
    texts_named = remembered.text if text is None else text
    names = [*(texts_named if isinstance(texts_named, list | tuple) else [texts_named])]
    source = source_of(docs, [*names, remembered.id if id is None else id])
    table = source.table
    if table.shape == (0, 0):  # an empty export has no header to check the names against
        source, text, id, categories = replace(source, texts=as_column([])), None, None, None

    id_header = _id_header(source, id, remembered)
    category_headers = _category_headers(source, categories, remembered)
    text_headers = _text_headers(source, text, remembered, taken=[id_header, *category_headers])
    texts = texts_of([table[header] for header in text_headers] or [source.texts])

    used = {*text_headers, id_header} - {*category_headers}
    metadata = table.take(
        [at for at, header in enumerate(table.columns.tolist()) if header not in used], axis=1
    )
    metadata.index = pd.RangeIndex(len(texts))
    for header in [header for header, kind in metadata.dtypes.items() if pd.api.types.is_object_dtype(kind)]:
        metadata[header] = pd.Series(map(mended, metadata[header].tolist()), dtype=object)

    if id_header is not None:
        id_column = table[id_header]
    else:
        id_column = source.ids if id is None else _one_each(id, "id", len(texts))
    ids = None if id_column is None else ids_of(id_column, metadata, remembered.integer_ids)

    levels = [table[header] for header in category_headers]
    if categories is not None and not levels:
        levels = _given_levels(categories, len(texts))

    columns = Columns(
        text=tuple(map(str, text_headers)) or None,
        id=None if id_header is None else str(id_header),
        categories=tuple(map(str, category_headers)) or None,
        integer_ids=isinstance(ids[0], int) if ids else None,
    )
    paths = paths_of(levels) if levels else None
    batch = Batch(
        texts,
        ids,
        metadata,
        paths,
        columns,
        source.unread,
        name=source.name,
        notes=source.notes,
        files=source.files,
    )
    if ids is None or (firsts := first_rows(ids, texts, metadata)) is None:
        return batch
    kept, stand_ins = np.unique(firsts, return_inverse=True)
    return replace(batch.take(kept), repeats=len(batch) - len(kept), stand_ins=stand_ins)


def source_of(docs: Any, names: Iterable[Any] = ()) -> Source:
    """`docs` as a table. In a file, the `names` of columns help to find the header."""
    if isinstance(docs, Source):
        return docs
    wanted = {folded(name) for name in names if isinstance(name, str)}
    if isinstance(docs, io.IOBase) and isinstance(name := getattr(docs, "name", None), str | os.PathLike):
        if format_of(str(name)):
            return from_path(name, wanted)
        return replace(in_memory(docs), files=(Path(name).resolve(),))
    if isinstance(docs, str | os.PathLike):
        return from_path(docs, wanted)
    source = in_memory(docs)
    if source.texts is None or source.texts.empty:
        return source
    first = source.texts.iloc[0]
    if isinstance(first, os.PathLike) and all(isinstance(path, os.PathLike) for path in source.texts):
        return from_files({file_id(Path(path)): Path(path) for path in source.texts}, wanted)
    if isinstance(first, str) and format_of(first[-100:]) and os.path.isfile(first):  # noqa: PTH113
        warnings.warn(
            f"Strings in a list are read as documents, and {first!r} looks like a file's name. "
            "To read the files, pass their folder, or a list of pathlib.Path objects.",
            stacklevel=4,
        )
    return source


def from_path(given: str | os.PathLike[str], wanted: Collection[str]) -> Source:
    """A file or a folder. `wanted` holds the folded names of the columns that the caller will ask for."""
    # pathlib would raise errors of its own for a string that is really a document.
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if not os.fspath(given) or not os.path.exists(path):  # noqa: PTH110
        message = f"There is no file or folder {os.fspath(given)!r:.200}."
        if isinstance(given, str):
            message += " A string is read as a path: put a single document in a list."
        raise FileNotFoundError(message)
    return from_folder(path, wanted) if path.is_dir() else from_file(path, wanted)


def _id_header(source: Source, id: Any, remembered: Columns) -> Hashable | None:
    if id is not None:
        return None if pd.api.types.is_list_like(id) else _find(source, id, "id")
    if remembered.id is None or (source.texts is not None and not matches(source.table, remembered.id)):
        return None
    return find(source.table, remembered.id, "id", remembered=True)


def _category_headers(source: Source, categories: Any, remembered: Columns) -> list[Hashable]:
    if categories is None:  # rows that come without their category are routed
        names = [name for name in remembered.categories or () if matches(source.table, name)]
    elif not pd.api.types.is_list_like(categories):
        names = [categories]
    elif _names_columns(source, categories):
        names = list(categories)
    else:
        names = []
    return [_find(source, name, "categories") for name in names]


def _names_columns(source: Source, values: Any) -> bool:
    """Whether a list holds column names, rather than a category for each document."""
    table = source.table
    if not isinstance(values, list | tuple) or not 0 < len(values) <= table.shape[1]:
        return False
    if not all(isinstance(value, str) for value in values):
        return False
    if len(values) != len(table):
        return True
    return len(set(values)) == len(values) and all(matches(table, value) for value in values)


def _text_headers(source: Source, text: Any, remembered: Columns, taken: list[Hashable]) -> list[Hashable]:
    if source.texts is not None:
        return []
    table = source.table
    if len(table) == 0 and text is None:
        return table.columns[:1].tolist()  # with no rows, one column is as good as another
    if text is not None:
        names = list(text) if pd.api.types.is_list_like(text) else [text]
        if not 0 < len(names) <= table.shape[1]:
            raise ValueError(f"text= takes the name of a column, or a list of names, not {text!r:.60}.")
        return [find(table, name, "text") for name in names]
    if remembered.text and table.shape[1] > 1:
        return [find(table, name, "text", remembered=True) for name in remembered.text]
    return [find(table, obvious_text(table, taken), "text")]


def _find(source: Source, name: Hashable, keyword: str) -> Hashable:
    if source.table.shape[1] == 0:
        raise ValueError(
            f"{keyword}={name!r} names a column, but these documents are plain texts. "
            f"Pass a table, or give {keyword}= one value for each document."
        )
    return find(source.table, name, keyword)


def _given_levels(categories: Any, count: int) -> list[pd.Series]:
    if isinstance(categories, pd.DataFrame):
        return [_one_each(column, "categories", count) for _, column in categories.items()]
    return [_one_each(categories, "categories", count)]


def _one_each(values: Any, keyword: str, count: int) -> pd.Series:
    column = as_column(values)
    if len(column) != count:
        raise ValueError(
            f"{keyword}= has {len(column):,} values for {count:,} documents. "
            "It takes one value for each document, or the name of a column."
        )
    return column
