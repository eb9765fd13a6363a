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
from .dynamic import tuning
from .dynamic.calibration import base, clustered, thinned
from .dynamic.conceptual import Conceptual
from .dynamic.one_by_one import Verdict


@dataclass(frozen=True, kw_only=True)
class Ccfica(Conceptual):
    """Fast incremental clustering by correlated concepts: `policy="ccfica"`.

    A *concept* is a term with its related terms. Every document gives its `top` heaviest concepts to its
    cluster's *pool*, which counts the documents that gave each. At unit length, those counts are its weights.

    1. A new document is compared with the pools alone. Its similarity to one is the sum of the products of
       their weights, from 0 to 2.
    2. It joins the cluster with the most similar pool. If that is under the threshold, it opens a cluster.

    Parameters
    ----------
    threshold : float, optional
        The least similarity to a pool at which a document joins a cluster. Higher opens more clusters.
        By default it is calibrated on the documents of the fit, by `novelty`.
    novelty : float, default=0.05
        The share of those documents that would have opened a cluster, had each arrived last.
    dictionary : mapping, table or path, optional
        Terms and their definitions, as two columns or as SKOS. Two terms are related when either is in the
        other's definition. By default, terms are related by occurring together in the taxonomy's documents.
    top : int, default=20
        How many concepts a document gives to its pool. Fewer make a pool sharper, and easier to miss.

    References
    ----------
    Jayabharathy and Kanmani (2014). Correlated concept based dynamic document clustering algorithms for
    newsgroups and scientific literature. doi:10.1186/2193-8636-1-3. Ours is reconstructed from its prose.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Ccfica(top=1))
    >>> _ = tax.fit(["apples, apples and pears", "trains, trains and buses"], categories=["Fruit", "Rail"])
    >>> tax.nodes["name"][tax.predict(["apples", "pears"])].tolist()  # no pool has "pears"
    ['Fruit', 'All']
    """

    top: int = 20

    _score_name = "similarity to a pool"

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.top, bool) or not isinstance(self.top, Integral) or self.top < 1:
            raise ValueError(f"top must be a whole number from 1; not {self.top!r}.")

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        # The matrices have a row for each document, the base first, and a column for each concept in a pool.
        old = clustered(tree)
        weights = self._weights(tree, np.concatenate([old, rows]))
        tops, pooled = compact(heaviest(weights, self.top))
        weights = weights[:, pooled]
        threshold = self._calibrated(_probed(tree, weights, tops))

        pools = _Pools(tree, old, tops[: len(old)])
        for at, row in enumerate(rows, start=len(old)):
            yield self._verdict(pools.similarities(weights, at), threshold)
            if (node := tree.placed[row]) != OUTSIDE:
                pools.change(node, _concepts(tops, at), by=+1)


def _probed(tree: Tree, weights: csr_array, tops: csr_array) -> Iterator[np.ndarray]:
    """The similarities of some of the base's documents, each taken out of its pool and tried as new."""
    base_rows = base(tree)
    pools = _Pools(tree, base_rows, tops[: len(base_rows)])
    for at in thinned(np.arange(len(base_rows))):
        node = tree.placed[base_rows[at]]
        pools.change(node, _concepts(tops, at), by=-1)
        yield pools.similarities(weights, at)
        pools.change(node, _concepts(tops, at), by=+1)


class _Pools:
    """By concept and node id, how many of the node's documents have the concept among their top ones."""

    def __init__(self, tree: Tree, rows: np.ndarray, tops: csr_array) -> None:
        cells = tops.tocoo()
        self._counts = np.zeros((tops.shape[1], tree.next_id), np.float32)
        np.add.at(self._counts, (cells.col, tree.placed[rows][cells.row]), 1)
        self._squared_lengths = np.einsum("ij,ij->j", self._counts, self._counts, dtype=float)

    def similarities(self, weights: csr_array, at: int) -> np.ndarray:
        """By node id, the similarity of its pool to the document in row `at` of the weights."""
        own = weights.data[weights.indptr[at] : weights.indptr[at + 1]]
        return own @ self._counts[_concepts(weights, at)] / np.sqrt(np.maximum(self._squared_lengths, 1))

    def change(self, node: int, concepts: np.ndarray, by: int) -> None:
        """Count a document's top concepts in to a pool (+1), or out of it (-1)."""
        if node == len(self._squared_lengths):  # a new cluster, for which there is no room yet
            self._counts = np.pad(self._counts, ((0, 0), (0, tuning.SPARE_POOLS)))
            self._squared_lengths = np.pad(self._squared_lengths, (0, tuning.SPARE_POOLS))
        # (count ± 1)² is count² ± 2 count + 1.
        self._squared_lengths[node] += 2 * by * self._counts[concepts, node].sum() + len(concepts)
        self._counts[concepts, node] += by


def _concepts(matrix: csr_array, at: int) -> np.ndarray:
    """The columns that are filled in one row."""
    return matrix.indices[matrix.indptr[at] : matrix.indptr[at + 1]]
