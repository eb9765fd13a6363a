"""TIE's first step: each new document's closest node, and whether it is far from it, within it or close."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..vectors.geometry import TOLERANCE, grouped

FAR, WITHIN, CLOSE = 0, 1, 2
STANDINGS = ("far", "within", "close")


@dataclass(frozen=True, eq=False)
class Placements:
    """How a policy judged each document of a batch. `Policy.place` makes one.

    Parameters
    ----------
    rows : array of int
        The documents. The other arrays have an entry for each of them.
    closest : array of int
        The id of its closest node.
    similarity : array of float
        Its cosine to that node's centroid.
    cohesion, deviation : array of float
        The mean (μ) and the standard deviation (σ) of that cosine among the node's own documents.

    Examples
    --------
    >>> import numpy as np
    >>> placements = Placements(
    ...     rows=np.array([7, 8]),
    ...     closest=np.array([1, 1]),
    ...     similarity=np.array([0.1, 0.6]),
    ...     cohesion=np.array([0.4, 0.4]),
    ...     deviation=np.array([0.1, 0.1]),
    ... )
    >>> placements.rows[placements.far].tolist()
    [7]
    """

    rows: np.ndarray
    closest: np.ndarray
    similarity: np.ndarray
    cohesion: np.ndarray
    deviation: np.ndarray

    @property
    def far(self) -> np.ndarray:
        """Which documents fit their closest node poorly.

        Returns
        -------
        array of bool
            True where the similarity is under μ − σ, or the document is similar to nothing.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["ripe apples", "jazz piano"])
        >>> tax.engine.history.last.placements.far.tolist()
        [False, True]
        """
        return (self.similarity < self.cohesion - (self.deviation + TOLERANCE)) | (self.similarity <= 0)

    @property
    def standing(self) -> np.ndarray:
        """Which of TIE's three lists each document is in.

        Returns
        -------
        array of int
            0 for far, 2 for close (over μ + σ), and 1 for within, which is between the two.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["ripe apples", "jazz piano"])
        >>> tax.engine.history.last.placements.standing.tolist()
        [2, 0]
        """
        close = self.similarity > self.cohesion + (self.deviation + TOLERANCE)
        return np.select([self.far, close], [FAR, CLOSE], default=WITHIN)

    def by_node(self) -> Iterator[tuple[int, np.ndarray]]:
        """Go through the closest nodes, in order of id.

        Yields
        ------
        node : int
        at : array of int
            The positions of that node's documents in these arrays, so that `rows[at]` are their rows.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["night trains", "ripe apples", "fast trains"])
        >>> [(node, at.tolist()) for node, at in tax.engine.history.last.placements.by_node()]
        [(1, [1]), (2, [0, 2])]
        """
        return grouped(self.closest)
