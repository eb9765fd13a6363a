"""Find the documents that belong with a few that are given."""

import numpy as np

from ..tree.node import ROOT
from ..tree.search import meaning_cosines, search
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE
from . import tuning


def best_matches(tree: Tree, cue: str, embedding: np.ndarray | None, candidates: np.ndarray) -> np.ndarray:
    """Those of the candidates that a topic's words describe best. There may be none."""
    scores = np.zeros(len(tree.corpus))
    rows, scores_by_words = search(tree, cue)
    scores[rows] = scores_by_words
    if embedding is not None:
        cosines = meaning_cosines(tree, embedding)
        scores = np.where(cosines >= tuning.LEAST_MEANING, cosines + tuning.WORDS_IN_A_MATCH * scores, 0)
    best = candidates[np.argsort(-scores[candidates], kind="stable")[: tuning.SEEDS]]
    return np.sort(best[scores[best] > tuning.SEED_SHARE * scores[best].max(initial=0)])


def belonging(tree: Tree, seeds: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The candidates that are about as like the seeds as like the rest of their own topics, or more so.

    Likeness is the mean similarity, which favours neither a large group nor a small one. Those that have
    joined count for half from then on, and the seeds always keep the other half.
    """
    if not len(seeds) or not len(candidates):
        return candidates[:0]
    to_home = _likeness_to_own_topic(tree)
    least = tuning.LEAST_TYPICAL * np.median(to_home[tree.rows()])
    to_beat = np.maximum(tuning.JOIN_MARGIN * to_home[candidates], max(least, TOLERANCE))
    to_seeds = _summed_similarity(tree, seeds)[candidates] / len(seeds)
    joins = to_seeds > to_beat
    for _ in range(tuning.GATHER_ROUNDS):
        if joins.sum() < 2:
            break
        others = _summed_similarity(tree, candidates[joins])[candidates]
        to_joined = np.where(joins, (others - 1) / (joins.sum() - 1), others / joins.sum())
        joins = (to_seeds + to_joined) / 2 > to_beat
    return candidates[joins]


def drawn_by(tree: Tree, seeds: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The candidates that are clearly more like the seeds than like the rest of their own topics."""
    if not len(seeds):
        return candidates[:0]
    to_home = _likeness_to_own_topic(tree)
    to_beat = tuning.FOLLOW_MARGIN * np.maximum(to_home, max(np.median(to_home[tree.rows()]), TOLERANCE))
    return candidates[(_summed_similarity(tree, seeds) / len(seeds) > to_beat)[candidates]]


def _summed_similarity(tree: Tree, rows: np.ndarray) -> np.ndarray:
    """For every row of the corpus, the sum of its similarities to these."""
    return tree.vectors @ tree.vectors[rows].sum(axis=0)


def _likeness_to_own_topic(tree: Tree) -> np.ndarray:
    """By row. It is 0 at the root, which is no topic."""
    likeness = np.zeros(len(tree.corpus))
    nodes = [node for node in tree.holders() if node != ROOT or not tree.topics(ROOT)]
    for node, cluster in zip(nodes, tree.stats.own(nodes), strict=True):
        likeness[tree.members[node]] = (cluster.similarities * cluster.length - 1) / max(cluster.size - 1, 1)
    return likeness
