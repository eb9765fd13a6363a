"""Close a step: note each placed document's similarity, and work out the labels that were asked for."""

from dataclasses import replace

import numpy as np

from ..tree import operators
from ..tree.log import Edit, Move, NodeEdit, Operation
from ..tree.node import OUTSIDE, Node
from ..tree.placements import Placements
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .labels import clashes, labelled
from .words import Words

LABELLING = ("label_cluster", "alter_label")
ROUNDS = 3  # a new name may clash with a child's in turn


def close(tree: Tree, placements: Placements | None = None, *, tidy: bool = False) -> tuple[Operation, ...]:
    """The step's operations, whole. There are none if nothing changed.

    With `tidy`, a name that has come to clash with its parent's or a sibling's is changed too.
    """
    if not tree.operations:
        return ()
    _note_similarities(tree, placements)
    asked = {operation.node for operation in tree.operations if operation.operator in LABELLING}
    for node in [node for node, record in tree.nodes.items() if not record.labelled and not record.name]:
        if node not in asked:
            operators.label_cluster(tree, node, f"A new node of {tree.size(node):,} documents.")
    operations = latest = _with_labels(tree, tree.finish())
    for _ in range(ROUNDS * tidy):
        changed = {
            edit.node for op in latest for edit in op.edits if isinstance(edit, NodeEdit) and _shifted(edit)
        }
        near = {at for node in changed & tree.nodes.keys() for at in (node, *tree.children[node])}
        for node in sorted(node for node in near if clashes(tree, node)):
            operators.alter_label(tree, node, "Its name no longer tells it from its parent or a sibling.")
        operations += (latest := _with_labels(tree, tree.finish()))
    return operations


def _shifted(edit: NodeEdit) -> bool:
    before, after = edit.before, edit.after
    return after is not None and (
        before is None or (before.name, before.parent) != (after.name, after.parent)
    )


def _note_similarities(tree: Tree, placements: Placements | None) -> None:
    moved = [edit.rows for op in tree.operations for edit in op.edits if isinstance(edit, Move)]
    due = np.zeros(len(tree.corpus), bool)
    for rows in moved:
        due[rows] = True
    if placements is not None:
        joined = tree.placed[placements.rows] == placements.closest
        operators.mark(tree, "similarity", placements.rows[joined], placements.similarity[joined])
        due[placements.rows[joined]] = False
    rows = np.flatnonzero(due).astype(np.int32)
    rows = rows[tree.placed[rows] != OUTSIDE]
    groups, values = dict(grouped(tree.placed[rows])), np.zeros(len(rows), np.float32)
    leaves = [node for node in groups if not tree.children[node]]
    for node, cluster in zip(leaves, tree.stats.own(leaves), strict=True):
        values[groups[node]] = cluster.similarities[tree.members[node].searchsorted(rows[groups[node]])]
    inner = [node for node in groups if tree.children[node]]
    for node, found in zip(
        inner, tree.stats.similarities(inner, [rows[groups[at]] for at in inner]), strict=True
    ):
        values[groups[node]] = found
    operators.mark(tree, "similarity", rows, values)


def _with_labels(tree: Tree, operations: tuple[Operation, ...]) -> tuple[Operation, ...]:
    """Label the finished tree in one go, and write each node's labels into the operation that asked first."""
    first: dict[int, int] = {}
    for at, operation in enumerate(operations):
        if operation.operator in LABELLING and operation.node in tree.nodes:
            first.setdefault(operation.node, at)
    if not first:
        return operations
    fresh, unlabelled = labelled(tree, first, Words()), dict(tree.nodes)
    tree.nodes.update(fresh)

    def patched(node: int, record: Node | None) -> Node | None:
        new = fresh[node]
        return record and replace(
            record,
            name=new.name,
            labels=new.labels,
            labelled=new.labelled,
            phrases=new.phrases,
            description=new.description,
        )

    woven = list(operations)
    for at in reversed(range(len(woven))):
        operation, edits = woven[at], list[Edit](woven[at].edits)
        node, reason = operation.node, operation.reason
        if first.get(node) == at:
            edits.append(NodeEdit(node, unlabelled[node], patched(node, unlabelled[node])))
            reason = f"{reason} {_naming(unlabelled[node].name, fresh[node].name)}"
        for place in reversed(range(len(operation.edits))):
            edit = edits[place]
            if isinstance(edit, NodeEdit) and first.get(edit.node, at) < at and edit.before:
                unlabelled[edit.node] = edit.before
                edits[place] = NodeEdit(
                    edit.node, patched(edit.node, edit.before), patched(edit.node, edit.after)
                )
        woven[at] = Operation(operation.operator, node, reason, operation.others, tuple(edits))
    return tuple(woven)


def _naming(old: str, new: str) -> str:
    return (
        "Its name stays." if old == new else f"Renamed from “{old}” to “{new}”." if old else f"Named “{new}”."
    )
