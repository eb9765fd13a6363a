"""Operators that reshape the tree."""

from collections.abc import Sequence

import numpy as np

from ..log import Operator
from ..node import ROOT, Node
from ..sentences import Case
from ..tree import Tree
from .writing import Reason, amend, checked_rows, create, delete, log, put

EMPTY = Case("empty", "“{name}” is empty.")


def split_cluster(
    tree: Tree, node: int, groups: Sequence[np.ndarray], under: int, reason: Reason
) -> list[int]:
    """Groups of a node's documents leave it, each for a new node.

    Parameters
    ----------
    tree : Tree
    node : int
    groups : list of arrays of int
        The rows of each group. Those in no group stay.
    under : int
        The parent of the new nodes: `node` itself for children, or its parent for siblings.
    reason : str, or a `Case` given its figures

    Returns
    -------
    list of int
        The new nodes' ids.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> split_cluster(tree, 1, [np.array([0]), np.array([1])], under=1, reason="Apples and pears.")
    [3, 4]
    >>> tree.placed.tolist()
    [3, 4, 2]
    """
    checked_rows(tree, under, np.concatenate(groups), at=node)
    made = [create(tree, Node(int(under))) for _ in groups]
    for new, rows in zip(made, groups, strict=True):
        put(tree, rows, new)
    log(tree, Operator.SPLIT_CLUSTER, node, reason, made)
    return made


def merge_clusters(tree: Tree, node: int, others: Sequence[int], reason: Reason) -> None:
    """Several topics become one.

    Parameters
    ----------
    tree : Tree
    node : int
        The one that stays, and takes the documents and children of the others.
    others : list of int
        Those that cease to be. None may be above `node`.
    reason : str, or a `Case` given its figures

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> merge_clusters(tree, 1, [2], "They are one topic.")
    >>> tree.placed.tolist(), list(tree.nodes)
    ([1, 1, 1], [0, 1])
    """
    _check_not_above(tree, others, node)
    for other in others:
        _absorb(tree, node, other)
    log(tree, Operator.MERGE_CLUSTERS, node, reason, others)


def move_cluster(tree: Tree, node: int, under: int, reason: Reason) -> None:
    """A node moves, with all that is under it.

    Parameters
    ----------
    tree : Tree
    node : int
    under : int
        Its new parent.
    reason : str, or a `Case` given its figures

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> move_cluster(tree, 2, under=1, reason="These trains carry fruit.")
    >>> tree.nodes[2].parent
    1
    """
    left = _parent(tree, node)
    _check_not_above(tree, [node], under)
    amend(tree, node, parent=int(under))
    log(tree, Operator.MOVE_CLUSTER, node, reason, [under, left])


def insert_parent(tree: Tree, children: Sequence[int], under: int, reason: Reason) -> int:
    """Some nodes get a new parent.

    Parameters
    ----------
    tree : Tree
    children : list of int
    under : int
        The parent of the new node.
    reason : str, or a `Case` given its figures

    Returns
    -------
    int
        The new node's id.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> new = insert_parent(tree, [1, 2], under=0, reason="Both are goods.")
    >>> tree.children[0], tree.children[new]
    ((3,), (1, 2))
    """
    _check_not_above(tree, children, under)
    new = create(tree, Node(int(under)))
    for child in children:
        amend(tree, child, parent=new)
    log(tree, Operator.INSERT_PARENT, new, reason, children)
    return new


def dissolve_cluster(tree: Tree, node: int, reason: Reason) -> None:
    """A node goes, and its children and documents move up to its parent.

    Parameters
    ----------
    tree : Tree
    node : int
    reason : str, or a `Case` given its figures

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> dissolve_cluster(tree, 2, "It is too small.")
    >>> tree.placed.tolist()
    [1, 1, 0]
    """
    parent = _parent(tree, node)
    _absorb(tree, parent, node)
    log(tree, Operator.DISSOLVE_CLUSTER, parent, reason, [node])


def prune_cluster(tree: Tree, node: int, reason: Reason) -> None:
    """A node with no documents and no children goes.

    Parameters
    ----------
    tree : Tree
    node : int
    reason : str, or a `Case` given its figures

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> from tie_widget.policies import operators
    >>> operators.move_doc(tree, 1, tree.members[2], "They are about fruit.")
    >>> prune_cluster(tree, 2, "It is empty.")
    >>> list(tree.nodes)
    [0, 1]
    """
    parent = _parent(tree, node)
    if len(tree.members[node]) or tree.children[node]:
        raise ValueError(f"Node {node} is not empty, so it cannot be pruned. Use dissolve_cluster.")
    delete(tree, node)
    log(tree, Operator.PRUNE_CLUSTER, parent, reason, [node])


def prune(tree: Tree, cause: str) -> None:
    """Call `prune_cluster` for every node that has been emptied, unless the user pinned or named it.

    Parameters
    ----------
    tree : Tree
    cause : str
        A sentence on why they are empty.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> from tie_widget.policies import operators
    >>> new = operators.insert_sibling(tree, 1, tree.members[1][1:], "Pears are not apples.")
    >>> operators.move_doc(tree, 1, tree.members[new], "They are fruit after all.")
    >>> prune(tree, "Its documents went back.")
    >>> new in tree.nodes
    False
    """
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


def _check_not_above(tree: Tree, nodes: Sequence[int], target: int) -> None:
    """A node that went under or into its own descendant would make a loop of the tree."""
    for above in tree.lineage(target):
        if above in nodes:
            raise ValueError(f"Node {above} cannot go to node {target}, which is itself or lies under it.")


def _absorb(tree: Tree, node: int, other: int) -> None:
    put(tree, tree.members[other], node)
    for child in tree.children[other]:
        amend(tree, child, parent=int(node))
    amend(tree, node, categories=tree.nodes[node].categories + tree.nodes[other].categories)
    if not tree.nodes[node].cue:
        amend(tree, node, cue=tree.nodes[other].cue, cue_embedding=tree.nodes[other].cue_embedding)
    delete(tree, other)
