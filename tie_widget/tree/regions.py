"""What the user's corrections leave free to change."""

import numpy as np

from .node import ASSIGNED, OUTSIDE, ROOT
from .tree import Tree


class Regions:
    """Protected nodes are never dissolved. They cut the tree into regions, each reshaped on its own."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.protected = {at for at, node in tree.nodes.items() if node.protected}
        self.protected |= set(tree.placed[np.flatnonzero(tree.hold == ASSIGNED)].tolist()) - {OUTSIDE}
        self._has_fences = any(node.keeps for node in tree.nodes.values())

    @property
    def anchors(self) -> list[int]:
        """The top of each region, from the root down."""
        return [node for node in self._tree.subtree() if self._is_boundary(node) and self._tree.topics(node)]

    def within(self, anchor: int) -> tuple[list[int], list[int]]:
        """A region's inner nodes, which may be dissolved, and those at its edge, which may be regrouped."""
        tree = self._tree
        found = tree.topics(anchor)
        if anchor == ROOT or tree.nodes[anchor].pinned:  # a pin under a pin is the user's own shape
            found = [child for child in found if not tree.nodes[child].pinned]
        inner, edge = [], []
        for node in found:  # which grows on the way
            if tree.children[node] and not self._is_boundary(node):
                inner.append(node)
                found.extend(tree.children[node])
            else:
                edge.append(node)
        return inner, sorted(edge)

    def fence(self, node: int) -> int:
        """The nearest node above this one that keeps its documents; else the root."""
        if not self._has_fences:
            return ROOT
        above = self._tree.lineage(self._tree.nodes[node].parent)
        return next((at for at in above if self._tree.nodes[at].keeps), ROOT)

    def fenced(self, node: int) -> bool:
        """Whether a node is under one that keeps its documents."""
        return self.fence(node) != ROOT

    def _is_boundary(self, node: int) -> bool:
        """Whether one region ends at this node, and another may begin."""
        return node == ROOT or node in self.protected or len(self._tree.members[node]) > 0
