"""Take documents out, for good or for their new versions."""

import numpy as np

from ..tree import operators
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .corrections import tidy

REMOVED = Case("removed", "{count:,} removed by hand.")
REPLACED = Case("replaced", "{count:,} replaced by a new version.")
STAYS = Case("new version", "{count:,} in a new version, in the place of the old.")
LAST_OF_CATEGORY = Case("empty category", "The last documents of this category are gone.")


def remove(tree: Tree, rows: np.ndarray, case: Case = REMOVED) -> None:
    """Every label above the documents is taken afresh, and a category goes with its last document."""
    homes = tree.placed[rows]
    above = {node for home in set(homes.tolist()) for node in tree.lineage(home)}
    for node, at in grouped(homes):
        operators.remove_doc(tree, node, rows[at], case.given(count=len(at)))
    for node in sorted(above, key=lambda node: (-tree.depth(node), node)):
        if node in tree.nodes and tree.nodes[node].named_by_data and not tree.size(node):
            operators.prune(tree, "A correction left it so.")  # its subtopics
            if not tree.children[node]:
                operators.prune_cluster(tree, node, LAST_OF_CATEGORY.given())
    tidy(tree, above)


def hand_over(tree: Tree, old: np.ndarray) -> None:
    """The new versions of these documents, which have just arrived, go where the old ones are."""
    heirs = np.array(tree.corpus.index.find(tree.corpus.ids(old)), np.int32)
    for node, here in grouped(tree.placed[old]):
        for hold, alike in grouped(tree.hold[old[here]]):
            operators.merge_doc(tree, node, heirs[here[alike]], STAYS.given(count=len(alike)), hold=hold)
