"""What a policy is."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from ..tree.node import ROOT
from ..tree.placements import Placements
from ..tree.tree import Tree
from ..vectors.geometry import closest


class Policy(ABC):
    """Decides where a batch goes, and acts only through `tie_widget.tree.operators`.

    A policy keeps no state between batches: all that it knows is in the tree. That is why `preview`,
    `undo` and `save` work for any policy.
    """

    tidies_names: ClassVar[bool] = (
        False  # whether names that come to clash are changed, by more `alter_label`s
    )

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        """Step 1, which changes nothing, and which `predict` also uses: each document's closest node.

        By default that is the leaf with the most similar centroid, or the root for a document that is
        similar to nothing. μ and σ leave each old document out of its own centroid, as a new one is.
        """
        nodes = [node for node in tree.holders() if node != ROOT] or [ROOT]
        clusters = tree.stats.own(nodes)
        best, similarity = closest(tree.vectors[rows], clusters)
        usual, spread = np.array(
            [(cluster.held_out_cohesion, cluster.held_out_deviation) for cluster in clusters]
        )[best].T
        similar = similarity > 0
        return Placements(
            rows,
            np.where(similar, np.array(nodes)[best], ROOT),
            similarity,
            usual * similar,
            spread * similar,
        )

    @abstractmethod
    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        """Step 2: put every one of these rows in a node, and return the placements that it went by."""
