"""Thresholds come from the base corpus, without its classes, and are worked out anew for every batch."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np

from ...tree.sentences import Case
from ...tree.tree import NO_ROWS, Tree
from ...vectors.geometry import TOLERANCE
from . import tuning
from .one_by_one import ALONE, OneByOne, Verdict
from .options import check_between, check_between_or_none


@dataclass(frozen=True, kw_only=True)
class Thresholded(OneByOne):
    """A document whose best score is under `threshold` opens a cluster.

    Left at None, that is the score that a share `novelty` of the base's documents would have missed,
    had each arrived last.
    """

    threshold: float | None = None
    novelty: float = 0.05

    _score_name: ClassVar[str]  # what a reason calls the method's score

    def __post_init__(self) -> None:
        check_between_or_none("threshold", self.threshold, 0, math.inf)
        check_between("novelty", self.novelty, 0, 1)

    def _calibrated(self, probed: Iterable[np.ndarray]) -> float:
        """`probed` has each probe's score at each node. It is lazy, and unread if a threshold was given."""
        if self.threshold is not None:
            return float(self.threshold)
        best = [max(float(scores.max()), 0) for scores in probed]
        return float(np.quantile(best, float(self.novelty))) if best else 0.0

    def _verdict(self, scores: np.ndarray, threshold: float) -> Verdict:
        """The node with the highest score takes the document, unless that is under the threshold."""
        node = int(scores.argmax())
        if scores[node] <= 0:
            return ALONE
        joins = bool(scores[node] >= threshold - TOLERANCE)
        case = _reaches_threshold(self._score_name) if joins else _under_threshold(self._score_name)
        return Verdict(node, joins, case.given(score=scores[node], threshold=threshold))


@cache
def _reaches_threshold(score_name: str) -> Case:
    outcome = "{score:.3g}, reaches the threshold of {threshold:.3g}, so it joins that cluster."
    return Case("reaches threshold", f"Its best {score_name}, {outcome}")


@cache
def _under_threshold(score_name: str) -> Case:
    outcome = "{score:.3g}, is under the threshold of {threshold:.3g}, so it opens a cluster beside that one."
    return Case("under threshold", f"Its best {score_name}, {outcome}")


def clustered(tree: Tree) -> np.ndarray:
    """The rows that are in a cluster, ascending."""
    return np.sort(np.concatenate([NO_ROWS, *(tree.members[node] for node in tree.holders())]))


def base(tree: Tree) -> np.ndarray:
    """The rows that the tree was built on, by `fit` or the last `regenerate`, and still has."""
    rows = clustered(tree)
    return rows[: max(rows.searchsorted(tree.basis.rows), tuning.SMALLEST_BASE)]


def thinned(rows: np.ndarray, most: int = tuning.PROBES) -> np.ndarray:
    """Up to `most` of the rows, evenly spaced."""
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]
