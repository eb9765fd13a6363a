"""Enough of one step's log for the browser to take it back and forth, an operator at a time."""

from collections import Counter

import numpy as np

from ..history.censoring import Censor
from ..history.history import History
from ..tree.edits import Create, Move, NodeEdit, edit_records
from ..tree.log import OPENING, Operation, Operator, Step
from ..tree.node import Node
from ..tree.placements import STANDINGS
from ..tree.tree import Tree
from .census import census
from .source import Json

LABELS_TOLD = 6


def story(history: History, censor: Censor) -> Json:
    """The story of the step at the history's position."""
    before = census(history.steps, history.position - 1).nodes
    [step] = censor.steps([history.last], before)
    records = censor.nodes(before)  # they follow the operators
    return {
        "routed": _routed(step),
        "recentred": _recentred(step, history.tree),
        "cases": [_case(operations, records) for operations in _by_finding(told(step))],
    }


def told(step: Step) -> tuple[Operation, ...]:
    """A fit touches every node alike, and there is no tree before it to step from."""
    return () if step.kind == "fit" else step.operations


def touched(operation: Operation) -> list[int]:
    """The nodes that an operator lights: its own, and any that it made."""
    made = (edit.node for edit in operation.edits if isinstance(edit, Create))
    return list(dict.fromkeys([operation.node, *made]))


def _routed(step: Step) -> dict[int, list[int]]:
    if step.kind == "fit" or step.placements is None:
        return {}
    standing = step.placements.standing
    return {
        node: np.bincount(standing[at], minlength=len(STANDINGS)).tolist()
        for node, at in step.placements.by_node()
    }


def _recentred(step: Step, tree: Tree) -> dict[int, list[float]]:
    recentred = (operation.node for operation in told(step) if operation.operator == Operator.ALTER_CENTROID)
    nodes = [node for node in recentred if node in tree.nodes]
    # The snapshots are what TIE judges by. An inner node's σ in `stats.deviations` is only an estimate.
    return {
        node: [float(cluster.cohesion), float(cluster.deviation)]
        for node, cluster in zip(nodes, tree.stats.snapshots(nodes), strict=True)
    }


def _by_finding(operations: tuple[Operation, ...]) -> list[list[Operation]]:
    """Runs of operators that follow from one finding, as a row of TIE's table does."""
    runs: list[list[Operation]] = []
    for operation in operations:
        if runs and _continues(runs[-1][0], operation):
            runs[-1].append(operation)
        else:
            runs.append([operation])
    return runs


def _continues(first: Operation, operation: Operation) -> bool:
    """Two nodes may have the very same finding. The second then starts with the same operator again."""
    reason = operation.reason
    same_finding = reason.case == first.reason.case and reason.figures == first.reason.figures
    return same_finding and bool(reason.effect) and operation.operator != first.operator


def _case(operations: list[Operation], records: dict[int, Node]) -> Json:
    first = operations[0]
    shared = len(operations) > 1  # then the finding is told once, and each operator tells only its effect
    acts = []
    for operation in operations:
        reason = operation.reason.effect if shared else str(operation.reason)
        acts.append(_operation(operation, records) | {"reason": f"{reason} {operation.outcome}".rstrip()})
    return {
        "cause": first.others[0] if first.operator in OPENING and first.others else first.node,
        "finding": f"{first.reason.finding} " if shared else "",
        "operations": acts,
    }


def _operation(operation: Operation, records: dict[int, Node]) -> Json:
    moves: Counter[tuple[int, int]] = Counter()
    before: dict[int, Node | None] = {}
    for edit in operation.edits:
        if isinstance(edit, Move):
            moves.update(zip(edit.before.tolist(), edit.after.tolist(), strict=True))
        elif isinstance(edit, NodeEdit):
            before.setdefault(edit.node, records.get(edit.node))
            edit_records(records, edit)
    edits = [_edit(node, old, records.get(node)) for node, old in before.items()]
    return {
        "operator": operation.operator.value,
        "node": operation.node,
        "touched": touched(operation),
        "edits": [
            edit for edit in edits if edit["before"] != edit["after"] or edit["gained"] or edit["lost"]
        ],
        "moves": [[source, target, count] for (source, target), count in moves.items() if source != target],
    }


def _edit(node: int, before: Node | None, after: Node | None) -> Json:
    old = before.labels if before else ()
    new = after.labels if after else old  # a node that goes is not said to lose its labels
    return {
        "node": int(node),
        "before": before and [before.parent, before.name],
        "after": after and [after.parent, after.name],
        "gained": [label for label in new if label not in old][:LABELS_TOLD],
        "lost": [label for label in old if label not in new][:LABELS_TOLD],
    }
