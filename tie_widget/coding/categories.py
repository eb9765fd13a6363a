"""Which nodes are the user's categories, and which documents show what each stands for."""

from dataclasses import dataclass

import numpy as np

from ..tree.node import ASSIGNED, FILED, HELD, OUTSIDE, ROOT
from ..tree.tree import Tree
from . import tuning


def has_categories(tree: Tree) -> bool:
    return any(record.categories for record in tree.nodes.values())


def category_of(tree: Tree) -> np.ndarray:
    """By node id: the lowest category at or above it, or OUTSIDE.

    A topic that grew outside the categories becomes one when the user renames it.
    """
    found = np.full(tree.next_id, OUTSIDE)
    if not has_categories(tree):
        return found
    for node in tree.subtree()[1:]:
        record = tree.nodes[node]
        above = found[record.parent]
        is_adopted = above == OUTSIDE and record.named and not record.loose and not record.wordless
        found[node] = node if record.categories or is_adopted else above
    return found


def is_labelled(tree: Tree, rows: np.ndarray) -> np.ndarray:
    """Which of these documents the user has filed or assigned."""
    return np.isin(tree.hold[rows], (FILED, ASSIGNED))


def topic_rows(tree: Tree) -> np.ndarray:
    """The documents that have something to be coded by."""
    rows = tree.rows()
    return rows[tree.usable(rows)]


@dataclass(frozen=True, eq=False)
class Lesson:
    """What there is to learn from. A *code* is a category, or a topic that is outside them all."""

    codes: np.ndarray  # node ids, ascending
    is_category: np.ndarray  # by code
    examples: np.ndarray  # rows. In the first, which the regression gets, the codes take turns
    answers: np.ndarray  # each example's position in `codes`
    cued: np.ndarray  # the positions of the codes that the user described in words
    others: np.ndarray  # a sample of the other rows that are in a topic

    @property
    def is_small(self) -> bool:
        """Whether the examples are so few that themes help. With more, they only blur the centroids."""
        return len(self.examples) <= tuning.MOST_IN_REGRESSION

    @classmethod
    def of(cls, tree: Tree) -> "Lesson":
        category = category_of(tree)
        code_of = np.where(category == OUTSIDE, np.arange(tree.next_id), category)
        rows = topic_rows(tree)
        if tree.topics(ROOT):
            rows = rows[tree.placed[rows] != ROOT]
        # By position and not by row, which a saved file numbers afresh.
        rows = np.random.default_rng(tree.setup.seed).permutation(rows)
        rows = rows[np.argsort(tree.hold[rows] != ASSIGNED, kind="stable")]
        code, hold = code_of[tree.placed[rows]], tree.hold[rows]

        # Our own guesses are no examples of a category, or its mistakes would breed. They stand in only for
        # what the user accepted as it was: a topic that was renamed, or what a new one gathered.
        defined = [node for node, record in tree.nodes.items() if record.categories]
        was_gathered = (hold == HELD) & ~np.isin(code, code[hold == FILED])
        stands_in = was_gathered | ~np.isin(code, defined)
        stands_in[stands_in] = _turns(code[stands_in]) < tuning.UNLABELLED_EXAMPLES
        chosen = np.flatnonzero(is_labelled(tree, rows) | stands_in)
        in_turns = chosen[np.argsort(_turns(code[chosen]), kind="stable")]
        first, rest = np.split(in_turns, [tuning.MOST_IN_REGRESSION])
        chosen = np.concatenate([first, np.sort(rest)])[: tuning.MOST_EXAMPLES]

        cued = np.array([node for node, record in sorted(tree.nodes.items()) if record.cue], int)
        codes = np.union1d(code[chosen], cued)
        return cls(
            codes=codes,
            is_category=category[codes] != OUTSIDE,
            examples=rows[chosen],
            answers=codes.searchsorted(code[chosen]),
            cued=codes.searchsorted(cued),
            others=np.delete(rows, chosen)[: tuning.MOST_UNLABELLED],
        )


def _turns(groups: np.ndarray) -> np.ndarray:
    """For each entry, how many of its group come before it."""
    order = np.argsort(groups, kind="stable")
    turns = np.empty(len(groups), int)
    turns[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    return turns
