"""The main directions in which documents differ: centred latent semantic analysis, by subspace iteration."""

import numpy as np
from scipy.sparse import csr_array

from ..parallel import map_in_threads
from ..vectors.geometry import compact, group_sums, lengths, row_blocks, unit

SAMPLE = 20_000  # documents that the directions are found on
NEIGHBOURS = 15
SMALL = (
    300_000  # entries. A smaller corpus gives rougher directions, and more work on it costs next to nothing
)


def some(total: int, most: int, rng: np.random.Generator) -> np.ndarray | slice:
    return slice(None) if total <= most else np.sort(rng.choice(total, most, replace=False))


def project(
    vectors: csr_array, count: int, rng: np.random.Generator, rounds: int, flattening: float
) -> np.ndarray:
    """Each document as a unit vector over so many directions. At a `flattening` of 1 they all weigh alike."""
    whole = vectors.shape[0] <= SAMPLE
    sample, used = compact(vectors if whole else vectors[some(vectors.shape[0], SAMPLE, rng)], least=2)
    parts = row_blocks(sample, count)
    ends = np.cumsum([part.shape[0] for part in parts])[:-1]
    # The sums of random groups are as good a start as random directions, and need no product.
    axes = group_sums(sample, rng.permutation(sample.shape[0]) % (count + 1), count + 1)[:count].T.copy()
    points = _times(parts, axes)
    for power in [-1] * (rounds - 1) + [-0.6]:
        points -= points.mean(axis=0)
        shares = np.split(points @ _rescaling(points, power), ends)
        axes, *more = map_in_threads(lambda job: job[0].T @ job[1], list(zip(parts, shares, strict=True)))
        for part in more:
            axes += part
        points = _times(parts, axes)
    mean = points.mean(axis=0)
    rescaling = _rescaling(points - mean, -flattening)
    if whole:
        points = points @ rescaling
    else:
        wide = np.zeros((vectors.shape[1], count), np.float32)
        wide[used] = axes @ rescaling
        points = _times(row_blocks(vectors, count), wide)
    points -= mean @ rescaling
    points /= np.maximum(lengths(points), 1e-12)[:, None]
    return points


def smoothed(points: np.ndarray) -> np.ndarray:
    """Each point averaged twice with its nearest neighbours, which draws the dense regions together."""
    count = min(NEIGHBOURS, len(points) // 30)
    if count < 2:
        return points

    def neighbours(start: int) -> np.ndarray:
        return np.argpartition(points[start : start + 500] @ points.T, -count, axis=1)[:, -count:].copy()

    nearest = np.concatenate(map_in_threads(neighbours, range(0, len(points), 500))).ravel()
    entries = np.ones(len(nearest), np.float32), nearest, np.arange(0, len(nearest) + 1, count)
    graph = csr_array(entries, shape=(len(points), len(points)))
    graph += graph.T
    return unit(graph @ unit(graph @ points))


def _times(parts: list[csr_array], matrix: np.ndarray) -> np.ndarray:
    return np.concatenate(map_in_threads(lambda part: part @ matrix, parts))


def _rescaling(points: np.ndarray, power: float) -> np.ndarray:
    """The rotation to principal axes, each scaled by this power of its spread; -1 makes them all alike."""
    variances, axes = np.linalg.eigh((points.T @ points).astype(float))
    real = variances > max(variances[-1] * 1e-6, 1e-9)
    return (axes * real * np.maximum(variances, 1e-9) ** (power / 2)).astype(np.float32)
