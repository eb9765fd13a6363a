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
    """A new node gets its labels and name, once the step's other work is done.

    That happens to every new node anyway. Calling this gives it a place in the log, and your reason.

    Parameters
    ----------
    tree : Tree
    node : int
    reason : str, or a `Case` given its figures

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> from tie_widget.policies import operators
    >>> new = operators.insert_sibling(tree, 1, tree.members[1][1:], "Pears are not apples.")
    >>> label_cluster(tree, new, "It is new.")
    >>> [str(operation.operator) for operation in tree.operations]
    ['insert_sibling', 'label_cluster']
    """
    log(tree, Operator.LABEL_CLUSTER, node, reason)


def alter_label(tree: Tree, node: int, reason: Reason, *, rename: bool = False) -> None:
    """A node's labels are taken afresh, once the step's other work is done.

    Parameters
    ----------
    tree : Tree
    node : int
    reason : str, or a `Case` given its figures
    rename : bool, default False
        Choose its name afresh too. Otherwise it stays while it fits. The user's own name always stays.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["apples", "pears", "trains"], categories=["Fruit", "Fruit", "Rail"])
    >>> tree = tax.engine.tree.fork()  # node 1 has the rows 0 and 1, and node 2 has row 2
    >>> alter_label(tree, 1, "It has doubled.")
    >>> tree.operations[-1].explanation
    'It has doubled.'
    """
    if rename:
        amend(tree, node, phrases=(), description="", quoted=None)  # a name is held by its phrases
    log(tree, Operator.ALTER_LABEL, node, reason)


def awaiting_labels(tree: Tree) -> dict[int, int]:
    """The nodes that labels were asked for, each with the position of the operation that is to give them.

    That is the first that asked since the node's name was last changed or let go of.
    """
    waiting: dict[int, int] = {}
    for at, operation in enumerate(tree.operations):
        for edit in operation.edits:
            if isinstance(edit, Amend) and not edit.after.keys().isdisjoint(NAMING_FIELDS):
                waiting.pop(edit.node, None)
        if operation.operator in LABELLING and operation.node in tree.nodes:
            waiting.setdefault(operation.node, at)
    return waiting


def give_labels(tree: Tree, labelled: Mapping[int, Node]) -> None:
    """Complete each waiting operation with the name and labels that its node has in `labelled`."""
    for node, at in awaiting_labels(tree).items():
        naming = {field: getattr(labelled[node], field) for field in NAMING_FIELDS}
        edit = amendment(node, tree.nodes[node], naming)
        tree.apply(edit)
        tree.operations[at] = replace(tree.operations[at], edits=(*tree.operations[at].edits, edit))
