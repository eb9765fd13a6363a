"""The requests that teach a taxonomy: make a topic, and let documents follow those that were assigned."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..coding.categories import has_categories
from ..curate import topics
from ..curate.corrections import checked_name
from ..tree.node import ASSIGNED, ROOT
from ..tree.search import search
from ..tree.sentences import Case
from ..tree.tree import NO_ROWS
from . import coding
from .cues import cues
from .embedding import Embedder
from .finding import NodeName
from .requests import Request

STILL_EMPTY = Case("still empty", "No document belongs to it yet. Later batches may bring some.")
NONE_ASSIGNED = Case("none assigned", "No document has been assigned, so there is none to follow.")


@dataclass(frozen=True)
class NewTopic:
    """A topic as the user asks for it."""

    name: str
    ids: Sequence[Hashable]
    search: str | None
    words: str | None
    under: NodeName
    gather: bool


def make_topic(request: Request, embedder: Embedder, asked: NewTopic) -> None:
    if request.just_done:  # it would now reach further
        return
    tree, name = request.tree, checked_name(asked.name)
    chosen, found = request.rows(asked.ids), NO_ROWS
    if asked.search is not None:
        found = search(tree, asked.search, every_term=True).rows
        if not len(found):
            raise ValueError(f"No document has all of {asked.search!r}. To describe a topic, pass words=.")
    cue = None
    if asked.words is not None or not (len(chosen) or len(found)):
        [cue] = cues(tree, embedder, request.settings.encoder, {name: asked.words or ""})
    node = topics.make(tree, name, request.node(asked.under), cue)
    topics.fill(tree, node, chosen, found, cue, asked.gather)
    if not tree.size(node):
        request.notes.append(STILL_EMPTY.given())


def follow(request: Request, name: NodeName | None) -> None:
    tree, before = request.tree, request.history.tree
    within = tree.rows(ROOT if name is None else request.node(name))
    nodes = np.setdiff1d(tree.placed[within[tree.hold[within] == ASSIGNED]], [ROOT]).tolist()
    if not nodes:
        request.notes.append(NONE_ASSIGNED.given())
    elif not request.just_done:
        rows = coding.unlabelled(before) if has_categories(before) else NO_ROWS
        topics.follow(tree, nodes, rows, coding.second_opinion(before, rows))
