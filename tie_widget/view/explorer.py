"""The widget: a thin bridge between a taxonomy and the front end."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from ..curate.intake import rows_in
from ..engine.finding import find_node
from ..history.history import History
from ..report.tables import outline
from ..tree.log import Operator
from . import lookups
from .census import census
from .commands import Commands
from .lookups import Lookups
from .metadata import columns
from .selection import Selection
from .source import Json, Proposal, Source

STATIC = Path(__file__).with_name("static")
VIEWS = ("sunburst", "tree", "outline")
MOST_LINES = 60  # of the outline that stands in where no widget can be drawn


class Explorer(anywidget.AnyWidget):
    """A widget in which to look into a taxonomy and correct it. `Taxonomy.explore` makes one.

    It follows every change to the taxonomy, whether made in the widget or in Python.

    Parameters
    ----------
    taxonomy : Taxonomy
        What to show.
    queue : list of batches, optional
        Batches for the Play button to add, one at a time.
    preview : Preview, optional
        A preview of this taxonomy, to show until it is committed or discarded.
    view : {"sunburst", "tree", "outline"}, optional
        The picture to open on. By default the sunburst, or the outline where the widget is narrow.

    Attributes
    ----------
    selected_node : int or None
        The id of the selected node. It may be set to an id or a name, observed and linked.
    selected_documents : list
        The ids of the ticked documents, or else of all that the inspector lists. Setting it lights the
        topics that hold them. It may be observed and linked, but not with `jslink`.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "ripe pears", "late trains"]
    >>> explorer = Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"]).explore()
    >>> explorer.observe(lambda change: print("Selected", change.new), "selected_documents")
    >>> explorer.selected_node = "Fruit"
    Selected [0, 1]
    """

    _esm = (STATIC / "explorer.js").read_text("utf-8")
    _css = (STATIC / "explorer.css").read_text("utf-8")

    # What the browser draws. They are apart so that a new point on the timeline does not send the tree again.
    _shown = traitlets.Dict().tag(sync=True)
    _timeline = traitlets.Dict().tag(sync=True)

    # The selection, which either side may set.
    selected_node = traitlets.Any(None, allow_none=True).tag(sync=True)
    _narrowed = traitlets.Dict().tag(sync=True)  # the fields of a `Selection`, but for `marked`
    _marked = traitlets.Int(0).tag(sync=True)  # counts Python's choices of documents; 0 while there is none

    selected_documents = traitlets.Any(())  # follows from the selection. Not synced: it may be the corpus

    def __init__(
        self,
        taxonomy: Source,
        queue: Iterable[Any] | None = None,
        *,
        preview: Proposal | None = None,
        view: str | None = None,
    ) -> None:
        if view is not None and view not in VIEWS:
            raise ValueError(f"view must be 'sunburst', 'tree' or 'outline', not {view!r}.")
        self._view = view
        self._commands = Commands(taxonomy, queue, preview)
        self._lookups = Lookups(self._commands.shown.engine.history)
        self._listed: list[Hashable] = []  # the ids that follow from the selection
        super().__init__(_shown=self._state(0), _timeline=self._commands.steps(), selected_documents=[])
        self.on_msg(self._answer)
        taxonomy.engine.observe(self._refresh)

    @property
    def taxonomy(self) -> Source:
        """The taxonomy on show.

        Returns
        -------
        Taxonomy
            The one that is explored. In a preview, or at another step of the timeline, it is a copy.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> explorer = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).explore()
        >>> explorer.selected_node = "Rail"
        >>> list(explorer.taxonomy.documents.loc[explorer.selected_documents, "text"])
        ['late trains']
        """
        shown, step = self._commands.shown, self._selection.step
        history = shown.engine.history
        return shown if step == history.position else shown.at(history.first + step)

    @property
    def _selection(self) -> Selection:
        fields: Json = {"step": self._lookups.history.position, **self._narrowed}
        return Selection(**fields, marked=bool(self._marked))

    def _state(self, revision: int) -> Json:
        history = self._lookups.history
        return {
            "revision": revision,
            "scene": self._lookups.scene(history.position),
            "columns": list(columns(history.tree)),
            "preview": self._commands.shown is not self._commands.taxonomy,
            "picture": self._view,
        }

    def _refresh(self) -> None:
        if self.comm is None:  # closed
            return
        history = self._commands.shown.engine.history
        with self.hold_sync():
            if history is not self._lookups.original:
                ticked = _still_there(self._selection.rows, self._lookups, history)
                self._lookups = Lookups(history, self._lookups.marked)
                self._shown = self._state(self._shown["revision"] + 1)
                node = _heir(history, self.selected_node)
                self._select(node, query=self._selection.query, rows=ticked, marked=self._marked)
            self._timeline = self._commands.steps()

    def _answer(self, _widget: object, message: Json, _buffers: object) -> None:
        name, ask, reply = message["name"], message["ask"], {"id": message["id"]}
        self.send(reply | {"started": True})
        try:
            if name in lookups.NAMES:
                answer = self._lookups.answer(name, ask)
            else:
                answer = self._commands.run(name, ask)
                self._refresh()
            self.send(reply | {"answer": answer})
        except (ValueError, OSError, ImportError) as error:
            self.send(reply | {"error": str(error)})
        except BaseException as error:  # an interrupt too: the browser must not be left waiting
            self.send(reply | {"error": f"{type(error).__name__}: {error}".removesuffix(": ")})
            raise

    def _select(self, node: int | None, *, marked: int = 0, **narrowed: Any) -> None:
        """Set the whole selection at once. What `narrowed` leaves out is as in a new `Selection`."""
        with self.hold_sync(), self.hold_trait_notifications():
            self.selected_node = node
            self._narrowed = {"node": node, **narrowed}
            self._marked = marked
        self._list_documents()  # they may differ though no trait does

    def _list_documents(self) -> None:
        self._listed = self._lookups.ids(self._selection)
        self.selected_documents = self._listed

    @traitlets.observe("selected_node", "_narrowed", "_marked")
    def _selection_changed(self, _change: object) -> None:
        selection, node = self._selection, self.selected_node
        if selection.node == node:
            self._list_documents()
        # Otherwise only `selected_node` was set, from Python, and the rest has to follow it.
        elif node is None or node in self._lookups.at(selection.step).tree.nodes:
            self._select(node, step=selection.step, query=selection.query)
        else:
            self._select(node, query=selection.query)  # back to the present, as the browser goes

    @traitlets.observe("selected_documents")
    def _documents_changed(self, change: Any) -> None:
        if change.new != self._listed:  # so they were set from Python
            self._lookups.marked = change.new
            self._select(None, step=self._selection.step, marked=self._marked + 1 if change.new else 0)

    @traitlets.validate("selected_node")
    def _check_node(self, proposal: Any) -> int | None:
        node, steps = proposal.value, self._lookups.history.steps
        if node is None:
            return None
        # While scrubbing and stepping, the browser selects nodes that are no longer there.
        newest = max(self._lookups.history.tree.next_id - 1, *census(steps, len(steps) - 1).nodes)
        if isinstance(node, Integral) and 0 <= int(node) <= newest:
            return int(node)
        return find_node(self._commands.shown.engine.tree, node)

    @traitlets.validate("selected_documents")
    def _check_documents(self, proposal: Any) -> list[Hashable]:
        ids = proposal.value
        if isinstance(ids, str) or not isinstance(ids, Iterable):
            raise traitlets.TraitError(f"selected_documents takes a list of ids, such as [{ids!r}].")
        return ids.tolist() if hasattr(ids, "tolist") else list(ids)

    def close(self) -> None:
        """Take the widget off the page, and stop following the taxonomy.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> explorer = Taxonomy().fit(["red apples", "late trains"]).explore()
        >>> explorer.close()
        """
        if hasattr(self, "_commands"):  # also called when a half-made explorer is collected
            self._commands.drop_upload()
        super().close()

    def __repr__(self) -> str:
        history = self._lookups.history
        heading = "Preview, not committed." if self._shown["preview"] else "Taxonomy explorer."
        depth = 1 if len(history.tree.nodes) > MOST_LINES else None
        topics = outline(history.tree, depth).split("\n")
        if len(topics) > MOST_LINES:
            topics = [*topics[:MOST_LINES], "  …"]
        summary = self._lookups.summary()
        return "\n".join([f"{heading} Run the notebook to use it.", *summary, "", *topics])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With the outline as the text for places that show no widgets. Older anywidgets cut it short."""
        bundle = super()._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": repr(self)}, bundle[1])


def _heir(history: History, node: int | None) -> int | None:
    """The node, or the one that the last step merged it into; None if it is gone otherwise."""
    if node in history.tree.nodes:
        return node
    for operation in history.last.operations:
        if operation.operator == Operator.MERGE_CLUSTERS and node in operation.others:
            node = operation.node
    return node if node in history.tree.nodes else None


def _still_there(rows: Sequence[int], before: Lookups, history: History) -> list[int]:
    """The rows that some ticked documents have after a change. Those that it took away have none."""
    if not rows:
        return []
    latest = before.at(len(before.history.steps) - 1).tree  # they may have been ticked in an undone step
    found = rows_in(history.tree, latest.corpus, np.array(rows))
    return found[found >= 0].tolist()
