"""Flat clusters of documents: k-means on their main directions, then polished on all their words."""

import math

import numpy as np
from scipy.sparse import csr_array

from .. import progress
from ..vectors.geometry import compact, group_sums
from ..vectors.space import COLUMNS, SHORT_TEXT
from . import tuning
from .directions import project, smoothed
from .joining import joined_down_to
from .kmeans import centres_of, kmeans, nearest
from .polish import polished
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
            centres = _centres(points, round(effort.surplus * count), rng, effort)
            if len(centres) > count:
                centres = _fewer(centres, count, points, vectors, effort)
            rivals, closeness = nearest(points, centres, effort.rivals)
            clusters = rivals[:, 0]
            del points  # of a large corpus, they are as big as its vectors
        else:
            clusters = polished(vectors, clusters, rivals, closeness, effort)
    if not rough:
        _give_company(clusters, rivals, len(centres))
    _, numbered = np.unique(clusters, return_inverse=True)
    return numbered


def effort_for(vectors: csr_array) -> tuning.Effort:
    """The settings that suit a corpus of this size and kind."""
    if vectors.shape[1] > COLUMNS:
        return tuning.FOR_EMBEDDINGS
    if np.median(np.diff(vectors.indptr)) < SHORT_TEXT:
        return tuning.FOR_SHORT_TEXTS
    return tuning.FOR_SMALL_CORPUS if vectors.nnz <= tuning.SMALL_CORPUS else tuning.FOR_LARGE_CORPUS


def _centres(points: np.ndarray, count: int, rng: np.random.Generator, effort: tuning.Effort) -> np.ndarray:
    """K-means on a sample. Any smoothing is done in place, and in parts, as that work is quadratic."""
    sample = sample_rows(len(points), max(tuning.SAMPLE, tuning.SAMPLE_PER_CLUSTER * count), rng)
    if effort.smooths:
        parts = math.ceil(len(sample) / tuning.SAMPLE)
        for part in range(parts):
            rows = sample[part::parts]
            points[rows] = smoothed(points[rows])
    return kmeans(points[sample], count, effort.kmeans_rounds, rng)


def _fewer(
    centres: np.ndarray, count: int, points: np.ndarray, words: csr_array, effort: tuning.Effort
) -> np.ndarray:
    """So many centres, from more. K-means alone gives some topics two, and leaves others to share one."""
    rivals, closeness = nearest(points, centres, effort.rivals)
    clusters = polished(words, rivals[:, 0], rivals, closeness, effort)
    joined = joined_down_to(group_sums(words, clusters, len(centres)), count)
    return centres_of(points, joined[clusters], count)


def _give_company(clusters: np.ndarray, rivals: np.ndarray, count: int) -> None:
    """Move, in place, each document of a tiny cluster to the first of its rivals that is larger."""
    sizes = np.bincount(clusters, minlength=count)
    is_tiny = sizes <= (2 if sizes.mean() >= tuning.PAIRS_ARE_CHANCE_FROM else 1)
    lonely = np.flatnonzero(is_tiny[clusters])
    clusters[lonely] = rivals[lonely, is_tiny[rivals[lonely]].argmin(axis=1)]
