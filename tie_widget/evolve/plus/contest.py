"""Let pooled documents choose between would-be topics and the nodes that they have."""

import numpy as np
from scipy.sparse import csr_array

from ...vectors.geometry import group_sums, held_out_cosines, row_run
from . import tuning
from .likeness import likeness

NO_GROUP = -1
_BLOCK = 20_000  # documents that are compared with the groups at once


def contest(
    vectors: csr_array, groups: np.ndarray, to_beat: np.ndarray, least: int, share: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each document's group, if one is more similar than `to_beat`; and its similarity to the rest of it.

    After the first round, groups of under `least` documents drop out, and those that are alike join.
    """
    similarity = np.zeros(len(groups))
    for round_ in range(tuning.CONTEST_ROUNDS):
        is_first = round_ == 0
        groups, sizes = _large_enough(groups, 2 if is_first else least)
        count = len(sizes)
        if not count:
            return np.full(len(groups), NO_GROUP), similarity
        sums = group_sums(vectors, groups, count + 1)[:count]
        if not is_first:
            groups = np.append(_join_alike(sums, sizes, share), count)[groups]
        groups, similarity = _choices(vectors, groups, sums)
        groups[similarity <= to_beat] = NO_GROUP
    return groups, similarity


def _large_enough(groups: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """The groups of at least so many, numbered from 0, and their sizes. All others get the next number."""
    sizes = np.bincount(groups[groups != NO_GROUP])
    kept = np.flatnonzero(sizes >= least)
    renumbered = np.where(np.isin(groups, kept), kept.searchsorted(groups), len(kept))
    return renumbered, sizes[kept]


def _choices(vectors: csr_array, groups: np.ndarray, sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's most similar group, its own judged without it; and that similarity."""
    chosen = np.zeros(len(groups), int)
    similarity = np.zeros(len(groups))
    for start in range(0, len(groups), _BLOCK):
        run = slice(start, min(start + _BLOCK, len(groups)))
        cosines = held_out_cosines(row_run(vectors, run), sums, groups[run])
        chosen[run] = cosines.argmax(axis=1)
        similarity[run] = cosines.max(axis=1)
    return chosen, similarity


def _join_alike(sums: np.ndarray, sizes: np.ndarray, share: float) -> np.ndarray:
    """Join, in place, groups that are one topic, or related and small. Returns where each went."""
    alike = likeness(sums @ sums.T, sizes)
    went_into = np.arange(len(sums))
    first, second = np.nonzero(np.triu(alike >= tuning.RELATED, 1))
    for pair in np.argsort(-alike[first, second], kind="stable").tolist():
        stays, goes = went_into[first[pair]], went_into[second[pair]]
        if stays != goes and (alike[stays, goes] >= tuning.ALIKE or sizes[stays] + sizes[goes] <= share):
            sums[stays] += sums[goes]
            sizes[stays] += sizes[goes]
            sums[goes] = 0
            went_into[went_into == goes] = stays
    return went_into
