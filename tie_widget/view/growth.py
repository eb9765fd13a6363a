"""How today's main topics came to be as large as they are."""

from dataclasses import dataclass

import numpy as np

from ..history.history import History
from ..tree.node import ROOT
from ..tree.sentences import plural
from .census import census
from .palette import NO_BRANCH, NO_TOPIC
from .source import Json


@dataclass(frozen=True)
class Band:
    """One layer of a stacked chart. `branch` gives its colour."""

    name: str
    branch: int
    rows: np.ndarray  # ascending


def main_topics(history: History) -> list[Band]:
    """Bands that hold every document once, each in a colour of its own.

    Of the main topics that have one colour, the largest keeps it, and the others share a band.
    """
    tree = history.tree
    taken = census(history.steps, history.position)
    topics = tree.topics(ROOT)
    largest = {taken.branch(node): node for node in sorted(topics, key=lambda node: (tree.size(node), -node))}
    shown = sorted(largest.values())
    bands = [Band(tree.nodes[node].name, taken.branch(node), tree.rows(node)) for node in shown]
    if rest := [tree.rows(node) for node in topics if node not in shown]:
        bands.append(Band(plural(len(rest), "smaller topic"), NO_BRANCH, np.sort(np.concatenate(rest))))
    if len(loose := np.flatnonzero(np.isin(tree.placed, [ROOT, tree.wordless or ROOT]))):
        bands.append(Band("In no topic", NO_TOPIC, loose))
    return bands


def growth(history: History) -> list[Json]:
    """For each main topic, how many of its documents had arrived by each step."""
    return [
        {"name": band.name, "branch": band.branch, "sizes": arrived_by_step(history, band.rows).tolist()}
        for band in main_topics(history)
    ]


def arrived_by_step(history: History, rows: np.ndarray) -> np.ndarray:
    """How many of these rows, which are ascending, had arrived by each step."""
    brought = [len(step.part or ()) for step in history.done[1:]]
    at_first = len(history.tree.corpus) - sum(brought)
    return rows.searchsorted(np.cumsum([at_first, *brought]))
