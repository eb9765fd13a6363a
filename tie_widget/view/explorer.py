"""The widget: a thin bridge between a taxonomy and the front end."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..engine.finding import find_node
from ..report.tables import outline
from . import lookups
from .census import census
from .commands import Commands
from .lookups import Lookups
from .metadata import columns
from .source import Json, Proposal, Source

STATIC = Path(__file__).with_name("static")
MOST_LINES = 60  # of the outline that stands in where no widget can be drawn
WHOLE: Json = {"rows": [], "subset": "all", "node": -1}  # how a choice made in Python is narrowed


class Explorer(anywidget.AnyWidget):
    """A taxonomy to look into and correct. `Taxonomy.explore` makes one.

    `selected_node` is a node's id, or None. `selected_documents` holds the ids of the ticked documents,
    or else of those that the inspector lists. Both can be set, observed and linked.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "ripe pears", "late trains"]
    >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"])
    >>> explorer = tax.explore()
    >>> explorer.selected_node = "Fruit"
    >>> explorer.selected_node, explorer.selected_documents
    (1, [0, 1])
    """

    _esm = (STATIC / "explorer.js").read_text("utf-8")
    _css = (STATIC / "explorer.css").read_text("utf-8")

    selected_node = traitlets.Any(None, allow_none=True).tag(sync=True)
    selected_documents = traitlets.Any(())  # not synced: it may be the whole corpus
    _shown = traitlets.Dict().tag(sync=True)
    _timeline = traitlets.Dict().tag(sync=True)
    _narrowed = traitlets.Dict().tag(sync=True)
    _marked = traitlets.Int(0).tag(sync=True)

    def __init__(
        self, taxonomy: Source, queue: Iterable[Any] | None = None, *, preview: Proposal | None = None
    ) -> None:
        self._commands = Commands(taxonomy, queue, preview)
        self._lookups = Lookups(self._commands.shown.engine.history)
        self._ours: list[Hashable] = []  # the last `selected_documents` that was not set from outside
        self._selecting = True  # while set, a change of the selection is our own, and needs no answer
        super().__init__(_shown=self._state(0), _timeline=self._commands.steps(), selected_documents=[])
        self._selecting = False
        self.on_msg(self._answer)
        taxonomy.engine.observe(self._refresh)

    @property
    def taxonomy(self) -> Source:
        """The taxonomy on show. In a preview, or at another step of the timeline, that is a copy."""
        shown = self._commands.shown
        return shown if self._step == shown.engine.history.position else shown.at(self._step)

    @property
    def _step(self) -> int:
        return self._narrowed.get("step", self._lookups.history.position)

    def _state(self, revision: int) -> Json:
        history = self._lookups.history
        return {
            "revision": revision,
            "scene": self._lookups.scene(history.position),
            "columns": list(columns(history.tree)),
            "preview": self._commands.shown is not self._commands.taxonomy,
        }

    def _refresh(self) -> None:
        if self.comm is None:  # closed
            return
        history = self._commands.shown.engine.history
        with self.hold_sync():
            if history is not self._lookups.original:
                self._lookups = Lookups(history, self._lookups.marked)
                self._shown = self._state(self._shown["revision"] + 1)
                self._select(
                    _narrowed={"query": self._narrowed.get("query", "")},
                    selected_node=self.selected_node if self.selected_node in history.tree.nodes else None,
                )
            self._timeline = self._commands.steps()

    def _answer(self, _widget: object, message: Json, _buffers: object) -> None:
        name, ask, reply = message["name"], message["ask"], {"id": message["id"]}
        self.send(reply | {"started": True})
        try:
            if name in lookups.NAMES:
                answer = getattr(self._lookups, name)(**ask)
            else:
                answer = self._commands.run(name, ask)
                self._refresh()
            self.send(reply | {"answer": answer})
        except (ValueError, OSError, ImportError) as error:
            self.send(reply | {"error": str(error)})
        except BaseException as error:  # an interrupt too: the browser must not be left waiting
            self.send(reply | {"error": f"{type(error).__name__}: {error}".removesuffix(": ")})
            raise

    def _select(self, **traits: Any) -> None:
        """Set some traits, and bring `selected_documents` into line with them."""
        self._selecting = True
        try:
            for name, value in traits.items():
                setattr(self, name, value)
            selection: Json = {"step": self._step, "query": "", "rows": [], "subset": "all", **self._narrowed}
            selection |= {"node": self.selected_node, "marked": bool(self._marked)}
            ids = list(self._lookups.marked if self._marked else ())
            if self.selected_node is not None or selection["query"] or selection["rows"]:
                ids = self._lookups.at(selection["step"]).tree.corpus.ids(self._lookups.rows(selection))
        finally:
            self._selecting = False
        self._ours = ids
        self.selected_documents = ids

    @traitlets.validate("selected_node")
    def _check_node(self, proposal: Any) -> int | None:
        node, steps = proposal.value, self._lookups.history.steps
        # While scrubbing and stepping, the browser selects nodes that are no longer there.
        newest = max(self._lookups.history.tree.next_id - 1, *census(steps, len(steps) - 1).nodes)
        if isinstance(node, Integral) and 0 <= int(node) <= newest:
            return int(node)
        return None if node is None else find_node(self._commands.shown.engine.tree, node)

    @traitlets.validate("selected_documents")
    def _check_documents(self, proposal: Any) -> list[Hashable]:
        ids = proposal.value
        if isinstance(ids, str) or not isinstance(ids, Iterable):
            raise traitlets.TraitError(f"selected_documents takes a list of ids, such as [{ids!r}].")
        return ids.tolist() if hasattr(ids, "tolist") else list(ids)

    @traitlets.observe("selected_node")
    def _node_changed(self, _change: object) -> None:
        if self._selecting:
            return
        narrowed, node = self._narrowed, self.selected_node
        if narrowed.get("node", -1) != node:  # it is Python's choice
            narrowed = narrowed | WHOLE
            if node is not None and node not in self._lookups.at(self._step).tree.nodes:
                narrowed["step"] = self._lookups.history.position  # as the browser does
        self._select(_narrowed=narrowed, _marked=0)

    @traitlets.observe("_narrowed", "_marked")
    def _narrowing_changed(self, _change: object) -> None:
        if not self._selecting:
            self._select()

    @traitlets.observe("selected_documents")
    def _documents_changed(self, change: Any) -> None:
        if self._selecting or change.new == self._ours:
            return
        self._lookups.marked = change.new
        narrowed = self._narrowed | WHOLE | {"query": ""}
        with self.hold_sync():
            self._select(
                selected_node=None, _narrowed=narrowed, _marked=self._marked + 1 if change.new else 0
            )

    def close(self) -> None:
        if hasattr(self, "_commands"):  # also called when a half-made explorer is collected
            self._commands.drop_upload()
        super().close()

    def __repr__(self) -> str:
        history = self._lookups.history
        heading = "Preview, not committed." if self._shown["preview"] else "Taxonomy explorer."
        top = outline(history.tree, 1 if len(history.tree.nodes) > MOST_LINES else None).split("\n")
        lines = [f"{heading} Run the notebook to use it.", *map(str, history.last.summary), ""]
        more = ["  …"] if len(top) > MOST_LINES else []
        return "\n".join([*lines, *top[:MOST_LINES], *more])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With the outline as the text for places that show no widgets. Older anywidgets cut it short."""
        bundle = super()._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": repr(self)}, bundle[1])
