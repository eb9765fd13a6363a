"""Split a topic at the user's request."""

import numpy as np

from ..evolve.plus.levels import ONLY_CHILD
from ..generate.grouping import broad_groups
from ..generate.halving import halved_until
from ..generate.kinship import kinship
from ..tree import operators
from ..tree.node import ASSIGNED, ROOT
from ..tree.regions import Regions
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .corrections import check_topic, tidy

SPLIT = Case("split", "Split “{name}” into topics of {sizes} documents.")
PARTED = Case("parted", "Split “{name}”: {leaving} of its {children} children are now beside it.")
_TOO_FEW = "“{name}” has too few subtopics for {into} parts, so "
OPENED = Case("opened", _TOO_FEW + "those of “{child}” take its place.")
HALVED = Case("halved", _TOO_FEW + "“{child}” is halved.")


def split(tree: Tree, node: int, into: int) -> None:
    """A leaf's documents go into new children. An inner node's children part into it and new siblings."""
    if not isinstance(into, int | np.integer) or into < 2:
        raise ValueError(f"A node is split into 2 or more parts, not {into!r}.")
    if node != ROOT or tree.topics(ROOT):
        check_topic(tree, node, "split")
    rows = _unassigned(tree, node)
    if len(tree.topics(node)) > 1 and 2 * len(rows) < tree.size(node):
        parts = _part_children(tree, node, into)
    else:
        parts = _part_documents(tree, node, rows, into)
    for part in {node, *parts} - {ROOT}:
        operators.keep(tree, part)
    tidy(tree, [node])


def _part_documents(tree: Tree, node: int, rows: np.ndarray, into: int) -> list[int]:
    name = tree.nodes[node].name
    groups = _groups(tree, rows, into)
    if not groups.any():
        raise ValueError(f"“{name}” cannot be split: its unassigned documents are all alike.")
    parts = [rows[at] for _, at in grouped(groups)]
    *first, last = (f"{len(part):,}" for part in parts)
    sizes = f"{', '.join(first)} and {last}"
    return operators.split_cluster(tree, node, parts, node, SPLIT.given(name=name, sizes=sizes))


def _part_children(tree: Tree, node: int, into: int) -> list[int]:
    """Group the children as main topics are grouped. The largest group stays, and the others leave."""
    name, parent = tree.nodes[node].name, tree.nodes[node].parent or ROOT
    while len(tree.topics(node)) < into:
        if not _add_a_child(tree, node, into):
            break
    children = np.array(tree.topics(node))
    branches = [tree.stats.branch(child) for child in children.tolist()]
    sizes = np.array([branch.size + 1 for branch in branches])  # a category may be empty
    related = kinship([branch.total for branch in branches], sizes)
    groups = broad_groups(related, sizes, range(into, into + 1))
    staying = np.bincount(groups, sizes).argmax()

    parts = []
    for group, members in grouped(groups):
        movers = children[members].tolist()
        reason = PARTED.given(name=name, leaving=len(movers), children=len(children))
        if group == staying:
            continue
        if len(movers) == 1:
            operators.move_cluster(tree, movers[0], parent, reason)
            parts.append(movers[0])
        else:
            parts.append(operators.insert_parent(tree, movers, parent, reason))

    left = tree.topics(node)
    if len(left) == 1 and left[0] not in Regions(tree).protected:
        operators.dissolve_cluster(tree, left[0], ONLY_CHILD.given())
    return parts


def _add_a_child(tree: Tree, node: int, into: int) -> bool:
    """Open or halve the largest child that is not the user's own. Returns whether any could be."""
    free = set(tree.topics(node)) - Regions(tree).protected
    for child in sorted(free, key=lambda child: (-tree.size(child), child)):
        figures = {"name": tree.nodes[node].name, "into": into, "child": tree.nodes[child].name or str(child)}
        if tree.topics(child) and not len(tree.members[child]):
            operators.dissolve_cluster(tree, child, OPENED.given(**figures))
            return True
        rows = _unassigned(tree, child)
        leaving = rows[_groups(tree, rows, 2) == 1]
        if len(leaving):
            operators.split_cluster(tree, child, [leaving], node, HALVED.given(**figures))
            operators.alter_label(tree, child, HALVED.given(**figures))
            return True
    return False


def _unassigned(tree: Tree, node: int) -> np.ndarray:
    """The node's own documents that a split may move."""
    rows = tree.members[node]
    return rows[(tree.hold[rows] != ASSIGNED) & tree.usable(rows)]


def _groups(tree: Tree, rows: np.ndarray, count: int) -> np.ndarray:
    return halved_until(tree.vectors[rows], np.zeros(len(rows), int), count, tree.random())
