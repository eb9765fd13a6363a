"""The one way in: whatever is passed as `docs` becomes a `Batch`."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .batch import Batch, Columns
from .cells import mended, paths_of, texts_of
from .ids import first_rows, ids_of
from .opening import source_of
from .roles import Roles, check_text_named, roles_in
from .sources import Source, as_column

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
    if isinstance(docs, Batch):
        check_text_named(text, own=docs.columns.text or ())
        return docs if categories is None else _with_categories(docs, categories)
    source = source_of(docs, _asked_for(text, id, remembered))
    if source.table.shape == (0, 0):  # an empty export has no header to check the names against
        source = replace(source, texts=as_column([]))
        text = id = categories = None

    roles = roles_in(source, text, id, categories, remembered)
    texts = texts_of([source.table[header] for header in roles.text] or [source.texts])
    metadata = _metadata(source.table, roles)
    id_column = _id_column(source, roles, id)
    ids = (
        None if id_column is None else ids_of(id_column, metadata, remembered.integer_ids, source.row_numbers)
    )
    levels = _category_levels(source, roles, categories)
    batch = Batch(
        texts,
        ids,
        metadata,
        categories=paths_of(levels) if levels else None,
        columns=_to_remember(roles, ids),
        unread=source.unread,
        name=source.name,
        notes=source.notes,
        files=source.files,
    )
    return _without_repeats(batch, source.row_numbers)


def _with_categories(batch: Batch, categories: Any) -> Batch:
    """A batch's texts and ids are settled, but its metadata may still give categories."""
    filed = read(Source(batch.metadata, batch.texts.to_pandas()), categories=categories)
    columns = replace(batch.columns, categories=filed.columns.categories)
    return replace(batch, categories=filed.categories, columns=columns)


def _asked_for(text: Any, id: Any, remembered: Columns) -> list[Any]:
    """What was given for the text and the id, now or in `fit`."""
    text = remembered.text if text is None else text
    id = remembered.id if id is None else id
    return [*text, id] if isinstance(text, list | tuple) else [text, id]


def _metadata(table: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """A copy of all the columns but the text and the id."""
    used = {*roles.text, roles.id} - set(roles.categories)
    others = [at for at, header in enumerate(table.columns.tolist()) if header not in used]
    metadata = table.take(others, axis=1)
    metadata.index = pd.RangeIndex(len(table))
    for header, kind in metadata.dtypes.items():
        if pd.api.types.is_object_dtype(kind):
            metadata[header] = pd.Series(map(mended, metadata[header].tolist()), dtype=object)
    return metadata


def _id_column(source: Source, roles: Roles, id: Any) -> pd.Series | None:
    if roles.id is not None:
        return source.table[roles.id]
    return source.ids if id is None else _one_each(id, "id", len(source))


def _category_levels(source: Source, roles: Roles, categories: Any) -> list[pd.Series]:
    """A column for each level of the categories, broad to narrow."""
    if roles.categories or categories is None:
        return [source.table[header] for header in roles.categories]
    if isinstance(categories, pd.DataFrame):
        return [_one_each(column, "categories", len(source)) for _, column in categories.items()]
    return [_one_each(categories, "categories", len(source))]


def _to_remember(roles: Roles, ids: list[Hashable] | None) -> Columns:
    return Columns(
        text=tuple(map(str, roles.text)) or None,
        id=None if roles.id is None else str(roles.id),
        categories=tuple(map(str, roles.categories)) or None,
        integer_ids=isinstance(ids[0], int) if ids else None,
    )


def _without_repeats(batch: Batch, row_numbers: list[int] | None) -> Batch:
    """Without the rows that repeat an earlier row's id and text."""
    if batch.ids is None:
        return batch
    if (firsts := first_rows(batch.ids, batch.texts, batch.metadata, row_numbers)) is None:
        return batch
    kept, stand_ins = np.unique(firsts, return_inverse=True)
    return replace(batch.take(kept), repeats=len(batch) - len(kept), stand_ins=stand_ins)


def _one_each(values: Any, keyword: str, count: int) -> pd.Series:
    column = as_column(values)
    if len(column) != count:
        raise ValueError(
            f"{keyword}= has {len(column):,} values for {count:,} documents. "
            "It takes one value for each document, or the name of a column."
        )
    return column
