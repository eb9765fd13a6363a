"""Operators that reshape the tree."""

from collections.abc import Sequence

import numpy as np

from ..log import Operator
from ..node import ROOT, Node
from ..sentences import Case
from ..tree import Tree
from .writing import Reason, amend, create, delete, log, put

EMPTY = Case("empty", "“{name}” is empty.")


def split_cluster(
    tree: Tree, node: int, groups: Sequence[np.ndarray], under: int, reason: Reason
) -> list[int]:
    """Groups of a node's documents leave it for new nodes below `under`, which are returned."""
    made = [create(tree, Node(int(under))) for _ in groups]
    for new, rows in zip(made, groups, strict=True):
        put(tree, rows, new)
    log(tree, Operator.SPLIT_CLUSTER, node, reason, made)
    return made


def merge_clusters(tree: Tree, node: int, others: Sequence[int], reason: Reason) -> None:
    """Several topics become one: `node` takes the documents and children of the others, which cease to be."""
    for other in others:
        _absorb(tree, node, other)
    log(tree, Operator.MERGE_CLUSTERS, node, reason, others)


def move_cluster(tree: Tree, node: int, under: int, reason: Reason) -> None:
    """A node moves, with all that is under it."""
    left = _parent(tree, node)
    amend(tree, node, parent=int(under))
    log(tree, Operator.MOVE_CLUSTER, node, reason, [under, left])


def insert_parent(tree: Tree, children: Sequence[int], under: int, reason: Reason) -> int:
    """Some nodes get a new parent, which goes below `under` and is returned."""
    new = create(tree, Node(int(under)))
    for child in children:
        amend(tree, child, parent=new)
    log(tree, Operator.INSERT_PARENT, new, reason, children)
    return new


def dissolve_cluster(tree: Tree, node: int, reason: Reason) -> None:
    """A level goes: the node's children and documents move up to its parent."""
    parent = _parent(tree, node)
    _absorb(tree, parent, node)
    log(tree, Operator.DISSOLVE_CLUSTER, parent, reason, [node])


def prune_cluster(tree: Tree, node: int, reason: Reason) -> None:
    """A node with no documents and no children goes."""
    parent = _parent(tree, node)
    delete(tree, node)
    log(tree, Operator.PRUNE_CLUSTER, parent, reason, [node])


def prune(tree: Tree, cause: str) -> None:
    """`prune_cluster` for every node that has been emptied, unless the user pinned or named it."""
    for node in [node for node in tree.nodes if _is_spare(tree, node)]:
        while _is_spare(tree, node):
            parent, name = _parent(tree, node), tree.nodes[node].name or str(node)
            prune_cluster(tree, node, EMPTY.given(name=name).then(cause))
            node = parent


def _is_spare(tree: Tree, node: int) -> bool:
    if node == ROOT or len(tree.members[node]) or tree.children[node]:
        return False
    return not tree.nodes[node].protected


def _parent(tree: Tree, node: int) -> int:
    parent = tree.nodes[node].parent
    if parent is None:
        raise ValueError("The root cannot be moved or taken away.")
    return parent


def _absorb(tree: Tree, node: int, other: int) -> None:
    put(tree, tree.members[other], node)
    for child in tree.children[other]:
        amend(tree, child, parent=int(node))
    amend(tree, node, categories=tree.nodes[node].categories + tree.nodes[other].categories)
    delete(tree, other)
