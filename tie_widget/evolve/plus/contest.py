"""Let pooled documents choose between would-be topics and the nodes that they have."""

import numpy as np
from scipy.sparse import csr_array

from ...vectors.geometry import group_sums, held_out, lengths
from .likeness import ALIKE, RELATED, likeness

ROUNDS = 3


def contest(
    vectors: csr_array, groups: np.ndarray, to_beat: np.ndarray, least: int, share: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each document's group, -1 if none beats its own node; and its similarity to the rest of that group."""
    best = np.zeros(len(groups))
    for turn in range(ROUNDS):
        sizes = np.bincount(groups + 1)[1:]
        alive = np.flatnonzero(sizes >= (least if turn else 2))
        if not len(alive):
            return np.full(len(groups), -1), best
        number = np.full(len(sizes) + 1, len(alive))  # the last is for documents in no group
        number[alive] = np.arange(len(alive))
        groups = number[groups]
        sums = group_sums(vectors, groups, len(alive) + 1)[:-1]
        if turn:
            groups = np.append(_join(sums, sizes[alive], share), len(alive))[groups]
        norms, columns = np.maximum(lengths(sums), 1e-12), sums.T.copy()
        for start in range(0, len(groups), 20_000):
            run = slice(start, start + 20_000)
            products = (vectors[run] if len(groups) > 20_000 else vectors) @ columns
            scores, inside = products / norms, np.flatnonzero(groups[run] < len(alive))
            own = inside, groups[run][inside]
            scores[own] = held_out(products[own], norms[own[1]])
            groups[run], best[run] = scores.argmax(axis=1), scores.max(axis=1)
        groups[best <= to_beat] = -1
    return groups, best


def _join(sums: np.ndarray, sizes: np.ndarray, share: float) -> np.ndarray:
    """Join, in place, groups that are one topic, or related and small. Returns where each went."""
    alike, into = likeness(sums @ sums.T, sizes), np.arange(len(sums))
    first, second = np.nonzero(np.triu(alike >= RELATED, 1))
    for pair in np.argsort(-alike[first, second], kind="stable").tolist():
        stays, goes = into[first[pair]], into[second[pair]]
        if stays != goes and (alike[stays, goes] >= ALIKE or sizes[stays] + sizes[goes] <= share):
            sums[stays] += sums[goes]
            sizes[stays] += sizes[goes]
            sums[goes], into[into == goes] = 0, stays
    return into
