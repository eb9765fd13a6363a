"""Spherical k-means on dense unit vectors."""

import numpy as np
from scipy.sparse import csc_array

from ..parallel import blocks, map_in_threads
from ..vectors.geometry import unit
from .directions import some

ROUNDS = 6  # the polish that follows gains more than further rounds do


def kmeans(points: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """The centres: fewer than `count` if there are not that many different points."""
    centres = _seeds(points[some(len(points), max(1_500, 8 * count), rng)], count, rng)
    ones, steps = np.ones(len(points), np.float32), np.arange(len(points) + 1)
    clusters = None
    for _ in range(ROUNDS):
        before, clusters = clusters, nearest(points, centres, 1)[:, 0]
        if before is not None and (before == clusters).all():
            break
        centres = unit(csc_array((ones, clusters, steps), shape=(len(centres), len(points))) @ points)
    return centres


def nearest(points: np.ndarray, centres: np.ndarray, count: int) -> np.ndarray:
    """Each point's few most similar centres, the most similar first."""

    def of(run: slice) -> np.ndarray:
        scores = points[run] @ centres.T
        found = [scores.argmax(axis=1)]
        for _ in range(1, min(count, len(centres))):
            scores[np.arange(len(scores)), found[-1]] = -np.inf
            found.append(scores.argmax(axis=1))
        return np.stack(found, axis=1)

    return np.concatenate(
        map_in_threads(of, blocks(np.full(len(points), len(centres)), least=300_000, most=1_000_000))
    )


def _seeds(points: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: of a few points drawn far from the seeds so far, the one that helps most."""
    chosen, columns = [int(rng.integers(len(points)))], points.T.copy()
    closest = points[chosen[0]] @ columns
    for draws in rng.random((count - 1, 4), np.float32):
        far = np.square(1 - closest).cumsum()
        if far[-1] < 1e-6:  # only copies of the seeds are left
            break
        options = far[:-1].searchsorted(draws * far[-1])
        outcomes = np.maximum(points[options] @ columns, closest)
        best = outcomes.sum(axis=1).argmax()
        chosen.append(options[best])
        closest = outcomes[best]
    return points[chosen]
