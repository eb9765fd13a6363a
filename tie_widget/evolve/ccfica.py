"""CCFICA: fast clustering by pools of correlated concepts (Jayabharathy and Kanmani 2014), reconstructed."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from scipy.sparse import csr_array

from ..text.concepts import heaviest
from ..tree.node import OUTSIDE
from ..tree.tree import Tree
from ..vectors.geometry import compact
from .dynamic.calibration import base, clustered, thinned
from .dynamic.conceptual import Conceptual
from .dynamic.one_by_one import Verdict, by_threshold


@dataclass(frozen=True, kw_only=True)
class Ccfica(Conceptual):
    """Each document gives its `top` concepts to its cluster's pool, and a newcomer meets only the pools.

    A pool counts the documents that gave each concept. At unit length those counts are its weights, and the
    pool with the highest concept similarity to the document, from 0 to 2, wins.

    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Ccfica(top=1))
    >>> _ = tax.fit(["apples, apples and pears", "trains, trains and buses"], categories=["Fruit", "Rail"])
    >>> tax.nodes["name"][tax.predict(["apples", "pears"])].tolist()  # no pool has "pears"
    ['Fruit', 'All']
    """

    top: int = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.top, Integral) or self.top < 1:
            raise ValueError(f"top must be a whole number from 1; not {self.top!r}.")

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        old, first = clustered(tree), len(base(tree))
        weights = self.weights(tree, np.concatenate([old, rows]))
        tops, pooled = compact(heaviest(weights, self.top))
        weights = weights[:, pooled]

        def probed() -> Iterator[np.ndarray]:
            pools = _Pools(tree, old[:first], tops[:first])
            for at in thinned(np.arange(first)):
                node, own = tree.placed[old[at]], _row(tops, at)[0]
                pools.change(node, own, -1)
                yield pools.similarities(*_row(weights, at))
                pools.change(node, own, +1)

        threshold, pools = self.calibrated(probed()), _Pools(tree, old, tops[: len(old)])
        for at, row in enumerate(rows, len(old)):
            yield by_threshold(pools.similarities(*_row(weights, at)), threshold, "similarity to a pool")
            if (node := tree.placed[row]) != OUTSIDE:
                pools.change(node, _row(tops, at)[0], +1)


class _Pools:
    """By concept and node id, how many of the node's documents have the concept among their top ones."""

    def __init__(self, tree: Tree, rows: np.ndarray, tops: csr_array) -> None:
        cells = tops.tocoo()
        self._counts = np.zeros((tops.shape[1], tree.next_id), np.float32)
        np.add.at(self._counts, (cells.col, tree.placed[rows][cells.row]), 1)
        self._squares = np.einsum("ij,ij->j", self._counts, self._counts, dtype=float)

    def similarities(self, concepts: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return weights @ self._counts[concepts] / np.sqrt(np.maximum(self._squares, 1))

    def change(self, node: int, concepts: np.ndarray, by: int) -> None:
        if node == len(self._squares):  # room for this new cluster and the next ones
            self._counts = np.pad(self._counts, ((0, 0), (0, 32)))
            self._squares = np.pad(self._squares, (0, 32))
        self._squares[node] += 2 * by * self._counts[concepts, node].sum() + len(concepts)
        self._counts[concepts, node] += by


def _row(matrix: csr_array, at: int) -> tuple[np.ndarray, np.ndarray]:
    run = slice(matrix.indptr[at], matrix.indptr[at + 1])
    return matrix.indices[run], matrix.data[run]
