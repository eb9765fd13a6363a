"""Groups of similar documents, drawn without knowing which period any is from."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..generate.directions import project
from ..generate.kmeans import centres_of, nearest
from ..tree.node import FREE
from ..tree.sampling import fresh_space
from ..tree.tree import Tree
from ..vectors.geometry import compact, unit
from ..vectors.space import COLUMNS
from . import tuning

_CIRCLES_AT_ONCE = 100  # their similarities to all documents are held side by side


@dataclass(frozen=True, eq=False)
class Probes:
    """Probes of one kind. Each has rings of documents around a centre, and is tried at several reaches."""

    rings: csr_array  # a row for each ring of each probe in turn, with a 1 for each of its documents
    weights: np.ndarray  # by reach and ring: how much a document there counts, up to 1
    handicap: float = 0.0

    def count(self, marks: np.ndarray) -> np.ndarray:
        """By probe, ring and column of `marks`: how many documents are marked."""
        return (self.rings @ marks).reshape(-1, self.weights.shape[1], marks.shape[1])

    def members(self, probe: int, reach: int) -> np.ndarray:
        """Which documents are in a probe."""
        rings = probe * self.weights.shape[1] + np.flatnonzero(self.weights[reach] >= tuning.INSIDE)
        return self.rings[rings].sum(axis=0) > 0


def probes(tree: Tree, rows: np.ndarray, topics: csr_array, rng: np.random.Generator) -> list[Probes]:
    """The `topics` themselves, if the order of arrival played no part in them. Else areas and circles."""
    if _came_together(tree, rows) or _came_with_categories(tree, rows):
        return [Probes(topics, np.ones((1, 1), np.float32))]
    vectors = fresh_space(tree, rows).vectors[:]
    return [_areas(vectors, rng), _circles(vectors)]


def _came_together(tree: Tree, rows: np.ndarray) -> bool:
    return len(np.unique(tree.corpus.batch_of(rows))) == 1


def _came_with_categories(tree: Tree, rows: np.ndarray) -> bool:
    homes = np.unique(tree.placed[rows]).tolist()
    return all(tree.nodes[node].categories for node in homes) and bool((tree.hold[rows] != FREE).all())


def _areas(vectors: csr_array, rng: np.random.Generator) -> Probes:
    """The documents around the centres of k-means. They see broad themes, whose texts share few words."""
    documents = vectors.shape[0]
    most = documents // tuning.DOCUMENTS_PER_AREA
    points = _points(vectors, most, rng)
    counts = sorted({min(count, most) for count in tuning.AREAS})
    centres = np.concatenate([_centres(points, count, rng) for count in counts])
    widest = max(int(tuning.WIDEST_AREA * documents), 2 * tuning.FIRST_REACH)
    return _in_rings(_highest(centres @ points.T, widest), documents)


def _points(vectors: csr_array, most: int, rng: np.random.Generator) -> np.ndarray:
    """Embeddings get directions of their own, or their few strong ones would drown the words'."""
    points = project(vectors[:, :COLUMNS], min(tuning.DIRECTIONS, most), rng, tuning.FOR_WORDS)
    if vectors.shape[1] == COLUMNS:
        return points
    meanings = project(vectors[:, COLUMNS:], min(tuning.MEANINGS, most), rng, tuning.FOR_EMBEDDINGS)
    return unit(np.hstack([points, meanings]))


def _centres(points: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """A few rounds of k-means from random points. Areas overlap, so they need no better."""
    centres = points[rng.choice(len(points), count, replace=False)]
    for _ in range(tuning.CENTRING_ROUNDS):
        best, _ = nearest(points, centres, 1)
        centres = centres_of(points, best[:, 0], count)
    return centres


def _circles(vectors: csr_array) -> Probes:
    """The documents that share most words with one. They see a theme too small to have a centre."""
    words, _ = compact(vectors[:, :COLUMNS], least=2)
    documents, by_word = words.shape[0], words.T.tocsr()
    centres = words[: tuning.CIRCLES]  # the pool is in random order
    widest = min(tuning.WIDEST_CIRCLE, documents - 1)
    neighbours = [
        _highest((centres[start : start + _CIRCLES_AT_ONCE] @ by_word).toarray(), widest)
        for start in range(0, centres.shape[0], _CIRCLES_AT_ONCE)
    ]
    return _in_rings(np.concatenate(neighbours), documents, tuning.CIRCLE_HANDICAP)


def _highest(cosines: np.ndarray, count: int) -> np.ndarray:
    """For each row, the columns of its highest values, the highest first.

    Each rounded value and its column make one integer, since `sort` is several times as quick as `argsort`.
    """
    columns = cosines.shape[1]
    keys = ((1 - cosines) * (2**29 // columns)).astype(np.int32)
    keys *= columns
    keys += np.arange(columns, dtype=np.int32)
    keys.partition(count, axis=1)
    return np.sort(keys[:, :count], axis=1) % columns


def _in_rings(ranked: np.ndarray, documents: int, handicap: float = 0.0) -> Probes:
    """`ranked` has each probe's documents, the nearest first."""
    count, widest = ranked.shape
    starts = np.array([0, *_growing(tuning.FIRST_RING, tuning.RING_GROWTH, widest - 1)])
    bounds = np.append(np.add.outer(np.arange(count) * widest, starts), ranked.size)
    entries = np.ones(ranked.size, np.float32), ranked.ravel(), bounds
    middles = (starts + np.append(starts[1:], widest)) / 2
    reaches = np.array(_growing(tuning.FIRST_REACH, 2, widest // 2))
    weights = 1 / (1 + (middles / reaches[:, None]) ** tuning.FADING)
    return Probes(
        csr_array(entries, shape=(len(bounds) - 1, documents)), weights.astype(np.float32), handicap
    )


def _growing(first: int, factor: float, most: int) -> list[int]:
    sizes = [first]
    while sizes[-1] * factor <= most:
        sizes.append(int(sizes[-1] * factor))
    return sizes
