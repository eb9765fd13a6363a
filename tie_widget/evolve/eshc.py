"""ESHC: SHC enhanced by centroids, a baseline of Jayabharathy and Kanmani (2014), reconstructed."""

from dataclasses import dataclass

import numpy as np

from ..tree.tree import Tree
from .dynamic.histogram import Histogram, Trial, accepted_as


@dataclass(frozen=True, kw_only=True)
class Eshc(Histogram):
    """Enhanced similarity histogram clustering: `policy="eshc"`.

    A cluster's *histogram ratio* is the share of its pairs of documents that are similar.

    1. A cluster accepts a new document that is similar to some of its own, if its ratio does not fall, or
       falls by less than `epsilon` and stays above `floor`.
    2. Of those that accept it, it joins the one with the nearest centroid. If none does, it opens a cluster.

    Unlike `Shc`, it never moves a document again.

    Parameters
    ----------
    similar : float, optional
        The cosine from which two documents are similar. By default, that at which as many pairs of the fit's
        documents are similar as share a cluster.
    epsilon : float, optional
        A ratio may fall by less than this. By default, what a cluster of the usual size loses by a document
        with half the usual similar pairs. Lower opens more clusters.
    floor : float, optional
        A ratio that falls must stay above this. By default, half the usual ratio. Higher opens more clusters.

    References
    ----------
    Jayabharathy and Kanmani (2014). Correlated concept based dynamic document clustering algorithms for
    newsgroups and scientific literature. doi:10.1186/2193-8636-1-3. It is one of that paper's baselines,
    and ours is reconstructed from the paragraph that it gets there.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Eshc(similar=0.01))
    >>> _ = tax.fit(["red apples", "red night trains"], categories=["Fruit", "Rail"])
    >>> tax.nodes["name"][tax.predict(["red trains"])].tolist()
    ['Rail']
    """

    _accepted = accepted_as("the one with the nearest centroid")

    def _merits(self, tree: Tree, nodes: np.ndarray, trial: Trial, cosine_sums: np.ndarray) -> np.ndarray:
        lengths = [max(cluster.length, 1e-12) for cluster in tree.stats.own(nodes.tolist())]
        return cosine_sums[nodes] / lengths
