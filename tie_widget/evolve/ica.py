"""ICA: incremental clustering by average similarity area, a baseline of Jayabharathy and Kanmani (2014)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..tree.tree import Tree
from .dynamic.calibration import Thresholded, base, clustered, thinned
from .dynamic.one_by_one import Verdict
from .dynamic.pairs import PairSums, products, tally, terms


@dataclass(frozen=True, kw_only=True)
class Ica(Thresholded):
    """Incremental clustering by average similarity area: `policy="ica"`.

    Two documents' similarity is Jaccard's: the terms that both have, over those that either has. A cluster's
    *area* is the sum of that over its pairs of documents, divided by the number of its documents.

    1. A new document is tried in every cluster.
    2. It joins the one whose area gains most. If that gain is under the threshold, it opens a cluster.

    Parameters
    ----------
    threshold : float, optional
        The least gain in area at which a document joins a cluster. Higher opens more clusters.
        By default it is calibrated on the documents of the fit, by `novelty`.
    novelty : float, default=0.05
        The share of those documents that would have opened a cluster, had each arrived last.

    References
    ----------
    Jayabharathy and Kanmani (2014). Correlated concept based dynamic document clustering algorithms for
    newsgroups and scientific literature. doi:10.1186/2193-8636-1-3. It is one of that paper's baselines,
    and ours is reconstructed from the paragraph that it gets there.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Ica(threshold=0.1))
    >>> _ = tax.fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> tax.add(["green apples"]).operations["reason"][0]  # Jaccard is 1/3, shared by two documents
    'Its best gain in similarity area, 0.167, reaches the threshold of 0.1, so it joins that cluster.'
    """

    _score_name = "gain in similarity area"

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        threshold = self._calibrated(_probed(tree))
        old = clustered(tree)
        pairs = PairSums(tree, old, partial(_jaccard, tree))
        others = np.concatenate([old, rows])
        for row, similarities in zip(rows, _jaccard(tree, rows, others), strict=True):
            links = tally(tree, others, similarities)
            yield self._verdict(_gains(pairs, links), threshold)
            pairs.enter(row, links)


def _gains(pairs: PairSums, links: np.ndarray) -> np.ndarray:
    """By node id, how much its area would grow by a document with these summed similarities."""
    before = pairs.sums / np.maximum(pairs.sizes, 1)
    after = (pairs.sums + links) / (pairs.sizes + 1)
    return after - before


def _probed(tree: Tree) -> Iterator[np.ndarray]:
    """The gains of some of the base's documents, each taken out and tried as a newcomer."""
    base_rows = base(tree)
    probes = thinned(base_rows)
    pairs = PairSums(tree, base_rows, partial(_jaccard, tree))
    for row, similarities in zip(probes, _jaccard(tree, probes, base_rows), strict=True):
        links = tally(tree, base_rows, np.where(base_rows == row, 0, similarities))
        pairs.leave(tree.placed[row], links)
        yield _gains(pairs, links)
        pairs.enter(row, links)


def _jaccard(tree: Tree, rows: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
    own, theirs = terms(tree, rows), terms(tree, others)
    their_sizes = np.diff(theirs.indptr)
    for size, shared in zip(np.diff(own.indptr), products(own, theirs), strict=True):
        yield shared / (size + their_sizes - shared)
