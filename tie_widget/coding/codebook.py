"""The classifier that follows from a tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from ..tree.node import OUTSIDE
from ..tree.tree import NO_ROWS, Tree
from ..vectors.geometry import TOLERANCE
from . import tuning
from .calibration import Correction, sharpness
from .categories import Lesson
from .familiarity import Familiarity, similarities_of
from .features import Describer
from .scoring import Scorer, Training

ROWS_AT_ONCE = 1_000  # each is compared with thousands of known documents

_LEARNT: WeakKeyDictionary[Tree, Codebook] = WeakKeyDictionary()


def codebook_of(tree: Tree) -> Codebook:
    """The codebook of a finished tree, which is learnt only once."""
    if tree not in _LEARNT:
        _LEARNT[tree] = Codebook(tree)
    return _LEARNT[tree]


def in_runs(rows: np.ndarray) -> Iterator[np.ndarray]:
    """These rows, few enough at a time for a `Codebook` to judge."""
    return (rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE))


@dataclass(frozen=True, eq=False)
class Verdicts:
    """What a codebook makes of some documents."""

    scores: np.ndarray  # by document and code
    familiar: np.ndarray  # whether it is as like the tree's documents as nearly all of those are
    strange: np.ndarray  # whether it is like no topic at all


class Codebook:
    """Each part is worked out when it is first needed.

    `arriving` are rows on their way into the tree. Their words are learnt from, but they do not vouch for
    each other's being familiar.
    """

    def __init__(self, tree: Tree, arriving: np.ndarray = NO_ROWS) -> None:
        self.lesson = lesson = Lesson.of(tree)
        self.has_categories = bool(lesson.is_category.any())
        cues = [tree.nodes[node] for node in lesson.codes[lesson.cued].tolist()]
        arriving = arriving[:: len(arriving) // tuning.MOST_UNLABELLED + 1]
        rows = np.concatenate([lesson.examples, lesson.others, arriving])
        self._describer = Describer.learn(tree, rows, cues, themes=self.has_categories and lesson.is_small)
        sample = self._describer.documents(tree, rows)
        self._cues = self._describer.cues(tree, cues, sample)
        examples, known = len(lesson.examples), len(rows) - len(arriving)
        self._examples, self._others, self._arriving = (
            sample[:examples],
            sample[examples:known],
            sample[known:],
        )
        neighbours = np.concatenate([lesson.examples[: tuning.MOST_NEIGHBOURS], lesson.others])
        nodes = np.concatenate([lesson.codes[lesson.cued], tree.placed[neighbours]])
        self._is_lone = np.isin(nodes, [node for node in tree.nodes if tree.size(node) < tuning.NEIGHBOURS])
        self._corrections: dict[bytes, Correction] = {}  # by the way that codes are grouped

    def judge(self, tree: Tree, rows: np.ndarray) -> Verdicts:
        """The rows are of `tree`, which is the codebook's own or a fork of it.

        A row that is one of the examples is scored as if it were not.
        """
        documents = self._describer.documents(tree, rows)
        scores, figures = self._scorer.scores(documents), self._familiarity.of(documents)
        _, at, example = np.intersect1d(rows, self.lesson.examples, return_indices=True)
        if len(at):
            scores[at] = self._held_out[example]
        is_unscored = scores.max(axis=1) <= TOLERANCE
        return Verdicts(
            scores,
            familiar=~is_unscored & (figures >= self._familiarity.limit(tuning.UNFIT_SHARE)),
            strange=is_unscored | (figures < self._familiarity.limit(tuning.STRANGE_SHARE)),
        )

    def is_strange(self, tree: Tree, rows: np.ndarray) -> np.ndarray:
        familiarity = self._familiarity
        return familiarity.of(self._describer.documents(tree, rows)) < familiarity.limit(tuning.STRANGE_SHARE)

    def similarities(self, tree: Tree, rows: np.ndarray) -> np.ndarray:
        """Of each of these rows to each."""
        documents = self._describer.documents(tree, rows)
        return similarities_of(documents, documents, self._describer.centre is not None)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """By document and code: how likely the code is to be right."""
        return softmax(self._sharpness * scores.astype(float), axis=1)

    def confidence(self, probabilities: np.ndarray, group_of: np.ndarray) -> np.ndarray:
        """How often a group of codes is right when it wins with these probabilities."""
        if (key := group_of.tobytes()) not in self._corrections:
            groups, by_group = summed(self.probabilities(self._held_out), group_of)
            is_right = groups[by_group.argmax(axis=1)] == group_of[self.lesson.answers]
            self._corrections[key] = Correction.learn(by_group.max(axis=1), is_right)
        return self._corrections[key].of(probabilities)

    @cached_property
    def _familiarity(self) -> Familiarity:
        cues, examples = len(self._cues), min(len(self._examples), tuning.MOST_NEIGHBOURS)
        known = self._cues.followed_by(self._examples[:examples]).followed_by(self._others)
        # The other documents got in by passing this very test, so they would raise it with every batch.
        probes = np.arange(cues, cues + examples if examples >= tuning.LEAST_PROBES else len(known))
        return Familiarity.learn(known, self._is_lone, probes, by_meaning=self._describer.centre is not None)

    @cached_property
    def _training(self) -> Training:
        lesson, arriving = self.lesson, self._arriving
        if len(arriving):
            arriving = arriving[
                self._familiarity.of(arriving) >= self._familiarity.limit(tuning.STRANGE_SHARE)
            ]
        return Training(
            self._cues.followed_by(self._examples),
            np.concatenate([lesson.cued, lesson.answers]),
            len(lesson.codes),
            self._others.followed_by(arriving),
        )

    @cached_property
    def _scorer(self) -> Scorer:
        return self._training.scorer(np.arange(len(self._cues) + len(self._examples)))

    @cached_property
    def _held_out(self) -> np.ndarray:
        return self._training.held_out_scores(len(self._cues) + np.arange(len(self._examples)))

    @cached_property
    def _sharpness(self) -> float:
        return sharpness(self._held_out.astype(float), self.lesson.answers)


def summed(probabilities: np.ndarray, group_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The groups of codes, other than OUTSIDE; and by document and group, the probability."""
    codes = np.flatnonzero(group_of != OUTSIDE)
    groups, position = np.unique(group_of[codes], return_inverse=True)
    members = csr_array((np.ones(len(codes)), (codes, position)), shape=(len(group_of), len(groups)))
    return groups, probabilities @ members
