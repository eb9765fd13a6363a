"""Dendrograms in SciPy's form, which it calls a linkage.

Over n leaves, numbered from 0, row i makes cluster n + i. It holds the two clusters that are joined, the
height at which they join, and the number of leaves in them.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import leaves_list

PARTS, HEIGHT, LEAVES = slice(0, 2), 2, 3  # the columns


def joined_pairs(linkage: np.ndarray) -> list[list[int]]:
    """The two clusters that each row joins."""
    return linkage[:, PARTS].astype(int).tolist()


def average_linkage(related: np.ndarray, sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Join the two most related clusters until one is left. Each leaf counts as its `sizes` documents."""
    # SciPy's cannot weigh its leaves, and under tie+ one may be a whole branch and the next three documents.
    count = len(related)
    highest = related.max()
    related = related.copy()
    np.fill_diagonal(related, -np.inf)
    # A joined cluster takes over the row and column of one of its parts.
    cluster_in = list(range(count))
    leaves = [1] * count
    documents = [max(float(size), 1) for size in sizes]
    nearest = related.argmax(axis=1)
    everyone = np.arange(count)

    merges = []
    for cluster in range(count, 2 * count - 1):
        stays = int(related[everyone, nearest].argmax())
        goes = int(nearest[stays])
        leaves[stays] += leaves[goes]
        documents[stays] += documents[goes]
        merges.append([cluster_in[stays], cluster_in[goes], highest - related[stays, goes], leaves[stays]])
        cluster_in[stays] = cluster

        share = documents[goes] / documents[stays]
        related[stays] = related[:, stays] = (1 - share) * related[stays] + share * related[goes]
        related[goes] = related[:, goes] = -np.inf
        stale = np.flatnonzero((nearest == stays) | (nearest == goes))
        nearest[stale] = related[stale].argmax(axis=1)
    return np.array(merges).reshape(-1, 4)


def rebalanced(linkage: np.ndarray, evenness: float) -> np.ndarray:
    """The same order of leaves, cut at its widest gaps, with at least `evenness` of them on each side."""
    order = leaves_list(linkage)
    gaps = _gaps(linkage, order)
    merges: list[list[float]] = []

    def join(start: int, stop: int) -> int:
        """Make a cluster of this stretch of the order, and return its number."""
        if stop - start == 1:
            return int(order[start])
        margin = max(1, int(evenness * (stop - start)))
        cut = start + margin + int(gaps[start + margin - 1 : stop - margin].argmax())
        merges.append([join(start, cut), join(cut, stop), gaps[start : stop - 1].max(), stop - start])
        return len(order) + len(merges) - 1

    join(0, len(order))
    return np.array(merges)


def _gaps(linkage: np.ndarray, order: np.ndarray) -> np.ndarray:
    """The height at which each leaf in the order is joined to the next."""
    last_place = np.argsort(order).tolist()  # by cluster: where in the order it ends
    gaps = np.zeros(len(linkage))
    for (one, other), height in zip(joined_pairs(linkage), linkage[:, HEIGHT], strict=True):
        left_end, right_end = sorted([last_place[one], last_place[other]])
        gaps[left_end] = height
        last_place.append(right_end)
    return gaps


def cut(linkage: np.ndarray, count: int) -> np.ndarray:
    """Each leaf's cluster when `count` are left. SciPy's `fcluster` gives fewer where heights are equal."""
    leaves = len(linkage) + 1
    below = joined_pairs(linkage[: max(leaves - count, 0)])
    cluster_of = list(range(leaves + len(below)))
    for row, (one, other) in reversed(list(enumerate(below))):
        cluster_of[one] = cluster_of[other] = cluster_of[leaves + row]
    return np.array(cluster_of[:leaves])
