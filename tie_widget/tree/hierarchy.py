"""Nodes, and which document is in which."""

from collections.abc import Iterator

import numpy as np

from .node import OUTSIDE, ROOT, Node

NO_ROWS = np.zeros(0, np.int32)


class Hierarchy:
    """A tree's shape, without its texts or vectors. A document is its `row`: its number by arrival."""

    def __init__(self) -> None:
        self.nodes: dict[int, Node] = {}
        self.children: dict[int, tuple[int, ...]] = {}  # in order of id
        self.members: dict[int, np.ndarray] = {}  # the rows at each node itself, ascending
        self.placed = NO_ROWS  # by row: its node, or OUTSIDE

    @property
    def wordless(self) -> int | None:
        """The id of the node for documents without usable words, or None if there is none.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "?"]).engine.tree
        >>> tree.members[tree.wordless].tolist()
        [1]
        """
        return next((node for node in self.children[ROOT] if self.nodes[node].wordless), None)

    def topics(self, node: int) -> list[int]:
        """A node's children, other than the node for documents without usable words.

        Parameters
        ----------
        node : int

        Returns
        -------
        list of int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.topics(0)
        [1, 2]
        """
        return [child for child in self.children[node] if node != ROOT or not self.nodes[child].wordless]

    def subtree(self, node: int = ROOT) -> list[int]:
        """A node and all under it, parents before children.

        Parameters
        ----------
        node : int, default 0
            By default the root.

        Returns
        -------
        list of int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.subtree()
        [0, 1, 2]
        """
        found = [node]
        for above in found:
            found.extend(self.children[above])
        return found

    def lineage(self, node: int | None) -> Iterator[int]:
        """Go up from a node: itself, its parent, and so on to the root.

        Parameters
        ----------
        node : int or None

        Yields
        ------
        int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> list(tree.lineage(2))
        [2, 0]
        """
        while node is not None:
            yield node
            node = self.nodes[node].parent

    def depth(self, node: int) -> int:
        """How many levels a node is under the root.

        Parameters
        ----------
        node : int

        Returns
        -------
        int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.depth(2)
        1
        """
        return sum(1 for _ in self.lineage(node)) - 1

    def holders(self) -> list[int]:
        """The topics that hold documents themselves, in order of id: mostly the leaves.

        Returns
        -------
        list of int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.holders()
        [1, 2]
        """
        return sorted(
            node for node, rows in self.members.items() if len(rows) and not self.nodes[node].wordless
        )

    def rows(self, node: int = ROOT) -> np.ndarray:
        """The documents at or under a node, ascending.

        Parameters
        ----------
        node : int, default 0
            By default the root.

        Returns
        -------
        array of int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.corpus.texts(tree.rows(2)).to_pylist()
        ['late trains']
        """
        if node == ROOT:
            return np.flatnonzero(self.placed != OUTSIDE).astype(np.int32)
        return np.sort(np.concatenate([self.members[below] for below in self.subtree(node)]))
