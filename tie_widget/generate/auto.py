"""The default generator."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import group_sums
from .flat import flat_clusters
from .kinship import average_linkage, kinship
from .shape import over_leaves


@dataclass(frozen=True)
class Auto:
    """Leaves by k-means on the documents' main directions; the levels above by average linkage.

    Time and memory are close to linear in the corpus.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Auto()).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        leaf_of = flat_clusters(vectors, leaves, rng)
        sizes = np.bincount(leaf_of)
        related = kinship(group_sums(vectors, leaf_of, len(sizes)), sizes)
        return over_leaves(average_linkage(related, sizes), leaf_of, depth)
