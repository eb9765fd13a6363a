"""The statistics of a set of documents. They are recounted, never updated, so no history shows in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..corpus.ragged import Ragged
from ..parallel import blocks, map_in_threads
from ..vectors.geometry import held_out, lengths, sums_and_dots

# The work is cut into blocks for the threads, and counted in documents.
COST_OF_A_GROUP = 20  # what a cluster costs besides its documents
WORTH_THREADS = 8_000  # less work is done sooner than it is handed out
LARGEST_BLOCK = 6_000  # larger blocks need more memory


@dataclass(frozen=True, eq=False, slots=True)
class Cluster:
    total: np.ndarray  # the sum of the vectors, which points where their centroid does
    length: float  # of that sum
    size: int
    similarities: np.ndarray  # each document's cosine to the centroid
    held_out: np.ndarray  # the same, to the centroid of the others
    deviation: float  # σ of `similarities`
    held_out_cohesion: float  # μ of `held_out`: what a newcomer that belongs here would score
    held_out_deviation: float  # σ of `held_out`

    @property
    def cohesion(self) -> float:
        """μ of `similarities`."""
        return min(self.length / max(self.size, 1), 1.0)


def measure(vectors: Ragged, groups: Sequence[np.ndarray]) -> list[Cluster]:
    """A cluster for each group of rows."""
    if not groups:
        return []
    costs = np.array([len(rows) + COST_OF_A_GROUP for rows in groups])
    runs = blocks(costs, least=WORTH_THREADS, most=LARGEST_BLOCK)
    measured = map_in_threads(lambda run: _measure(vectors, groups[run]), runs)
    return [cluster for clusters in measured for cluster in clusters]


def _measure(vectors: Ragged, groups: Sequence[np.ndarray]) -> list[Cluster]:
    sizes = np.array([len(rows) for rows in groups])
    group = np.repeat(np.arange(len(groups)), sizes)
    sums, dots = sums_and_dots(vectors[np.concatenate(groups)], group, len(groups))
    # In double precision: a lone document's held-out figure is a difference of nearly equal numbers.
    dots, norms = dots.astype(float), lengths(sums).astype(float)
    similarities = (dots / np.maximum(norms, 1e-12)[group]).clip(-1, 1)
    to_others = held_out(dots, norms[group])

    _, deviations = _moments(similarities, group, sizes)
    held_out_cohesions, held_out_deviations = _moments(to_others, group, sizes)
    ends = np.cumsum(sizes).tolist()
    # The arrays are copied, or one live cluster would keep the whole block in memory.
    return [
        Cluster(
            total=sums[at].copy(),
            length=float(norms[at]),
            size=size,
            similarities=similarities[end - size : end].copy(),
            held_out=to_others[end - size : end].copy(),
            deviation=deviations[at],
            held_out_cohesion=held_out_cohesions[at],
            held_out_deviation=held_out_deviations[at],
        )
        for at, (size, end) in enumerate(zip(sizes.tolist(), ends, strict=True))
    ]


def _moments(values: np.ndarray, group: np.ndarray, sizes: np.ndarray) -> tuple[list[float], list[float]]:
    """Each group's mean and standard deviation."""
    mean = np.bincount(group, values, len(sizes)) / np.maximum(sizes, 1)
    variance = np.bincount(group, (values - mean[group]) ** 2, len(sizes)) / np.maximum(sizes, 1)
    return mean.tolist(), np.sqrt(variance).tolist()
