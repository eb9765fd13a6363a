"""Flat clusters of documents: k-means on their main directions, then polished on the full vectors."""

import math

import numpy as np
from scipy.sparse import csr_array

from .. import progress
from ..parallel import map_in_threads
from ..vectors.geometry import compact, dots, group_sums, held_out, lengths, row_blocks
from ..vectors.space import COLUMNS
from . import tuning
from .directions import project, smoothed
from .kmeans import kmeans, nearest
from .sampling import sample_rows


def flat_clusters(
    vectors: csr_array, count: int, rng: np.random.Generator, *, rough: bool = False
) -> np.ndarray:
    """A cluster number for each document. There may be fewer clusters than asked for, but none is empty.

    `rough` skips the polish, and may leave a document in a cluster of its own.
    """
    if count < 2:
        return np.zeros(vectors.shape[0], int)
    effort = tuning.ROUGH if rough else effort_for(vectors)
    if vectors.nnz <= tuning.SMALL_CORPUS and not rough:
        vectors, _ = compact(vectors)
    directions = min(tuning.MAX_DIRECTIONS, int(tuning.DIRECTIONS_PER_CLUSTER * count) + 1)

    for stage in progress.track(["project", "cluster", *["polish"] * effort.polishes], "Clustering"):
        if stage == "project":
            points = project(vectors, directions, rng, effort)
        elif stage == "cluster":
            centres = _centres(points, count, rng, smooth=effort.smooths)
            rivals = nearest(points, centres, tuning.RIVALS)
            clusters = rivals[:, 0]
        else:
            clusters = _polished(vectors, clusters, rivals, len(centres))
    if not rough:
        _give_company(clusters, rivals, len(centres))
    _, numbered = np.unique(clusters, return_inverse=True)
    return numbered


def effort_for(vectors: csr_array) -> tuning.Effort:
    """The settings that suit a corpus of this size and kind."""
    is_small = vectors.nnz <= tuning.SMALL_CORPUS
    if vectors.shape[1] > COLUMNS:
        return tuning.FOR_SMALL_EMBEDDED_CORPUS if is_small else tuning.FOR_LARGE_EMBEDDED_CORPUS
    return tuning.FOR_SMALL_CORPUS if is_small else tuning.FOR_LARGE_CORPUS


def _centres(points: np.ndarray, count: int, rng: np.random.Generator, *, smooth: bool) -> np.ndarray:
    """K-means on a sample. `smooth` first smooths it in place, in parts, as that work is quadratic."""
    sample = sample_rows(len(points), max(tuning.SAMPLE, tuning.SAMPLE_PER_CLUSTER * count), rng)
    if smooth:
        parts = math.ceil(len(sample) / tuning.SAMPLE)
        for part in range(parts):
            rows = sample[part::parts]
            points[rows] = smoothed(points[rows])
    return kmeans(points[sample], count, rng)


def _polished(vectors: csr_array, clusters: np.ndarray, rivals: np.ndarray, count: int) -> np.ndarray:
    """Move each document whose own cluster, without it, is clearly worse than one of its rivals."""
    parts = row_blocks(vectors, 32)
    starts = np.cumsum([0] + [part.shape[0] for part in parts])
    sums = group_sums(vectors, clusters, count)
    sum_lengths = np.maximum(lengths(sums), 1e-12)

    def best_in(part: int) -> np.ndarray:
        run = slice(starts[part], starts[part + 1])
        options = rivals[run]
        products = np.stack([dots(parts[part], sums, option) for option in options.T], axis=1)
        if_moving = products / sum_lengths[options]
        if_staying = tuning.POLISH_MARGIN * held_out(products, sum_lengths[options]) + 1e-4  # a tie stays
        scores = np.where(options == clusters[run, None], if_staying, if_moving)
        return options[np.arange(len(options)), scores.argmax(axis=1)]

    return np.concatenate(map_in_threads(best_in, range(len(parts))))


def _give_company(clusters: np.ndarray, rivals: np.ndarray, count: int) -> None:
    """Move, in place, each document that is alone to the first of its rivals that has several."""
    sizes = np.bincount(clusters, minlength=count)
    alone = np.flatnonzero(sizes[clusters] == 1)
    has_several = sizes[rivals[alone]] > 1
    clusters[alone] = rivals[alone, has_several.argmax(axis=1)]
