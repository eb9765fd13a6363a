"""CCMARDC: maximum resemblance by correlated concepts (Jayabharathy and Kanmani 2014), reconstructed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..tree.tree import Tree
from .dynamic.conceptual import Conceptual
from .dynamic.pairs import Compare, products
from .dynamic.resemblance import Resemblance


@dataclass(frozen=True, kw_only=True)
class Ccmardc(Conceptual, Resemblance):
    """Maximum resemblance by correlated concepts: `policy="ccmardc"`.

    A *concept* is a term with its related terms, so two documents can be alike without a word in common.
    Their similarity is the sum of the products of their concepts' weights, from 0 to 4.

    1. A new document is compared with a sample of each cluster. Its mean similarity to the sample is the
       cluster's *frequency value* (FV).
    2. It joins the cluster with the highest FV. If that is under the threshold, it opens a cluster.

    Parameters
    ----------
    threshold : float, optional
        The least FV at which a document joins a cluster. Higher opens more clusters.
        By default it is calibrated on the documents of the fit, by `novelty`.
    novelty : float, default=0.05
        The share of those documents that would have opened a cluster, had each arrived last.
    sample : float, default=1/3
        The share of each cluster that stands for it, rounded up and at least one document. More is slower.
    dictionary : mapping, table or path, optional
        Terms and their definitions, as two columns or as SKOS. Two terms are related when either is in the
        other's definition. By default, terms are related by occurring together in the taxonomy's documents.

    References
    ----------
    Jayabharathy and Kanmani (2014). Correlated concept based dynamic document clustering algorithms for
    newsgroups and scientific literature. doi:10.1186/2193-8636-1-3. Ours is reconstructed from its prose.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Ccmardc(dictionary={"wicket": "What a bowler aims at", "bowler": "A player"}))
    >>> _ = tax.fit(["a fast bowler", "a late train"], categories=["Cricket", "Rail"])
    >>> tax.nodes["name"][tax.predict(["three wickets"])].tolist()
    ['Cricket']
    """

    _score_name = "FV by concepts"

    def _comparison(self, tree: Tree, rows: np.ndarray) -> Compare:
        weights = self._weights(tree, rows)

        def compare(these: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
            return products(weights[rows.searchsorted(these)], weights[rows.searchsorted(others)])

        return compare
