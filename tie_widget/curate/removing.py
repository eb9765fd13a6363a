"""Take documents out, for good or for their new versions."""

from collections.abc import Iterable

import numpy as np

from ..tree import operators
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .corrections import tidy

SHRUNK = 0.7  # of its size. A node that one move of a window leaves smaller has its labels checked

REMOVED = Case("removed", "{count:,} removed by hand.")
OLD = Case("old", "{count:,} too old for the window.")
THINNED = Case("thinned", "Of its {before:,} documents, the window keeps {size:,}.")
REPLACED = Case("replaced", "{count:,} replaced by a new version.")
STAYS = Case("new version", "{count:,} in a new version, in the place of the old.")
LAPSED = Case("lapsed category", "The last documents that came with this category are gone.")


def remove(tree: Tree, rows: np.ndarray, case: Case = REMOVED) -> None:
    """Every label above the documents is taken afresh."""
    above = {node for home in set(tree.placed[rows].tolist()) for node in tree.lineage(home)}
    _take_out(tree, rows, case)
    tidy(tree, above)


def age_out(tree: Tree, rows: np.ndarray) -> None:
    """The oldest documents leave nearly every topic, batch after batch, so labels wait for a real change."""
    sizes = {node: tree.size(node) for node in tree.nodes}
    _take_out(tree, rows, OLD)
    operators.prune(tree, "Its documents have left the window.")
    for node in list(tree.nodes):
        if tree.size(node) < SHRUNK * sizes[node]:
            operators.alter_label(tree, node, THINNED.given(before=sizes[node], size=tree.size(node)))


def _take_out(tree: Tree, rows: np.ndarray, case: Case) -> None:
    for node, at in grouped(tree.placed[rows]):
        operators.remove_doc(tree, node, rows[at], case.given(count=len(at)))


def drop_categories(tree: Tree, nodes: Iterable[int]) -> None:
    """An empty one goes, with its parts. One that others were routed to becomes an ordinary topic."""
    for node in sorted(node for node in nodes if node in tree.nodes and tree.nodes[node].named_by_data):
        operators.drop_category(tree, node, LAPSED.given())
        if not tree.size(node):
            for part in tree.subtree(node)[1:]:
                if tree.nodes[part].pinned and not tree.nodes[part].named:
                    operators.unpin(tree, part, LAPSED.given())
    operators.prune(tree, "A correction left it so.")


def hand_over(tree: Tree, old: np.ndarray) -> None:
    """The new versions of these documents, which have just arrived, go where the old ones are."""
    heirs = np.array(tree.corpus.index.find(tree.corpus.ids(old)), np.int32)
    for node, here in grouped(tree.placed[old]):
        for hold, alike in grouped(tree.hold[old[here]]):
            operators.merge_doc(tree, node, heirs[here[alike]], STAYS.given(count=len(alike)), hold=hold)
