"""The answers to every look-up, worked out ahead for a page that has no kernel to ask."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from ..history.censoring import with_censored_tree
from ..history.folding import without_past
from ..history.history import History
from ..progress import track
from ..tree.edits import NodeEdit
from ..tree.log import Step
from ..tree.node import OUTSIDE
from ..tree.placements import STANDINGS
from . import metadata
from .lookups import Lookups
from .source import Json
from .timeline import timeline


def archive(past: History, *, texts: bool, columns: Sequence[Hashable], history: bool) -> Json:
    """Only the documents now in the tree go in, numbered afresh. Undone steps stay out."""
    past = History(past.done, past.position, past.tree) if history else _one_step(past)
    lookups = Lookups(past, quotes=texts)
    tree, rows = past.tree, past.tree.rows()
    # From the present backwards, each tree is one step from the last.
    backwards = track(range(past.position, -1, -1), "Writing the history")
    steps = [_step(lookups, at, rows, columns) for at in backwards][::-1]
    # To keep the page small, a step holds only the documents that it moved.
    before = np.full(len(rows), OUTSIDE)
    for step in steps:
        placed = step.pop("placed")
        moved = np.flatnonzero(placed != before)
        step["moved"] = [moved.tolist(), placed[moved].tolist()]
        before = placed

    fields = tree.corpus.metadata.take(rows)
    return {
        "state": {
            "revision": 0,
            "timeline": timeline(past),
            "columns": list(map(str, columns)),
            "preview": False,
        },
        "growth": lookups.growth(),
        "steps": steps,
        "ids": [str(id) for id in tree.corpus.ids(rows)],
        "texts": tree.corpus.texts(rows).to_pylist() if texts else None,
        "ranking": np.argsort(-tree.similarity[rows], kind="stable").tolist(),
        "metadata": {str(name): metadata.plain(fields[name]) for name in columns},
    }


def _one_step(past: History) -> History:
    folded = without_past(with_censored_tree(past))
    return replace(folded, steps=(replace(folded.last, name="Taxonomy"),))


def _step(lookups: Lookups, at: int, kept: np.ndarray, columns: Sequence[Hashable]) -> Json:
    step, tree = lookups.history.steps[at], lookups.at(at).tree
    nodes = {*tree.nodes, *(edit.node for edit in step.edits() if isinstance(edit, NodeEdit))}
    placed = np.full(len(kept), OUTSIDE)
    there = kept < len(tree.corpus)
    placed[there] = tree.placed[kept[there]]
    fresh = [lookups.first_fresh(at), len(tree.corpus)] if step.kind == "add" else [0, 0]
    scene = lookups.scene(at)
    return {
        "scene": scene | {"story": scene["story"] or lookups.story(at)},
        "details": {node: lookups.details(at, node) for node in nodes},
        "shadings": {str(name): lookups.shading(at, str(name)) for name in columns},
        "trends": lookups.trends(at),
        "placed": placed,
        "fresh": kept.searchsorted(fresh).tolist(),
        "arrived": _arrived(step, kept),
    }


def _arrived(step: Step, kept: np.ndarray) -> list[tuple[int, int, str, float]]:
    """For each of a batch's documents: its number, its closest node, its list there, and its similarity."""
    if step.kind != "add" or (routed := step.placements) is None:
        return []
    stay = np.isin(routed.rows, kept)
    lists = np.take(STANDINGS, routed.standing)
    similarity = routed.similarity.astype(float).round(6)
    figures = kept.searchsorted(routed.rows), routed.closest, lists, similarity
    return list(zip(*(values[stay].tolist() for values in figures), strict=True))
