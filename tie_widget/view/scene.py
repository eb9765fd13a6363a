"""What the front end draws: the tree after one step."""

from collections import Counter

from ..history.censoring import Censor
from ..history.history import History
from ..tree.log import Operation
from ..tree.node import ROOT
from ..tree.tree import Tree
from .census import census
from .source import Json
from .story import story, told, touched

STORY_BYTES = 200_000  # a longer story is looked up when needed, rather than kept in a trait
OPERATION_BYTES = 300  # about what one takes
MOST_GONE = 50


def scene(history: History, censor: Censor) -> Json:
    """The tree at the history's position, and how it differs from the one before."""
    tree, at = history.tree, history.position
    before, after = census(history.steps, at - 1), census(history.steps, at)
    ids, operations = tree.subtree(), told(history.last)
    tree.stats.branch(ROOT)  # measures all that has changed in one go
    earlier = censor.nodes(before.nodes)
    gone = [(old.name, before.sizes[node]) for node, old in earlier.items() if node not in tree.nodes]
    return {
        "step": at,
        "nodes": {
            "id": ids,
            "parent": [tree.nodes[node].parent for node in ids],
            "name": [tree.nodes[node].name for node in ids],
            "own": [len(tree.members[node]) for node in ids],
            "before": [before.sizes.get(node) for node in ids],
            "cohesion": [_cohesion(tree, node) for node in ids],
            "branch": [after.branch(node) for node in ids],
        },
        "nodesBefore": len(before.nodes),
        "pinned": [node for node in ids if tree.nodes[node].pinned],
        "renamed": {
            node: old.name
            for node, old in earlier.items()
            if node in tree.nodes and tree.nodes[node].name != old.name
        },
        "gone": sorted(gone, key=lambda name_and_size: -name_and_size[1])[:MOST_GONE],
        "operators": _operators(operations),
        "story": story(history, censor) if len(operations) * OPERATION_BYTES < STORY_BYTES else None,
    }


def _cohesion(tree: Tree, node: int) -> float | None:
    if tree.nodes[node].wordless or not (branch := tree.stats.branch(node)).size:
        return None
    return round(float(branch.cohesion), 3)


def _operators(operations: tuple[Operation, ...]) -> Json:
    lit: dict[str, set[int]] = {}
    for operation in operations:
        lit.setdefault(operation.operator.value, set()).update(touched(operation))
    counts = Counter(operation.operator.value for operation in operations)
    return {operator: {"count": counts[operator], "nodes": sorted(nodes)} for operator, nodes in lit.items()}
