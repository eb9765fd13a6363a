"""Arithmetic on unit vectors and the sums of groups of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from ..parallel import blocks, map_in_threads

TOLERANCE = 1e-5  # similarities closer than this are equal, so that rounding never decides
_CACHE_LINE = 16  # numbers. Writing so many columns at once makes a transposition cheap
_BLOCKS_AT_ONCE = 4  # enough to keep threads busy, and few enough to bound the memory


def grouped(keys: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each distinct key, ascending, with its positions."""
    if not len(keys):
        return iter(())
    if keys[0] == keys[-1] and (keys == keys[0]).all():
        return iter([(int(keys[0]), np.arange(len(keys)))])
    order = np.argsort(keys, kind="stable")
    in_order = keys[order]
    starts = np.flatnonzero(in_order[1:] != in_order[:-1]) + 1
    bounds = [0, *starts.tolist(), len(keys)]
    return ((int(in_order[start]), order[start:end]) for start, end in pairwise(bounds))


def lengths(matrix: np.ndarray) -> np.ndarray:
    """The length of each row."""
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def unit(matrix: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return matrix / np.maximum(lengths(matrix), 1e-12)[:, None]


def _side_by_side(vectors: csr_array, groups: np.ndarray, count: int) -> csr_array:
    """Each vector shifted into its group's own block of columns, so that one product serves all groups."""
    rows, width = vectors.shape
    index_type = np.int32 if count * width < 2**31 else np.int64
    columns = np.repeat(groups.astype(index_type) * width, np.diff(vectors.indptr))
    columns += vectors.indices
    return csr_array((vectors.data, columns, vectors.indptr), shape=(rows, count * width))


def sums_and_dots(vectors: csr_array, groups: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The sum of each group's vectors, and each vector's dot product with its own group's sum."""
    wide = _side_by_side(vectors, groups, count)
    sums = np.ones(len(groups), vectors.dtype) @ wide
    return sums.reshape(count, -1), wide @ sums


def group_sums(vectors: csr_array, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of each group's vectors."""
    runs = blocks(np.diff(vectors.indptr), least=4_000_000, most=20_000_000)

    def sums_in(run: slice) -> np.ndarray:
        wide = _side_by_side(row_run(vectors, run), groups[run], count)
        return np.ones(wide.shape[0], vectors.dtype) @ wide

    sums, *others = map_in_threads(sums_in, runs)
    for other in others:
        sums += other
    return sums.reshape(count, -1)


def dots(vectors: csr_array, sums: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each vector's dot product with the one sum that `groups` names for it."""
    return _side_by_side(vectors, groups, len(sums)) @ sums.ravel()


def held_out(dot: np.ndarray, length: np.ndarray | float) -> np.ndarray:
    """A member's cosine to the sum of the others, from its dot product with the whole sum; 0 if alone."""
    dot_with_others = dot - 1
    others_squared = length**2 - 2 * dot + 1
    has_others = others_squared > 1e-3
    is_empty = dot == 0  # a document without words, whose vector is not of length 1
    usable = has_others & ~is_empty & (np.abs(dot_with_others) > TOLERANCE)
    return np.where(usable, dot_with_others / np.sqrt(np.maximum(others_squared, 1e-3)), 0).clip(-1, 1)


def held_out_cosines(vectors: csr_array, sums: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Of each vector to each sum; to its `own` without itself. One that is in none has `len(sums)` there."""
    sum_lengths = np.maximum(lengths(sums), 1e-12)
    vectors, used = compact(vectors)
    products = vectors @ sums.T[used]
    cosines = products / sum_lengths
    members = np.flatnonzero(own < len(sums))
    cosines[members, own[members]] = held_out(products[members, own[members]], sum_lengths[own[members]])
    return cosines


def row_sums(like: csr_array, entries: np.ndarray) -> np.ndarray:
    """The sum of each row's entries, with these in place of the matrix's own."""
    sums = np.zeros(like.shape[0], entries.dtype)
    filled = np.diff(like.indptr) > 0
    sums[filled] = np.add.reduceat(entries, like.indptr[:-1][filled])
    return sums


def compact(vectors: csr_array, least: int = 1) -> tuple[csr_array, np.ndarray]:
    """The vectors over only those columns that `least` of them use; and these columns."""
    used = np.flatnonzero(np.bincount(vectors.indices, minlength=vectors.shape[1]) >= least)
    if least > 1:
        return vectors[:, used], used
    # No entry is dropped, so renumbering the columns is enough, and quicker.
    position = np.zeros(vectors.shape[1], np.int32)
    position[used] = np.arange(len(used))
    entries = vectors.data, position[vectors.indices], vectors.indptr
    return csr_array(entries, shape=(vectors.shape[0], len(used))), used


def row_run(vectors: csr_array, run: slice) -> csr_array:
    """Some consecutive rows, without the copy that slicing makes."""
    starts = vectors.indptr[run.start : run.stop + 1]
    part = csr_array((run.stop - run.start, vectors.shape[1]), dtype=vectors.dtype)
    entries = slice(starts[0], starts[-1])
    part.data = vectors.data[entries]
    part.indices = vectors.indices[entries]
    part.indptr = starts - starts[0]
    return part


def row_blocks(vectors: csr_array, columns: int) -> list[csr_array]:
    """The vectors in runs of rows that are each worth a thread when multiplied by so many `columns`."""
    runs = blocks((np.diff(vectors.indptr) + 8) * np.int64(columns), least=4_000_000, most=200_000_000)
    return [row_run(vectors, run) for run in runs]


class Summed(Protocol):
    """A cluster, known by the sum of its vectors and the length of that sum."""

    @property
    def total(self) -> np.ndarray: ...
    @property
    def length(self) -> float: ...


def cosine_blocks(vectors: csr_array, clusters: Sequence[Summed]) -> Iterator[tuple[slice, np.ndarray]]:
    """The cosine of every vector to every cluster's centroid, a run of rows at a time."""
    vectors, used = compact(vectors)
    centroids = _centroid_columns(clusters, used)
    parts = row_blocks(vectors, len(clusters))
    done = 0
    for start in range(0, len(parts), _BLOCKS_AT_ONCE):
        for block in map_in_threads(lambda part: part @ centroids, parts[start : start + _BLOCKS_AT_ONCE]):
            yield slice(done, done + len(block)), block
            done += len(block)


def _centroid_columns(clusters: Sequence[Summed], used: np.ndarray) -> np.ndarray:
    """A column for each cluster: the `used` entries of its centroid, scaled as a whole to length 1."""
    centroids = np.empty((len(used), len(clusters)), np.float32)
    for start in range(0, len(clusters), _CACHE_LINE):
        some = slice(start, start + _CACHE_LINE)
        centroids[:, some] = np.array([cluster.total.take(used) for cluster in clusters[some]]).T
    centroids /= np.maximum([cluster.length for cluster in clusters], 1e-12, dtype=np.float32)
    return centroids


def closest(vectors: csr_array, clusters: Sequence[Summed]) -> tuple[np.ndarray, np.ndarray]:
    """For each vector, the position of the most similar cluster, and the cosine to it."""
    best = np.zeros(vectors.shape[0], int)
    similarity = np.zeros(vectors.shape[0], np.float32)
    for run, block in cosine_blocks(vectors, clusters):
        best[run] = block.argmax(axis=1)
        similarity[run] = block.max(axis=1)
    return best, similarity.clip(-1, 1)
