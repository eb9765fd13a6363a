"""Take a batch one document at a time: each joins a cluster or opens a new one."""

from abc import abstractmethod
from collections.abc import Iterator
from numbers import Real
from typing import NamedTuple

import numpy as np

from ...tree import operators
from ...tree.node import ROOT
from ...tree.placements import Placements
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, grouped, held_out
from ..policy import Policy

OUTGROWN = 1.5  # a node is labelled afresh at this many times the size that it was labelled at


class Verdict(NamedTuple):
    closest: int
    joins: bool  # if not, the document opens a cluster beside that node
    reason: str


ALONE = Verdict(ROOT, False, "It resembles no cluster at all, so it opens one.")


class OneByOne(Policy):
    """A cluster is the documents at one node: nearly always a leaf."""

    @abstractmethod
    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        """A verdict on each row in turn, without changing the tree.

        `evolve` carries each out before it asks for the next, so `tree.placed` then has the row's node.
        `place` carries out none, so there every row is judged on its own.
        """

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        return _placements(tree, rows, [verdict.closest for verdict in self.verdicts(tree, rows)])

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        closest = []
        for at, (node, joins, reason) in enumerate(self.verdicts(tree, rows)):
            closest.append(node)
            if joins:
                operators.merge_doc(tree, node, rows[at : at + 1], reason)
            else:
                new = operators.insert_sibling(tree, node, rows[at : at + 1], reason)
                operators.label_cluster(tree, new, "The new cluster needs labels.")
        placements = _placements(tree, rows, closest)
        self.tidy(tree, rows)
        for node, record in list(tree.nodes.items()):
            if record.labelled and not record.wordless and tree.size(node) >= OUTGROWN * record.labelled:
                reason = f"It has grown from {record.labelled:,} to {tree.size(node):,} documents."
                operators.alter_label(tree, node, reason)
        return placements

    def tidy(self, tree: Tree, rows: np.ndarray) -> None:
        """Whatever the method does once the whole batch is in."""


def by_threshold(scores: np.ndarray, threshold: float, measure: str) -> Verdict:
    """The node with the highest score takes the document, unless that is under the threshold."""
    node = int(scores.argmax())
    if scores[node] <= 0:
        return ALONE
    joins = bool(scores[node] >= threshold - TOLERANCE)
    outcome = "reaches the threshold of {:.3g}" if joins else "is under the threshold of {:.3g}"
    effect = "joins that cluster" if joins else "opens a cluster beside that one"
    return Verdict(
        node, joins, f"Its best {measure}, {scores[node]:.3g}, {outcome.format(threshold)}, so it {effect}."
    )


def tally(tree: Tree, rows: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
    """By node id: how many of these rows are there, or the sum of their values. Unplaced rows don't count."""
    return np.bincount(tree.placed[rows] + 1, values, tree.next_id + 1)[1:].astype(float)


def check_between(name: str, value: object, low: float, high: float, *, optional: bool = False) -> None:
    if not (optional and value is None) and not (isinstance(value, Real) and low <= float(value) <= high):
        allowed = f"a number from {low} to {high}" + ", or None to calibrate it" * optional
        raise ValueError(f"{name} must be {allowed}; not {value!r}.")


def _placements(tree: Tree, rows: np.ndarray, closest: list[int]) -> Placements:
    """In cosines, whatever the method went by, since that is how the rest of the taxonomy is measured."""
    nodes, figures = np.array(closest), np.zeros((3, len(rows)), np.float32)
    groups = dict(grouped(nodes))
    for (node, at), cluster in zip(groups.items(), tree.stats.own(list(groups)), strict=True):
        products = (tree.vectors[rows[at]] @ cluster.total).astype(float)
        inside, outside = held_out(products, cluster.length), products / max(cluster.length, TOLERANCE)
        figures[0, at] = np.where(tree.placed[rows[at]] == node, inside, outside)
        figures[1:, at] = [[cluster.held_out_cohesion], [cluster.held_out_deviation]]
    return Placements(rows, nodes, *figures)
