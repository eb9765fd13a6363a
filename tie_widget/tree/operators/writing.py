"""What operators are made of: each of these makes an edit and holds it for the operation under way."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ..edits import Create, Delete, Edit, Mark, Move, amendment
from ..log import Operation, Operator
from ..node import OUTSIDE, Node
from ..sentences import Sentence, as_sentence
from ..tree import Tree

Reason = Sentence | str


def write(tree: Tree, edit: Edit) -> None:
    tree.apply(edit)
    tree.pending.append(edit)


def create(tree: Tree, record: Node) -> int:
    node = tree.next_id
    write(tree, Create(node, record))
    return node


def amend(tree: Tree, node: int, **changes: Any) -> None:
    edit = amendment(node, tree.nodes[node], changes)
    if edit.after:
        write(tree, edit)


def delete(tree: Tree, node: int) -> None:
    write(tree, Delete(node, tree.nodes[node]))


def checked_rows(tree: Tree, node: int, rows: np.ndarray, *, at: int | None = None) -> np.ndarray:
    """What a policy has passed to an operator, or an error. With `at`, the rows must all be there now."""
    if node not in tree.nodes:
        raise ValueError(f"There is no node with the id {node}.")
    rows = np.asarray(rows)
    if len(rows) and rows.dtype.kind not in "iu":
        raise TypeError(f"An operator takes rows, such as rows[mask], and these are of type {rows.dtype}.")
    rows = rows.astype(np.int32, copy=False)
    if len(set(rows.tolist())) < len(rows):
        raise ValueError("An operator was given the same row twice.")
    if at is not None and (tree.placed[rows] != at).any():
        where = "new documents" if at == OUTSIDE else f"documents of node {at}"
        raise ValueError(f"This operator takes {where}. Were positions passed for rows: `at` for `rows[at]`?")
    return rows


def put(tree: Tree, rows: np.ndarray, nodes: int | np.ndarray) -> None:
    if len(rows):
        rows = np.asarray(rows, np.int32)
        write(tree, Move(rows, tree.placed[rows], np.full(len(rows), nodes, np.int32)))


def mark(
    tree: Tree, array: Literal["similarity", "hold"], rows: np.ndarray, values: int | np.ndarray
) -> None:
    before = getattr(tree, array)[rows]
    if (before != values).any():
        write(tree, Mark(array, rows, before, np.full_like(before, values)))


def log(tree: Tree, operator: Operator, node: int, reason: Reason, others: Iterable[int] = ()) -> None:
    """Close the edits made since the last operation into a new one."""
    involved = tuple(map(int, others))
    tree.operations.append(Operation(operator, int(node), as_sentence(reason), involved, tuple(tree.pending)))
    tree.pending = []


def finish(tree: Tree) -> tuple[Operation, ...]:
    """Hand over the operations so far. Bookkeeping edits at the end join the last one."""
    operations, tree.operations = tree.operations, []
    if tree.pending:
        operations[-1] = replace(operations[-1], edits=(*operations[-1].edits, *tree.pending))
        tree.pending = []
    return tuple(operations)
