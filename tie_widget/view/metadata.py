"""The user's own columns, as colours for the nodes and as plain values for the browser."""

import math
from collections.abc import Hashable
from contextlib import suppress

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..readers.dates import dates_of
from ..report.tables import metadata_columns
from ..tree.node import OUTSIDE
from ..tree.tree import Tree
from .palette import BRANCHES
from .source import Json

MOSTLY = 0.9  # the share of a mixed column that must be numbers, for it to be shaded as numbers
SAMPLE = 50  # cells that are tried as dates before the whole column is


def columns(tree: Tree) -> dict[str, Hashable]:
    """The metadata's columns, by the names that the browser knows them by."""
    return {str(name): name for name in metadata_columns(tree)}


def plain(column: pd.Series) -> list[str | int | float | None]:
    """Numbers that JavaScript holds exactly stay numbers; anything else is text, or None if missing."""

    def value(cell: object) -> str | int | float:
        if isinstance(cell, bool) or not isinstance(cell, int | float):
            return str(cell)
        return cell if math.isfinite(cell) and abs(cell) < 2**53 else str(cell)

    return [None if gap else value(cell) for cell, gap in zip(column.tolist(), column.isna(), strict=True)]


def shading(tree: Tree, name: Hashable, among: np.ndarray) -> Json:
    """For each node, the mean of a column of numbers or dates, or else the commonest value and its share.

    `among` says of each row whether it counts. A share is of all the node's documents, blank ones too.
    """
    if name not in tree.corpus.metadata:  # it came with a later batch
        return {"kind": "number", "values": {}}
    column = _as_meant(tree.corpus.metadata[name])
    counted = among & (tree.placed != OUTSIDE)
    known = counted & column.notna().to_numpy()
    column, homes = column[known], tree.placed[known]
    if column.dtype.kind == "M":
        # By the clocks of their own zone: the morning of 1 March in Tokyo is still February in UTC.
        clocks = pd.to_datetime(column).dt.tz_localize(None).to_numpy("datetime64[ms]")
        return {"kind": "date", "values": _means(tree, homes, clocks.astype(float))}
    if column.dtype.kind in "iuf":
        return {"kind": "number", "values": _means(tree, homes, column.to_numpy(float))}
    return _commonest(tree, np.flatnonzero(known), column.astype(str), _totals(tree, tree.placed[counted]))


def _as_meant(column: pd.Series) -> pd.Series:
    """Dates that a file held as text, and numbers that a stray dash in one batch turned into text."""
    if column.dtype.kind != "O":
        return column
    if pd.api.types.infer_dtype(column).startswith("mixed"):
        numbers = pd.to_numeric(column.astype(str), errors="coerce")
        if numbers.count() >= MOSTLY * column.count():
            return numbers
    with suppress(ValueError):  # ambiguous dates count as categories
        if dates_of(column[column.notna()][:SAMPLE]) is not None and (dates := dates_of(column)) is not None:
            return dates
    return column


def _means(tree: Tree, homes: np.ndarray, numbers: np.ndarray) -> dict[int, float]:
    finite = np.isfinite(numbers)
    sums = _totals(tree, homes[finite], numbers[finite])
    counts = _totals(tree, homes[finite])
    return {node: float(sums[node] / counts[node]) for node in tree.nodes if counts[node]}


def _commonest(tree: Tree, rows: np.ndarray, column: pd.Series, sizes: np.ndarray) -> Json:
    if column.empty:
        return {"kind": "category", "categories": [], "values": {}}
    codes, distinct = pd.factorize(column)
    order = _by_seniority(codes, np.searchsorted(tree.corpus.starts, rows, side="right"))
    ranks = np.argsort(order)[codes]
    # Sparse, since a column may have as many values as there are documents.
    own = csr_array((np.ones(len(ranks)), (tree.placed[rows], ranks)), shape=(tree.next_id, len(distinct)))
    counts = _subtrees(tree) @ own
    nodes = np.flatnonzero(np.diff(counts.indptr))
    best = counts.argmax(axis=1).ravel()[nodes]
    shares = (counts[nodes, best] / sizes[nodes]).round(6)
    # The first values have the colours, whether or not they are any node's commonest just now.
    shown = np.union1d(np.arange(min(len(order), len(BRANCHES))), best)
    values = zip(nodes.tolist(), shown.searchsorted(best).tolist(), shares.tolist(), strict=True)
    return {
        "kind": "category",
        "categories": list(distinct[order[shown]]),
        "values": {node: [at, share] for node, at, share in values},
    }


def _by_seniority(codes: np.ndarray, batches: np.ndarray) -> np.ndarray:
    """The values by the batch that first had them, its commonest first. No later batch alters that."""
    _, first_seen = np.unique(codes, return_index=True)
    first_batch = batches[first_seen]
    counts = np.bincount(codes[batches == first_batch[codes]])
    return np.lexsort((-counts, first_batch))


def _totals(tree: Tree, homes: np.ndarray, numbers: np.ndarray | None = None) -> np.ndarray:
    """By node, how many of the documents with these homes are under it, or else the sum of their numbers."""
    return _subtrees(tree) @ np.bincount(homes, numbers, minlength=tree.next_id)


def _subtrees(tree: Tree) -> csr_array:
    """A row for each node, with a 1 for itself and for each node under it."""
    pairs = np.array([(above, node) for node in tree.nodes for above in tree.lineage(node)])
    return csr_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(tree.next_id, tree.next_id))
