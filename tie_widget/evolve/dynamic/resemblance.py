"""Maximum resemblance: a document goes to the cluster whose sample it resembles most, on average."""

import math
import zlib
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...tree.node import OUTSIDE
from ...tree.tree import NO_ROWS, Tree
from ...vectors.geometry import TOLERANCE, grouped
from .calibration import Thresholded, base, clustered, thinned
from .one_by_one import Verdict, by_threshold, check_between, tally
from .pairs import Compare


@dataclass(frozen=True, kw_only=True)
class Resemblance(Thresholded):
    sample: float = 1 / 3  # of each cluster, rounded up
    measure: ClassVar[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_between("sample", self.sample, 0, 1)

    @abstractmethod
    def comparison(self, tree: Tree, rows: np.ndarray) -> Compare:
        """How any of these rows, which ascend, resemble each other."""

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        first = base(tree) if self.threshold is None else NO_ROWS
        probes, judges, sample = thinned(first), self.drawn(tree, first), self.drawn(tree, clustered(tree))
        compare = self.comparison(tree, np.unique(np.concatenate([probes, judges, sample, rows])))
        threshold = self.calibrated(
            _means(tree, judges[judges != row], scores[judges != row])
            for row, scores in zip(probes, compare(probes, judges), strict=True)
        )
        others = np.concatenate([sample, rows])
        sampled = np.arange(len(others)) < len(sample)
        for at, scores in enumerate(compare(rows, others), len(sample)):
            yield by_threshold(_means(tree, others[sampled], scores[sampled]), threshold, self.measure)
            if (node := tree.placed[others[at]]) != OUTSIDE:  # it tops up a sample that has fallen short
                sampled[at] = tally(tree, others[sampled])[node] < self._share(len(tree.members[node]))

    def drawn(self, tree: Tree, rows: np.ndarray) -> np.ndarray:
        """Each cluster's sample of these rows: distinct texts, in the order of a hash with the seed."""
        texts = tree.corpus.texts(rows).to_pylist()
        keys = np.array([zlib.crc32(f"{text} {tree.setup.seed}".encode()) for text in texts], np.uint32)
        keys = keys * np.uint32(2654435761)  # a CRC alone is linear, and would hardly heed the seed
        samples = [
            rows[at[np.unique(keys[at], return_index=True)[1][: self._share(len(at))]]]
            for _, at in grouped(tree.placed[rows])
        ]
        return np.concatenate([NO_ROWS, *samples])

    def _share(self, size: int) -> int:
        return max(math.ceil(size * self.sample - TOLERANCE), 1)


def _means(tree: Tree, sample: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return tally(tree, sample, scores) / np.maximum(tally(tree, sample), 1)
