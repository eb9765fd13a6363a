"""The reversible record: a step is made of operations, each of edits with a before and an after."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from ..corpus.store import Part
from ..vectors.space import Basis
from .node import Node
from .placements import Placements


@dataclass(frozen=True, eq=False, slots=True)
class NodeEdit:
    """A node is made (`before` is None), changed, or deleted (`after` is None)."""

    node: int
    before: Node | None
    after: Node | None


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
    before: Basis
    after: Basis


Edit = NodeEdit | Move | Mark | Reweigh


def reverse(edit: Edit) -> Edit:
    return replace(edit, before=edit.after, after=edit.before)  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False, slots=True)
class Operation:
    operator: str
    node: int
    reason: str
    others: tuple[int, ...]  # the other nodes involved; for an insertion, first the one that was closest
    edits: tuple[Edit, ...]

    @property
    def rows(self) -> np.ndarray:
        """The documents that it moved."""
        moved = [edit.rows for edit in self.edits if isinstance(edit, Move)]
        return np.concatenate(moved) if moved else np.zeros(0, np.int32)


@dataclass(frozen=True, eq=False)
class Step:
    """One change to a taxonomy: the fit, a batch or a correction."""

    kind: str  # the method's name: "fit", "add", "rename"...
    operations: tuple[Operation, ...]
    name: str | None = None
    part: Part | None = None  # the documents that arrived
    placements: Placements | None = None
    policy: str | None = None
    seconds: float = 0.0
    quality: dict[str, float] = field(default_factory=dict)
    misshapen: float = 0.0
    drift: float = 0.0
    rebuild_advised: bool = False
    skipped: int = 0  # rows that were already there
    unread: tuple[tuple[str, str], ...] = ()  # (file, why)
    size: int = 0  # documents afterwards
    nodes: int = 0  # nodes afterwards
    summary: tuple[str, ...] = ()  # plain sentences
    names: dict[int, str] = field(default_factory=dict)  # of the nodes that its operations are about
    request: str = ""  # a digest of the correction as it was asked for, to know it when a cell is run again
    key: str = (
        ""  # a digest of the work so far; tells whether a saved file holds work that a taxonomy never saw
    )

    def edits(self) -> Iterator[Edit]:
        return (edit for operation in self.operations for edit in operation.edits)
