"""Find the documents that belong with a few that are given."""

import numpy as np

from ..tree.node import ROOT
from ..tree.search import meaning_cosines, word_cosines
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE
from . import tuning


def best_matches(tree: Tree, cue: str, embedding: np.ndarray | None, candidates: np.ndarray) -> np.ndarray:
    """Those of the candidates that a topic's words describe best. There may be none."""
    scores = word_cosines(tree, cue)
    if embedding is not None:
        cosines = meaning_cosines(tree, embedding)
        scores = np.where(cosines >= tuning.LEAST_MEANING, cosines + tuning.WORDS_IN_A_MATCH * scores, 0)
    best = candidates[np.argsort(-scores[candidates], kind="stable")[: tuning.SEEDS]]
    return np.sort(best[scores[best] > tuning.SEED_SHARE * scores[best].max(initial=0)])


class Gatherer:
    """Likeness is the mean similarity to a group, which favours neither a large group nor a small one."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._to_home = tree, _likeness_to_own_topic(tree)
        self._usual = max(float(np.median(self._to_home[tree.rows()])), TOLERANCE) if tree.size() else 1.0

    def for_new_topic(self, seeds: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Those that are nearly as like the seeds as like their own topics, or as the seeds are alike."""
        if not len(seeds):
            return candidates[:0]
        to_beat = np.maximum(self._to_leave(seeds, candidates), tuning.LEAST_TYPICAL * self._usual)
        if len(seeds) > 2:
            among_seeds = (_summed_similarity(self._tree, seeds)[seeds].mean() - 1) / (len(seeds) - 1)
            to_beat = np.minimum(to_beat, max(among_seeds, tuning.LEAST_IN_A_BROAD_TOPIC * self._usual))
        return self._joining(seeds, candidates, to_beat)

    def following(self, seeds: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Only those that are as like the seeds themselves as documents of one topic usually are."""
        if not len(seeds):
            return candidates[:0]
        to_seeds = _summed_similarity(self._tree, seeds)[candidates] / len(seeds)
        return candidates[to_seeds > np.maximum(self._to_leave(seeds, candidates), self._usual)]

    def _to_leave(self, seeds: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """The likeness for which each candidate would leave its topic."""
        return (tuning.JOIN_MARGIN + tuning.LONE_SEED_MARGIN / len(seeds) ** 2) * self._to_home[candidates]

    def _joining(self, seeds: np.ndarray, candidates: np.ndarray, to_beat: np.ndarray) -> np.ndarray:
        """Those that have joined count for half from then on, and the seeds always keep the other half."""
        to_seeds = _summed_similarity(self._tree, seeds)[candidates] / len(seeds)
        joins = to_seeds > to_beat
        for _ in range(tuning.GATHER_ROUNDS):
            if joins.sum() < 2:
                break
            summed = _summed_similarity(self._tree, candidates[joins])[candidates]
            to_joined = np.where(joins, (summed - 1) / (joins.sum() - 1), summed / joins.sum())
            joins = (to_seeds + to_joined) / 2 > to_beat
        return candidates[joins]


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
