"""Corrections as the user asks for them: by names and ids, and perhaps from a cell that is run again.

A request that holds already changes nothing. Any other is carried out, or refused with its cause.
"""

import hashlib
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..curate import building, corrections, removing, splitting, titling
from ..curate.intake import listed, rows_of
from ..history.history import History
from ..naming import Namer
from ..naming.chat import Chat
from ..naming.interview import Interview
from ..tree.log import ABSORBING, Operator, Step
from ..tree.node import ROOT
from ..tree.sentences import Case
from . import reconfiguring
from .closing import Work
from .draft import Draft
from .embedding import Embedder
from .finding import MissingNodeError, NodeName, find_node
from .settings import Settings
from .window import Window

JUST_SPLIT = Case(
    "just split", "“{name}” has been split into these {parts} parts already. Split one of them to go further."
)
ONE_TOPIC = Case("one topic", "A merge takes two topics or more, and this is one: “{name}”.")
OWN_NAMES = Case("own names", "Your own names stay, on {count:#topic}.")
JUST_ASKED = Case("just asked", "This model has just named these topics. To ask it all again, undo() first.")
REMOVED_SINCE = Case("removed since", "Of the documents named, {count:,} had been removed already.")


class Request(Work):
    """One correction. If the very same was asked before, the names that it used may be gone by its doing."""

    history: History

    def __init__(self, settings: Settings, history: History, kind: str, arguments: Sequence[Any]) -> None:
        super().__init__(settings, history)
        digest = hashlib.blake2b(repr((kind, *arguments)).encode(), digest_size=8).hexdigest()
        self._step = Step(kind, request=digest)
        self._earlier = max((at for at, step in enumerate(history.done) if step.request == digest), default=0)
        self._gone: MissingNodeError | None = None

    @property
    def since_asked(self) -> tuple[Step, ...]:
        """The step that last made this very request, and those after it. Empty if there was none."""
        return self.history.done[self._earlier :] if self._earlier else ()

    @property
    def just_done(self) -> bool:
        """Whether the last step made this very request."""
        return len(self.since_asked) == 1

    def node(self, name: NodeName) -> int:
        try:
            return find_node(self.tree, name)
        except MissingNodeError as error:
            if (heir := self._heir(name)) is None:
                raise
            self._gone = error
            return heir

    def rows(self, ids: Sequence[Hashable]) -> np.ndarray:
        """The documents' rows, ascending."""
        rows = rows_of(self.tree, ids)
        if missing := np.flatnonzero(rows < 0).tolist():
            if not self.since_asked:
                raise ValueError(f"There is no document with the {listed(ids[at] for at in missing)}.")
            self.notes.append(REMOVED_SINCE.given(count=len(missing)))
        return np.unique(rows[rows >= 0])

    def draft(self) -> Draft:
        """A name that is gone serves to find that the request holds, and never to change anything."""
        if self._gone is not None and self.tree.operations:
            raise self._gone
        return self.close(self._step)

    def _heir(self, name: NodeName) -> int | None:
        """What has become of the node that this name meant when the request was last made."""
        if not self.since_asked:
            return None
        node = find_node(self.history.tree_at(self._earlier - 1), name)
        for operation in (operation for step in self.since_asked for operation in step.operations):
            if operation.operator in ABSORBING and node in operation.others:
                node = operation.node
        return node if node in self.tree.nodes else None


def rename(request: Request, node: NodeName, name: str) -> None:
    corrections.rename(request.tree, request.node(node), name)


def give_names(request: Request, names: Sequence[tuple[NodeName, str]]) -> None:
    if request.just_done:  # its names may now mean other nodes
        return
    by_node: dict[int, str] = {}
    for key, name in names:
        node = request.node(key)
        if by_node.setdefault(node, name) != name:
            raise ValueError(f"Node {node} is given two names: {by_node[node]!r} and {name!r}.")
    titling.give_names(request.tree, by_node)


def name_afresh(request: Request, namer: Namer, names: Sequence[NodeName] | None, only_failed: bool) -> None:
    tree = request.tree
    chosen = list(tree.nodes) if names is None else list(dict.fromkeys(map(request.node, names)))
    topics = [node for node in chosen if node != ROOT and not tree.nodes[node].wordless]
    ours = [node for node in topics if not tree.nodes[node].named]
    failed = [node for node in ours if tree.nodes[node].unanswered]
    if only_failed:
        ours = failed
    elif isinstance(namer, Chat) and request.just_done:  # a cell run twice must not pay twice
        ours = failed
        request.notes.append(JUST_ASKED.given())
    elif len(ours) < len(topics):
        request.notes.append(OWN_NAMES.given(count=len(topics) - len(ours)))
    if ours:
        request.interview = Interview(namer, tree)
        titling.name_afresh(tree, ours, request.interview)
    if names is None and not only_failed and namer is request.settings.namer:
        reconfiguring.for_naming(request)


def merge(request: Request, names: Sequence[NodeName]) -> None:
    nodes = list(dict.fromkeys(map(request.node, names)))
    corrections.merge(request.tree, nodes)
    if len(nodes) == 1:
        request.notes.append(ONE_TOPIC.given(name=request.tree.nodes[nodes[0]].name))


def split(request: Request, name: NodeName, into: int) -> None:
    tree, node = request.tree, request.node(name)
    if parts := _standing_parts(request):
        request.notes.append(JUST_SPLIT.given(name=tree.nodes[node].name, parts=len(parts)))
    else:
        splitting.split(tree, node, into)


def move(request: Request, node: NodeName, under: NodeName) -> None:
    corrections.move(request.tree, request.node(node), request.node(under))


def assign(request: Request, ids: Sequence[Hashable], node: NodeName) -> None:
    corrections.assign(request.tree, request.rows(ids), request.node(node))


def pin(request: Request, node: NodeName) -> None:
    corrections.pin(request.tree, request.node(node))


def unpin(request: Request, node: NodeName) -> None:
    corrections.unpin(request.tree, request.node(node))


def remove(request: Request, ids: Sequence[Hashable]) -> None:
    if len(rows := request.rows(ids)):
        removing.remove(request.tree, rows)


def remove_old(request: Request, window: Window) -> None:
    rows, notes = window.outside(request.tree)
    request.notes += notes
    if len(rows):
        removing.age_out(request.tree, rows)


def regenerate(request: Request, embedder: Embedder) -> None:
    reconfiguring.for_rebuild(request, embedder)
    if request.tree.operations or not request.just_done:
        building.rebuild(request.tree, request.settings.generator)


def _standing_parts(request: Request) -> tuple[int, ...]:
    """The subtopics that this request made of a leaf, if they stand and no batch has come since."""
    if not request.since_asked or any(step.kind in ("add", "regenerate") for step in request.since_asked):
        return ()
    first = request.since_asked[0].operations[:1]
    parts = first[0].others if first and first[0].operator == Operator.SPLIT_CLUSTER else ()
    return parts if request.tree.nodes.keys() >= set(parts) else ()
