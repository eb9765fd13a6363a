"""SHC: similarity histogram clustering, a baseline of Jayabharathy and Kanmani (2014), reconstructed."""

from dataclasses import dataclass

import numpy as np

from ..tree import operators
from ..tree.node import ROOT
from ..tree.regions import Regions
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE
from .dynamic.calibration import clustered
from .dynamic.histogram import Histogram, cosines, ratio
from .dynamic.one_by_one import tally


@dataclass(frozen=True, kw_only=True)
class Shc(Histogram):
    """Of the clusters that accept a document, the one to which it brings most spare similar pairs takes it.

    After a batch, documents that lower their cluster's ratio move to one whose ratio they do not lower.

    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Shc(similar=0.1))
    >>> _ = tax.fit(["red apples", "ripe apples", "late trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tax.add(["green apples"]).operations["reason"][0]
    'It is similar (cosine 0.1 or more) to 2 of the 2 documents, and the histogram ratio goes 1.000 → ...'
    """

    chosen = "with most similar pairs to spare"

    def merits(self, tree: Tree, nodes: np.ndarray, spare: np.ndarray, products: np.ndarray) -> np.ndarray:
        return spare

    def tidy(self, tree: Tree, rows: np.ndarray) -> None:
        """Look at the worst documents of the clusters that grew: at most as many as the batch had."""
        every, similar = clustered(tree), self.limits(tree).similar
        pairs, homes = self.pairs(tree, every, similar), tree.placed[every]
        lack = ratio(pairs.sums, pairs.sizes)[homes] - pairs.own / np.maximum(pairs.sizes[homes] - 1, 1)
        hurting = np.flatnonzero((lack > TOLERANCE) & np.isin(homes, tree.placed[rows]) & tree.movable(every))
        worst = every[hurting[np.argsort(-lack[hurting], kind="stable")[: len(rows)]]]

        regions, fences = Regions(tree), np.full(tree.next_id, ROOT)
        fences[list(tree.nodes)] = [regions.fence(node) for node in tree.nodes]
        for row, found in zip(worst, cosines(tree, worst, every), strict=True):
            home = int(tree.placed[row])
            links = tally(tree, every, (found >= similar) & (every != row))
            share = links / np.maximum(pairs.sizes - (np.arange(len(links)) == home), 1)
            before, after = ratio(pairs.sums, pairs.sizes), ratio(pairs.sums + links, pairs.sizes + 1)
            welcome = (after >= before) & (share > share[home])
            if fences[home] != ROOT:
                welcome &= fences == fences[home]
            # Only a cluster of three or more can have a document below its ratio, so none is ever emptied.
            if share[home] < before[home] - TOLERANCE and welcome.any():
                node = int(np.where(welcome, links - before * pairs.sizes, -1).argmax())
                reason = (
                    f"It lowered its cluster's histogram ratio of {before[home]:.3f}, being similar to "
                    f"{share[home]:.0%} of it. Here the ratio goes {before[node]:.3f} → {after[node]:.3f}."
                )
                pairs.leave(home, links)
                operators.move_doc(tree, node, np.array([row]), reason)
                pairs.enter(row, links)
