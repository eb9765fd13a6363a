"""The reversible record: a step is made of operations, and each operation of edits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

import numpy as np

from ..corpus.store import Part
from .edits import Amend, Edit, Move
from .placements import Placements
from .sentences import Sentence


class Operator(StrEnum):
    """The kinds of operation in the log. Each is equal to its name as text.

    `Change.operations` has one in each row. The function of the same name in `operators` carries it out.

    - TIE's six: `merge_doc`, `insert_sibling`, `insert_child`, `label_cluster`, `alter_label`,
      `alter_centroid`.
    - Reshaping: `move_doc`, `split_cluster`, `merge_clusters`, `move_cluster`, `insert_parent`,
      `dissolve_cluster`, `prune_cluster`.
    - The user's own: `rename`, `give_name`, `name_afresh`, `pin`, `unpin`, `remove_doc`.
    - On the whole tree: `generate` builds it, `reweigh` weighs the terms afresh, and `reconfigure` applies
      options that have changed.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> operations = tax.add(["night trains"]).operations
    >>> operations.loc[operations["operator"] == Operator.MERGE_DOC, "name"].tolist()
    ['Rail']
    """

    # TIE's six
    MERGE_DOC = auto()
    INSERT_SIBLING = auto()
    INSERT_CHILD = auto()
    LABEL_CLUSTER = auto()
    ALTER_LABEL = auto()
    ALTER_CENTROID = auto()
    # Reshaping
    MOVE_DOC = auto()
    SPLIT_CLUSTER = auto()
    MERGE_CLUSTERS = auto()
    MOVE_CLUSTER = auto()
    INSERT_PARENT = auto()
    DISSOLVE_CLUSTER = auto()
    PRUNE_CLUSTER = auto()
    # The user's own
    RENAME = auto()
    GIVE_NAME = auto()
    NAME_AFRESH = auto()
    PIN = auto()
    UNPIN = auto()
    REMOVE_DOC = auto()
    DROP_CATEGORY = auto()
    # The whole tree
    GENERATE = auto()
    REWEIGH = auto()
    RECONFIGURE = auto()


LABELLING = (Operator.LABEL_CLUSTER, Operator.ALTER_LABEL)
OPENING = (Operator.INSERT_SIBLING, Operator.INSERT_CHILD)  # these open a new topic
ABSORBING = (Operator.MERGE_CLUSTERS, Operator.DISSOLVE_CLUSTER, Operator.PRUNE_CLUSTER)  # `others` cease


@dataclass(frozen=True, eq=False, slots=True)
class Operation:
    operator: Operator
    node: int
    reason: Sentence
    others: tuple[int, ...]  # the other nodes involved; for an insertion, first the one that was closest
    edits: tuple[Edit, ...]

    @property
    def rows(self) -> np.ndarray:
        """The documents that it moved."""
        moved = [edit.rows for edit in self.edits if isinstance(edit, Move)]
        return np.concatenate(moved) if moved else np.zeros(0, np.int32)

    @property
    def outcome(self) -> str:
        """What came of labelling, which the reason for it could not know. Empty for other operators."""
        if self.operator not in LABELLING:
            return ""
        amended = [edit for edit in self.edits if isinstance(edit, Amend) and edit.node == self.node]
        for edit in amended:
            if "name" in edit.after:
                old, new = edit.before["name"], edit.after["name"]
                return f"Renamed from “{old}” to “{new}”." if old else f"Named “{new}”."
        return "Its name stays." if amended else ""

    @property
    def explanation(self) -> str:
        return f"{self.reason} {self.outcome}".rstrip()


@dataclass(frozen=True, eq=False)
class Step:
    """One change to a taxonomy: the fit, a batch or a correction."""

    kind: str  # the method's name: "fit", "add", "rename"...
    operations: tuple[Operation, ...] = ()
    name: str | None = None
    part: Part | None = None  # the documents that arrived; in a saved file, those that are still there
    placements: Placements | None = None
    policy: str | None = None  # as the user would name it: "tie+"
    added: int = 0  # documents that arrived
    skipped: int = 0  # rows that were already there
    unread: tuple[tuple[str, str], ...] = ()  # (file, why)
    request: str = ""  # a digest of a correction as it was asked for, to know it when a cell is run again

    # What is measured once the work is done
    seconds: float = 0.0
    quality: dict[str, float] = field(default_factory=dict)
    come: int = 0  # documents that have arrived since the tree was last built
    gone: int = 0  # and that have left
    drift: float = 0.0
    size: int = 0  # documents afterwards
    nodes: int = 0  # nodes afterwards
    summary: tuple[Sentence, ...] = ()
    names: dict[int, str] = field(default_factory=dict)  # of the nodes that its operations are about
    key: str = ""  # a digest of the work so far, by which `save` knows whose work a file holds

    def edits(self) -> Iterator[Edit]:
        return (edit for operation in self.operations for edit in operation.edits)

    def moved_by(self, operator: Operator) -> int:
        """How many documents this operator moved, in all."""
        return sum(len(operation.rows) for operation in self.operations if operation.operator == operator)
