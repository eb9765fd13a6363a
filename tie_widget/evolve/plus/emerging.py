"""New topics: pool the documents that are not close to their nodes, and keep the pool's coherent groups."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...generate.flat import flat_clusters
from ...generate.shape import leaf_share
from ...tree import operators
from ...tree.node import ROOT
from ...tree.placements import CLOSE, FAR, Placements
from ...tree.regions import Regions
from ...tree.sentences import Case, Sentence
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, compact, grouped
from . import tuning
from .contest import NO_GROUP, contest

EMERGED = Case(
    "emerged",
    "{new:,} new and {earlier:,} earlier documents are more like each other (similarity {now:.2f}) than like "
    "their closest topics ({was:.2f}). In a typical topic it is {typical:.2f}.",
)
NO_LONGER_ALONE = Case("no longer alone", "The root was the only topic, and now has company.")


@dataclass(frozen=True, eq=False)
class Topic:
    """A group of documents that is about to become a node."""

    rows: np.ndarray
    homes: np.ndarray  # the node that each is in, or was closest to
    strange: bool  # whether it is like no topic in the tree
    reason: Sentence


@dataclass(frozen=True, eq=False)
class _Pool:
    """Documents that may form new topics."""

    rows: np.ndarray
    homes: np.ndarray  # the node that each is in, or is closest to
    similarity: np.ndarray  # to that node
    is_new: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: np.ndarray) -> "_Pool":
        return _Pool(self.rows[chosen], self.homes[chosen], self.similarity[chosen], self.is_new[chosen])


def new_topics(tree: Tree, placements: Placements, since: int) -> list[Topic]:
    """The groups among the batch's documents and the far ones from row `since` on. Changes nothing."""
    typical = _typical_similarity(tree)
    poor_fit = tuning.POOR_FIT * typical
    share = leaf_share(tree.worded + len(placements.rows), short=tree.space.short)
    least_if_strange = max(tuning.LEAST_DOCUMENTS, round(math.sqrt(share) / 2))
    least_otherwise = max(least_if_strange, tuning.LEAST_SHARE * share)

    pool = _pool(tree, placements, since, poor_fit)
    if len(pool) < tuning.LEAST_SHARE * share:  # too few for any topic but a strange one
        pool = pool[pool.similarity < poor_fit]
    if len(pool) < least_if_strange or not pool.is_new.any():
        return []
    groups, to_group = _groups(tree, pool, least_if_strange, share)

    topics = []
    is_bound = np.isin(pool.rows, _at_home(tree, placements))
    for group, members in grouped(groups):
        if group == NO_GROUP:
            continue
        homes = pool.homes[members]
        members = members[~is_bound[members] | (homes == _commonest(homes))]
        found = pool[members]
        now, was = to_group[members].mean(), found.similarity.mean()
        strange = was <= tuning.STRANGE * typical
        is_large = len(found) >= (least_if_strange if strange else least_otherwise)
        is_better = now > max(was, poor_fit) + 100 * TOLERANCE
        new = int(found.is_new.sum())
        if new and is_large and is_better:
            reason = EMERGED.given(new=new, earlier=len(found) - new, now=now, was=was, typical=typical)
            topics.append(Topic(found.rows, found.homes, strange, reason))
    return topics


def insert_topics(tree: Tree, topics: list[Topic]) -> None:
    """Insert each topic beside the leaf that it is closest to, or at the top if it is like no other."""
    if not topics:
        return
    regions = Regions(tree)
    root_was_alone = not tree.topics(ROOT)
    for topic in topics:
        near = ROOT if topic.strange else _commonest(topic.homes)
        goes_beneath = near == ROOT
        if _is_the_users(tree, regions, near):
            # No later repair lifts a node out of the user's category, so it enters only on a clear vote.
            near = _voted_for(tree, near, topic.homes)
            goes_beneath = tree.nodes[near].keeps or bool(tree.children[near])
        if goes_beneath:
            operators.insert_child(tree, near, topic.rows, topic.reason)
        else:
            operators.insert_sibling(tree, near, topic.rows, topic.reason)

    if root_was_alone:
        rows = tree.members[ROOT]
        rows = rows[tree.movable(rows)]
        if len(rows):
            operators.split_cluster(tree, ROOT, [rows], ROOT, NO_LONGER_ALONE.given())


