"""What the front end draws: the tree after one step, and the story of how that step changed it."""

from collections import Counter

import numpy as np

from ..tree.history import History
from ..tree.log import Move, NodeEdit, Operation, Step
from ..tree.node import ROOT, Node
from ..tree.placements import STANDINGS
from .census import census
from .source import Json

STORY_BYTES = 200_000  # a longer story is looked up when needed, rather than kept in a trait
OPERATION_BYTES = 190  # about what one takes, apart from its reason
LABELS_TOLD = 6
MOST_GONE = 50


def scene(history: History) -> Json:
    """The tree at the history's position."""
    tree, at = history.tree, history.position
    step, before, after = history.steps[at], census(history.steps, at - 1), census(history.steps, at)
    ids = tree.subtree()
    records = [tree.nodes[node] for node in ids]
    stats = tree.stats
    stats.branch(ROOT)  # measures all that has changed in one go
    measured = [None if tree.nodes[node].wordless else stats.branch(node) for node in ids]
    told = _told(step)
    short = sum(len(operation.reason) + OPERATION_BYTES for operation in told) < STORY_BYTES
    return {
        "step": at,
        "nodes": {
            "id": ids,
            "parent": [record.parent for record in records],
            "name": [record.name for record in records],
            "own": [len(tree.members[node]) for node in ids],
            "before": [before.sizes.get(node) for node in ids],
            "cohesion": [round(float(it.cohesion), 3) if it and it.size else None for it in measured],
            "branch": [after.branch(node) for node in ids],
        },
        "pinned": [node for node in ids if tree.nodes[node].pinned],
        "renamed": {
            node: old.name
            for node, old in before.nodes.items()
            if node in tree.nodes and tree.nodes[node].name != old.name
        },
        "gone": sorted(
            ((old.name, before.sizes[node]) for node, old in before.nodes.items() if node not in tree.nodes),
            key=lambda topic: -topic[1],
        )[:MOST_GONE],
        "operators": _operators(told),
        "story": story(history) if short else None,
    }


def story(history: History) -> Json:
    """Enough of the last step's log for the browser to take it back, one operator at a time."""
    tree, step, routed = history.tree, history.done[-1], {}
    if step.kind != "fit" and (placements := step.placements) is not None:
        standing = placements.standing
        routed = {
            node: np.bincount(standing[at], minlength=len(STANDINGS)).tolist()
            for node, at in placements.by_node()
        }
    nodes = [int(it.node) for it in _told(step) if it.operator == "alter_centroid" and it.node in tree.nodes]
    return {
        "routed": routed,
        "recentred": {
            node: [float(tree.stats.branch(node).cohesion), float(deviation)]
            for node, deviation in zip(nodes, tree.stats.deviations(nodes), strict=True)
        },
        "cases": [_case(operations) for operations in _cases(_told(step))],
    }


def touched(operation: Operation) -> list[int]:
    """The nodes that an operator lights: its own, and any that it made."""
    made = (edit.node for edit in operation.edits if isinstance(edit, NodeEdit) and edit.before is None)
    return [int(node) for node in dict.fromkeys([operation.node, *made])]


def _told(step: Step) -> tuple[Operation, ...]:
    """A fit touches every node alike, and there is no tree before it to step from."""
    return () if step.kind == "fit" else step.operations


def _operators(operations: tuple[Operation, ...]) -> Json:
    lit: dict[str, set[int]] = {}
    for operation in operations:
        lit.setdefault(operation.operator, set()).update(touched(operation))
    counts = Counter(operation.operator for operation in operations)
    return {operator: {"count": counts[operator], "nodes": sorted(nodes)} for operator, nodes in lit.items()}


def _cases(operations: tuple[Operation, ...]) -> list[list[Operation]]:
    """Runs of operators that follow from one finding, which their reasons open with, as in TIE's table."""
    cases: list[list[Operation]] = []
    for operation in operations:
        first = cases[-1][0] if cases else operation
        if operation.operator == first.operator or _finding(operation) != _finding(first):
            cases.append([])
        cases[-1].append(operation)
    return cases


def _finding(operation: Operation) -> str:
    return "".join(operation.reason.partition(". ")[:2])


def _case(operations: list[Operation]) -> Json:
    first = operations[0]
    finding = _finding(first) if len(operations) > 1 else ""
    inserted = first.operator.startswith("insert_") and first.others
    return {
        "cause": int(first.others[0] if inserted else first.node),
        "finding": finding,
        "operations": [_operation(it) | {"reason": it.reason.removeprefix(finding)} for it in operations],
    }


def _operation(operation: Operation) -> Json:
    moves: Counter[tuple[int, int]] = Counter()
    ends: dict[int, tuple[Node | None, Node | None]] = {}
    for edit in operation.edits:
        if isinstance(edit, Move):
            moves.update(zip(edit.before.tolist(), edit.after.tolist(), strict=True))
        elif isinstance(edit, NodeEdit):
            ends[edit.node] = ends[edit.node][0] if edit.node in ends else edit.before, edit.after
    edits = [_edit(node, before, after) for node, (before, after) in ends.items()]
    return {
        "operator": operation.operator,
        "node": int(operation.node),
        "touched": touched(operation),
        "edits": [
            edit for edit in edits if edit["before"] != edit["after"] or edit["gained"] or edit["lost"]
        ],
        "moves": [[source, target, count] for (source, target), count in moves.items() if source != target],
    }


def _edit(node: int, before: Node | None, after: Node | None) -> Json:
    old, new = before.labels if before else (), after.labels if after else ()
    return {
        "node": int(node),
        "before": before and [before.parent, before.name],
        "after": after and [after.parent, after.name],
        "gained": [label for label in new if label not in old][:LABELS_TOLD],
        "lost": [label for label in old if after and label not in new][:LABELS_TOLD],
    }
