"""The order of the work. Each repair has a file of its own."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...generate.shape import MAX_CHILDREN, node_budget
from ...tree import operators
from ...tree.node import ROOT
from ...tree.placements import Placements
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from ..policy import Policy
from .emerging import found_topics, new_topics
from .leaves import merge_alike, split_outgrown
from .levels import regroup
from .moves import move_misplaced

WINDOW = 200  # far documents wait for company for at least this many arrivals

OUTDATED_WEIGHTS = Case(
    "outdated weights", "Terms were weighed on {counted:,} documents, and {since:,} have come since."
)
RESIZED = Case("resized", "It had {labelled:,} documents when last labelled, and now has {size:,}.")
CLOSEST = Case(
    "closest", "{close} close, {within} within and {far} far (μ {cohesion:.2f} ± σ {deviation:.2f})."
)
LIKE_NO_TOPIC = Case("like no topic", "{count} with no word in common with any topic.")


@dataclass(frozen=True)
class TiePlus(Policy):
    """Route to leaves, and let only a coherent group of far documents become a node.

    Each time the corpus has grown by `review`, the leaves that got documents are split, merged or
    trimmed, and the levels above them repaired. Each time it has grown by `reweigh`, term weights are
    counted afresh. A node's labels are checked when its size has changed by `relabel`.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> change = Taxonomy(policy=TiePlus()).fit(texts).add(["jazz piano", "jazz guitar", "jazz drums"])
    >>> change.operations["operator"].tolist()
    ['reweigh', 'insert_child', 'alter_label', 'label_cluster']
    """

    review: float = 0.15
    reweigh: float = 0.5
    relabel: float = 0.3

    tidies_names: ClassVar[bool] = True

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        before, now, weighed = tree.corpus.starts[-2], len(tree.corpus), tree.basis.rows
        counted = len(tree.basis)
        if due := now - weighed >= self.reweigh * counted:
            reason = OUTDATED_WEIGHTS.given(counted=counted, since=now - weighed)
            operators.reweigh(tree, reason, arriving=now - before)
        # Reviews are counted from the last weighing, so that the policy needs no memory of its own.
        reviews = [int(math.log(max(size / weighed, 1), 1 + self.review)) for size in (before, now)]
        due = due or not before or reviews[0] < reviews[1]
        since = min(before, math.ceil(weighed * (1 + self.review) ** reviews[0])) if due else before

        placements = self.place(tree, rows)
        topics = new_topics(tree, placements, since=0 if due else before - WINDOW)
        _merge_the_rest(tree, placements, [topic.rows for topic in topics])
        found_topics(tree, topics)
        operators.prune(tree, "Its documents have left for new topics.")
        if due or (topics and _out_of_shape(tree)):
            split_outgrown(tree, since)
            merge_alike(tree, since)
            move_misplaced(tree, since)
            operators.prune(tree, "Its documents have all found closer topics.")
            regroup(tree, since)
        elif sum(topic.strange for topic in topics) > 1:  # they may be parts of one new field
            regroup(tree, since)
        self._check_labels(tree)
        return placements

    def _check_labels(self, tree: Tree) -> None:
        for node, record in list(tree.nodes.items()):
            size = tree.size(node)
            if record.name and abs(size - record.labelled) > self.relabel * record.labelled:
                operators.alter_label(tree, node, RESIZED.given(labelled=record.labelled, size=size))


def _merge_the_rest(tree: Tree, placements: Placements, taken: list[np.ndarray]) -> None:
    left = ~np.isin(placements.rows, np.concatenate(taken)) if taken else np.ones(len(placements.rows), bool)
    standing = placements.standing
    for node, at in placements.by_node():
        if len(at := at[left[at]]):
            far, within, close = np.bincount(standing[at], minlength=3).tolist()
            if node == ROOT and tree.topics(ROOT):
                reason = LIKE_NO_TOPIC.given(count=len(at))
            else:
                cohesion, deviation = placements.cohesion[at[0]], placements.deviation[at[0]]
                reason = CLOSEST.given(
                    close=close, within=within, far=far, cohesion=cohesion, deviation=deviation
                )
            if far:
                reason = reason.then("Far ones with too little company for a topic wait here.")
            operators.merge_doc(tree, node, placements.rows[at], reason)


def _out_of_shape(tree: Tree) -> bool:
    regions = Regions(tree)
    crowded = any(
        sum(child not in regions.protected for child in tree.topics(node)) > MAX_CHILDREN
        or (len(tree.topics(node)) == 1 and (node == ROOT or node not in regions.protected))
        for node in tree.nodes
    )
    return crowded or len(tree.nodes) - len(regions.protected) >= node_budget(tree.worded)
