"""Which categories only removed documents came with."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..tree.edits import Amend, Create, Mark, Move
from ..tree.log import Operation


def lapsed(operations: Sequence[Operation], survives: np.ndarray) -> dict[int, str]:
    """The node and the first name of each category that no surviving document came with or was assigned to.

    `operations` are all those so far, and `survives` has an entry for each row.
    """
    made = (edit for operation in operations for edit in operation.edits if isinstance(edit, Create))
    names = {edit.node: edit.record.name for edit in made if edit.record.named_by_data}
    if not names:
        return {}
    parents: dict[int, int | None] = {}
    in_use: set[int] = set()
    for operation in operations:
        for edit in operation.edits:
            if isinstance(edit, Create):
                parents[edit.node] = edit.record.parent
            elif isinstance(edit, Amend) and "parent" in edit.after:
                parents[edit.node] = edit.after["parent"]
        in_use |= _with_ancestors(parents, _filed_in(operation, survives))
    return {node: name for node, name in names.items() if node not in in_use}


def _filed_in(operation: Operation, survives: np.ndarray) -> set[int]:
    """The nodes in which an operation put surviving documents on the user's word."""
    held = [edit.rows for edit in operation.edits if isinstance(edit, Mark) and edit.array == "hold"]
    nodes: set[int] = set()
    for edit in operation.edits:
        if held and isinstance(edit, Move):
            filed = survives[edit.rows] & np.isin(edit.rows, np.concatenate(held))
            nodes.update(edit.after[filed].tolist())
    return nodes


def _with_ancestors(parents: dict[int, int | None], nodes: Iterable[int | None]) -> set[int]:
    found = set()
    for node in nodes:
        while node is not None and node in parents:
            found.add(node)
            node = parents[node]
    return found
