"""Split a topic at the user's request."""

import numpy as np

from ..generate.halving import bisect
from ..generate.kinship import kinship
from ..tree import operators
from ..tree.node import ASSIGNED, ROOT
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .corrections import check_topic, tidy

SPLIT = Case("split", "Split “{name}” into topics of {sizes} documents.")
PARTED = Case("parted", "Split “{name}”: {leaving} of its {children} children are now beside it.")


def split(tree: Tree, node: int, into: int) -> None:
    """A leaf's documents go into new children. An inner node's children part into it and a new sibling."""
    if not isinstance(into, int | np.integer) or into < 2:
        raise ValueError(f"A node is split into 2 or more parts, not {into!r}.")
    if node != ROOT or tree.topics(ROOT):
        check_topic(tree, node, "split")
    rows = tree.members[node]
    rows = rows[(tree.hold[rows] != ASSIGNED) & tree.usable(rows)]
    if len(tree.topics(node)) > 1 and 2 * len(rows) < tree.size(node):
        parts = _part_children(tree, node, into)
    else:
        parts = _part_documents(tree, node, rows, into)
    for part in {node, *parts} - {ROOT}:
        operators.keep(tree, part)
    tidy(tree, [node])


def _part_documents(tree: Tree, node: int, rows: np.ndarray, into: int) -> list[int]:
    name, groups = tree.nodes[node].name, _groups(tree, rows, into)
    if not groups.any():
        raise ValueError(f"“{name}” cannot be split: its unassigned documents are all alike.")
    parts = [rows[at] for _, at in grouped(groups)]
    *first, last = (f"{len(part):,}" for part in parts)
    sizes = f"{', '.join(first)} and {last}"
    return operators.split_cluster(tree, node, parts, node, SPLIT.given(name=name, sizes=sizes))


def _groups(tree: Tree, rows: np.ndarray, count: int) -> np.ndarray:
    """Halve the largest group that can be, until there are so many."""
    groups, rng = np.zeros(len(rows), int), tree.random()
    whole: set[int] = set()
    while len(sizes := np.bincount(groups)) < count and len(whole) < len(sizes):
        largest = next(group for group in np.argsort(-sizes, kind="stable").tolist() if group not in whole)
        at = np.flatnonzero(groups == largest)
        if (leaving := bisect(tree.vectors[rows[at]], rng, trials=8)).any():
            groups[at[leaving]] = len(sizes)
        else:
            whole.add(largest)
    return groups


def _part_children(tree: Tree, node: int, into: int) -> list[int]:
    """Each child sides with one of the two that are least related, and the smaller side leaves."""
    name, parent, children = tree.nodes[node].name, tree.nodes[node].parent or ROOT, tree.topics(node)
    if into != 2:
        raise ValueError(f"“{name}” has subtopics, which can only be parted in two.")
    branches = [tree.stats.branch(child) for child in children]
    sizes = np.array([branch.size + 1 for branch in branches])
    related = kinship([branch.total for branch in branches], sizes)
    one, other = divmod(int((related + 2 * np.eye(len(children))).argmin()), len(children))
    leaving = related[one] > related[other]
    leaving[one], leaving[other] = True, False
    if 2 * sizes[leaving].sum() > sizes.sum():
        leaving = ~leaving
    movers = np.array(children)[leaving].tolist()
    reason = PARTED.given(name=name, leaving=len(movers), children=len(children))
    if len(movers) > 1:
        return [operators.insert_parent(tree, movers, parent, reason)]
    operators.move_cluster(tree, movers[0], parent, reason)
    return movers
