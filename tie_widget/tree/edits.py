"""The smallest changes to a tree. Each knows what was there before, so that it can be reversed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..vectors.space import Basis
from .node import Node
from .setup import Reading, Setup


@dataclass(frozen=True, eq=False, slots=True)
class Create:
    node: int
    record: Node


@dataclass(frozen=True, eq=False, slots=True)
class Delete:
    node: int
    record: Node


@dataclass(frozen=True, eq=False, slots=True)
class Amend:
    """Some of a node's fields change. It holds only those, so edits of different fields are independent."""

    node: int
    before: Mapping[str, Any]
    after: Mapping[str, Any]


@dataclass(frozen=True, eq=False, slots=True)
class Move:
    """Rows change node. `before` and `after` hold a node id, or OUTSIDE, for each row."""

    rows: np.ndarray
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True, eq=False, slots=True)
class Mark:
    """Rows get another value in one of the tree's arrays."""

    array: Literal["similarity", "hold"]
    rows: np.ndarray
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True, eq=False, slots=True)
class Reweigh:
    """Terms are weighed on other documents."""

    before: Basis
    after: Basis


@dataclass(frozen=True, eq=False, slots=True)
class Reconfigure:
    before: Setup
    after: Setup


@dataclass(frozen=True, eq=False, slots=True)
class Reread:
    """The parts that the corpus has so far are read in other languages, or get other embeddings."""

    before: tuple[Reading, ...]
    after: tuple[Reading, ...]


NodeEdit = Create | Delete | Amend
Edit = NodeEdit | Move | Mark | Reweigh | Reconfigure | Reread


def reverse(edit: Edit) -> Edit:
    match edit:
        case Create():
            return Delete(edit.node, edit.record)
        case Delete():
            return Create(edit.node, edit.record)
        case _:
            return replace(edit, before=edit.after, after=edit.before)  # type: ignore[arg-type]


def edit_records(records: dict[int, Node], edit: Edit) -> None:
    """Do to a table of nodes what the edit does to a tree's. Most edits do nothing to it."""
    match edit:
        case Create():
            records[edit.node] = edit.record
        case Delete():
            del records[edit.node]
        case Amend():
            records[edit.node] = replace(records[edit.node], **edit.after)


def amendment(node: int, record: Node, changes: Mapping[str, Any]) -> Amend:
    """The edit that gives a node these values, without those that it has already."""
    after = {field: value for field, value in changes.items() if getattr(record, field) != value}
    return Amend(node, {field: getattr(record, field) for field in after}, after)
