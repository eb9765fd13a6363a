"""Topics that the user makes, and the documents that follow those which the user has assigned."""

from dataclasses import dataclass

import numpy as np

from ..coding.categories import category_of, is_labelled, topic_rows
from ..coding.deciding import Decisions
from ..coding.gathering import Gatherer, best_matches
from ..tree import operators
from ..tree.node import ASSIGNED, FREE, HELD, OUTSIDE, ROOT, category_key
from ..tree.sentences import Case
from ..tree.tree import NO_ROWS, Tree
from ..vectors.geometry import grouped
from .corrections import tidy
from .filing import MAX_LEVELS, category_nodes

MADE = Case("made", "Made the topic “{name}”.")
CHOSEN = Case("chosen", "You chose {count:#document} for “{name}”.")
MATCHING = Case("matching", "Found {count:#document} for “{name}” by your words.")
GATHERED = Case("gathered", "Gathered {count:#document} like them into “{name}”.")
FOLLOWING = Case("following", "Moved {count:#document} to “{name}”, after those that you assigned there.")


@dataclass(frozen=True, eq=False)
class Cue:
    """The words that the user describes a topic in."""

    text: str
    embedding: np.ndarray | None


def make(tree: Tree, name: str, under: int, cue: Cue | None) -> int:
    """The user's topic of this name under this node. It is made if there is none, and is a category."""
    if tree.nodes[under].wordless:
        raise ValueError("Nothing can go under the node for documents without usable words.")
    if tree.depth(under) >= MAX_LEVELS:
        raise ValueError(f"The tree would be more than {MAX_LEVELS} levels deep.")
    above = (tree.nodes[node].categories for node in tree.lineage(under))
    key = (*next((keys[0] for keys in above if keys), ()), *category_key([name]))
    before, node = dict(tree.nodes), category_nodes(tree).get(key)
    if node is None:
        node = operators.insert_category(
            tree, under, name, key, MADE.given(name=name), cue.text if cue else ""
        )
    elif tree.nodes[node].parent != under or tree.nodes[node].name.casefold() != name.casefold():
        raise ValueError(
            f"“{name}” is already a category, which is now node {node}, “{tree.nodes[node].name}”. "
            "Choose another name, or assign documents to that node."
        )
    if cue is not None:
        operators.describe(tree, node, cue.text, cue.embedding)
    if node in before and tree.nodes[node] != before[node]:  # it has become a category, or has other words
        operators.pin(tree, node, MADE.given(name=name))
    return node


def fill(tree: Tree, node: int, chosen: np.ndarray, found: np.ndarray, cue: Cue | None, gather: bool) -> None:
    """The chosen documents go to a topic, with those that a search found or its words describe.

    With `gather`, so do others like them. Only those that were chosen leave a place that the user gave them.
    """
    free = np.setdiff1d(_unsettled(tree, tree.nodes[node].parent or ROOT), chosen)
    matching = np.intersect1d(found, free)
    if cue is not None and not len(found):
        matching = best_matches(tree, cue.text, cue.embedding, np.union1d(free, tree.rows(node)))
    seeds = np.union1d(chosen, np.union1d(matching, found))
    free = np.setdiff1d(free, tree.rows(node))
    gathered = NO_ROWS
    if gather:
        gathered = Gatherer(tree).for_new_topic(seeds[tree.usable(seeds)], np.setdiff1d(free, seeds))

    chosen = chosen[(tree.placed[chosen] != node) | (tree.hold[chosen] != ASSIGNED)]
    left = _move(tree, node, chosen, CHOSEN, ASSIGNED)
    left += _move(tree, node, np.intersect1d(matching, free), MATCHING, HELD)
    left += _move(tree, node, gathered, GATHERED, HELD)
    if tree.operations:
        tidy(tree, [node, *left])


def follow(tree: Tree, nodes: list[int], rows: np.ndarray, decisions: Decisions) -> None:
    """Move the documents that the assignments to these nodes speak for. The decisions are about `rows`.

    Documents change category as the labels now code them. Any others follow by their likeness to those that
    were assigned.
    """
    category = category_of(tree)
    target = np.full(len(tree.corpus), OUTSIDE)
    is_miscoded = decisions.fits & (category[decisions.node] != category[tree.placed[rows]])
    is_taught = np.isin(category[decisions.node], category[nodes])
    target[rows[is_miscoded & is_taught]] = decisions.node[is_miscoded & is_taught]

    free, gatherer = _unsettled(tree, ROOT), Gatherer(tree)
    for node in nodes:
        members = tree.members[node]
        seeds = members[(tree.hold[members] == ASSIGNED) & tree.usable(members)]
        # The labels have decided among the categories. What is left is within one, or outside them all.
        is_peer = np.isin(category[tree.placed[free]], [category[node], OUTSIDE])
        peers = np.setdiff1d(free[is_peer & (target[free] == OUTSIDE)], tree.rows(node))
        target[gatherer.following(seeds, peers)] = node

    left = []
    for node, at in grouped(target[free]):
        if node != OUTSIDE:
            left += [node, *_move(tree, node, free[at], FOLLOWING, FREE)]
    if left:
        tidy(tree, left)


def _unsettled(tree: Tree, under: int) -> np.ndarray:
    """The documents under a node whose place is only our guess."""
    rows = np.intersect1d(topic_rows(tree), tree.rows(under))
    in_category = category_of(tree)[tree.placed[rows]] != OUTSIDE
    return rows[~is_labelled(tree, rows) & (in_category | tree.movable(rows))]


def _move(tree: Tree, node: int, rows: np.ndarray, case: Case, hold: int) -> list[int]:
    """Returns the nodes that they left."""
    left = np.unique(tree.placed[rows]).tolist()
    if len(rows):
        reason = case.given(count=len(rows), name=tree.nodes[node].name)
        operators.move_doc(tree, node, rows.astype(np.int32), reason, hold=hold)
    return left
