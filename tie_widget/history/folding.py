"""Fold several steps into one that makes their tree from nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..tree.edits import Create, Edit, Mark, Move, Reweigh, edit_records
from ..tree.log import Operation, Operator, Step
from ..tree.node import FREE, OUTSIDE, ROOT, Node
from ..tree.sentences import Case
from ..tree.tree import NO_ROWS
from ..vectors.space import Basis
from .history import History

FOLDED = Case("folded", "The tree as earlier steps left it.")
WITHOUT_HISTORY = Case(
    "without history", "Loaded a tree of {size:#document} in {nodes:#node}, saved without its history."
)
_FIGURES = ("quality", "come", "gone", "drift", "size", "nodes", "key")


def without_past(history: History) -> History:
    """One step, which makes the present tree."""
    return History((folded(history, WITHOUT_HISTORY),), 0, history.tree)


def folded(history: History, summary: Case) -> Step:
    """A step in place of all that are done. It has the last one's figures, and no batch of its own."""
    tree, last = history.tree, history.last
    rows = tree.rows()
    held = rows[tree.hold[rows] != FREE]
    edits: list[Edit] = [
        Reweigh(Basis(0, NO_ROWS), tree.basis),
        *_creations(tree.nodes),
        Move(rows, np.full_like(rows, OUTSIDE), tree.placed[rows]),
        Mark("hold", held, np.zeros(len(held), np.int8), tree.hold[held]),
        Mark("similarity", rows, np.zeros(len(rows), np.float32), tree.similarity[rows]),
    ]
    return Step(
        "fit",
        (_folded(edits),),
        seconds=history.steps[0].seconds,
        summary=(summary.given(size=last.size, nodes=last.nodes),),
        **{figure: getattr(last, figure) for figure in _FIGURES},
    )


def without_empty_past(history: History) -> History:
    """Steps from before any remaining document arrived keep their figures and summary, and no operators.

    Under a sliding window those are nearly all the steps, and their labels would be most of the file.
    Only the nodes are carried over, so the result can be replayed once the removed rows are out of it.
    """
    steps, rows = history.steps, history.tree.rows()
    oldest = rows[0] if len(rows) else len(history.tree.corpus)
    brought_by = [len(step.part or ()) for step in history.done]
    rows_after = len(history.tree.corpus) - sum(brought_by) + np.cumsum(brought_by)
    empty = int(np.count_nonzero(rows_after <= oldest))
    if not empty:
        return history
    records: dict[int, Node] = {}
    for step in steps[:empty]:
        for edit in step.edits():
            edit_records(records, edit)
    bare = [replace(step, operations=(), placements=None, names={}) for step in steps[:empty]]
    bare[0] = replace(bare[0], operations=(_folded(_creations(records)),))
    return replace(history, steps=(*bare, *steps[empty:]))


def _folded(edits: Sequence[Edit]) -> Operation:
    return Operation(Operator.GENERATE, ROOT, FOLDED.given(), (), tuple(edits))


def _creations(records: Mapping[int, Node]) -> list[Create]:
    """Parents first."""
    children: dict[int | None, list[int]] = {}
    for node, record in sorted(records.items()):
        children.setdefault(record.parent, []).append(node)
    order = [ROOT]
    for node in order:
        order += children.get(node, ())
    return [Create(node, records[node]) for node in order]
