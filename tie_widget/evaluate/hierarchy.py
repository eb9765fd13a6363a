"""A hierarchy as sparse matrices, which every measure here is a few products of."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

Key = TypeVar("Key", bound=Hashable)
Parents: TypeAlias = "Mapping[Key, Key | None] | pd.Series"


def incidence(rows: Sequence[Collection[int]], columns: int) -> csr_array:
    """True at (i, j) for each j in `rows[i]`."""
    indices = np.fromiter((column for row in rows for column in row), dtype=np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(indices), dtype=bool), indices, starts), shape=(len(rows), columns))


def parent_matrix(parents: "Parents[Key]") -> csr_array:
    """True at (node, its parent), with the nodes in the order of `parents`. The root's parent is missing."""
    rows = _rows(parents)
    columns = [[] if pd.isna(parent) else [_row_of(parent, rows)] for _, parent in parents.items()]
    return incidence(columns, len(rows))


def ancestor_matrix(parents: csr_array) -> csr_array:
    """True at (node, each of its ancestors). Every round doubles the distance that is covered."""
    reach = parents
    while (further := reach + reach @ reach).nnz > reach.nnz:
        reach = further
    if reach.diagonal().any():
        raise ValueError("`parents` has a cycle: a node is its own ancestor.")
    return reach


def subtree_matrix(parents: "Parents[Key] | None", placed: Sequence[Key]) -> tuple[csr_array, np.ndarray]:
    """1 at (node, each document at or under it), and the row of each document's own node.

    Without `parents`, the nodes are flat clusters.
    """
    if parents is None:
        parents = dict.fromkeys(placed)
    rows = _rows(parents)
    own = np.array([_row_of(node, rows) for node in placed], dtype=np.int64)
    members = csr_array((np.ones(len(own)), (own, np.arange(len(own)))), shape=(len(rows), len(own)))
    return members + ancestor_matrix(parent_matrix(parents)).T @ members, own


def _rows(parents: "Parents[Key]") -> dict[Hashable, int]:
    """Each node's row in the matrices."""
    return {node: row for row, (node, _) in enumerate(parents.items())}


def _row_of(node: Hashable, rows: Mapping[Hashable, int]) -> int:
    if node not in rows:
        raise ValueError(f"Node {node} is not among the keys of `parents`.")
    return rows[node]
