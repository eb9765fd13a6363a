"""SHC: similarity histogram clustering, a baseline of Jayabharathy and Kanmani (2014), reconstructed."""

from dataclasses import dataclass

import numpy as np

from ..tree import operators
from ..tree.node import ROOT
from ..tree.regions import Regions
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE
from .dynamic.calibration import clustered
from .dynamic.histogram import Histogram, Trial, accepted_as, cosines, ratio, similar_pairs
from .dynamic.pairs import PairSums, tally

LOWERED_RATIO = Case(
    "lowered ratio",
    "It lowered its cluster's histogram ratio of {at_home:.3f}, being similar to {share:.0%} of it. "
    "Here the ratio goes {before:.3f} → {after:.3f}.",
)


@dataclass(frozen=True, kw_only=True)
class Shc(Histogram):
    """Similarity histogram clustering: `policy="shc"`.

    A cluster's *histogram ratio* is the share of its pairs of documents that are similar.

    1. A cluster accepts a new document that is similar to some of its own, if its ratio does not fall, or
       falls by less than `epsilon` and stays above `floor`.
    2. Of those that accept it, it joins the one to which it brings most similar pairs beyond those that
       would keep the ratio. If none accepts it, it opens a cluster.
    3. After the batch, documents that lower their cluster's ratio move to one whose ratio they do not lower.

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
    >>> tax = Taxonomy(policy=Shc(similar=0.1))
    >>> _ = tax.fit(["red apples", "ripe apples", "late trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tax.add(["green apples"]).operations["reason"][0]
    'It is similar (cosine 0.1 or more) to 2 of the 2 documents, and the histogram ratio goes 1.000 → ...'
    """

    _accepted = accepted_as("the one with most similar pairs to spare")

    def _merits(self, tree: Tree, nodes: np.ndarray, trial: Trial, cosine_sums: np.ndarray) -> np.ndarray:
        return trial.spare[nodes]

    def tidy(self, tree: Tree, rows: np.ndarray) -> None:
        everyone = clustered(tree)
        similar = self._limits(tree).similar
        pairs = similar_pairs(tree, everyone, similar)
        worst = _worst_fitting(tree, everyone, pairs, grown=tree.placed[rows])[: len(rows)]
        fences = _fences(tree)
        for row, to_everyone in zip(worst, cosines(tree, worst, everyone), strict=True):
            links = tally(tree, everyone, (to_everyone >= similar) & (everyone != row))
            _move_if_welcome(tree, row, pairs, links, fences)


def _worst_fitting(tree: Tree, rows: np.ndarray, pairs: PairSums, grown: np.ndarray) -> np.ndarray:
    """The rows that lower the ratio of one of the `grown` clusters and are free to move, the worst first."""
    homes = tree.placed[rows]
    similar_share = pairs.own / np.maximum(pairs.sizes[homes] - 1, 1)
    shortfall = ratio(pairs.sums, pairs.sizes)[homes] - similar_share
    lowering = np.flatnonzero((shortfall > TOLERANCE) & np.isin(homes, grown) & tree.movable(rows))
    return rows[lowering[np.argsort(-shortfall[lowering], kind="stable")]]


def _fences(tree: Tree) -> np.ndarray:
    """By node id, the user's node that its documents must stay under, or else the root."""
    regions = Regions(tree)
    fences = np.full(tree.next_id, ROOT)
    fences[list(tree.nodes)] = [regions.fence(node) for node in tree.nodes]
    return fences


def _move_if_welcome(tree: Tree, row: int, pairs: PairSums, links: np.ndarray, fences: np.ndarray) -> None:
    """`links` has, by node id, how many other documents there are similar to this one."""
    home = int(tree.placed[row])
    trial = Trial(pairs, links)
    companions = pairs.sizes.copy()
    companions[home] -= 1
    similar_share = links / np.maximum(companions, 1)
    # Earlier moves may have mended it. Only a cluster of three or more has such a document, so none empties.
    still_lowers = similar_share[home] < trial.before[home] - TOLERANCE
    welcome = (trial.after >= trial.before) & (similar_share > similar_share[home])
    if fences[home] != ROOT:
        welcome &= fences == fences[home]
    if not still_lowers or not welcome.any():
        return
    node = int(np.where(welcome, trial.spare, -np.inf).argmax())
    reason = LOWERED_RATIO.given(
        at_home=trial.before[home],
        share=similar_share[home],
        before=trial.before[node],
        after=trial.after[node],
    )
    pairs.leave(home, links)
    operators.move_doc(tree, node, np.array([row]), reason)
    pairs.enter(row, links)
