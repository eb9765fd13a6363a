"""Similarities between documents, pair by pair."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from ...text.sentences import in_order, present
from ...tree.node import OUTSIDE
from ...tree.tree import Tree
from ...vectors.geometry import compact, grouped
from . import tuning

# Given rows and other rows, it yields for each of the first its similarity to each of the others.
Compare: TypeAlias = Callable[[np.ndarray, np.ndarray], Iterator[np.ndarray]]


def products(these: csr_array, others: csr_array) -> Iterator[np.ndarray]:
    """Each row's dot product with each of the others, without ever holding them all."""
    for start in range(0, these.shape[0], tuning.ROWS_AT_ONCE):
        block, used = compact(these[start : start + tuning.ROWS_AT_ONCE])
        yield from np.ascontiguousarray((others[:, used] @ block.T.toarray(order="C")).T)


def terms(tree: Tree, rows: np.ndarray) -> csr_array:
    """1 where a document has a term."""
    return present(in_order(tree.wording.tokens[rows], tree.wording.vocabulary))


def tally(tree: Tree, rows: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
    """By node id: how many of these rows are there, or the sum of their values. Unplaced rows don't count."""
    bins = tree.placed[rows] - OUTSIDE  # the unplaced go in the first, which is dropped
    return np.bincount(bins, values, minlength=tree.next_id + 1)[1:].astype(float)


class PairSums:
    """For each cluster of the given rows, the sum of a similarity over its pairs of documents.

    The similarity must be 1 between a document and itself.
    """

    def __init__(self, tree: Tree, rows: np.ndarray, compare: Compare) -> None:
        self._tree = tree
        self.own = np.zeros(len(rows))  #: each row's sum with the rest of its cluster, at the start
        for _, at in grouped(tree.placed[rows]):
            if len(at) > 1:
                self.own[at] = [similarities.sum() - 1 for similarities in compare(rows[at], rows[at])]
        # By node id. Each pair has been counted from both of its ends.
        self.sums = tally(tree, rows, self.own) / 2
        self.sizes = tally(tree, rows)

    def enter(self, row: int, links: np.ndarray) -> None:
        """Count a row in, if it has been placed. `links` is its summed similarity to each node's others."""
        if (node := self._tree.placed[row]) == OUTSIDE:
            return
        if node == len(self.sums):  # it has opened a cluster
            self.sums = np.append(self.sums, 0)
            self.sizes = np.append(self.sizes, 1)
        else:
            self.sums[node] += links[node]
            self.sizes[node] += 1

    def leave(self, node: int, links: np.ndarray) -> None:
        """Count a document out. `links` does not include its similarity to itself."""
        self.sums[node] -= links[node]
        self.sizes[node] -= 1
