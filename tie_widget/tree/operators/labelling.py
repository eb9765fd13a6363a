"""Operators that label nodes.

Labels depend on the whole finished tree, and cost far less for many nodes at once. So `label_cluster` and
`alter_label` only take their place in the log, and `give_labels` completes them as the step closes.
"""

from collections.abc import Mapping
from dataclasses import replace

from ..edits import Amend, amendment
from ..log import LABELLING, Operator
from ..node import NAMING_FIELDS, Node
from ..tree import Tree
from .writing import Reason, amend, log


def label_cluster(tree: Tree, node: int, reason: Reason) -> None:
    """A new node gets its labels and name."""
    log(tree, Operator.LABEL_CLUSTER, node, reason)


def alter_label(tree: Tree, node: int, reason: Reason, *, rename: bool = False) -> None:
    """A node's labels are taken afresh. Our own name for it stays while it fits, unless told to `rename`."""
    if rename:
        amend(tree, node, phrases=(), description="", quoted=None)  # a name is held by its phrases
    log(tree, Operator.ALTER_LABEL, node, reason)


def awaiting_labels(tree: Tree) -> dict[int, int]:
    """The nodes that labels were asked for, each with the position of the operation that is to give them.

    That is the first that asked, unless a later one has let go of the node's name.
    """
    waiting: dict[int, int] = {}
    for at, operation in enumerate(tree.operations):
        node = operation.node
        if operation.operator in LABELLING and node in tree.nodes:
            lets_go = any(isinstance(edit, Amend) and edit.node == node for edit in operation.edits)
            if lets_go or node not in waiting:
                waiting[node] = at
    return waiting


def give_labels(tree: Tree, labelled: Mapping[int, Node]) -> None:
    """Complete each waiting operation with the name and labels that its node has in `labelled`."""
    for node, at in awaiting_labels(tree).items():
        naming = {field: getattr(labelled[node], field) for field in NAMING_FIELDS}
        edit = amendment(node, tree.nodes[node], naming)
        tree.apply(edit)
        tree.operations[at] = replace(tree.operations[at], edits=(*tree.operations[at].edits, edit))
