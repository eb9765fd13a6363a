"""The answers to every look-up, worked out ahead for a page that has no kernel to ask."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..progress import track
from ..tree.history import History
from ..tree.log import Move, NodeEdit, Operation, Step
from ..tree.node import OUTSIDE, ROOT
from ..tree.placements import STANDINGS
from . import metadata
from .lookups import Lookups
from .source import Json
from .timeline import timeline


def archive(past: History, *, texts: bool, columns: Sequence[Hashable], history: bool) -> Json:
    """Only the documents now in the tree go in, numbered afresh. Undone steps stay out."""
    # Names and labels from before a removal may be made of the removed documents' words.
    removals = [
        at for at, step in enumerate(past.done) if any(op.operator == "remove_doc" for op in step.operations)
    ]
    past = _starting_at(past, max(removals, default=0) if history else past.position)
    tree, lookups, rows = past.tree, Lookups(past), past.tree.rows()
    numbers = range(past.position, -1, -1)
    # From the present backwards, each tree is one step from the last.
    steps = [_step(lookups, step, rows, columns) for step in track(numbers, "Writing the history")][::-1]
    placed = np.full(len(rows), OUTSIDE)
    for step in steps:
        before, placed = placed, step.pop("placed")
        moved = np.flatnonzero(placed != before)
        step["moved"] = [moved.tolist(), placed[moved].tolist()]

    theirs = tree.corpus.metadata.take(rows)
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
        "metadata": {str(name): metadata.plain(theirs[name]) for name in columns},
    }


def _step(lookups: Lookups, at: int, kept: np.ndarray, columns: Sequence[Hashable]) -> Json:
    step, tree = lookups.history.steps[at], lookups.at(at).tree
    nodes = {*tree.nodes, *(edit.node for edit in step.edits() if isinstance(edit, NodeEdit))}
    placed = np.full(len(kept), OUTSIDE)
    there = kept < len(tree.corpus)
    placed[there] = tree.placed[kept[there]]
    fresh = len(tree.corpus) - len(step.part or ()), len(tree.corpus)

    arrived = []
    if step.kind == "add" and (routed := step.placements) is not None:
        stay = np.isin(routed.rows, kept)
        lists, similarity = np.take(STANDINGS, routed.standing), routed.similarity.astype(float).round(6)
        figures = kept.searchsorted(routed.rows), routed.closest, lists, similarity
        arrived = list(zip(*(values[stay].tolist() for values in figures), strict=True))
    scene = lookups.scene(at)
    return {
        "scene": scene | {"story": scene["story"] or lookups.story(at)},
        "details": {node: lookups.details(at, node) for node in nodes},
        "shadings": {str(name): metadata.shading(tree, name) for name in columns},
        "placed": placed,
        "fresh": kept.searchsorted(fresh).tolist() if step.kind == "add" else [0, 0],
        "arrived": arrived,
    }


def _starting_at(past: History, start: int) -> History:
    """The history from a step on. That step makes its tree's nodes and puts the documents in them."""
    first = past.steps[0]
    if start:
        tree = past.tree_at(start)
        rows = tree.rows()
        made = [NodeEdit(node, None, record) for node, record in tree.nodes.items()]
        filled = Move(rows, np.full_like(rows, OUTSIDE), tree.placed[rows])
        first = Step("fit", (Operation("generate", ROOT, "", (), (*made, filled)),), "Taxonomy")
    return History((first, *past.done[start + 1 :]), past.position - start, past.tree)
