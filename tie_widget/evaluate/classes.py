"""Measures against classes that are known for each document."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from .hierarchy import Key, Parents, subtree_matrix


def f_measure(
    classes: Iterable[Hashable], placed: Iterable[Key], parents: "Parents[Key] | None" = None
) -> float:
    """Each class's F-measure at the node that suits it best, weighted by the size of the class.

    Parameters
    ----------
    classes : iterable
        The known class of each document. None may be missing.
    placed : iterable
        The node of each document, such as `tax.documents["node"]`.
    parents : mapping or Series, optional
        Each node's parent, and None for the root, such as `tax.nodes["parent"]`. With it, a node stands for
        all the documents at or under it. Without it, the nodes are flat clusters.

    Returns
    -------
    float
        From 0 to 1, which means that every class has a node with all its documents and no others.

    Examples
    --------
    >>> round(f_measure(["a", "a", "b", "b"], [1, 2, 3, 3]), 3)
    0.833
    >>> f_measure(["a", "a", "b", "b"], [1, 2, 3, 3], parents={0: None, 4: 0, 1: 4, 2: 4, 3: 0})
    1.0
    """
    counts, class_sizes = _counts(classes, placed, parents)
    node_sizes, cells = counts.sum(axis=1), counts.tocoo()
    scores = 2 * cells.data / (node_sizes[cells.row] + class_sizes[cells.col])  # of each class at each node
    best = np.zeros(len(class_sizes))
    np.maximum.at(best, cells.col, scores)
    return float(np.average(best, weights=class_sizes))


def purity(classes: Iterable[Hashable], placed: Iterable[Hashable]) -> float:
    """The share of documents that are of the largest class at their own node.

    It rises with the number of nodes, up to 1 for a node per document, so report the two together.

    Parameters
    ----------
    classes : iterable
        The known class of each document. None may be missing.
    placed : iterable
        The node of each document, such as `tax.documents["node"]`.

    Returns
    -------
    float
        From 0 to 1, which means that no node mixes classes.

    Examples
    --------
    >>> purity(["a", "a", "b", "b"], [1, 1, 1, 2])
    0.75
    """
    counts, class_sizes = _counts(classes, placed, None)
    return float(counts.max(axis=1).sum() / class_sizes.sum())


def _counts(
    classes: Iterable[Hashable], placed: Iterable[Key], parents: "Parents[Key] | None"
) -> tuple[csr_array, np.ndarray]:
    """How many documents of each class are at or under each node, and the size of each class."""
    codes, _ = pd.Series(list(classes), dtype=object).factorize()
    nodes = list(placed)
    if len(codes) != len(nodes) or not nodes:
        raise ValueError(f"Give a class and a node for each document, not {len(codes)} and {len(nodes)}.")
    if missing := int((codes < 0).sum()):
        raise ValueError(f"The class is missing for {missing} of the documents. Leave those out.")
    subtrees, _ = subtree_matrix(parents, nodes)
    of_class = csr_array((np.ones(len(codes)), (np.arange(len(codes)), codes)))
    return subtrees @ of_class, np.bincount(codes)
