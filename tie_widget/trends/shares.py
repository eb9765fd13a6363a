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
    count, squares = counts(tree, periods), counts(tree, periods, copies)
    share, total, all_squares = as_shares(count), count.loc[ROOT].to_numpy(), squares.loc[ROOT].to_numpy()
    spread = squares * (1 - share) ** 2 + (all_squares - squares) * share**2
    independent = total**2 * share * (1 - share) / spread
    independent = independent.where(
        spread > 0, count * 0 + total**2 / np.maximum(all_squares, 1)
    )  # 0% or 100%
    middle = (share * independent + Z**2 / 2) / (independent + Z**2)
    margin = Z * (independent * share * (1 - share) + Z**2 / 4) ** 0.5 / (independent + Z**2)
    distinct = np.ceil(counts(tree, periods, 1 / copies).round(6)).astype(np.int64)
    return Shares(count, distinct, share, (middle - margin).clip(0, share), (middle + margin).clip(share, 1))
