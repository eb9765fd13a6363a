"""What is selected in an explorer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..tree.node import ROOT


@dataclass(frozen=True)
class Selection:
    """The fields are those of `Selection` in js/src/protocol.ts."""

    step: int
    node: int | None = None
    subset: str = "all"  # or "own", "batch", "arrived", or a standing such as "far"
    query: str = ""
    rows: Sequence[int] = ()  # of the ticked documents
    marked: bool = False  # whether Python has chosen documents, by setting `selected_documents`
    stepping: bool = False  # whether the step-through is on, which selects a topic for each operator

    @property
    def under(self) -> int:
        """The node whose documents are looked through."""
        return ROOT if self.node is None else self.node
