"""The histogram ratio of a cluster: the share of its pairs of documents that are similar."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ...tree.sentences import Case
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE
from .calibration import base, clustered, thinned
from .one_by_one import ALONE, OneByOne, Verdict
from .options import check_between_or_none
from .pairs import PairSums, products, tally

_FINDING = (
    "It is similar (cosine {similar:.3g} or more) to {links:,} of the {size:,} documents, "
    "and the histogram ratio goes {before:.3f} → {after:.3f}. "
)
REFUSED = Case(
    "refused", _FINDING + "No cluster accepts it (ε {epsilon:.3f}, floor {floor:.3f}), so it opens one."
)


def accepted_as(the_one: str) -> Case:
    """The case of a document that joins a cluster. `the_one` says how a method chooses among several."""
    return Case("accepted", _FINDING + "Of the {accepting} that would accept it, this is " + the_one + ".")


class Limits(NamedTuple):
    similar: float
    epsilon: float
    floor: float


class Trial:
    """What one more document would do to each cluster. Every array is by node id."""

    def __init__(self, pairs: PairSums, links: np.ndarray) -> None:
        self.links = links  # how many of the cluster's documents it is similar to
        self.sizes = pairs.sizes.copy()
        self.before = ratio(pairs.sums, pairs.sizes)
        self.after = ratio(pairs.sums + links, pairs.sizes + 1)
        self.spare = links - self.before * pairs.sizes  # similar pairs beyond those that would keep the ratio

    def accepting(self, limits: Limits) -> np.ndarray:
        """The nodes that would take the document."""
        fall = self.before - self.after
        bearable = (fall < limits.epsilon) & (self.after > limits.floor)
        return np.flatnonzero((self.links > 0) & ((fall <= 0) | bearable))

    def figures(self, node: int) -> dict[str, float]:
        return {
            "links": int(self.links[node]),
            "size": int(self.sizes[node]),
            "before": self.before[node],
            "after": self.after[node],
        }


@dataclass(frozen=True, kw_only=True)
class Histogram(OneByOne):
    """Two documents are similar from a cosine of `similar` on.

    A cluster accepts a document that is similar to some of its own if its ratio does not fall, or falls by
    less than `epsilon` and stays above `floor`. Those left at None are calibrated: see `_limits`.
    """

    similar: float | None = None
    epsilon: float | None = None
    floor: float | None = None

    _accepted: ClassVar[Case]

    def __post_init__(self) -> None:
        for name in Limits._fields:
            check_between_or_none(name, getattr(self, name), 0, 1)

    @abstractmethod
    def _merits(self, tree: Tree, nodes: np.ndarray, trial: Trial, cosine_sums: np.ndarray) -> np.ndarray:
        """A figure for each of the nodes that accept a document. The highest takes it."""

    def verdicts(self, tree: Tree, rows: np.ndarray) -> Iterator[Verdict]:
        old = clustered(tree)
        limits = self._limits(tree)
        pairs = similar_pairs(tree, old, limits.similar)
        others = np.concatenate([old, rows])
        for row, to_others in zip(rows, cosines(tree, rows, others), strict=True):
            trial = Trial(pairs, links=tally(tree, others, to_others >= limits.similar))
            yield self._verdict(tree, trial, tally(tree, others, to_others), limits)
            pairs.enter(row, trial.links)

    def _verdict(self, tree: Tree, trial: Trial, cosine_sums: np.ndarray, limits: Limits) -> Verdict:
        """`cosine_sums` has, by node id, the sum of the document's cosines to that node's documents."""
        accepting = trial.accepting(limits)
        if len(accepting):
            node = int(accepting[self._merits(tree, accepting, trial, cosine_sums).argmax()])
            figures = trial.figures(node) | {"similar": limits.similar, "accepting": len(accepting)}
            return Verdict(node, joins=True, reason=self._accepted.given(**figures))
        node = int((cosine_sums / np.maximum(trial.sizes, 1)).argmax())
        if cosine_sums[node] <= 0:
            return ALONE
        return Verdict(node, joins=False, reason=REFUSED.given(**trial.figures(node), **limits._asdict()))

    def _limits(self, tree: Tree) -> Limits:
        """The settings, with those left at None taken from the base.

        As many of its pairs are similar as share a cluster. The floor is half of its clusters' usual ratio,
        and ε is what a cluster of the usual size loses by a document with half the usual similar pairs.
        """
        base_rows = base(tree)
        probes = thinned(base_rows)
        is_pair = probes[:, None] != base_rows  # no document is paired with itself
        pair_cosines = np.array([*cosines(tree, probes, base_rows)]).reshape(is_pair.shape)[is_pair]
        together = (tree.placed[probes][:, None] == tree.placed[base_rows])[is_pair]

        similar = self.similar
        if similar is None:
            similar = float(np.quantile(pair_cosines, 1 - together.mean())) if together.any() else 0
        similar = max(similar - TOLERANCE, TOLERANCE)
        usual_ratio = float((pair_cosines[together] >= similar).mean()) if together.any() else 1
        usual_size = 1 + together.sum() / max(len(probes), 1)
        epsilon = usual_ratio / (usual_size + 1) if self.epsilon is None else self.epsilon
        floor = usual_ratio / 2 if self.floor is None else self.floor
        return Limits(similar, float(epsilon), float(floor))


def similar_pairs(tree: Tree, rows: np.ndarray, similar: float) -> PairSums:
    """How many similar pairs each cluster has."""

    def are_similar(these: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
        return (to_others >= similar for to_others in cosines(tree, these, others))

    return PairSums(tree, rows, are_similar)


def ratio(similar: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The share of each cluster's pairs that are `similar`. A lone document has none that is not: 1."""
    return np.where(sizes > 1, similar / np.maximum(sizes * (sizes - 1) / 2, 1), 1)


def cosines(tree: Tree, rows: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
    return products(tree.vectors[rows], tree.vectors[others])
