"""Take documents out, for good or for their new versions."""

from collections.abc import Iterable

import numpy as np

from ..tree import operators
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .corrections import tidy

REMOVED = Case("removed", "{count:,} removed by hand.")
REPLACED = Case("replaced", "{count:,} replaced by a new version.")
STAYS = Case("new version", "{count:,} in a new version, in the place of the old.")
LAPSED = Case("lapsed category", "The last documents that came with this category are gone.")


def remove(tree: Tree, rows: np.ndarray, case: Case = REMOVED) -> None:
    """Every label above the documents is taken afresh."""
    homes = tree.placed[rows]
    above = {node for home in set(homes.tolist()) for node in tree.lineage(home)}
    for node, at in grouped(homes):
        operators.remove_doc(tree, node, rows[at], case.given(count=len(at)))
    tidy(tree, above)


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
