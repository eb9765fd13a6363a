"""The main directions in which documents differ: centred latent semantic analysis, by subspace iteration.

On five corpora scikit-learn's randomized_svd took twice as long as this, for an F-measure 0.03 lower.
"""

import numpy as np
from scipy.sparse import csr_array

from ..parallel import map_in_threads
from ..vectors.geometry import compact, group_sums, lengths, row_blocks, unit
from . import tuning
from .sampling import sample_rows

_BLOCK = 500  # points whose neighbours are looked for at once


def project(vectors: csr_array, count: int, rng: np.random.Generator, effort: tuning.Effort) -> np.ndarray:
    """Each document as a unit vector over so many directions."""
    documents, columns = vectors.shape
    is_sampled = documents > tuning.SAMPLE
    sample = vectors[sample_rows(documents, tuning.SAMPLE, rng)] if is_sampled else vectors
    sample, used = compact(sample, least=2)
    axes, points = _main_axes(sample, count, rng, effort.rounds)

    mean = points.mean(axis=0)
    rescaling = _rescaling(points - mean, effort.flattening)
    if is_sampled:
        over_all_columns = np.zeros((columns, count), np.float32)
        over_all_columns[used] = axes @ rescaling
        points = _times(row_blocks(vectors, count), over_all_columns)
    else:
        points = points @ rescaling
    points -= mean @ rescaling
    points /= np.maximum(lengths(points), 1e-12)[:, None]
    return points


def smoothed(points: np.ndarray) -> np.ndarray:
    """Each point averaged twice with its nearest neighbours, which draws the dense regions together."""
    count = min(tuning.NEIGHBOURS, len(points) // tuning.DOCUMENTS_PER_NEIGHBOUR)
    if count < 2:
        return points

    def neighbours_from(start: int) -> np.ndarray:
        cosines = points[start : start + _BLOCK] @ points.T
        return np.argpartition(cosines, -count, axis=1)[:, -count:].copy()  # a view would keep them all

    neighbours = np.concatenate(map_in_threads(neighbours_from, range(0, len(points), _BLOCK))).ravel()
    ones = np.ones(len(neighbours), np.float32)
    row_starts = np.arange(0, len(neighbours) + 1, count)
    graph = csr_array((ones, neighbours, row_starts), shape=(len(points), len(points)))
    graph += graph.T
    return unit(graph @ unit(graph @ points))


def _main_axes(
    vectors: csr_array, count: int, rng: np.random.Generator, rounds: int
) -> tuple[np.ndarray, np.ndarray]:
    """Axes that span the main directions, as columns; and where each document lies along them."""
    parts = row_blocks(vectors, count)
    # The sums of random groups are as good a start as random directions, and need no product.
    groups = rng.permutation(vectors.shape[0]) % (count + 1)
    axes = group_sums(vectors, groups, count + 1)[:count].T.copy()
    points = _times(parts, axes)
    for round_ in range(1, rounds + 1):
        flattening = tuning.LAST_FLATTENING if round_ == rounds else 1
        points -= points.mean(axis=0)
        axes = _transposed_times(parts, points @ _rescaling(points, flattening))
        points = _times(parts, axes)
    return axes, points


def _times(parts: list[csr_array], matrix: np.ndarray) -> np.ndarray:
    """`vectors @ matrix`, for vectors that are cut into runs of rows."""
    return np.concatenate(map_in_threads(lambda part: part @ matrix, parts))


def _transposed_times(parts: list[csr_array], matrix: np.ndarray) -> np.ndarray:
    """`vectors.T @ matrix`, for vectors that are cut into runs of rows."""
    pieces = np.split(matrix, np.cumsum([part.shape[0] for part in parts])[:-1])
    total, *others = map_in_threads(lambda at: parts[at].T @ pieces[at], range(len(parts)))
    for other in others:
        total += other
    return total


def _rescaling(points: np.ndarray, flattening: float) -> np.ndarray:
    """The rotation to principal axes, each divided by this power of the deviation along it."""
    variances, axes = np.linalg.eigh((points.T @ points).astype(float))
    is_real = variances > max(variances[-1] * 1e-6, 1e-9)  # the others are rounding errors
    scales = np.where(is_real, np.maximum(variances, 1e-9) ** (-flattening / 2), 0)
    return (axes * scales).astype(np.float32)
