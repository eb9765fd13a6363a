"""Collapse a binary dendrogram into a few levels of a few children each."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from ..tree.outline import Outline
from ..vectors.geometry import TOLERANCE
from . import tuning
from .linkage import HEIGHT, joined_pairs, rebalanced
from .shape import MAX_CHILDREN, MAX_DEPTH, inner_budget
from .worth import worth

_IMPOSSIBLE = -1e9
_SURE_CHILDREN = 8  # what a level can always hold of an evenly halved dendrogram


def over_leaves(linkage: np.ndarray, leaf_of: np.ndarray, depth: int) -> Outline:
    """The outline of documents, from a linkage over the leaves that they are in."""
    outline = collapse(linkage, depth, inner_budget(len(leaf_of), len(linkage) + 1))
    return Outline(outline.parents, outline.placed[leaf_of])


def collapse(linkage: np.ndarray, depth: int, inner_nodes: int, heights: Sequence[int] = ()) -> Outline:
    """Keep the clusters of a linkage that stand out most, in `depth` levels and at most `inner_nodes`.

    The outline's items are the linkage's leaves, each in a node of its own. Where it can be done, each
    has room under it for as many levels as `heights` says.
    """
    leaves = len(linkage) + 1
    if leaves == 1:
        return Outline([-1], np.zeros(1, int))
    depth = max(depth, math.ceil(math.log(leaves, _SURE_CHILDREN)))
    rooms = [heights, ()] if any(heights) else [()]
    for room, evenness in product(rooms, tuning.EVENNESSES):
        dendrogram = rebalanced(linkage, evenness) if evenness else linkage
        worths = worth(dendrogram)
        for price in _prices(worths, inner_nodes):
            outline = _Levels(dendrogram, depth, worths - price, room).outline()
            if outline and len(outline.parents) - leaves - 1 <= inner_nodes:
                return outline
    assert outline is not None
    return outline


def _prices(worths: np.ndarray, inner_nodes: int) -> list[float]:
    """What a node may cost: so much that only so many clusters can pay, and then so much that none can."""
    left_out = np.sort(worths)[::-1][inner_nodes:]
    return [max(tuning.NODE_PRICE, left_out.max(initial=0) + TOLERANCE), tuning.FORBIDDING_PRICE]


class _Levels:
    """The choice of clusters with the most worth, by dynamic programming from the leaves upward.

    `best[cluster, levels, k]` is the most that a cluster is worth when it is shown as k + 1 siblings, each
    with at most so many levels under it.
    """

    def __init__(self, linkage: np.ndarray, depth: int, gains: np.ndarray, heights: Sequence[int]) -> None:
        self.linkage = linkage
        self.depth = depth
        self.leaves = len(linkage) + 1
        self.parts = dict(enumerate(joined_pairs(linkage), self.leaves))
        self.best = self._table(gains, heights)

    def outline(self) -> Outline | None:
        """The best outline, or None if the dendrogram is too lopsided to fit."""
        top = len(self.best) - 1
        if self.best[top, -1, 1:].max() < _IMPOSSIBLE / 2:
            return None
        parents = [-1]
        placed = np.zeros(self.leaves, int)
        pending = [(top, self.depth - 1)]
        for node, (cluster, levels) in enumerate(pending):
            if cluster < self.leaves:
                placed[cluster] = node
                continue
            worth_from_two_up = self.best[cluster, levels, 1:]
            if cluster == top and self.depth == MAX_DEPTH:
                breadth = np.array(tuning.BREADTH) * self.leaves**tuning.SIZE_POWER
                worth_from_two_up = worth_from_two_up + breadth * _vagueness(self.linkage)
            for child in self._siblings(cluster, levels, 2 + int(worth_from_two_up.argmax())):
                parents.append(node)
                pending.append((child, levels - 1))
        return Outline(parents, placed)

    def _table(self, gains: np.ndarray, heights: Sequence[int]) -> np.ndarray:
        best = np.full((2 * self.leaves - 1, self.depth, MAX_CHILDREN), _IMPOSSIBLE)
        best[: self.leaves, :, 0] = 0
        for leaf, height in enumerate(heights):
            best[leaf, : min(height, self.depth - 1), 0] = _IMPOSSIBLE
        # A row for each number of siblings, and a column for each way to share them between two parts.
        of_one = np.arange(MAX_CHILDREN - 1)
        of_other = of_one[:, None] - of_one
        too_many = np.where(of_other < 0, _IMPOSSIBLE, 0)
        for (cluster, (one, other)), gain in zip(self.parts.items(), gains, strict=True):
            ways = best[one][:, None, :-1] + best[other][:, of_other] + too_many
            best[cluster, :, 1:] = ways.max(axis=2)
            # As one node it has its own worth, and its children have a level less.
            best[cluster, 1:, 0] = best[cluster, :-1, 1:].max(axis=1) + gain
        return best

    def _siblings(self, cluster: int, levels: int, count: int) -> list[int]:
        """The best `count` clusters to show this one as."""
        if count == 1:
            return [cluster]
        one, other = self.parts[cluster]
        ways = self.best[one, levels, : count - 1] + self.best[other, levels, : count - 1][::-1]
        of_one = 1 + int(ways.argmax())
        return self._siblings(one, levels, of_one) + self._siblings(other, levels, count - of_one)


def _vagueness(linkage: np.ndarray) -> float:
    """From 0 if the corpus clearly falls in two, to 1 if one half hardly holds together."""
    if len(linkage) < 2:
        return 0.0
    heights = linkage[:, HEIGHT]
    last_gap = (heights[-1] - heights[-2]) / max(np.ptp(heights), 1e-9)
    return float(np.interp(last_gap, tuning.CLEAR_HALVES, [1, 0]))
