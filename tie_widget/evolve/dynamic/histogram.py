"""The histogram ratio of a cluster: the share of its pairs of documents that are similar."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE
from .calibration import base, clustered, thinned
from .one_by_one import ALONE, OneByOne, Verdict, check_between, tally
from .pairs import PairSums, products


class Limits(NamedTuple):
    similar: float
    epsilon: float
    floor: float


@dataclass(frozen=True, kw_only=True)
class Histogram(OneByOne):
    """Two documents are similar from a cosine of `similar` on.

    A cluster accepts a document that is similar to some of its own if its ratio does not fall, or falls by
    less than `epsilon` and stays above `floor`. Those left at None are calibrated: see `limits`.
    """

    similar: float | None = None
    epsilon: float | None = None
    floor: float | None = None
    chosen: ClassVar[str]

    def __post_init__(self) -> None:
        for name in Limits._fields:
            check_between(name, getattr(self, name), 0, 1, optional=True)

    @abstractmethod
    def merits(self, tree: Tree, nodes: np.ndarray, spare: np.ndarray, products: np.ndarray) -> np.ndarray:
        """What chooses among these nodes.

        For each, `spare` is how many more similar pairs the document brings than would keep the ratio as it
        is, and `products` is the sum of its cosines to the node's documents.
        """

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        old, (similar, epsilon, floor) = clustered(tree), self.limits(tree)
        pairs, others = self.pairs(tree, old, similar), np.concatenate([old, rows])
        for row, found in zip(rows, cosines(tree, rows, others), strict=True):
            links, summed = tally(tree, others, found >= similar), tally(tree, others, found)
            before, after = ratio(pairs.sums, pairs.sizes), ratio(pairs.sums + links, pairs.sizes + 1)
            gains, spare = after - before, links - before * pairs.sizes
            accepting = np.flatnonzero((links > 0) & ((gains >= 0) | ((-gains < epsilon) & (after > floor))))
            if len(accepting):
                node = int(
                    accepting[self.merits(tree, accepting, spare[accepting], summed[accepting]).argmax()]
                )
                outcome = f"Of the {len(accepting)} that would accept it, this is the one {self.chosen}."
            else:
                node = int((summed / np.maximum(pairs.sizes, 1)).argmax())
                outcome = f"No cluster accepts it (ε {epsilon:.3f}, floor {floor:.3f}), so it opens one."
            reason = (
                f"It is similar (cosine {similar:.3g} or more) to {links[node]:,.0f} of the "
                f"{pairs.sizes[node]:,.0f} documents, and the histogram ratio goes "
                f"{before[node]:.3f} → {after[node]:.3f}. {outcome}"
            )
            yield Verdict(node, len(accepting) > 0, reason) if len(accepting) or summed[node] > 0 else ALONE
            pairs.enter(row, links)

    def limits(self, tree: Tree) -> Limits:
        """The settings, with those left at None taken from the base.

        As many of its pairs are similar as share a cluster. The floor is half of its clusters' usual ratio,
        and ε is what a cluster of the usual size loses by a document with half the usual similar pairs.
        """
        first = base(tree)
        probes = thinned(first)
        found = np.array([*cosines(tree, probes, first)]).reshape(len(probes), len(first))
        apart = probes[:, None] != first
        found, together = found[apart], (tree.placed[probes][:, None] == tree.placed[first])[apart]
        similar = self.similar
        if similar is None:
            similar = float(np.quantile(found, 1 - together.mean())) if together.any() else 0
        similar = max(similar - TOLERANCE, TOLERANCE)
        usual = float((found[together] >= similar).mean()) if together.any() else 1
        size = 1 + together.sum() / max(len(probes), 1)
        epsilon = usual / (size + 1) if self.epsilon is None else self.epsilon
        return Limits(similar, epsilon, usual / 2 if self.floor is None else self.floor)

    @staticmethod
    def pairs(tree: Tree, rows: np.ndarray, similar: float) -> PairSums:
        """How many similar pairs each cluster has."""
        return PairSums(tree, rows, lambda a, b: (found >= similar for found in cosines(tree, a, b)))


def ratio(similar_pairs: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A lone document has no pair that is not similar, so its ratio is 1."""
    return np.where(sizes > 1, similar_pairs / np.maximum(sizes * (sizes - 1) / 2, 1), 1)


def cosines(tree: Tree, rows: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
    return products(tree.vectors[rows], tree.vectors[others])
