"""The tree's shape and sizes after any step, read from the log alone: no vector is touched."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ..tree.edits import Move, edit_records
from ..tree.log import Step
from ..tree.node import ROOT, Node
from .palette import BRANCHES, NO_BRANCH


@dataclass(frozen=True)
class Census:
    nodes: dict[int, Node]
    own: Counter[int]  # how many documents each node holds itself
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


@dataclass(frozen=True)
class _Around:
    before: Census
    after: Census


BEFORE_FIT = Census({}, Counter(), {})
# One step may have different pasts, as in an exported page. So each census is kept with the one before it.
_TAKEN: WeakKeyDictionary[Step, _Around] = WeakKeyDictionary()


def census(steps: Sequence[Step], at: int) -> Census:
    """The census after `steps[at]`, or before the fit if `at` is -1."""
    taken = BEFORE_FIT
    for step in steps[: at + 1]:
        known = _TAKEN.get(step)
        if known is None or known.before is not taken:
            known = _TAKEN[step] = _Around(taken, _after(taken, step))
        taken = known.after
    return taken


def tally(nodes: np.ndarray) -> dict[int, int]:
    """How often each node occurs."""
    values, counts = np.unique(nodes, return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def _after(before: Census, step: Step) -> Census:
    nodes, own = dict(before.nodes), before.own.copy()
    for edit in step.edits():
        edit_records(nodes, edit)
    if moves := [edit for edit in step.edits() if isinstance(edit, Move)]:
        own.subtract(tally(np.concatenate([move.before for move in moves])))
        own.update(tally(np.concatenate([move.after for move in moves])))
    return Census(nodes, own, _colours(before, Census(nodes, own, {})))


def _colours(before: Census, after: Census) -> dict[int, int]:
    """A new branch takes a free colour, if it can one that was not just in use. The largest chooses first."""
    top = sorted(at for at, node in after.nodes.items() if node.parent == ROOT and not node.wordless)
    colours = {node: before.colours[node] for node in top if node in before.colours}
    used = Counter(colours.values())
    lately = set(before.colours.values())
    for node in sorted((node for node in top if node not in colours), key=lambda new: -after.sizes[new]):
        colours[node] = min(range(len(BRANCHES)), key=lambda colour: (used[colour], colour in lately))
        used[colours[node]] += 1
    return colours
