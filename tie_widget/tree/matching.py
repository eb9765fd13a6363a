"""Match a fresh outline to existing nodes, so that ids outlive a rebuild."""

from collections.abc import Sequence

import numpy as np

from .outline import Outline
from .tree import Tree

# The documents that an old and a new node share, over those that either has, from which the id is kept.
# Lower keeps more ids, for topics that are less the same.
LEAST_OVERLAP = 0.25


def match(
    tree: Tree,
    nodes: Sequence[int],
    homes: np.ndarray,
    outline: Outline,
    weights: np.ndarray,
    skip: Sequence[int] = (),
) -> dict[int, int]:
    """The existing node, if any, that each of the outline's nodes continues. The two tops always match.

    `nodes` lists parents before children, and `homes` has the one that each item is in now. A node is
    continued only where most of it goes, and by the candidate that overlaps it best.
    """
    shared = _shared(tree, nodes, homes, outline, weights)
    old_sizes, new_sizes = shared[:, 0], shared[0]  # each shares all that it has with the other's top
    takes_most = shared > old_sizes[:, None] / 2
    takes_most[:, list(skip)] = False
    old, new = np.nonzero(takes_most)
    overlap = shared[old, new] / (old_sizes[old] + new_sizes[new] - shared[old, new])

    matched = {0: nodes[0]}
    continued = {0}
    for pair in np.argsort(-overlap, kind="stable").tolist():
        if overlap[pair] < LEAST_OVERLAP:
            break
        if old[pair] not in continued and new[pair] not in matched:
            matched[int(new[pair])] = nodes[old[pair]]
            continued.add(old[pair])
    return matched


def _shared(
    tree: Tree, nodes: Sequence[int], homes: np.ndarray, outline: Outline, weights: np.ndarray
) -> np.ndarray:
    """For each existing node and each of the outline's, the weight of the items that are under both."""
    position = np.zeros(max(nodes) + 1, int)
    position[list(nodes)] = np.arange(len(nodes))
    shared = np.zeros((len(nodes), len(outline.parents)))
    np.add.at(shared, (position[homes], outline.placed), weights)
    for at in reversed(range(1, len(nodes))):
        shared[position[tree.nodes[nodes[at]].parent]] += shared[at]
    for at in reversed(range(1, len(outline.parents))):
        shared[:, outline.parents[at]] += shared[:, at]
    return shared
