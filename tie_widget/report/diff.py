"""What is different between two states of a taxonomy: in the documents, and in the tree."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..tree.node import OUTSIDE, ROOT
from ..tree.tree import NO_ROWS, Tree
from ..trends.findings import Comparison
from .quoting import quotes, typical
from .tables import SEPARATOR, paths

_ORDER = ["new", "grown", "shrunk", "formed", "regrouped", "renamed", "moved", "gone", "same"]


class Flow(NamedTuple):
    """How a node's documents came and went."""

    arrived: int
    removed: int
    moved_in: int
    moved_out: int


class Difference(NamedTuple):
    node: int
    verdict: str
    change: str
    name: str
    old_name: str | None  # if it was renamed, whatever else befell it
    path: str
    size_before: int
    size: int
    growth: int
    arrived: int
    removed: int
    moved_in: int
    moved_out: int
    examples: list[str]
    example_ids: list[Hashable]


def diff(before: Tree, after: Tree, news: Comparison | None) -> pd.DataFrame:
    """A row for each topic that differs. `news` is about the documents that arrived, and comes first."""
    path_of = paths(before) | paths(after)
    verdicts = {finding.node: finding.verdict for finding in news.findings} if news else {}
    is_new = np.ones(len(after.placed), bool)
    is_new[: len(before.placed)] = before.placed == OUTSIDE
    differences = []
    for node in sorted(path_of.keys() - {ROOT}):
        had, held = (tree.rows(node) if node in tree.nodes else NO_ROWS for tree in (before, after))
        arrived = held[is_new[held]]
        removed = int((after.placed[had] == OUTSIDE).sum())
        stayed = len(np.intersect1d(had, held, assume_unique=True))
        flow = Flow(len(arrived), removed, len(held) - len(arrived) - stayed, len(had) - removed - stayed)
        verdict = verdicts.get(node, "steady")
        change = _change(before, after, node, flow, verdict)
        if change == "same" and verdict == "steady":
            continue
        examples = typical(after, arrived if len(arrived) else held)
        name, old = path_of[node][-1], before.nodes.get(node)
        differences.append(
            Difference(
                node=node,
                verdict=verdict,
                change=change,
                name=name,
                old_name=old.name if old and old.name != name else None,
                path=SEPARATOR.join(path_of[node]),
                size_before=len(had),
                size=len(held),
                growth=len(held) - len(had),
                **flow._asdict(),
                examples=quotes(after, examples),
                example_ids=after.corpus.ids(examples),
            )
        )
    place = {node: at for at, node in enumerate(verdicts)}
    differences.sort(
        key=lambda it: (place.get(it.node, len(place)), _ORDER.index(it.change), -abs(it.growth))
    )
    return pd.DataFrame(differences, columns=Difference._fields).set_index("node")


def _change(before: Tree, after: Tree, node: int, flow: Flow, verdict: str) -> str:
    """A topic has grown or shrunk only if documents that came or went did most of it."""
    if node not in before.nodes:
        return "new" if verdict == "new" else "formed"
    if node not in after.nodes:
        return "gone"
    gained = flow.arrived - flow.removed
    if abs(gained) > abs(flow.moved_in - flow.moved_out):
        return "grown" if gained > 0 else "shrunk"
    if flow.moved_in or flow.moved_out:
        return "regrouped"
    if after.nodes[node].name != before.nodes[node].name:
        return "renamed"
    return "moved" if after.nodes[node].parent != before.nodes[node].parent else "same"
