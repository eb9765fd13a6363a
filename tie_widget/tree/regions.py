"""What the user's corrections leave free to change."""

from collections.abc import Container

import numpy as np

from .node import ASSIGNED, OUTSIDE, ROOT
from .tree import Tree


class Regions:
    """Protected nodes are never dissolved. They cut the tree into regions, each reshaped on its own."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.protected = {at for at, node in tree.nodes.items() if node.protected}
        self.protected |= set(tree.placed[np.flatnonzero(tree.hold == ASSIGNED)].tolist()) - {OUTSIDE}
        self._fences = any(node.keeps for node in tree.nodes.values())

    @property
    def anchors(self) -> list[int]:
        """The top of each region, from the root down."""
        return [node for node in self._tree.subtree() if self._bounds(node) and self._tree.topics(node)]

    def within(self, anchor: int, whole: Container[int] = ()) -> tuple[list[int], list[int]]:
        """A region's inner nodes, which may be dissolved, and those at its edge, which may be regrouped."""
        tree = self._tree
        fixed = anchor == ROOT or tree.nodes[anchor].pinned  # a pin under a pin is the user's own shape
        found = [child for child in tree.topics(anchor) if not (fixed and tree.nodes[child].pinned)]
        inner, edge = [], []
        for node in found:
            if tree.children[node] and not self._bounds(node) and node not in whole:
                inner.append(node)
                found.extend(tree.children[node])
            else:
                edge.append(node)
        return inner, sorted(edge)

    def fence(self, node: int) -> int:
        """The nearest node above this one that keeps its documents; else the root."""
        if not self._fences:
            return ROOT
        above = self._tree.lineage(self._tree.nodes[node].parent)
        return next((at for at in above if self._tree.nodes[at].keeps), ROOT)

    def fenced(self, node: int) -> bool:
        return self.fence(node) != ROOT

    def _bounds(self, node: int) -> bool:
        return node == ROOT or node in self.protected or len(self._tree.members[node]) > 0
