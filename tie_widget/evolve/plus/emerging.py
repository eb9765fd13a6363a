"""New topics: pool the documents that are not close to their nodes, and keep the pool's coherent groups."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...generate.flat import flat_clusters
from ...generate.shape import leaf_budget
from ...generate.tuning import POLISH_MARGIN
from ...tree import operators
from ...tree.node import ROOT
from ...tree.placements import CLOSE, FAR, Placements
from ...tree.regions import Regions
from ...tree.sentences import Case, Sentence
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, compact, grouped
from .contest import contest

# A young group has few documents, so its centroid is noisy and understates how well they fit it.
BENEFIT_OF_DOUBT = 0.85
LEAST_SHARE = 0.3  # of a leaf's share of the documents, which a new topic needs unless it is strange
STRANGE = 0.3  # of the typical cohesion: documents less similar than this are like no topic at all

EMERGED = Case(
    "emerged",
    "{new:,} new and {earlier:,} earlier documents are more like each other (similarity {now:.2f}) than like "
    "their closest topics ({was:.2f}). In a typical topic it is {typical:.2f}.",
)
NO_LONGER_ALONE = Case("no longer alone", "The root was the only topic, and now has company.")


@dataclass(frozen=True, eq=False)
class Topic:
    rows: np.ndarray
    homes: np.ndarray  # the node that each is in, or was closest to
    strange: bool
    reason: Sentence


def new_topics(tree: Tree, placements: Placements, since: int) -> list[Topic]:
    """The groups among the batch's documents and the far ones from row `since` on. Changes nothing."""
    clusters = tree.stats.own(tree.holders())
    typical = sum(c.held_out_cohesion * c.size for c in clusters) / max(tree.worded, 1)
    # A node that is itself incoherent, or tiny, has a μ + σ that even a stranger is above.
    pooled = (placements.standing != CLOSE) | (placements.similarity < typical / 2)
    old, old_similarity = _waiting(tree, since, typical)
    rows = np.concatenate([old, placements.rows[pooled]])
    similarity = np.concatenate([old_similarity, placements.similarity[pooled]]).clip(min=0)
    homes = np.concatenate([tree.placed[old], placements.closest[pooled]])

    documents = tree.worded + len(placements.rows)
    share = documents / leaf_budget(documents)
    least = max(3, round(math.sqrt(share) / 2))
    if len(rows) < LEAST_SHARE * share:  # too few for any topic but a strange one
        keep = np.flatnonzero(similarity < typical / 2)
        rows, similarity, homes = rows[keep], similarity[keep], homes[keep]
    new = rows >= placements.rows[0]
    if len(rows) < least or not new.any():
        return []
    vectors, _ = compact(tree.vectors[rows])
    count = min(round(max(len(rows) / (0.75 * share), math.sqrt(len(rows)) / 2)), len(rows) // least)
    to_beat = similarity * np.where(new, BENEFIT_OF_DOUBT, POLISH_MARGIN)
    groups, together = contest(
        vectors, flat_clusters(vectors, count, tree.random(1), rough=True), to_beat, least, share
    )

    topics, bound = [], np.isin(rows, _at_home(tree, placements))
    for group, members in grouped(groups):
        at = members[~bound[members] | (homes[members] == np.bincount(homes[members]).argmax())]
        now, was, fresh = together[at].mean(), similarity[at].mean(), int(new[at].sum())
        strange = was <= STRANGE * typical
        enough = len(at) >= (least if strange else max(least, LEAST_SHARE * share))
        if group >= 0 and fresh and enough and now > max(was, typical / 2) + 100 * TOLERANCE:
            reason = EMERGED.given(new=fresh, earlier=len(at) - fresh, now=now, was=was, typical=typical)
            topics.append(Topic(rows[at], homes[at], strange, reason))
    return topics


def found_topics(tree: Tree, topics: list[Topic]) -> None:
    """Insert each topic beside the leaf that it is closest to, or at the top if it is like no other."""
    if not topics:
        return
    regions, alone = Regions(tree), not tree.topics(ROOT)
    for topic in topics:
        near = ROOT if topic.strange else int(np.bincount(topic.homes).argmax())
        beneath = near == ROOT
        if tree.nodes[near].keeps or regions.fenced(near):
            # No later repair lifts a node out of the user's category, so it enters only on a clear vote.
            votes = Counter(above for home in topic.homes.tolist() for above in tree.lineage(home))
            near = next(above for above in tree.lineage(near) if votes[above] >= 2 / 3 * len(topic.rows))
            beneath = tree.nodes[near].keeps or bool(tree.children[near])
        (operators.insert_child if beneath else operators.insert_sibling)(
            tree, near, topic.rows, topic.reason
        )
    if alone and len(old := tree.members[ROOT][tree.movable(tree.members[ROOT])]):
        operators.split_cluster(tree, ROOT, [old], ROOT, NO_LONGER_ALONE.given())


def _at_home(tree: Tree, placements: Placements) -> np.ndarray:
    """The rows that fit one of the user's own topics. They may form a subtopic of it, but not leave it."""
    regions = Regions(tree)
    own = [
        node for node in set(placements.closest.tolist()) if tree.nodes[node].keeps or regions.fenced(node)
    ]
    return placements.rows[np.isin(placements.closest, own) & (placements.standing != FAR)]


def _waiting(tree: Tree, since: int, typical: float) -> tuple[np.ndarray, np.ndarray]:
    """Earlier documents that are very far from their own node, and their similarities to it."""
    regions = Regions(tree)
    nodes = [node for node in tree.holders() if tree.members[node][-1] >= since and not regions.fenced(node)]
    if not nodes:
        return np.zeros(0, np.int32), np.zeros(0)
    clusters = tree.stats.own(nodes)
    rows = np.concatenate([tree.members[node] for node in nodes])
    similarity = np.concatenate([cluster.held_out for cluster in clusters])
    if tree.topics(ROOT):
        similarity[tree.placed[rows] == ROOT] = 0
    limits = [
        max(c.held_out_cohesion - 2 * c.held_out_deviation - TOLERANCE, typical / 2, TOLERANCE)
        for c in clusters
    ]
    far = np.flatnonzero((rows >= since) & (similarity < np.repeat(limits, [c.size for c in clusters])))
    far = far[tree.movable(rows[far])]
    return rows[far], similarity[far]
