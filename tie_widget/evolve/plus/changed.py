"""Which leaves a review looks at, so that the rest of the tree holds still."""

from ...tree.tree import Tree
from . import tuning


def has_changed(tree: Tree, node: int, since: int) -> bool:
    """Whether a node is new, or enough of its own documents arrived from row `since` on."""
    is_new = not tree.nodes[node].name  # names are given when the step ends
    rows = tree.members[node]
    arrived = len(rows) - int(rows.searchsorted(since))
    return is_new or arrived > tuning.NOTICEABLE * len(rows)
