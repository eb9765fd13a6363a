"""Bisecting k-means, as in both papers."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline
from .collapse import over_leaves
from .halving import bisect


@dataclass(frozen=True)
class Bisecting:
    """Bisecting k-means: cut the largest cluster in two until there are enough.

    Each cut is spherical 2-means on the documents' full vectors. The cuts form a dendrogram, of which
    the clusters that stand out most become the levels above the leaves.

    Parameters
    ----------
    leaves : int, optional
        How many leaves to make; by default √(n/2) for n documents. There are fewer if the documents
        of every leaf are all alike before that.
    trials : int, default=4
        How many random starts each cut has. The best is kept.

    References
    ----------
    Irfan, Khan, Rajpoot and Qamar (2018), "TIE algorithm: a layer over clustering-based taxonomy
    generation for handling an evolving data", doi:10.1631/FITEE.1700517.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Bisecting(leaves=2)).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    leaves: int | None = None
    trials: int = 4

    def __post_init__(self) -> None:
        if self.leaves is not None:
            _check_count("leaves", self.leaves)
        _check_count("trials", self.trials)

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        """Arrange the documents in a hierarchy. See `Generator.generate`."""
        documents = vectors.shape[0]
        wanted = self.leaves or min(leaves, round(math.sqrt(documents / 2)))
        clusters = [np.arange(documents)]  # the rows of each, whether it has been cut or not
        halves: dict[int, tuple[int, int]] = {}  # of each cluster that has been cut
        untried = [0]
        while untried and len(halves) + 1 < wanted:
            largest = max(untried, key=lambda cluster: len(clusters[cluster]))
            untried.remove(largest)
            rows = clusters[largest]
            in_smaller = bisect(vectors[rows], rng, self.trials)
            if in_smaller.any():
                halves[largest] = (len(clusters), len(clusters) + 1)
                clusters += [rows[~in_smaller], rows[in_smaller]]
                untried += halves[largest]
        linkage, leaf_of = _as_linkage(clusters, halves)
        return over_leaves(linkage, leaf_of, depth)


def _check_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"Bisecting's {name} must be a whole number, 1 or more, not {value!r}.")


def _as_linkage(
    clusters: list[np.ndarray], halves: dict[int, tuple[int, int]]
) -> tuple[np.ndarray, np.ndarray]:
    """The cuts, last first, as merges at the logarithm of their size; and each document's leaf."""
    uncut = [cluster for cluster in range(len(clusters)) if cluster not in halves]
    number = {cluster: at for at, cluster in enumerate([*uncut, *reversed(halves)])}
    leaf_of = np.zeros(len(clusters[0]), int)
    for cluster in uncut:
        leaf_of[clusters[cluster]] = number[cluster]

    leaves_in = dict.fromkeys(uncut, 1)
    merges = []
    for cluster, (one, other) in reversed(halves.items()):
        leaves_in[cluster] = leaves_in[one] + leaves_in[other]
        merges.append([number[one], number[other], math.log(len(clusters[cluster])), leaves_in[cluster]])
    return np.array(merges).reshape(-1, 4), leaf_of
