"""The news of the latest batch, and a topic's share of each batch, for the browser."""

import numpy as np

from ..history.history import History
from ..report import news
from ..tree.node import ROOT
from .growth import arrived_by_step
from .source import Json


def trends(history: History) -> Json:
    """What `Taxonomy.trends` finds at the history's position. Its tree must be censored."""
    found = news.of_last_batch(history)
    if found is None:
        return {"findings": [], "remark": "There is no batch to compare with earlier ones."}
    findings = []
    for finding in found.findings:
        shift = news.shift(history.tree, found.sides, finding.node)
        figures = {"count": shift.count, "expected": round(shift.expected, 1)}
        findings.append({"node": finding.node, "verdict": finding.verdict, **figures})
    return {"findings": findings, "remark": " ".join(map(str, news.remarks(history.tree, found)))}


def curves(history: History, nodes: list[int], survives: np.ndarray) -> Json:
    """For each step, how many of the documents that it brought are still there: in all, and by node."""
    tree = history.tree
    ends = arrived_by_step(history, np.arange(len(tree.corpus)))

    def by_step(node: int) -> list[int]:
        rows = tree.rows(node)
        return np.diff(rows[survives[rows]].searchsorted(ends), prepend=0).tolist()

    return {
        "totals": by_step(ROOT),
        "counts": [by_step(node) if node in tree.nodes else [] for node in nodes],
    }
