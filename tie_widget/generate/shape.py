"""The readable shape: the limits within which the generators and tie+ keep a tree."""

import math

MAX_CHILDREN = 12
MAX_DEPTH = 5
NARROWEST_LEAF = 20  # documents. Smaller leaves of short texts would be told apart by chance words


def leaf_budget(documents: int, *, short: bool) -> int:
    """About 1.5√n. A short text says only one thing, so many of those fall into more and narrower topics."""
    leaves = 1.5 * math.sqrt(documents)
    if short:
        leaves = max(leaves, min(1.8 * math.sqrt(documents), documents / NARROWEST_LEAF))
    return max(1, min(int(leaves), documents // 3))


def leaf_share(documents: int, *, short: bool) -> float:
    """How many of these documents a leaf has, on average, after a rebuild."""
    return max(documents, 1) / leaf_budget(documents, short=short)


def node_budget(documents: int) -> int:
    """The most nodes that a tree of so many documents may have."""
    return max(12, int(3 * math.sqrt(documents)))


def inner_budget(documents: int, leaves: int) -> int:
    """The most nodes that it may have between the root and so many leaves."""
    return max(node_budget(documents) - leaves - 1, 0)