def _typical_similarity(tree: Tree) -> float:
    clusters = tree.stats.own(tree.holders())
    return sum(cluster.held_out_cohesion * cluster.size for cluster in clusters) / max(tree.worded, 1)


def _pool(tree: Tree, placements: Placements, since: int, poor_fit: float) -> _Pool:
    """The earlier documents that are waiting, and the batch's that are not close to their nodes."""
    waiting, waiting_similarity = _waiting(tree, since, poor_fit)
    # A node that is itself incoherent, or tiny, has a μ + σ that even a stranger is above.
    not_close = (placements.standing != CLOSE) | (placements.similarity < poor_fit)
    rows = np.concatenate([waiting, placements.rows[not_close]])
    return _Pool(
        rows=rows,
        homes=np.concatenate([tree.placed[waiting], placements.closest[not_close]]),
        similarity=np.concatenate([waiting_similarity, placements.similarity[not_close]]).clip(min=0),
        is_new=rows >= placements.rows[0],
    )


def _waiting(tree: Tree, since: int, poor_fit: float) -> tuple[np.ndarray, np.ndarray]:
    """Earlier documents that are very far from their own node, and their similarities to it."""
    regions = Regions(tree)
    nodes = [node for node in tree.holders() if tree.members[node][-1] >= since and not regions.fenced(node)]
    if not nodes:
        return np.zeros(0, np.int32), np.zeros(0)
    clusters = tree.stats.own(nodes)
    rows = np.concatenate([tree.members[node] for node in nodes])
    similarity = np.concatenate([cluster.held_out for cluster in clusters])
    if tree.topics(ROOT):  # the root's own documents are those that fitted nowhere
        similarity[tree.placed[rows] == ROOT] = 0
    very_far = [
        cluster.held_out_cohesion - tuning.VERY_FAR * cluster.held_out_deviation for cluster in clusters
    ]
    limits = np.maximum(np.array(very_far) - TOLERANCE, max(poor_fit, TOLERANCE))
    is_far = similarity < np.repeat(limits, [cluster.size for cluster in clusters])
    far = np.flatnonzero(is_far & (rows >= since))
    far = far[tree.movable(rows[far])]
    return rows[far], similarity[far]


def _groups(tree: Tree, pool: _Pool, least: int, share: float) -> tuple[np.ndarray, np.ndarray]:
    """Cluster the pool: each document's group, if it prefers one to its node, and its similarity to it."""
    vectors, _ = compact(tree.vectors[pool.rows])
    count = round(max(len(pool) / (tuning.GROUP_SHARE * share), math.sqrt(len(pool)) / 2))
    rough = flat_clusters(vectors, min(count, len(pool) // least), tree.random(1), rough=True)
    to_beat = pool.similarity * np.where(pool.is_new, tuning.NEWCOMER_MARGIN, tuning.RESIDENT_MARGIN)
    return contest(vectors, rough, to_beat, least, share)


def _at_home(tree: Tree, placements: Placements) -> np.ndarray:
    """The rows that fit one of the user's own topics. They may form a subtopic of it, but not leave it."""
    regions = Regions(tree)
    own = [node for node in set(placements.closest.tolist()) if _is_the_users(tree, regions, node)]
    return placements.rows[np.isin(placements.closest, own) & (placements.standing != FAR)]


def _is_the_users(tree: Tree, regions: Regions, node: int) -> bool:
    return tree.nodes[node].keeps or regions.fenced(node)


def _voted_for(tree: Tree, node: int, homes: np.ndarray) -> int:
    """The lowest node, from this one upward, that has a clear majority of the homes under it."""
    votes = Counter(above for home in homes.tolist() for above in tree.lineage(home))
    return next(above for above in tree.lineage(node) if votes[above] >= tuning.CLEAR_VOTE * len(homes))


def _commonest(nodes: np.ndarray) -> int:
    return int(np.bincount(nodes).argmax())
