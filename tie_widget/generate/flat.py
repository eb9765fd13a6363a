"""Flat clusters of documents: k-means on their main directions, then polished on the full vectors."""

import math

import numpy as np
from scipy.sparse import csr_array

from .. import progress
from ..parallel import map_in_threads
from ..vectors.geometry import compact, dots, group_sums, held_out, lengths, row_blocks
from ..vectors.space import COLUMNS
from .directions import SAMPLE, SMALL, project, smoothed, some
from .kmeans import kmeans, nearest

CLEARLY = 1.15  # how many times as similar another leaf must be for a document to move there
RIVALS = 4  # the clusters that a document may choose among when polishing
DIRECTIONS = 128


def flat_clusters(
    vectors: csr_array, count: int, rng: np.random.Generator, *, rough: bool = False
) -> np.ndarray:
    """A cluster number for each document. There may be fewer clusters than asked for, but none is empty.

    `rough` skips the polish, and may leave a document in a cluster of its own.
    """
    documents, small = vectors.shape[0], vectors.nnz <= SMALL and not rough
    if count < 2:
        return np.zeros(documents, int)
    # Embeddings have a few very strong directions, and reliable neighbours. Words have neither.
    meaning = vectors.shape[1] > COLUMNS and not rough
    if small:
        vectors, _ = compact(vectors)
    polishes = 0 if rough else 1 if meaning else 5 if small else 2
    directions, rounds = min(DIRECTIONS, count * 3 // 4 + 1), 3 if small else 2
    for stage in progress.track(["project", "cluster", *["polish"] * polishes], "Clustering"):
        if stage == "project":
            points = project(vectors, directions, rng, rounds, flattening=0.7 if meaning else 0.45)
        elif stage == "cluster":
            centres = _centres(points, count, rng, smooth=meaning)
            rivals = nearest(points, centres, RIVALS)
            clusters = rivals[:, 0]
        else:
            clusters = _polished(vectors, clusters, rivals, len(centres))
    if not rough:
        sizes = np.bincount(clusters, minlength=len(centres))
        lone = np.flatnonzero(sizes[clusters] == 1)
        clusters[lone] = rivals[lone, (sizes[rivals[lone]] > 1).argmax(axis=1)]
    return np.unique(clusters, return_inverse=True)[1]


def _centres(points: np.ndarray, count: int, rng: np.random.Generator, *, smooth: bool) -> np.ndarray:
    """K-means on a sample. `smooth` first smooths it in place, in parts, as that work is quadratic."""
    sample = np.arange(len(points))[some(len(points), max(SAMPLE, 60 * count), rng)]
    if smooth:
        parts = math.ceil(len(sample) / SAMPLE)
        for part in range(parts):
            points[sample[part::parts]] = smoothed(points[sample[part::parts]])
    return kmeans(points[sample], count, rng)


def _polished(vectors: csr_array, clusters: np.ndarray, rivals: np.ndarray, count: int) -> np.ndarray:
    """Move each document whose own cluster, without it, is clearly worse than one of its rivals."""
    parts = row_blocks(vectors, 32)
    ends = np.cumsum([part.shape[0] for part in parts]).tolist()
    sums = group_sums(vectors, clusters, count)
    norms = np.maximum(lengths(sums), 1e-12)

    def better(at: int) -> np.ndarray:
        run = slice(ends[at] - parts[at].shape[0], ends[at])
        options = rivals[run]
        products = np.stack([dots(parts[at], sums, option) for option in options.T], axis=1)
        staying = CLEARLY * held_out(products, norms[options]) + 1e-4
        scores = np.where(options == clusters[run, None], staying, products / norms[options])
        return options[np.arange(len(options)), scores.argmax(axis=1)]

    return np.concatenate(map_in_threads(better, range(len(parts))))
