"""Maximum resemblance: a document goes to the cluster whose sample it resembles most, on average."""

import math
import zlib
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...tree.node import OUTSIDE
from ...tree.tree import NO_ROWS, Tree
from ...vectors.geometry import TOLERANCE, grouped
from .calibration import Thresholded, base, clustered, thinned
from .one_by_one import Verdict
from .options import check_between
from .pairs import Compare, tally

_SHUFFLER = np.uint32(2654435761)  # Knuth's multiplicative hash


@dataclass(frozen=True, kw_only=True)
class Resemblance(Thresholded):
    sample: float = 1 / 3  # of each cluster, rounded up

    def __post_init__(self) -> None:
        super().__post_init__()
        check_between("sample", self.sample, 0, 1)

    @abstractmethod
    def _comparison(self, tree: Tree, rows: np.ndarray) -> Compare:
        """How any of these rows, which ascend, resemble each other."""

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        base_rows = base(tree) if self.threshold is None else NO_ROWS
        probes = thinned(base_rows)
        base_sample = self._drawn(tree, base_rows)
        sample = self._drawn(tree, clustered(tree))
        compare = self._comparison(tree, np.unique(np.concatenate([probes, base_sample, sample, rows])))
        threshold = self._calibrated(_probed(tree, probes, base_sample, compare))

        others = np.concatenate([sample, rows])
        in_sample = np.arange(len(others)) < len(sample)
        for at, scores in enumerate(compare(rows, others), start=len(sample)):
            yield self._verdict(_means(tree, others[in_sample], scores[in_sample]), threshold)
            node = tree.placed[others[at]]
            if node != OUTSIDE:  # the newcomer tops up a sample that has fallen short
                sampled = tally(tree, others[in_sample])[node]
                in_sample[at] = sampled < self._sample_size(len(tree.members[node]))

    def _drawn(self, tree: Tree, rows: np.ndarray) -> np.ndarray:
        """Each cluster's sample of these rows: distinct texts, in the order of a hash with the seed."""
        texts = tree.corpus.texts(rows).to_pylist()
        keys = np.array([zlib.crc32(f"{text} {tree.setup.seed}".encode()) for text in texts], np.uint32)
        keys = keys * _SHUFFLER  # a CRC alone is linear, and would hardly heed the seed
        samples = [NO_ROWS]
        for _, at in grouped(tree.placed[rows]):
            _, distinct = np.unique(keys[at], return_index=True)
            samples.append(rows[at[distinct[: self._sample_size(len(at))]]])
        return np.concatenate(samples)

    def _sample_size(self, size: int) -> int:
        return max(math.ceil(size * self.sample - TOLERANCE), 1)


def _probed(tree: Tree, probes: np.ndarray, sample: np.ndarray, compare: Compare) -> Iterator[np.ndarray]:
    """Each probe's score at each node, by the sample without the probe itself."""
    for row, scores in zip(probes, compare(probes, sample), strict=True):
        is_other = sample != row
        yield _means(tree, sample[is_other], scores[is_other])


def _means(tree: Tree, sample: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """By node id, the mean score of its documents in the sample."""
    return tally(tree, sample, scores) / np.maximum(tally(tree, sample), 1)
