"""The user's own columns, as colours for the nodes and as plain values for the browser."""

import math
from collections.abc import Hashable
from contextlib import suppress

import numpy as np
import pandas as pd

from ..readers.dates import dates_of
from ..report.tables import metadata_columns
from ..tree.node import OUTSIDE
from ..tree.tree import Tree
from .palette import BRANCHES
from .source import Json

MOST_VALUES = 250  # of a column that are counted: more costs memory for every node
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

    `among` says of each row whether it counts.
    """
    if name not in tree.corpus.metadata:  # it came with a later batch
        return {"kind": "number", "values": {}}
    column = _as_meant(tree.corpus.metadata[name])
    known = among & (tree.placed != OUTSIDE) & column.notna().to_numpy()
    column, homes = column[known], tree.placed[known]
    if column.dtype.kind == "M":
        instants = pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("datetime64[ms]")
        return {"kind": "date", "values": _means(tree, homes, instants.astype(float))}
    if column.dtype.kind in "iuf":
        return {"kind": "number", "values": _means(tree, homes, column.to_numpy(float))}
    return _commonest(tree, homes, column.astype(str))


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
    sums = _rolled_up(tree, np.bincount(homes[finite], numbers[finite], minlength=tree.next_id))
    counts = _rolled_up(tree, np.bincount(homes[finite], minlength=tree.next_id))
    return {node: float(sums[node] / counts[node]) for node in tree.nodes if counts[node]}


def _commonest(tree: Tree, homes: np.ndarray, column: pd.Series) -> Json:
    codes, distinct = pd.factorize(column)
    commonest = np.argsort(-np.bincount(codes), kind="stable")[:MOST_VALUES]
    width = len(commonest) + 1  # the last is for all the rarer values
    index = np.full(len(distinct), width - 1)
    index[commonest] = np.arange(len(commonest))
    own = np.bincount(homes * width + index[codes], minlength=tree.next_id * width)
    nodes = np.array(list(tree.nodes))
    counts = _rolled_up(tree, own.reshape(-1, width))[nodes]
    known = counts[:, :-1].any(axis=1)
    if not known.any():
        return {"kind": "category", "categories": [], "values": {}}
    nodes, counts = nodes[known], counts[known]
    best = counts[:, :-1].argmax(axis=1)
    shares = (counts[np.arange(len(best)), best] / counts.sum(axis=1)).round(3)
    # While there are colours for all, each value keeps its own. Otherwise they go to those that will be seen.
    shown = np.arange(len(commonest)) if len(commonest) <= len(BRANCHES) else np.unique(best)
    values = zip(nodes.tolist(), shown.searchsorted(best).tolist(), shares.tolist(), strict=True)
    return {
        "kind": "category",
        "categories": list(distinct[commonest[shown]]),
        "values": {node: [at, share] for node, at, share in values},
    }


def _rolled_up(tree: Tree, own: np.ndarray) -> np.ndarray:
    """Adds each node's row to those of its ancestors, in place."""
    for node in reversed(tree.subtree()[1:]):
        own[tree.nodes[node].parent] += own[node]
    return own
