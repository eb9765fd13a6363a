"""Spherical k-means on dense unit vectors.

On five corpora scikit-learn's KMeans took 8 times as long as this, for the same F-measure.
"""

import numpy as np
from scipy.sparse import csc_array

from ..parallel import blocks, map_in_threads
from ..vectors.geometry import unit
from . import tuning
from .sampling import sample_rows


def kmeans(points: np.ndarray, count: int, rounds: int, rng: np.random.Generator) -> np.ndarray:
    """The centres: fewer than `count` if there are not that many different points."""
    candidates = max(tuning.SEED_SAMPLE, tuning.SEED_SAMPLE_PER_CLUSTER * count)
    centres = _seeds(points[sample_rows(len(points), candidates, rng)], count, rng)
    before = np.full(len(points), -1)
    for _ in range(rounds):
        best, _ = nearest(points, centres, 1)
        clusters = best[:, 0]
        if (clusters == before).all():
            break
        centres = centres_of(points, clusters, len(centres))
        before = clusters
    return centres


def nearest(points: np.ndarray, centres: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's few most similar centres, the most similar first; and its cosines to them."""
    found = np.zeros((len(points), min(count, len(centres))), int)
    closeness = np.zeros(found.shape, np.float32)

    def fill(run: slice) -> None:
        cosines = points[run] @ centres.T
        for place in range(found.shape[1]):
            found[run, place] = cosines.argmax(axis=1)
            best = np.arange(len(cosines)), found[run, place]
            closeness[run, place] = cosines[best]
            cosines[best] = -np.inf

    map_in_threads(fill, blocks(np.full(len(points), len(centres)), least=300_000, most=1_000_000))
    return found, closeness


def centres_of(points: np.ndarray, clusters: np.ndarray, count: int) -> np.ndarray:
    """The direction of each cluster's points."""
    ones = np.ones(len(points), np.float32)
    membership = csc_array((ones, clusters, np.arange(len(points) + 1)), shape=(count, len(points)))
    return unit(membership @ points)


def _seeds(points: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: of a few points drawn far from the seeds so far, the one that helps most."""
    columns = points.T.copy()
    chosen = [int(rng.integers(len(points)))]
    to_closest_seed = points[chosen[0]] @ columns
    for draws in rng.random((count - 1, tuning.SEED_CANDIDATES), np.float32):
        odds = np.square(1 - to_closest_seed).cumsum()
        if odds[-1] < 1e-6:  # only copies of the seeds are left
            break
        candidates = odds[:-1].searchsorted(draws * odds[-1])
        outcomes = np.maximum(points[candidates] @ columns, to_closest_seed)
        best = outcomes.sum(axis=1).argmax()
        chosen.append(candidates[best])
        to_closest_seed = outcomes[best]
    return points[chosen]
