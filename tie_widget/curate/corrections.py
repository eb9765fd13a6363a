"""The user's corrections. Each checks what it is asked, and does nothing if that already holds."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..readers.cells import mended
from ..tree import operators
from ..tree.node import ASSIGNED, ROOT
from ..tree.sentences import Case
from ..tree.tree import Tree
from .filing import MAX_LEVELS

RENAMED = Case("renamed", "Renamed “{old}” to “{new}”.")
PINNED = Case("pinned", "Pinned “{name}”: no batch will dissolve it, split it or take its documents.")
UNPINNED = Case("unpinned", "Unpinned “{name}”: later batches may reshape it.")
MERGED = Case("merged", "Merged {others} into “{name}”.")
MOVED = Case("moved", "Moved “{name}” under “{parent}”.")
ASSIGNED_HERE = Case("assigned", "Assigned {count:#document} to “{name}”.")
CORRECTED = Case("corrected", "Its documents or its place changed.")


def rename(tree: Tree, node: int, name: str) -> None:
    name, old = checked_name(name), tree.nodes[node]
    if old.loose or not (old.named and old.name == name):
        operators.rename(tree, node, name, RENAMED.given(old=old.name, new=name))


def pin(tree: Tree, node: int) -> None:
    check_topic(tree, node, "pinned")
    if not tree.nodes[node].pinned:
        operators.pin(tree, node, PINNED.given(name=tree.nodes[node].name))


def unpin(tree: Tree, node: int) -> None:
    if tree.nodes[node].pinned:
        operators.unpin(tree, node, UNPINNED.given(name=tree.nodes[node].name))


def merge(tree: Tree, nodes: Sequence[int]) -> None:
    """Of the nodes under none of the others, one that the user named, or else the largest, takes all in."""
    for node in nodes:
        check_topic(tree, node, "merged")
    if len(given := set(nodes)) < 2:
        return
    highest = [node for node in nodes if given.isdisjoint(tree.lineage(tree.nodes[node].parent))]
    stays = max(highest, key=lambda node: (tree.nodes[node].named, tree.size(node)))
    others = sorted(given - {stays}, key=lambda node: (-tree.depth(node), node))
    names = ", ".join(f"“{tree.nodes[node].name}”" for node in others)
    parents = [tree.nodes[node].parent for node in others]
    operators.merge_clusters(tree, stays, others, MERGED.given(others=names, name=tree.nodes[stays].name))
    operators.keep(tree, stays)
    tidy(tree, [stays, *parents])


def move(tree: Tree, node: int, under: int) -> None:
    """Both ends are pinned, so that no batch parts them again."""
    check_topic(tree, node, "moved")
    name, parent = tree.nodes[node].name, tree.nodes[under].name
    if tree.nodes[under].wordless:
        raise ValueError("Nothing can go under the node for documents without usable words.")
    if node in tree.lineage(under):
        relation = "itself" if node == under else "under it"
        raise ValueError(
            f"“{name}” cannot move under “{parent}”, which is {relation}: that would make a cycle."
        )
    if (left := tree.nodes[node].parent) == under:
        return
    operators.move_cluster(tree, node, under, MOVED.given(name=name, parent=parent))
    if max(map(tree.depth, tree.subtree(node))) > MAX_LEVELS:
        raise ValueError(f"The tree would be more than {MAX_LEVELS} levels deep.")
    for end in {node, under} - {ROOT}:
        operators.keep(tree, end)
    tidy(tree, [node, under, left])


def assign(tree: Tree, rows: np.ndarray, node: int) -> None:
    if tree.nodes[node].wordless:
        raise ValueError("Documents cannot be assigned to the node for those without usable words.")
    rows = rows[(tree.placed[rows] != node) | (tree.hold[rows] != ASSIGNED)]
    if len(rows):
        left = set(tree.placed[rows].tolist())
        reason = ASSIGNED_HERE.given(count=len(rows), name=tree.nodes[node].name)
        operators.move_doc(tree, node, rows, reason, hold=ASSIGNED)
        tidy(tree, [node, *left])


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ValueError("A name must be some text.")
    return mended(name).strip()


def check_topic(tree: Tree, node: int, done: str) -> None:
    if node == ROOT or tree.nodes[node].wordless:
        what = "The root" if node == ROOT else "The node for documents without usable words"
        raise ValueError(f"{what} cannot be {done}.")


def tidy(tree: Tree, changed: Iterable[int | None]) -> None:
    """Drop the nodes that a correction has emptied, and relabel those that it has changed."""
    operators.prune(tree, "A correction left it so.")
    for node in sorted(node for node in set(changed) if node in tree.nodes):
        operators.alter_label(tree, node, CORRECTED.given())
