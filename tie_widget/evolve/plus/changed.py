"""Which leaves a review looks at, so that the rest of the tree holds still."""

import numpy as np

from ...tree.tree import Tree
from . import tuning


def has_changed(tree: Tree, node: int, since: int) -> bool:
    """Whether a node is new, or enough of its own documents arrived from row `since` on."""
    return is_new(tree, node) or has_grown(tree.members[node], since)


def is_new(tree: Tree, node: int) -> bool:
    return not tree.nodes[node].name  # names are given when the step ends


def has_grown(rows: np.ndarray, since: int) -> bool:
    """Whether enough of these ascending rows are from `since` on."""
    arrived = len(rows) - int(rows.searchsorted(since))
    return arrived > max(tuning.NOTICEABLE * len(rows), 1)  # one alone may be a stray
