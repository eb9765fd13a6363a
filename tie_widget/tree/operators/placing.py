"""Operators that put documents in nodes."""

import numpy as np

from ..log import Operator
from ..node import OUTSIDE, ROOT, Node
from ..sentences import Case
from ..tree import Tree
from .writing import Reason, amend, checked_rows, create, log, mark, put

WORDLESS = Case("no usable words", "{count:,} with no usable words.")


def merge_doc(tree: Tree, node: int, rows: np.ndarray, reason: Reason, *, hold: int | None = None) -> None:
    """New documents join a node.

    Parameters
    ----------
    tree : Tree
    node : int
    rows : array of int
        Documents that have no node yet.
    reason : str, or a `Case` given its figures
    hold : int, optional
        For the user's own filing. A policy leaves it out.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> from tie_widget.policies import Policy
    >>> class AllFruit(Policy):
    ...     def evolve(self, tree, rows):
    ...         placements = self.place(tree, rows)
    ...         merge_doc(tree, 1, rows, "Everything is fruit.")
    ...         return placements
    >>> tax = Taxonomy(policy=AllFruit()).fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> tax.add(["night trains"]).operations["name"].tolist()
    ['Fruit']
    """
    rows = checked_rows(tree, node, rows, at=OUTSIDE)
    if hold is not None:
        mark(tree, "hold", rows, hold)
    put(tree, rows, node)
    log(tree, Operator.MERGE_DOC, node, reason)


def move_doc(tree: Tree, node: int, rows: np.ndarray, reason: Reason, *, hold: int | None = None) -> None:
    """Documents that are in the tree already move to another node.

    Parameters
    ----------
    tree : Tree
    node : int
        Where they go.
    rows : array of int
        Documents that are `tree.movable`.
    reason : str, or a `Case` given its figures
    hold : int, optional
        For the user's own filing. A policy leaves it out.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> move_doc(tree, 2, np.array([1]), "These pears came by rail.")
    >>> tree.placed.tolist()
    [1, 2, 2]
    """
    rows = checked_rows(tree, node, rows)
    left = [home for home in _homes(tree, rows) if home != node]
    if hold is not None:
        mark(tree, "hold", rows, hold)
    put(tree, rows, node)
    log(tree, Operator.MOVE_DOC, node, reason, left)


def merge_wordless(tree: Tree, rows: np.ndarray) -> None:
    """Documents go to the node for those without usable words, which is made if there is none."""
    node = tree.wordless or create(tree, Node(ROOT, wordless=True))
    operator = move_doc if _homes(tree, rows) else merge_doc
    operator(tree, node, rows, WORDLESS.given(count=len(rows)))


def insert_sibling(tree: Tree, node: int, rows: np.ndarray, reason: Reason) -> int:
    """Documents form a new node beside another, or under it if that is the root.

    Parameters
    ----------
    tree : Tree
    node : int
        The node that they were closest to.
    rows : array of int
        New documents, or old ones that are `tree.movable`.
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
    >>> new = insert_sibling(tree, 1, np.array([1]), "Pears are not apples.")
    >>> new, tree.children[0]
    (3, (1, 2, 3))
    """
    rows = checked_rows(tree, node, rows)
    return _insert(tree, Operator.INSERT_SIBLING, tree.nodes[node].parent or ROOT, node, rows, reason)


def insert_child(tree: Tree, node: int, rows: np.ndarray, reason: Reason) -> int:
    """Documents form a new node under another.

    Parameters
    ----------
    tree : Tree
    node : int
        The new node's parent.
    rows : array of int
        New documents, or old ones that are `tree.movable`.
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
    >>> new = insert_child(tree, 1, np.array([1]), "Pears are a kind of fruit.")
    >>> new, tree.children[1]
    (3, (3,))
    """
    return _insert(tree, Operator.INSERT_CHILD, node, node, checked_rows(tree, node, rows), reason)


def alter_centroid(tree: Tree, node: int, reason: Reason) -> None:
    """The centroid, μ and σ that published TIE decides by catch up with the node's documents.

    Only a subclass of `Tie` needs this. The figures in `tree.stats` are always current.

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
    >>> alter_centroid(tree, 1, "Close documents have joined it.")
    >>> print(tree.operations[-1].operator)
    alter_centroid
    """
    amend(tree, node, centred=None)
    log(tree, Operator.ALTER_CENTROID, node, reason)


def snapshot_centroids(tree: Tree) -> None:
    """Bookkeeping: centroids that are current will not count the batch that has just arrived."""
    for node in [node for node, record in tree.nodes.items() if record.centred is None]:
        amend(tree, node, centred=tree.corpus.starts[-2] or None)


def note_similarities(tree: Tree, rows: np.ndarray, similarities: np.ndarray) -> None:
    """Bookkeeping: how similar these documents are to the nodes that they have just been put in."""
    mark(tree, "similarity", rows, similarities)


def _homes(tree: Tree, rows: np.ndarray) -> list[int]:
    return sorted(set(tree.placed[rows].tolist()) - {OUTSIDE})


def _insert(
    tree: Tree, operator: Operator, parent: int, closest: int, rows: np.ndarray, reason: Reason
) -> int:
    if not len(rows):
        raise ValueError(f"{operator} needs at least one document.")
    involved = dict.fromkeys([closest, *_homes(tree, rows)])
    new = create(tree, Node(int(parent)))
    put(tree, rows, new)
    log(tree, operator, new, reason, involved)
    return new
