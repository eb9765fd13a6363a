"""Dendrograms in SciPy's form, which it calls a linkage.

Over n leaves, numbered from 0, row i makes cluster n + i. It holds the two clusters that are joined, the
height at which they join, and the number of leaves in them.
"""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

PARTS, HEIGHT, LEAVES = slice(0, 2), 2, 3  # the columns


def joined_pairs(linkage: np.ndarray) -> list[list[int]]:
    """The two clusters that each row joins."""
    return linkage[:, PARTS].astype(int).tolist()


def average_linkage(related: np.ndarray) -> np.ndarray:
    """Join the two clusters whose leaves are most related on average, until one is left."""
    if len(related) < 2:
        return np.zeros((0, 4))
    return hierarchy.linkage(squareform(related.max() - related, checks=False), "average")


def rebalanced(linkage: np.ndarray, evenness: float) -> np.ndarray:
    """The same order of leaves, cut at its widest gaps, with at least `evenness` of them on each side."""
    order = hierarchy.leaves_list(linkage)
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
