"""The default generator."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import group_sums
from .collapse import over_leaves
from .flat import flat_clusters
from .kinship import kinship
from .linkage import average_linkage


@dataclass(frozen=True)
class Auto:
    """The default generator: leaves by k-means, and the levels above by average linkage.

    1. The documents are projected on the main directions in which they differ (latent semantic analysis).
    2. Spherical k-means there gives about 1.5√n leaves for n documents.
    3. A document moves to another leaf if that is clearly better, judged on its full vector.
    4. The leaves are joined by how much vocabulary they share, and the groups that stand out most
       become the levels above them.

    Time and memory are close to linear in the corpus. It has no parameters.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Auto()).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        """Arrange the documents in a hierarchy. See `Generator.generate`."""
        leaf_of = flat_clusters(vectors, leaves, rng)
        sizes = np.bincount(leaf_of)
        related = kinship(group_sums(vectors, leaf_of, len(sizes)), sizes)
        return over_leaves(average_linkage(related, sizes), leaf_of, depth)
