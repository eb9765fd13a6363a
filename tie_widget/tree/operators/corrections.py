"""Operators that only the user sets off."""

from collections.abc import Sequence

import numpy as np

from ..log import Operator
from ..node import FREE, HELD, NAMING_FIELDS, OUTSIDE, ROOT, CategoryKey, Node, category_key
from ..tree import Tree
from .writing import Reason, amend, create, log, mark, put


def rename(tree: Tree, node: int, name: str, reason: Reason) -> None:
    """A node gets the user's name, and holds on to the documents that the name is about."""
    amend(tree, node, name=name, named=True, phrases=(), loose=False, named_for=())
    if node != ROOT and not tree.nodes[node].wordless:
        _hold_members(tree, node)
    log(tree, Operator.RENAME, node, reason)


def give_name(tree: Tree, node: int, name: str, reason: Reason) -> None:
    """A node gets the user's name, and is as free to change as it was."""
    record = tree.nodes[node]
    amend(tree, node, name=name, named=True, phrases=(), loose=record.loose or not record.named)
    if tree.nodes[node].loose:
        note_what_is_named(tree, node)
    log(tree, Operator.GIVE_NAME, node, reason)


def note_what_is_named(tree: Tree, node: int, keeping: Sequence[int] = ()) -> None:
    """Bookkeeping: a loose name is for the node's documents as they are now, and the rows in `keeping`."""
    sample = tree.stats.sample(node).tolist()
    rows = list(dict.fromkeys([*keeping, *sample]))
    amend(tree, node, named_for=tuple(rows[: max(len(keeping), len(sample))]))


def name_afresh(tree: Tree, node: int, fresh: Node, reason: Reason) -> None:
    """A node takes the name, description and labels that a namer has given it."""
    amend(tree, node, **{field: getattr(fresh, field) for field in NAMING_FIELDS})
    log(tree, Operator.NAME_AFRESH, node, reason)


def pin(tree: Tree, node: int, reason: Reason) -> None:
    """A node is kept, with the documents that are in it now."""
    keep(tree, node)
    log(tree, Operator.PIN, node, reason)


def unpin(tree: Tree, node: int, reason: Reason) -> None:
    """A node may be reshaped again."""
    amend(tree, node, pinned=False)
    log(tree, Operator.UNPIN, node, reason)


def keep(tree: Tree, node: int) -> None:
    """Bookkeeping: the pin that comes with a merge, a split or a move."""
    amend(tree, node, pinned=True)
    _hold_members(tree, node)


def remove_doc(tree: Tree, node: int, rows: np.ndarray, reason: Reason) -> None:
    """Some of a node's documents leave the tree."""
    mark(tree, "hold", rows, FREE)
    put(tree, rows, OUTSIDE)
    log(tree, Operator.REMOVE_DOC, node, reason)


def insert_category(
    tree: Tree, parent: int, name: str, key: CategoryKey, reason: Reason, cue: str = ""
) -> int:
    """The node for a new category: a child that the user gave this very name, or else a new child."""
    for child in tree.topics(parent):
        record = tree.nodes[child]
        if record.named and record.name.casefold() == name.casefold():
            amend(tree, child, categories=(*record.categories, key), pinned=True)
            return child
    node = create(tree, Node(parent, name, named=True, pinned=True, categories=(key,), cue=cue))
    log(tree, Operator.INSERT_CHILD, node, reason, [parent])
    return node


def drop_category(tree: Tree, node: int, reason: Reason) -> None:
    """A node loses a category's name and pin. Any that were merged into it still lead here."""
    record = tree.nodes[node]
    others = tuple(key for key in record.categories if key[-1:] != category_key([record.name]))
    amend(tree, node, name="", named=False, pinned=False, categories=others)
    log(tree, Operator.DROP_CATEGORY, node, reason)


def describe(tree: Tree, node: int, cue: str, embedding: np.ndarray | None) -> None:
    """Bookkeeping: the words that the user described a topic in, with their embedding."""
    amend(tree, node, cue=cue, cue_embedding=() if embedding is None else tuple(embedding.tolist()))


def _hold_members(tree: Tree, node: int) -> None:
    rows = tree.members[node]
    mark(tree, "hold", rows[tree.hold[rows] == FREE], HELD)
