"""What is different between two states of a taxonomy."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..tree.node import OUTSIDE, ROOT
from ..tree.tree import NO_ROWS, Tree
from .tables import SEPARATOR, paths

EXAMPLES = 3
EXAMPLE_LENGTH = 200  # characters
_ORDER = ["new", "grown", "shrunk", "renamed", "moved", "gone"]


class Difference(NamedTuple):
    node: int
    change: str
    name: str
    old_name: str | None  # if it was renamed, whatever else befell it
    path: str
    size_before: int
    size: int
    growth: int
    arrived: int
    examples: list[str]
    example_ids: list[Hashable]


def diff(before: Tree, after: Tree) -> pd.DataFrame:
    """A row for each topic that differs, the greatest news first."""
    path_of = paths(before) | paths(after)
    is_new = np.ones(len(after.placed), bool)
    is_new[: len(before.placed)] = before.placed == OUTSIDE
    differences = []
    for node in sorted(path_of.keys() - {ROOT}):
        if (change := _change(before, after, node)) is None:
            continue
        held = after.rows(node) if node in after.nodes else NO_ROWS
        arrived = held[is_new[held]]
        examples = _typical(after, arrived if len(arrived) else held)
        name, old = path_of[node][-1], before.nodes.get(node)
        size_before = before.size(node) if old else 0
        differences.append(
            Difference(
                node=node,
                change=change,
                name=name,
                old_name=old.name if old and old.name != name else None,
                path=SEPARATOR.join(path_of[node]),
                size_before=size_before,
                size=len(held),
                growth=len(held) - size_before,
                arrived=len(arrived),
                examples=[text[:EXAMPLE_LENGTH] for text in after.corpus.texts(examples).to_pylist()],
                example_ids=after.corpus.ids(examples),
            )
        )
    return pd.DataFrame(sorted(differences, key=_rank), columns=Difference._fields).set_index("node")


def _change(before: Tree, after: Tree, node: int) -> str | None:
    if node not in before.nodes:
        return "new"
    if node not in after.nodes:
        return "gone"
    if after.size(node) != before.size(node):
        return "grown" if after.size(node) > before.size(node) else "shrunk"
    if after.nodes[node].name != before.nodes[node].name:
        return "renamed"
    return "moved" if after.nodes[node].parent != before.nodes[node].parent else None


def _rank(difference: Difference) -> tuple[int, float, int]:
    """Among new topics, those made of new documents come before those made of old ones."""
    freshness = difference.arrived / max(difference.size, 1) if difference.change == "new" else 0
    return _ORDER.index(difference.change), -freshness, -abs(difference.growth)


def _typical(tree: Tree, rows: np.ndarray) -> np.ndarray:
    return rows[np.argsort(-tree.similarity[rows], kind="stable")[:EXAMPLES]]
