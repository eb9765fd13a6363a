"""The steps that a taxonomy has taken, and the tree at any of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..corpus.store import Part
from ..tree.log import Step
from ..tree.tree import Tree


@dataclass(frozen=True, eq=False)
class History:
    """Immutable, so that a taxonomy changes by one assignment, or not at all."""

    steps: tuple[Step, ...]  # those after `position` have been undone, and can be redone
    position: int
    tree: Tree  # as it is after the step at `position`
    first: int = 0  # the number by which the user knows `steps[0]`. Those before it are forgotten

    @property
    def done(self) -> tuple[Step, ...]:
        return self.steps[: self.position + 1]

    @property
    def undone(self) -> tuple[Step, ...]:
        return self.steps[self.position + 1 :]

    @property
    def last(self) -> Step:
        return self.steps[self.position]

    @property
    def parts(self) -> list[Part]:
        """Every batch's documents as they arrived, those of undone steps too.

        The first may belong to no step, where theirs are forgotten.
        """
        corpus = self.tree.corpus
        stepless = len(corpus.parts) - len(brought(self.done))
        return [*corpus.parts[:stepless], *brought(self.steps)]

    def then(self, step: Step, tree: Tree) -> History:
        return History((*self.done, step), self.position + 1, tree, self.first)

    def at(self, position: int) -> History:
        return replace(self, position=position, tree=self.tree_at(position))

    def tree_at(self, position: int) -> Tree:
        """Replay the log forwards or backwards, at a cost that follows the steps in between."""
        if position == self.position:
            return self.tree
        tree = self.tree.fork()
        if position > self.position:
            ahead = self.steps[self.position + 1 : position + 1]
            _replay(tree, ahead)
        else:
            _rewind(tree, self.done[position + 1 :])
        return tree


def brought(steps: Iterable[Step]) -> list[Part]:
    return [step.part for step in steps if step.part is not None]


def _replay(tree: Tree, steps: Sequence[Step]) -> None:
    """Take steps again from the log, with the documents that they brought."""
    tree.append(brought(steps))
    for step in steps:
        for edit in step.edits():
            tree.apply(edit)


def replayed(like: Tree, parts: Sequence[Part], steps: Sequence[Step], position: int) -> History:
    """A history from its log alone. `like` has the setup and the counters that the tree has at `position`."""
    tree = Tree(like.setup)
    arrived = len(parts) - len(brought(steps[position + 1 :]))
    tree.append(parts[:arrived])
    tree.build(edit for step in steps[: position + 1] for edit in step.edits())
    tree.next_id, tree.forgotten = like.next_id, like.forgotten
    return History(tuple(steps), position, tree)


def _rewind(tree: Tree, steps: Sequence[Step]) -> None:
    for step in reversed(steps):
        for edit in reversed(list(step.edits())):
            tree.revert(edit)
    if parts := brought(steps):
        tree.truncate(len(tree.corpus.parts) - len(parts))
