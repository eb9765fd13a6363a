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
from .census import census
from .growth import arrived_by_step
from .lexicon import lexicon
from .lookups import Lookups
from .source import Json
from .timeline import timeline

# Of a long history a page holds the latest steps, and some spread over the rest. Each costs a whole tree.
LATEST_STEPS, SPREAD_STEPS = 20, 20


def archive(past: History, *, texts: bool, columns: Sequence[Hashable], history: bool) -> Json:
    """Only the documents now in the tree go in, numbered afresh. Undone steps stay out."""
    shown = replace(past, steps=past.done) if history else _one_step(past)
    lookups = Lookups(shown, quotes=texts)
    tree, rows, held = lookups.history.tree, shown.tree.rows(), _held(len(shown.steps))
    # From the present backwards, each tree is nearest to the last.
    steps = [_step(lookups, at, rows, columns) for at in track(held[::-1], "Writing the history")][::-1]
    _keep_differences(steps, len(rows))
    if not history:  # a main topic has its colour from its past
        nodes, colours = steps[0]["scene"]["nodes"], census(past.steps, past.position)
        nodes["branch"] = list(map(colours.branch, nodes["id"]))

    names = dict.fromkeys(name for step in steps for name in step["scene"]["nodes"]["name"])
    fields = tree.corpus.metadata.take(rows)
    return {
        "state": {
            "revision": 0,
            "timeline": timeline(shown) | {"held": held},
            "columns": list(map(str, columns)),
            "preview": False,
        },
        "growth": lookups.growth(),
        "steps": steps,
        "ends": arrived_by_step(shown, rows).tolist(),
        "ids": [str(id) for id in tree.corpus.ids(rows)],
        "texts": tree.corpus.texts(rows).to_pylist() if texts else None,
        "lexicon": lexicon(tree, names, texts=texts),
        "metadata": {str(name): metadata.plain(fields[name]) for name in columns},
    }


def _one_step(past: History) -> History:
    folded = without_past(with_censored_tree(past))
    return replace(folded, steps=(replace(folded.last, name="Taxonomy"),))


def _held(steps: int) -> list[int]:
    if steps <= LATEST_STEPS + SPREAD_STEPS:
        return list(range(steps))
    earlier = steps - LATEST_STEPS
    return [*(earlier * at // SPREAD_STEPS for at in range(SPREAD_STEPS)), *range(earlier, steps)]


def _step(lookups: Lookups, at: int, kept: np.ndarray, columns: Sequence[Hashable]) -> Json:
    step, tree = lookups.history.steps[at], lookups.at(at).tree
    nodes = {*tree.nodes, *(edit.node for edit in step.edits() if isinstance(edit, NodeEdit))}
    placed = np.full(len(kept), OUTSIDE)
    there = kept < len(tree.corpus)
    placed[there] = tree.placed[kept[there]]
    scene = lookups.scene(at)
    return {
        "scene": scene | {"story": scene["story"] or lookups.story(at)},
        "details": {node: lookups.details(at, node) for node in nodes},
        "typical": {node: kept.searchsorted(lookups.typical(at, node)).tolist() for node in tree.nodes},
        "shadings": {str(name): lookups.shading(at, str(name)) for name in columns},
        "trends": lookups.trends(at),
        "placed": placed,
        "arrived": _arrived(step, kept),
    }


def _keep_differences(steps: list[Json], documents: int) -> None:
    """To keep the page small, a step holds only the documents that it moved and the nodes that it changed."""
    before = np.full(documents, OUTSIDE)
    latest: Json = {"details": {}, "typical": {}}
    for step in steps:
        placed = step.pop("placed")
        moved = np.flatnonzero(placed != before)
        step["moved"] = [moved.tolist(), placed[moved].tolist()]
        before = placed
        for field, known in latest.items():
            step[field] = {node: value for node, value in step[field].items() if known.get(node) != value}
            known.update(step[field])


def _arrived(step: Step, kept: np.ndarray) -> list[tuple[int, int, str, float]]:
    """For each of a batch's documents: its number, its closest node, its list there, and its similarity.

    The farthest come first.
    """
    if step.kind != "add" or (routed := step.placements) is None:
        return []
    order = np.argsort(routed.similarity, kind="stable")
    order = order[np.isin(routed.rows[order], kept)]
    lists = np.take(STANDINGS, routed.standing)
    similarity = routed.similarity.astype(float).round(6)
    figures = kept.searchsorted(routed.rows), routed.closest, lists, similarity
    return list(zip(*(values[order].tolist() for values in figures), strict=True))
