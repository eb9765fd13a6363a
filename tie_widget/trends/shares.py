"""Each topic's documents in each period, and how sure its share is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..tree.node import ROOT
from ..tree.tree import Tree
from .copies import copy_groups
from .periods import Periods

MOST_COUNTS = 100_000_000  # cells in one table
Z = 1.96  # standard deviations in a 95% interval


@dataclass(frozen=True, eq=False)
class Shares:
    """Tables with a row for each node, and a column for each period."""

    count: pd.DataFrame
    distinct: pd.DataFrame  # with copies counted once
    share: pd.DataFrame
    low: pd.DataFrame
    high: pd.DataFrame


def counts(tree: Tree, periods: Periods, weights: np.ndarray | None = None) -> pd.DataFrame:
    """The documents at or under each node in each period, or the sum of their weights."""
    order, values = tree.subtree(), periods.values
    if len(order) * len(values) > MOST_COUNTS:
        raise ValueError(
            f"{values.name!r} has {len(values):,} different values: too many to count each topic by."
        )
    position = np.zeros(tree.next_id, int)
    position[order] = np.arange(len(order))
    cells = position[tree.placed[periods.rows]] * len(values) + periods.codes
    table = np.bincount(cells, weights, len(order) * len(values)).reshape(len(order), len(values))
    for node in reversed(order[1:]):
        table[position[tree.nodes[node].parent]] += table[position[node]]
    return pd.DataFrame(table, pd.Index(order, name="node"), values).sort_index()


def as_shares(count: pd.DataFrame) -> pd.DataFrame:
    """Of each period's documents. A period without any has no shares."""
    return count / count.loc[ROOT].to_numpy()


def shares(tree: Tree, periods: Periods) -> Shares:
    """The intervals are Wilson's, for as many independent documents as the copies leave (Kish)."""
    groups = copy_groups(tree, periods.rows).astype(np.int64) * len(periods.values) + periods.codes
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    copies = sizes[group]
    count = counts(tree, periods)
    share = as_shares(count)
    independent = _independent(share.to_numpy(), count.to_numpy(), counts(tree, periods, copies).to_numpy())
    low, high = (
        pd.DataFrame(bound, count.index, count.columns) for bound in _wilson(share.to_numpy(), independent)
    )
    distinct = np.ceil(counts(tree, periods, 1 / copies).round(6)).astype(np.int64)
    return Shares(count, distinct, share, low, high)


def _independent(share: np.ndarray, count: np.ndarray, squares: np.ndarray) -> np.ndarray:
    """How many independent documents would give each share as surely. `squares` sums copy groups' sizes²."""
    total, all_squares = count[ROOT], squares[ROOT]
    spread = squares * (1 - share) ** 2 + (all_squares - squares) * share**2
    if_all_or_none = np.broadcast_to(total**2 / np.maximum(all_squares, 1), share.shape).copy()
    return np.divide(total**2 * share * (1 - share), spread, out=if_all_or_none, where=spread > 0)


def _wilson(share: np.ndarray, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    middle = (share * documents + Z**2 / 2) / (documents + Z**2)
    margin = Z * np.sqrt(documents * share * (1 - share) + Z**2 / 4) / (documents + Z**2)
    return np.clip(middle - margin, 0, share), np.clip(middle + margin, share, 1)
