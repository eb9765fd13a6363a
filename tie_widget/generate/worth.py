"""Which clusters of a dendrogram deserve a node."""

import heapq

import numpy as np

from . import tuning
from .linkage import HEIGHT, LEAVES, joined_pairs


def worth(linkage: np.ndarray) -> np.ndarray:
    """What each row's cluster adds as a node, beyond the clusters that are worth more.

    A cluster is likely to be a real topic if it is large and lasts long before it joins another. A node
    also stands in for the clusters just above and below it, so of a nest of near copies only one counts.
    """
    sizes = linkage[:, LEAVES].astype(np.float32)
    lifetimes, nested = _lifetimes_and_nesting(linkage)
    likelihood = (np.sqrt(lifetimes) * sizes**tuning.SIZE_POWER).astype(np.float32)
    # How well one cluster stands in for another: the F-measure of their leaves.
    overlap = nested * (2 * np.minimum(sizes, sizes[:, None]) / (sizes + sizes[:, None]))
    # The top and the leaves have nodes in any case.
    covered = np.maximum(overlap[-1], 2 / (1 + sizes))

    # Take the clusters greedily. A gain can only shrink, so only the front of the queue is recounted.
    first_gains = np.maximum(overlap - covered, 0) @ likelihood
    queue = [(-gain, cluster) for cluster, gain in enumerate(first_gains[:-1].tolist())]
    heapq.heapify(queue)
    gains = np.zeros(len(linkage))
    while queue:
        _, cluster = heapq.heappop(queue)
        gain = float(np.maximum(overlap[cluster] - covered, 0) @ likelihood)
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, cluster))
        else:
            gains[cluster] = gain
            covered = np.maximum(covered, overlap[cluster])
    return gains


def _lifetimes_and_nesting(linkage: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How long each row's cluster lasts, as a share of the whole height; and which lie within each other."""
    rows, heights = len(linkage), linkage[:, HEIGHT]
    lifetimes = np.zeros(rows)
    contains = np.eye(rows, dtype=bool)
    for row, pair in enumerate(joined_pairs(linkage)):
        for cluster in pair:
            part = cluster - (rows + 1)  # its row, unless it is a leaf
            if part >= 0:
                lifetimes[part] = max(heights[row] - heights[part], 0)
                contains[row] |= contains[part]
    return lifetimes / max(np.ptp(heights), 1e-9), contains | contains.T
