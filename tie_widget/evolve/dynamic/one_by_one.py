"""Take a batch one document at a time: each joins a cluster or opens a new one."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...tree import operators
from ...tree.node import ROOT
from ...tree.placements import Placements
from ...tree.sentences import Case, Sentence
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, grouped, held_out
from ..policy import Policy
from . import tuning

LIKE_NO_CLUSTER = Case("like no cluster", "It resembles no cluster at all, so it opens one.")
UNLABELLED = Case("unlabelled", "The new cluster needs labels.")
GROWN = Case("resized", "It has grown from {labelled:,} to {size:,} documents.")


class Verdict(NamedTuple):
    """What a `OneByOne` policy decides about one document.

    Parameters
    ----------
    closest : int
        The id of the node that suits the document best, or 0, the root, if none does.
    joins : bool
        Whether it joins that node. If not, it opens a cluster beside it, or under the root.
    reason : str, or a `Case` given its figures
        What people will read in the log.

    Examples
    --------
    >>> Verdict(3, joins=True, reason="It has the same sender.").closest
    3
    """

    closest: int
    joins: bool
    reason: Sentence | str


ALONE = Verdict(ROOT, joins=False, reason=LIKE_NO_CLUSTER.given())


class OneByOne(Policy):
    """The base of a policy that takes a batch one document at a time. Subclass it, and write `verdicts`.

    Each document joins a cluster or opens one, and the next document sees the result. A cluster is the
    documents at one node, which is nearly always a leaf. `evolve` and `place` come with this class, and a
    node is labelled when it is made and whenever it has grown by half.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> from tie_widget.policies import OneByOne, Verdict
    >>> class NearestNeighbour(OneByOne):
    ...     def verdicts(self, tree, rows):
    ...         for row in rows:
    ...             others = tree.rows()
    ...             cosines = tree.vectors[others] @ tree.vectors[[row]].toarray()[0]
    ...             node, best = tree.placed[others[cosines.argmax()]], cosines.max()
    ...             yield Verdict(node, joins=best > 0.1, reason=f"Its nearest neighbour is at {best:.2f}.")
    >>> tax = Taxonomy(policy=NearestNeighbour())
    >>> tax = tax.fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> tax.add(["green apples", "jazz piano", "jazz drums"]).placements["node"].tolist()
    [1, 3, 3]
    """

    @abstractmethod
    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        """Judge each document in turn, without changing the tree.

        `evolve` carries a verdict out before it asks for the next, so `tree.placed` then has that document's
        node. `place` carries out none, so there every document is judged on its own.

        Parameters
        ----------
        tree : Tree
        rows : array of int
            The new documents.

        Yields
        ------
        Verdict
            One for each row, in order.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> class EachAlone(OneByOne):
        ...     def verdicts(self, tree, rows):
        ...         for row in rows:
        ...             yield Verdict(0, joins=False, reason="Every document is a topic.")
        >>> tax = Taxonomy(policy=EachAlone()).fit(["red apples"], categories=["Fruit"])
        >>> tax.add(["ripe apples", "late trains"]).placements["node"].tolist()
        [2, 3]
        """

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        return _placements(tree, rows, [verdict.closest for verdict in self.verdicts(tree, rows)])

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        closest = []
        for at, (node, joins, reason) in enumerate(self.verdicts(tree, rows)):
            closest.append(node)
            document = rows[at : at + 1]
            if joins:
                operators.merge_doc(tree, node, document, reason)
            else:
                new = operators.insert_sibling(tree, node, document, reason)
                operators.label_cluster(tree, new, UNLABELLED.given())
        placements = _placements(tree, rows, closest)
        self.tidy(tree, rows)
        _relabel_outgrown(tree)
        return placements

    def tidy(self, tree: Tree, rows: np.ndarray) -> None:
        """Do whatever the method does once the whole batch is in. By default that is nothing.

        Parameters
        ----------
        tree : Tree
            To be changed only through `operators`.
        rows : array of int
            The batch, all placed by now.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> from tie_widget.policies import Ica, operators
        >>> class FreshLabels(Ica):
        ...     def tidy(self, tree, rows):
        ...         for node in set(tree.placed[rows]):
        ...             operators.alter_label(tree, node, "It got documents.")
        >>> tax = Taxonomy(policy=FreshLabels()).fit(["red apples"], categories=["Fruit"])
        >>> tax.add(["ripe apples"]).operations["operator"].tolist()[:2]
        ['merge_doc', 'alter_label']
        """


def _relabel_outgrown(tree: Tree) -> None:
    for node, record in list(tree.nodes.items()):
        if record.labelled and not record.wordless and tree.size(node) >= tuning.OUTGROWN * record.labelled:
            operators.alter_label(tree, node, GROWN.given(labelled=record.labelled, size=tree.size(node)))


def _placements(tree: Tree, rows: np.ndarray, closest: list[int]) -> Placements:
    """In cosines, whatever the method went by, since that is how the rest of the taxonomy is measured."""
    if len(closest) != len(rows):
        raise ValueError(f"verdicts must yield one for each of the {len(rows):,} rows, not {len(closest):,}.")
    nodes = np.array(closest, int)
    similarity, cohesion, deviation = np.zeros((3, len(rows)), np.float32)
    groups = dict(grouped(nodes))
    for (node, at), cluster in zip(groups.items(), tree.stats.own(list(groups)), strict=True):
        products = (tree.vectors[rows[at]] @ cluster.total).astype(float)
        if_joined = held_out(products, cluster.length)
        if_not = products / max(cluster.length, TOLERANCE)
        similarity[at] = np.where(tree.placed[rows[at]] == node, if_joined, if_not)
        cohesion[at] = cluster.held_out_cohesion
        deviation[at] = cluster.held_out_deviation
    return Placements(rows, nodes, similarity, cohesion, deviation)
