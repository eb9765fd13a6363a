"""Where the user has categories, the labels decide each document's category, and tie+ works inside it."""

from dataclasses import replace

import numpy as np

from ...coding.categories import category_of
from ...coding.codebook import Codebook
from ...coding.deciding import placed_by_labels
from ...coding.tuning import UNFIT_SHARE
from ...tree import operators
from ...tree.node import OUTSIDE, ROOT
from ...tree.placements import Placements
from ...tree.sentences import Case
from ...tree.tree import Tree
from ...vectors.geometry import closest, grouped
from . import tuning
from .emerging import Topic, new_topics

NO_LONGER_STRANGE = Case("no longer strange", "{count:#document} had been like no topic, and now fit here.")
SUBTOPIC = Case(
    "subtopic", "{count:,} documents of this category are more like each other than like the rest."
)


def anchored(tree: Tree, rows: np.ndarray, since: int) -> tuple[Placements, list[Topic]]:
    """Each document's node, and the new topics. Those that waited at the root, and now fit, are moved."""
    codebook = Codebook(tree, arriving=rows)
    nodes, familiar = placed_by_labels(tree, codebook, rows)
    _move_waiting(tree, codebook)
    placements = _placements(tree, rows, nodes)
    topics = [_confined(tree, topic, rows, rows[~familiar]) for topic in new_topics(tree, placements, since)]
    return placements, [topic for topic in topics if topic is not None]


def _move_waiting(tree: Tree, codebook: Codebook) -> None:
    waiting = tree.members[ROOT][-tuning.WINDOW :]
    waiting = waiting[tree.movable(waiting) & tree.usable(waiting)]
    nodes, familiar = placed_by_labels(tree, codebook, waiting)
    for node, at in grouped(np.where(familiar, nodes, ROOT)):
        if node != ROOT:
            operators.move_doc(tree, node, waiting[at], NO_LONGER_STRANGE.given(count=len(at)))


def _placements(tree: Tree, rows: np.ndarray, nodes: np.ndarray) -> Placements:
    similarity, cohesion, deviation = (
        np.zeros(len(rows), np.float32),
        np.zeros(len(rows)),
        np.zeros(len(rows)),
    )
    for node, at in grouped(nodes):
        if node != ROOT:
            [cluster] = tree.stats.own([node])
            _, similarity[at] = closest(tree.vectors[rows[at]], [cluster])
            cohesion[at], deviation[at] = cluster.held_out_cohesion, cluster.held_out_deviation
    return Placements(rows, nodes, similarity, cohesion, deviation)


def _confined(tree: Tree, topic: Topic, arriving: np.ndarray, unfamiliar: np.ndarray) -> Topic | None:
    """A foreign group goes outside the categories. Any other is a subtopic of one category, or is dropped."""
    categories = category_of(tree)[topic.homes]
    is_outside = categories == OUTSIDE
    is_foreign = is_outside | np.isin(topic.rows, unfamiliar)
    if topic.strange and tree.worded < tuning.TINY_TREE:
        # That says nothing of a category which has too few documents to be like.
        is_foreign |= np.array([tree.size(home) >= tuning.LEAST_DOCUMENTS for home in topic.homes.tolist()])
    was_judged = is_outside | np.isin(topic.rows, arriving)
    # Some of any batch seem foreign by chance, and a few of those will be alike.
    by_chance = tuning.CHANCE_GROUP * UNFIT_SHARE * len(arriving)
    if is_foreign[was_judged].mean() >= tuning.FOREIGN_SHARE and is_foreign.sum() > by_chance:
        # It goes beside the topic outside that it is closest to, or else to the top.
        return replace(topic, homes=np.where(is_outside, topic.homes, ROOT))
    if is_outside.all():
        return None if ROOT in topic.homes else topic
    is_inside = categories == np.bincount(categories[~is_outside]).argmax()
    if is_inside.mean() < tuning.CLEAR_VOTE or is_inside.sum() < tuning.LEAST_DOCUMENTS:
        return None
    reason = topic.reason if is_inside.all() else SUBTOPIC.given(count=is_inside.sum())
    return Topic(topic.rows[is_inside], topic.homes[is_inside], False, reason)
