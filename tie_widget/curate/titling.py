"""Name many topics of an existing tree in one step, which holds no document and no node in place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..naming.interview import Interview
from ..tree import operators
from ..tree.node import OUTSIDE, ROOT
from ..tree.sentences import Case, Sentence
from ..tree.tree import Tree
from ..vectors.geometry import lengths
from .corrections import RENAMED

# A topic has really changed when its documents are only this much like those that the user named, compared
# with how alike those are. Higher misses fewer changed topics, and raises more false alarms.
STILL_ALIKE = 0.8

AFRESH = Case("named afresh", "“{old}” was named afresh: “{new}”.")
NO_ANSWER = Case("no answer", "“{name}” keeps its name: {why}.")
CHANGED = Case("changed under its name", "Its documents are no longer much like those that you named.")
NAMES_GONE = Case("names gone", "Of the topics that you named, these are gone, with their names: {names}.")
NAMES_IN_DOUBT = Case(
    "names in doubt", "These topics have changed much, so check your names for them: {names}."
)


def give_names(tree: Tree, names: Mapping[int, str]) -> None:
    for node, name in names.items():
        old = tree.nodes[node]
        if not (old.named and old.name == name):
            operators.give_name(tree, node, name, RENAMED.given(old=old.name, new=name))


def name_afresh(tree: Tree, nodes: Sequence[int], interview: Interview) -> None:
    """A topic that gets no answer keeps the name that it has, which may have been paid for."""
    for node, fresh in interview.labelled(nodes, afresh=True).items():
        old = tree.nodes[node]
        if why := interview.failures.get(node):
            fresh, reason = replace(old, unanswered=True), NO_ANSWER.given(name=old.name, why=why)
        else:
            fresh, reason = replace(fresh, unanswered=False), AFRESH.given(old=old.name, new=fresh.name)
        if fresh != old:
            operators.name_afresh(tree, node, fresh, reason)


def check_given_names(tree: Tree, before: Tree) -> Iterator[Sentence]:
    """What the user must be told of the names that she gave loosely, as a step ends. None is changed."""
    if gone := [record for node, record in before.nodes.items() if record.loose and node not in tree.nodes]:
        yield NAMES_GONE.given(names="; ".join(f"“{record.name}”" for record in gone))

    changed = []
    for node, record in list(tree.nodes.items()):
        if not record.loose or record.wordless or node == ROOT:
            continue
        named_for = np.array([row for row in record.named_for if tree.placed[row] != OUTSIDE], np.int32)
        if len(named_for) and _has_changed(tree, node, named_for):
            changed.append(node)
            operators.note_what_is_named(tree, node)
            operators.alter_label(tree, node, CHANGED.given(), rename=True)
        elif len(named_for) < len(record.named_for):  # under a sliding window, none would be left
            operators.note_what_is_named(tree, node, keeping=named_for.tolist())
    if changed:
        listed = (f"“{tree.nodes[node].name}” ({node})" for node in changed)
        yield NAMES_IN_DOUBT.given(names="; ".join(listed))


def _has_changed(tree: Tree, node: int, named_for: np.ndarray) -> bool:
    """Compare mean cosines between pairs of documents, leaving out each one's pair with itself."""
    count, branch = len(named_for), tree.stats.branch(node)
    total = np.asarray(tree.vectors[named_for].sum(axis=0))
    among_them = (lengths(total[None])[0] ** 2 - count) / (count * (count - 1)) if count > 1 else 1.0
    still_here = int(np.isin(tree.placed[named_for], tree.subtree(node)).sum())
    pairs = count * branch.size - still_here
    return pairs > 0 and (total @ branch.total - still_here) / pairs < STILL_ALIKE * among_them
