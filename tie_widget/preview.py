"""A change that has not been made yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from .engine import Draft
from .report import tables
from .report.change import Change
from .tree.tree import Tree
from .view.source import Source

if TYPE_CHECKING:
    from .view.explorer import Explorer


class Preview(Change):
    """What a batch, a new topic or followers would change. It has all that a `Change` has.

    Attributes
    ----------
    base : Taxonomy
        The taxonomy that it was made from, which is untouched until `commit`.
    taxonomy : Taxonomy
        An independent taxonomy in which the change has been made.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> what_if = Taxonomy().fit(["red apples", "late trains"]).preview(["ripe apples"])
    >>> len(what_if.base.documents), len(what_if.taxonomy.documents)
    (2, 3)
    """

    def __init__(self, base: Source, before: Tree, draft: Draft, taxonomy: Source) -> None:
        super().__init__(draft.step, None, taxonomy.engine.history, taxonomy.engine.settings.generator)
        self.base, self.taxonomy, self._draft = base, taxonomy, draft
        self._before = before

    @property
    def committed(self) -> bool:
        """Whether this change is in the base taxonomy's history.

        Returns
        -------
        bool
            False before `commit`, and again after `undo`.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> Taxonomy().fit(["red apples", "late trains"]).preview(["ripe apples"]).committed
        False
        """
        return self._record in self.base.engine.history.done

    @property
    def moves(self) -> pd.DataFrame:
        """The documents that are in the tree already, and would go to another node.

        Returns
        -------
        DataFrame
            By document id: `text`, the names of the nodes that it goes `from` and `to`, and its new `node`.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.preview_topic("Delays", ids=[1]).moves[["from", "to"]].values.tolist()
        [['Rail', 'Delays']]
        """
        return tables.moves(self._before, self._draft.tree)

    def commit(self) -> Change:
        """Make exactly this change. A second call does nothing more.

        Returns
        -------
        Change
            The new step of the base taxonomy.

        Raises
        ------
        ValueError
            If the base taxonomy has changed since the preview was made.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> tax.preview(["ripe apples"]).commit().step, len(tax.documents)
        (1, 3)
        """
        engine = self.base.engine
        with engine.lock:
            if self.committed:
                return engine.change(self._record, engine.history.done.index(self._record), engine.history)
            return engine.commit(self._draft)

    def explore(self, *, view: str | None = None) -> Explorer:
        """The widget, showing this batch as not committed, with Commit and Discard.

        Parameters
        ----------
        view : {"sunburst", "tree", "outline"}, optional
            The picture to open on. By default the sunburst, or the outline where the widget is narrow.

        Returns
        -------
        Explorer
            It is drawn when it is the last line of a cell.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> explorer = Taxonomy().fit(["red apples", "late trains"]).preview(["ripe apples"]).explore()
        >>> len(explorer.taxonomy.documents)
        3
        """
        from .view.explorer import Explorer

        return Explorer(self.base, preview=self, view=view)

    def __repr__(self) -> str:
        return super().__repr__() if self.committed else f"Preview, not committed.\n{super().__repr__()}"
