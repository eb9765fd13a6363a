"""The default generator."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import group_sums, grouped
from .collapse import over_leaves
from .first_level import refiled, under_main_topics
from .flat import effort_for, flat_clusters
from .grouping import broad_groups
from .kinship import kinship
from .linkage import average_linkage
from .shape import MAX_CHILDREN, MAX_DEPTH, inner_budget
from .templates import template_kinship


@dataclass(frozen=True)
class Auto:
    """The default generator: leaves by k-means, and the levels above by the vocabulary that they share.

    1. The documents are projected on the main directions in which they differ (latent semantic analysis).
    2. Spherical k-means there gives about 1.5√n leaves for n documents, or 1.8√n for many short ones.
    3. Each document chooses among its nearest leaves, by how well their words predict its own.
       With embeddings, it is first drawn towards its neighbours instead.
    4. The leaves are parted into up to 12 main topics, each as large as it can be while its leaves are
       related. A document that is closer to another main topic may move to a leaf there.
    5. Within a main topic the leaves are joined by average linkage, and the groups that stand out most
       become the levels between.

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
        sums = group_sums(vectors, leaf_of, len(sizes))
        related = kinship(sums, sizes)
        if depth < MAX_DEPTH or len(sizes) == 1:  # it is to go under a topic, or is only one
            return over_leaves(average_linkage(related), leaf_of, depth)
        by_template = template_kinship(vectors, [rows for _, rows in grouped(leaf_of)])
        main_of = broad_groups(related + by_template, sizes, range(2, MAX_CHILDREN + 1))
        outline = under_main_topics(main_of, related, inner_budget(len(leaf_of), len(sizes)))
        if effort_for(vectors).refiles:
            leaf_of = refiled(vectors, leaf_of, sums, main_of)
        return Outline(outline.parents, outline.placed[leaf_of])
