"""The levels above the leaves: where a new topic belongs, and their repair as the leaves change."""

import numpy as np

from ...generate.collapse import collapse
from ...generate.kinship import kinship
from ...generate.linkage import average_linkage
from ...generate.shape import MAX_CHILDREN, MAX_DEPTH, node_budget
from ...tree import operators
from ...tree.matching import match
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from . import tuning
from .changed import has_changed

_AFRESH = "The leaves were grouped afresh by kinship"
GO_TOGETHER = Case("go together", _AFRESH + ", and these {leaves:.0f} go together ({kinship:.2f}).")
_HERE = _AFRESH + ", which puts it here. Its closest relative here is "
NEAR_RELATIVE = Case("near a relative", _HERE + "“{relative}” ({kinship:.2f}).")
NEAR_NEW_TOPIC = Case("near a new topic", _HERE + "a new topic ({kinship:.2f}).")
FADED = Case("faded level", "The level “{name}” no longer stands out, so it is dissolved into its parent.")
ONLY_CHILD = Case("only child", "Only one topic was left under it.")


def regroup(tree: Tree, since: int) -> None:
    """Link the leaves afresh, match the result to the nodes that there are, and log the difference."""
    regions = Regions(tree)
    for anchor in regions.anchors:
        # A branch in which nothing has changed stays as it is, and where it is, if the shape allows.
        still = {branch for branch in tree.topics(anchor) if _is_still(tree, branch, since)}
        if len(still) > MAX_CHILDREN - 2 or len(tree.nodes) >= node_budget(tree.worded):
            still = set()
        inner, items = regions.within(anchor, whole=still)
        if len(items) > 1 and not still.issuperset(items):
            _regroup(tree, anchor, inner, items, still)
        else:
            for node in reversed(inner):
                operators.dissolve_cluster(tree, node, ONLY_CHILD.given())


def _is_still(tree: Tree, branch: int, since: int) -> bool:
    return not any(
        has_changed(tree, node, since)
        or len(tree.children[node]) == 1
        or len(tree.children[node]) > MAX_CHILDREN
        for node in tree.subtree(branch)
    )


def _regroup(tree: Tree, anchor: int, inner: list[int], items: list[int], still: set[int]) -> None:
    branches = [tree.stats.branch(item) for item in items]
    sizes = np.array([max(branch.size, 1) for branch in branches])
    related = kinship([branch.total for branch in branches], sizes)
    column = {node: at for at, node in enumerate(inner)}
    shared = np.zeros((len(items), len(inner)), np.float32)
    for at, item in enumerate(items):
        shared[at, [column[above] for above in tree.lineage(item) if above in column]] = 1
    under = [tree.subtree(item) for item in items]
    room = node_budget(tree.worded) - sum(map(len, under)) - 1
    heights = [
        MAX_DEPTH if item in still else tree.depth(nodes[-1]) - tree.depth(item)
        for item, nodes in zip(items, under, strict=True)
    ]
    linkage = average_linkage(related + tuning.LOYALTY * (shared @ shared.T), sizes)
    outline = collapse(linkage, MAX_DEPTH - tree.depth(anchor), room, heights)

    if any(outline.parents[node] for node, item in zip(outline.placed, items, strict=True) if item in still):
        _regroup(tree, anchor, *Regions(tree).within(anchor), set())  # they could not all stay at the top
        return

    homes = np.array([tree.nodes[item].parent for item in items])
    ids = dict(zip(outline.placed.tolist(), items, strict=True))
    ids |= match(tree, [anchor, *inner], homes, outline, sizes, skip=list(ids))
    children: dict[int, list[int]] = {}
    for node, parent in enumerate(outline.parents):
        children.setdefault(parent, []).append(node)
    holds = np.zeros((len(outline.parents), len(items)))
    holds[outline.placed, np.arange(len(items))] = 1
    for node in range(len(outline.parents) - 1, 0, -1):
        holds[outline.parents[node]] += holds[node]

    gone = [node for node in inner if node not in ids.values()]
    for node, above in list(enumerate(outline.parents))[1:]:
        parent, leaves = ids[above], holds[node]
        if node not in ids:
            members = [ids[child] for child in children[node] if child in ids]
            count = leaves.sum()
            mean = (leaves @ related @ leaves - count) / (count * (count - 1))
            ids[node] = operators.insert_parent(
                tree, members, parent, GO_TOGETHER.given(leaves=count, kinship=mean)
            )
        elif (was := tree.nodes[ids[node]].parent) != parent:
            if next(at for at in tree.lineage(was) if at not in gone) == parent:
                continue  # it gets there when the levels in between are dissolved
            kin = np.where(holds[above] > leaves, leaves @ related / leaves.sum(), -np.inf)
            relative = tree.nodes[items[kin.argmax()]].name
            case = NEAR_RELATIVE if relative else NEAR_NEW_TOPIC
            operators.move_cluster(tree, ids[node], parent, case.given(relative=relative, kinship=kin.max()))
    for node in gone:
        operators.dissolve_cluster(tree, node, FADED.given(name=tree.nodes[node].name))
