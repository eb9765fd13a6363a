"""Which of a table's columns hold the texts, the ids and the categories."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from typing import Any

from pandas.api.types import is_list_like

from .batch import Columns
from .columns import find, folded, matches, obvious_text
from .sources import Source


@dataclass(frozen=True)
class Roles:
    """Headers as the table has them. A role has none if its values came some other way, or not at all."""

    text: list[Hashable]
    id: Hashable | None
    categories: list[Hashable]


def roles_in(source: Source, text: Any, id: Any, categories: Any, remembered: Columns) -> Roles:
    """The columns that the keywords of `read` name; failing that, those of `fit`, or the obvious text."""
    remembered = _or_usual(remembered, source)
    id_header = _id_header(source, id, remembered)
    category_headers = _category_headers(source, categories, remembered)
    text_headers = _text_headers(source, text, remembered, taken=[id_header, *category_headers])
    return Roles(text_headers, id_header, category_headers)


def _or_usual(remembered: Columns, source: Source) -> Columns:
    """A format's own text and id, such as a mail's subject and body, stand in for columns that it lacks."""

    def has(*names: str | None) -> bool:
        return bool(names) and all(name is not None and matches(source.table, name) for name in names)

    if has(*source.usual.text or ()) and not has(*remembered.text or ()):
        remembered = replace(remembered, text=source.usual.text)
    if has(source.usual.id) and not has(remembered.id):
        remembered = replace(remembered, id=source.usual.id)
    return remembered


def check_text_named(text: Any, own: Collection[Hashable]) -> None:
    """Where the texts are settled, `text=` may only call them "text", or by their `own` columns."""
    if text is None:
        return
    names = [folded(name) for name in (text if is_list_like(text) else [text])]
    if names not in (["text"], list(map(folded, own))):
        raise ValueError(
            f"text={text!r:.60} names a column, but these documents are plain texts, with no column to "
            "choose. Leave text= out, or pass a table that has it."
        )


def _id_header(source: Source, id: Any, remembered: Columns) -> Hashable | None:
    if id is not None:
        return None if is_list_like(id) else _find(source, id, "id")
    if remembered.id is None:
        return None
    if source.texts is not None and not matches(source.table, remembered.id):
        return None  # plain texts may follow a table
    return find(source.table, remembered.id, "id", remembered=True)


def _category_headers(source: Source, categories: Any, remembered: Columns) -> list[Hashable]:
    if categories is None:  # rows that come without their category are routed
        names = [name for name in remembered.categories or () if matches(source.table, name)]
        _check_broad_levels(names, remembered.categories or ())
    elif not is_list_like(categories):
        names = [categories]
    elif _names_columns(source, categories):
        names = list(categories)
    else:
        names = []
    return [_find(source, name, "categories") for name in names]


def _check_broad_levels(present: list[str], levels: tuple[str, ...]) -> None:
    """A narrow category without its broad one would be taken for a new main topic."""
    if missing := [name for name in levels[: len(present)] if name not in present]:
        raise ValueError(
            f"These documents have the category column {present[-1]!r}, but not {missing[0]!r} above it. "
            "Give both, or neither."
        )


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
        check_text_named(text, own=[source.texts.name])
        return []
    table = source.table
    if len(table) == 0 and text is None:
        return table.columns[:1].tolist()  # with no rows, one column is as good as another
    if text is not None:
        names = list(text) if is_list_like(text) else [text]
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
