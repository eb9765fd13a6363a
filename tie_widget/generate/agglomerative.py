"""Agglomerative clustering on cosine distance, as in the TIE paper."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import TOLERANCE, compact
from .shape import over_leaves

MAX_DOCUMENTS = 20_000  # their distances take 1.6 GB, and SciPy works on a copy


@dataclass(frozen=True)
class Agglomerative:
    """Join the two closest clusters until one is left, then keep the top of that dendrogram.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Agglomerative("complete")).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    linkage: Literal["average", "complete", "single"] = "average"

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        documents = vectors.shape[0]
        if documents > MAX_DOCUMENTS:
            raise ValueError(
                f"generator={self.linkage!r} compares every pair of documents, so it takes at most "
                f'{MAX_DOCUMENTS:,}, not {documents:,}. Use generator="auto".'
            )
        merges = hierarchy.linkage(_distances(vectors), self.linkage) if leaves > 1 else np.zeros((0, 4))
        leaves = min(leaves, 1 + int((merges[:, 2] > TOLERANCE).sum()))  # copies stay together
        if leaves < 2:
            return Outline([-1], np.zeros(documents, int))
        cut = documents - leaves
        # Number the clusters below the cut from 0, and the merges above it after them.
        number = np.arange(2 * documents - 1) - (documents + cut) + leaves
        joined = merges[cut:, :2].astype(int)
        number[joined[joined < documents + cut]] = np.arange(leaves)
        top = np.column_stack([number[joined], merges[cut:, 2], np.zeros(leaves - 1)])
        for at in reversed(range(cut)):
            number[merges[at, :2].astype(int)] = number[documents + at]
        sizes = [1] * leaves
        for a, b in top[:, :2].astype(int).tolist():
            sizes.append(sizes[a] + sizes[b])
        top[:, 3] = sizes[leaves:]
        return over_leaves(top, number[:documents], depth)


def _distances(vectors: csr_array) -> np.ndarray:
    """SciPy's condensed form, built without ever holding the square."""
    vectors, _ = compact(vectors)
    documents = vectors.shape[0]
    distances, filled = np.empty(documents * (documents - 1) // 2), 0
    for start in range(0, documents, 256):
        block = (vectors[start:] @ np.ascontiguousarray(vectors[start : start + 256].toarray().T)).T
        for offset, row in enumerate(block, 1):
            distances[filled : filled + len(row) - offset] = np.maximum(1 - row[offset:], 0)
            filled += len(row) - offset
    return distances
