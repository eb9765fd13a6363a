"""How today's main topics came to be as large as they are."""

import numpy as np

from ..history.history import History
from ..tree.node import ROOT
from .census import census
from .palette import BRANCHES, NO_BRANCH
from .source import Json


def main_topics(history: History) -> list[tuple[str, int, list[int]]]:
    """The name, colour and nodes of each band of a stacked chart. The smallest topics share the last."""
    tree, taken = history.tree, census(history.steps, history.position)
    top = sorted(tree.children[ROOT], key=tree.size, reverse=True)
    shown, rest = sorted(top[: len(BRANCHES)]), top[len(BRANCHES) :]
    bands = [(tree.nodes[node].name, taken.branch(node), [node]) for node in shown]
    return bands + [(f"{len(rest):,} more", NO_BRANCH, rest)] * bool(rest)


def growth(history: History) -> list[Json]:
    """For each main topic, how many of its documents had arrived by each step."""
    tree = history.tree
    later = [len(step.part or ()) for step in history.done[1:]]
    arrived = len(tree.corpus) - sum(later) + np.cumsum([0, *later])
    return [
        {
            "name": name,
            "branch": branch,
            "sizes": np.sum([tree.rows(node).searchsorted(arrived) for node in nodes], axis=0).tolist(),
        }
        for name, branch, nodes in main_topics(history)
    ]
