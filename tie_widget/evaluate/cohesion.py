"""Held-out cohesion: the measure of quality that needs neither a reference nor classes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from .hierarchy import Key, Parents, subtree_matrix

ROUNDING = 1e-12  # a squared length below this is what rounding leaves of zero


def held_out_cohesion(
    vectors: ArrayLike, placed: Iterable[Key], parents: "Parents[Key] | None" = None
) -> float:
    """The mean cosine of a document to the centroid of the other documents at or under its node.

    A document that is alone there counts as 0. Finer trees score higher, so report the number of nodes too.

    Parameters
    ----------
    vectors : array or sparse matrix, of shape (documents, dimensions)
        A row for each document, which is scaled to unit length first.
    placed : iterable
        The node of each document, such as `tax.documents["node"]`.
    parents : mapping or Series, optional
        Each node's parent, and None for the root, such as `tax.nodes["parent"]`. With it, a node stands for
        all the documents at or under it. Without it, the nodes are flat clusters.

    Returns
    -------
    float
        At most 1, which means that the documents of each node all point the same way.

    Examples
    --------
    >>> round(held_out_cohesion([[1, 0], [0.6, 0.8], [0, 1]], placed=[1, 1, 2]), 3)
    0.4
    """
    from sklearn.preprocessing import normalize

    nodes = list(placed)
    rows = csr_array(normalize(csr_array(vectors, dtype=np.float64)))
    if rows.shape[0] != len(nodes):
        raise ValueError(f"Give a vector and a node for each document, not {rows.shape[0]} and {len(nodes)}.")
    subtrees, own = subtree_matrix(parents, nodes)
    sums = subtrees @ rows
    # With s the node's sum, the others' sum is s - x. Its length and its product with x follow from s·x.
    cells = rows.tocoo()
    sums.sort_indices()
    with_sum = np.bincount(cells.row, cells.data * sums[own[cells.row], cells.col], minlength=len(nodes))
    with_self = rows.power(2).sum(axis=1)
    with_others = with_sum - with_self
    others_squared = sums.power(2).sum(axis=1)[own] - 2 * with_sum + with_self
    accompanied = others_squared > ROUNDING
    cosines = with_others[accompanied] / np.sqrt(others_squared[accompanied])
    return float(cosines.sum() / len(nodes))
