"""Give a region of the tree the shape of an outline, by operators, keeping the ids that can be kept."""

from dataclasses import dataclass

import numpy as np

from ...tree import operators
from ...tree.matching import match
from ...tree.node import ROOT
from ...tree.outline import Outline
from ...tree.sentences import Case, Sentence
from ...tree.tree import Tree

_AFRESH = "The leaves were grouped afresh by kinship"
GO_TOGETHER = Case("go together", _AFRESH + ", and these {leaves} go together ({kinship:.2f}).")
_HERE = _AFRESH + ", which puts it here. Its closest relative here is "
NEAR_RELATIVE = Case("near a relative", _HERE + "“{relative}” ({kinship:.2f}).")
NEAR_NEW_TOPIC = Case("near a new topic", _HERE + "a new topic ({kinship:.2f}).")
MAIN_TOPIC = Case("main topic", _AFRESH + ", which makes it a main topic, with {size:#document}.")
FADED = Case("faded level", "The level “{name}” no longer stands out, so it is dissolved into its parent.")


@dataclass(frozen=True, eq=False)
class Items:
    """The nodes that are regrouped, each with all that is under it: leaves, and the user's own topics."""

    nodes: np.ndarray
    sizes: np.ndarray
    related: np.ndarray  # the kinship of each two

    def __getitem__(self, chosen: np.ndarray) -> "Items":
        return Items(self.nodes[chosen], self.sizes[chosen], self.related[chosen][:, chosen])


def rearrange(tree: Tree, anchor: int, inner: list[int], items: Items, outline: Outline) -> None:
    """Put an outline of the items in place of the `inner` nodes, between them and the anchor."""
    ids = dict(zip(outline.placed.tolist(), items.nodes.tolist(), strict=True))
    homes = np.array([tree.nodes[node].parent for node in ids.values()])
    ids |= match(tree, [anchor, *inner], homes, outline, items.sizes, skip=list(ids))
    surviving = set(ids.values())
    faded = [node for node in inner if node not in surviving]
    holds = _items_under(outline)

    for at, above in enumerate(outline.parents[1:], 1):
        parent = ids[above]
        if at not in ids:
            children = [ids[child] for child in sorted(ids) if outline.parents[child] == at]
            ids[at] = operators.insert_parent(tree, children, parent, _why_together(items, holds[at]))
        elif _parent_without(tree, ids[at], faded) != parent:
            if parent == ROOT:
                reason = MAIN_TOPIC.given(size=items.sizes[holds[at]].sum())
            else:
                reason = _why_here(tree, items, holds[at], holds[above])
            operators.move_cluster(tree, ids[at], parent, reason)
    for node in faded:
        operators.dissolve_cluster(tree, node, FADED.given(name=tree.nodes[node].name))


def _items_under(outline: Outline) -> np.ndarray:
    """For each of the outline's nodes, which items are at or under it."""
    holds = np.zeros((len(outline.parents), len(outline.placed)), bool)
    holds[outline.placed, np.arange(len(outline.placed))] = True
    for at in range(len(outline.parents) - 1, 0, -1):
        holds[outline.parents[at]] |= holds[at]
    return holds


def _parent_without(tree: Tree, node: int, faded: list[int]) -> int:
    """The parent that a node will have once the faded levels are dissolved."""
    return next(above for above in tree.lineage(tree.nodes[node].parent) if above not in faded)


def _why_together(items: Items, chosen: np.ndarray) -> Sentence:
    related = items.related[chosen][:, chosen]
    count = len(related)
    return GO_TOGETHER.given(leaves=count, kinship=(related.sum() - related.trace()) / (count * (count - 1)))


def _why_here(tree: Tree, items: Items, moving: np.ndarray, under_parent: np.ndarray) -> Sentence:
    kinship = np.where(under_parent & ~moving, items.related[moving].mean(axis=0), -np.inf)
    relative = tree.nodes[int(items.nodes[kinship.argmax()])].name
    case = NEAR_RELATIVE if relative else NEAR_NEW_TOPIC
    return case.given(relative=relative, kinship=kinship.max())
