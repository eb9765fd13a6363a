"""The readable shape: the limits within which the generators and tie+ keep a tree."""

import math

MAX_CHILDREN = 12
MAX_DEPTH = 5


def leaf_budget(documents: int) -> int:
    """About 1.5√n: no tree without single children then exceeds 3√n nodes."""
    return max(1, min(int(1.5 * math.sqrt(documents)), documents // 3))


def leaf_share(documents: int) -> float:
    """How many of these documents a leaf has, on average, after a rebuild."""
    return max(documents, 1) / leaf_budget(documents)


def node_budget(documents: int) -> int:
    """The most nodes that a tree of so many documents may have."""
    return max(12, int(3 * math.sqrt(documents)))
