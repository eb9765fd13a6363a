"""How today's main topics came to be as large as they are."""

from dataclasses import dataclass

import numpy as np

from ..history.history import History
from ..tree.node import ROOT
from .census import census
from .palette import BRANCHES, NO_BRANCH
from .source import Json


@dataclass(frozen=True)
class Band:
    """One layer of a stacked chart. `branch` gives its colour."""

    name: str
    branch: int
    nodes: list[int]


def main_topics(history: History) -> list[Band]:
    """A band for each main topic. Those for which no colour is left, the smallest, share the last."""
    tree = history.tree
    taken = census(history.steps, history.position)
    largest_first = sorted(tree.children[ROOT], key=tree.size, reverse=True)
    shown = sorted(largest_first[: len(BRANCHES)])
    bands = [Band(tree.nodes[node].name, taken.branch(node), [node]) for node in shown]
    if rest := largest_first[len(BRANCHES) :]:
        bands.append(Band(f"{len(rest):,} more", NO_BRANCH, rest))
    return bands


def growth(history: History) -> list[Json]:
    """For each main topic, how many of its documents had arrived by each step."""
    tree = history.tree
    brought = [len(step.part or ()) for step in history.done[1:]]
    at_first = len(tree.corpus) - sum(brought)
    arrived = np.cumsum([at_first, *brought])
    series = []
    for band in main_topics(history):
        # Rows are numbered in order of arrival.
        sizes = np.sum([tree.rows(node).searchsorted(arrived) for node in band.nodes], axis=0)
        series.append({"name": band.name, "branch": band.branch, "sizes": sizes.tolist()})
    return series
