"""Two explorers side by side."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, cast

import ipywidgets

from ..curate.intake import rows_in, rows_of
from ..tree.tree import Tree
from .explorer import Explorer
from .source import Proposal, Source


class Comparison(ipywidgets.HBox):
    """Two explorers side by side. `tie_widget.compare` makes one.

    Documents that are selected in one light the topics that hold them in the other.

    Parameters
    ----------
    a, b : Taxonomy or Preview
        What to show on the left and on the right.

    Attributes
    ----------
    left, right : Explorer

    Examples
    --------
    >>> from tie_widget import Taxonomy, compare
    >>> texts = ["red apples", "ripe pears", "late trains"]
    >>> both = compare(Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"]), Taxonomy().fit(texts))
    >>> both.left.selected_node = "Fruit"
    >>> both.right.selected_documents
    [0, 1]
    """

    def __init__(self, a: Source | Proposal, b: Source | Proposal) -> None:
        self.left, self.right = _explorer(a), _explorer(b)
        self._following = False  # while one side is set to match the other, which must not answer back
        for explorer in self.left, self.right:
            explorer.layout = {"flex": "1 1 420px", "min_width": "0"}
            explorer.observe(self._follow, "selected_documents")
        super().__init__([self.left, self.right], layout={"flex_flow": "row wrap", "grid_gap": "8px"})

    def _follow(self, change: Any) -> None:
        if self._following:
            return
        other = self.right if change.owner is self.left else self.left
        # What the step-through selects is not the user's choice, and must not take the other side's colours.
        chosen = [] if change.owner._selection.stepping else change.new
        if not chosen and not other._marked:
            return
        self._following = True
        try:
            other.selected_documents = _shared(chosen, _tree(change.owner), _tree(other))
        finally:
            self._following = False

    def close(self) -> None:
        """Close both explorers.

        Examples
        --------
        >>> from tie_widget import Taxonomy, compare
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> compare(tax, tax.preview(["ripe apples"])).close()
        """
        if hasattr(self, "right"):  # also called when a half-made comparison is collected
            self.left.close()
            self.right.close()
        super().close()

    def __repr__(self) -> str:
        return f"{self.left!r}\n\n{self.right!r}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}


def _explorer(side: Source | Proposal) -> Explorer:
    if hasattr(side, "commit"):
        preview = cast(Proposal, side)
        return Explorer(preview.base, preview=preview)
    if not hasattr(type(side), "engine"):
        raise TypeError(f"compare takes taxonomies or previews, not {type(side).__name__}.")
    return Explorer(side)


def _tree(explorer: Explorer) -> Tree:
    return explorer._lookups.history.tree


def _shared(ids: list[Hashable], one: Tree, other: Tree) -> list[Hashable]:
    """The ids of those of one tree's documents that the other has too."""
    here = rows_of(one, ids)
    here = here[here >= 0]
    return one.corpus.ids(here[rows_in(other, one.corpus, here) >= 0])
