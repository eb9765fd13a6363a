"""The tree's shape and sizes after any step, read from the log alone: no vector is touched."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ..tree.log import Move, NodeEdit, Step
from ..tree.node import ROOT, Node
from .palette import BRANCHES, NO_BRANCH


@dataclass(frozen=True)
class Census:
    nodes: dict[int, Node]
    own: Counter[int]
    colours: dict[int, int]  # of the root's children; each keeps its own for as long as it is one

    def lineage(self, node: int) -> list[int]:
        """The node and its ancestors, without the root."""
        found = []
        while (parent := self.nodes[node].parent) is not None:
            found.append(node)
            node = parent
        return found

    def branch(self, node: int) -> int:
        return NO_BRANCH if node == ROOT else self.colours.get(self.lineage(node)[-1], NO_BRANCH)

    @cached_property
    def sizes(self) -> dict[int, int]:
        sizes = dict.fromkeys(self.nodes, 0)
        for node in self.nodes:
            for above in (*self.lineage(node), ROOT):
                sizes[above] += self.own[node]
        return sizes


BEFORE_FIT = Census({}, Counter(), {})
_TAKEN: WeakKeyDictionary[Step, Census] = WeakKeyDictionary()


def census(steps: Sequence[Step], at: int) -> Census:
    """The census after `steps[at]`, or before the fit if `at` is -1."""
    known = next((step for step in range(at, -1, -1) if steps[step] in _TAKEN), -1)
    taken = _TAKEN[steps[known]] if known >= 0 else BEFORE_FIT
    for step in steps[known + 1 : at + 1]:
        taken = _TAKEN[step] = _after(taken, step)
    return taken


def tally(nodes: np.ndarray) -> dict[int, int]:
    """How often each node occurs."""
    values, counts = np.unique(nodes, return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def _after(before: Census, step: Step) -> Census:
    nodes, own, moves = dict(before.nodes), before.own.copy(), []
    for edit in step.edits():
        if isinstance(edit, Move):
            moves.append(edit)
        elif isinstance(edit, NodeEdit) and edit.after is None:
            del nodes[edit.node]
        elif isinstance(edit, NodeEdit) and edit.after is not None:
            nodes[edit.node] = edit.after
    if moves:
        own.subtract(tally(np.concatenate([move.before for move in moves])))
        own.update(tally(np.concatenate([move.after for move in moves])))
    return Census(nodes, own, _colours(before, Census(nodes, own, {})))


def _colours(before: Census, after: Census) -> dict[int, int]:
    """A new branch takes a free colour, if it can one that was not just in use. The largest chooses first."""
    top = sorted(at for at, node in after.nodes.items() if node.parent == ROOT and not node.wordless)
    colours = {node: before.colours[node] for node in top if node in before.colours}
    used, lately = Counter(colours.values()), set(before.colours.values())
    for node in sorted((node for node in top if node not in colours), key=lambda new: -after.sizes[new]):
        colours[node] = min(range(len(BRANCHES)), key=lambda colour: (used[colour], colour in lately))
        used[colours[node]] += 1
    return colours
