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
    """One entry for each document of a batch."""

    rows: np.ndarray
    closest: np.ndarray
    similarity: np.ndarray
    cohesion: np.ndarray  # the closest node's μ and σ, as the policy saw them
    deviation: np.ndarray

    @property
    def standing(self) -> np.ndarray:
        """FAR below μ − σ or when similar to nothing, CLOSE above μ + σ, else WITHIN."""
        margin = self.deviation + TOLERANCE
        far = (self.similarity < self.cohesion - margin) | (self.similarity <= 0)
        return np.where(far, FAR, np.where(self.similarity > self.cohesion + margin, CLOSE, WITHIN))

    def by_node(self) -> Iterator[tuple[int, np.ndarray]]:
        """Each closest node, in order of id, with the positions of its documents."""
        return grouped(self.closest)
