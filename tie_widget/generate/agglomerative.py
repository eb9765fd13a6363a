"""Agglomerative clustering on cosine distance, as in the TIE paper."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import TOLERANCE, compact
from .collapse import over_leaves
from .linkage import HEIGHT, PARTS

MAX_DOCUMENTS = 20_000  # their distances take 1.6 GB, and SciPy works on a copy
_BLOCK = 256  # documents whose distances are taken at once

Linkage = Literal["average", "complete", "single"]


@dataclass(frozen=True)
class Agglomerative:
    """Agglomerative clustering: join the two closest clusters until one is left.

    The dendrogram is cut at about 1.5√n leaves for n documents, and the clusters above the cut that
    stand out most become the levels above them. Every pair of documents is compared, so time and memory
    are quadratic, and more than 20,000 documents are refused.

    Parameters
    ----------
    linkage : {"average", "complete", "single"}, default="average"
        The distance between two clusters: the mean, the largest or the smallest cosine distance between
        a document of one and a document of the other.

    References
    ----------
    Irfan, Khan, Rajpoot and Qamar (2018), "TIE algorithm: a layer over clustering-based taxonomy
    generation for handling an evolving data", doi:10.1631/FITEE.1700517.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Agglomerative("complete")).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    linkage: Linkage = "average"

    def __post_init__(self) -> None:
        if self.linkage not in get_args(Linkage):
            raise ValueError(
                f'Agglomerative\'s linkage must be "average", "complete" or "single", not {self.linkage!r}.'
            )

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        """Arrange the documents in a hierarchy. See `Generator.generate`."""
        documents = vectors.shape[0]
        if documents > MAX_DOCUMENTS:
            raise ValueError(
                f"generator={self.linkage!r} compares every pair of documents, so it takes at most "
                f'{MAX_DOCUMENTS:,}, not {documents:,}. Use generator="auto".'
            )
        one_topic = Outline([-1], np.zeros(documents, int))
        if leaves < 2:
            return one_topic
        merges = hierarchy.linkage(_distances(vectors), self.linkage)
        distinct = 1 + int(np.count_nonzero(merges[:, HEIGHT] > TOLERANCE))  # copies stay together
        if distinct < 2:
            return one_topic
        top, leaf_of = _cut(merges, min(leaves, distinct))
        return over_leaves(top, leaf_of, depth)


def _cut(merges: np.ndarray, leaves: int) -> tuple[np.ndarray, np.ndarray]:
    """The top of a linkage over documents, as a linkage over so many leaves; and each document's leaf."""
    documents = len(merges) + 1
    below = documents - leaves  # merges under the cut
    first_above = documents + below  # the cluster that the next one makes
    parts = merges[:, PARTS].astype(int)

    # The clusters just under the cut are the leaves. They are numbered from 0, and those above after them.
    number = np.zeros(2 * documents - 1, int)
    joined_above = parts[below:]
    number[joined_above[joined_above < first_above]] = np.arange(leaves)
    number[first_above:] = np.arange(leaves, 2 * leaves - 1)
    for row in reversed(range(below)):
        number[parts[row]] = number[documents + row]

    leaves_in = [1] * leaves
    for one, other in number[joined_above].tolist():
        leaves_in.append(leaves_in[one] + leaves_in[other])
    top = np.column_stack([number[joined_above], merges[below:, HEIGHT], leaves_in[leaves:]])
    return top, number[:documents]


def _distances(vectors: csr_array) -> np.ndarray:
    """SciPy's condensed form, built without ever holding the square."""
    vectors, _ = compact(vectors)
    documents = vectors.shape[0]
    distances = np.empty(documents * (documents - 1) // 2)
    filled = 0
    for start in range(0, documents, _BLOCK):
        block = np.ascontiguousarray(vectors[start : start + _BLOCK].toarray().T)
        for at, cosines in enumerate((vectors[start:] @ block).T):
            to_later = cosines[at + 1 :]
            distances[filled : filled + len(to_later)] = np.maximum(1 - to_later, 0)
            filled += len(to_later)
    return distances
