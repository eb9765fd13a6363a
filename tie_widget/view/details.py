"""The inspector's figures for one node: its labels, its similarities, and where a batch's documents fell."""

from collections.abc import Callable

import numpy as np

from ..tree.log import Step
from ..tree.node import Node
from ..tree.placements import STANDINGS, Placements
from ..tree.tree import Tree
from ..vectors.geometry import held_out
from .source import Json

BINS = 50
MOST_MEASURED = 1000  # a larger node's histogram is of this many documents, evenly spread
MOST_DOTS = 300


def details(node: int, step: Step, after: Tree, before: Callable[[], Tree], *, quotes: bool) -> Json:
    """Where documents arrived, the figures are those that they were judged by: from before the step."""
    arrived = arrivals(step, node)
    labelled = after if node in after.nodes else before()
    measured = before() if len(arrived) and node in before().nodes else labelled
    record = labelled.nodes.get(node, Node(None))
    found: Json = {
        "labels": list(record.labels),
        "description": record.description if quotes or record.quoted is None else "",
        "histogram": [],
        "mean": None,
        "deviation": None,
        "judged": bool(len(arrived)),
        "lists": dict.fromkeys(STANDINGS, 0),
        "dots": [],
    }
    # A node may have been made and merged away again within the step.
    if node not in measured.nodes or measured.nodes[node].wordless or not measured.stats.branch(node).size:
        return found
    branch, rows = measured.stats.branch(node), measured.rows(node)
    rows = _evenly(rows[measured.placed[rows] != measured.wordless], MOST_MEASURED)
    [similarities] = measured.stats.similarities([node], [rows])
    mean = branch.cohesion
    [deviation] = measured.stats.deviations([node])
    if len(arrived) and (placements := step.placements) is not None:
        if placements.cohesion[arrived[0]] > 0:  # what is like no topic comes to the root unmeasured
            mean, deviation = placements.cohesion[arrived[0]], placements.deviation[arrived[0]]
        # Some policies leave each document out of its own centroid. Draw the values that μ was the mean of.
        ways = similarities, held_out(similarities * branch.length, branch.length)
        similarities = min(ways, key=lambda values: abs(values.mean() - mean))
        counts = np.bincount(placements.standing[arrived], minlength=len(STANDINGS)).tolist()
        found["lists"] = dict(zip(STANDINGS, counts, strict=True))
        found["dots"] = dots(placements, _evenly(arrived, MOST_DOTS))
    histogram, _ = np.histogram(similarities.clip(0, 1), BINS, (0, 1))
    figures = {"mean": float(mean), "deviation": float(deviation)}
    return found | figures | {"histogram": histogram.tolist()}


def arrivals(step: Step, node: int | None) -> np.ndarray:
    """The positions, among a batch's placements, of the documents that were closest to a node."""
    if step.kind == "fit" or step.placements is None:
        return np.zeros(0, int)
    return np.flatnonzero(step.placements.closest == node)


def dots(placements: Placements, positions: np.ndarray) -> list[Json]:
    """How some of a batch's documents were judged."""
    figures = zip(placements.similarity[positions].tolist(), placements.standing[positions], strict=True)
    return [{"similarity": round(value, 6), "list": STANDINGS[standing]} for value, standing in figures]


def _evenly(values: np.ndarray, most: int) -> np.ndarray:
    return values if len(values) <= most else values[np.linspace(0, len(values) - 1, most).astype(int)]
