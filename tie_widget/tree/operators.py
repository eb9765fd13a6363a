"""The operators. Policies and corrections decide; these act, and each leaves one operation in the log.

The first six are TIE's. Each takes the `reason` that people will read in the log.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ..vectors.space import Basis
from .log import Mark, Move, NodeEdit, Reweigh
from .node import OUTSIDE, ROOT, Node
from .tree import Tree


def merge_doc(tree: Tree, node: int, rows: np.ndarray, reason: str) -> None:
    """New documents join a node."""
    put(tree, rows, node)
    tree.log("merge_doc", node, reason)


def insert_sibling(tree: Tree, node: int, rows: np.ndarray, reason: str) -> int:
    """Documents form a new node beside `node`; under it if that is the root. Returns the new node."""
    parent = tree.nodes[node].parent
    return _insert(tree, "insert_sibling", ROOT if parent is None else parent, node, rows, reason)


def insert_child(tree: Tree, node: int, rows: np.ndarray, reason: str) -> int:
    """Documents form a new node under `node`. Returns the new node."""
    return _insert(tree, "insert_child", node, node, rows, reason)


def label_cluster(tree: Tree, node: int, reason: str) -> None:
    """A new node gets its labels and name. All of a step's labels are worked out together, as it closes."""
    tree.log("label_cluster", node, reason)


def alter_label(tree: Tree, node: int, reason: str) -> None:
    """A node's labels are taken afresh. Its name changes only if it no longer fits, and is not the user's."""
    tree.log("alter_label", node, reason)


def alter_centroid(tree: Tree, node: int, reason: str) -> None:
    """The centroid, μ and σ that published TIE decides by catch up with the node's documents."""
    amend(tree, node, centred=None)
    tree.log("alter_centroid", node, reason)


def split_cluster(tree: Tree, node: int, groups: Sequence[np.ndarray], under: int, reason: str) -> list[int]:
    """Groups of a node's documents leave it for new nodes, which are returned."""
    made = [create(tree, Node(under)) for _ in groups]
    for new, rows in zip(made, groups, strict=True):
        put(tree, rows, new)
    tree.log("split_cluster", node, reason, made)
    return made


def merge_clusters(tree: Tree, node: int, others: Sequence[int], reason: str) -> None:
    """A node takes the documents and children of others, which cease to be."""
    for other in others:
        put(tree, tree.members[other], node)
        for child in tree.children[other]:
            amend(tree, child, parent=node)
        amend(tree, node, categories=tree.nodes[node].categories + tree.nodes[other].categories)
        delete(tree, other)
    tree.log("merge_clusters", node, reason, others)


def move_cluster(tree: Tree, node: int, under: int, reason: str) -> None:
    """A node moves, with all that is under it."""
    left = tree.nodes[node].parent
    amend(tree, node, parent=under)
    tree.log("move_cluster", node, reason, [under] if left is None else [under, left])


def move_doc(tree: Tree, node: int, rows: np.ndarray, reason: str) -> None:
    """Documents that are in the tree already move to another node."""
    left = _homes(tree, rows)
    put(tree, rows, node)
    tree.log("move_doc", node, reason, [home for home in left if home != node])


def reweigh(tree: Tree, reason: str) -> None:
    """Term weights are counted afresh, which changes every vector."""
    recount(tree, arrived=tree.corpus.starts[-2])
    tree.log("reweigh", ROOT, reason)


def prune(tree: Tree, reason: str) -> None:
    """Nodes that have been emptied merge into their parents, unless the user pinned or named them."""
    for node in [at for at, rows in tree.members.items() if not len(rows) and not tree.children[at]]:
        while (record := tree.nodes[node]).parent is not None and not tree.size(node):
            if record.pinned or record.named or tree.children[node]:
                break
            merge_clusters(tree, record.parent, [node], f"“{record.name or node}” is empty. {reason}")
            node = record.parent


# The edits that operators are made of


def create(tree: Tree, node: Node) -> int:
    tree.edit(NodeEdit(new := tree.next_id, None, node))
    return new


def amend(tree: Tree, node: int, **changes: Any) -> None:
    if (after := replace(tree.nodes[node], **changes)) != tree.nodes[node]:
        tree.edit(NodeEdit(node, tree.nodes[node], after))


def delete(tree: Tree, node: int) -> None:
    tree.edit(NodeEdit(node, tree.nodes[node], None))


def put(tree: Tree, rows: np.ndarray, nodes: int | np.ndarray) -> None:
    if len(rows):
        rows = np.asarray(rows, np.int32)
        tree.edit(Move(rows, tree.placed[rows], np.full(len(rows), nodes, np.int32)))


def mark(
    tree: Tree, array: Literal["similarity", "hold"], rows: np.ndarray, values: int | np.ndarray
) -> None:
    before = getattr(tree, array)[rows]
    if (before != values).any():
        tree.edit(Mark(array, rows, before, np.full_like(before, values)))


def recount(tree: Tree, arrived: int) -> None:
    """Weigh terms on the documents in the tree, and on the rows from `arrived` on, which are on their way."""
    removed = np.flatnonzero(tree.placed[:arrived] == OUTSIDE).astype(np.int32)
    tree.edit(Reweigh(tree.basis, Basis(len(tree.corpus), removed)))


def _homes(tree: Tree, rows: np.ndarray) -> list[int]:
    return sorted(set(tree.placed[rows].tolist()) - {OUTSIDE})


def _insert(tree: Tree, operator: str, parent: int, closest: int, rows: np.ndarray, reason: str) -> int:
    left, new = _homes(tree, rows), create(tree, Node(parent))
    put(tree, rows, new)
    tree.log(operator, new, reason, dict.fromkeys([closest, *left]))
    return new
