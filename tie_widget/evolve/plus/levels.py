"""The levels above the leaves: where a new topic belongs, and their repair as the leaves change."""

import numpy as np

from ...generate.collapse import collapse
from ...generate.kinship import kinship
from ...generate.linkage import average_linkage
from ...generate.shape import MAX_CHILDREN, MAX_DEPTH, node_budget
from ...tree import operators
from ...tree.matching import match
from ...tree.node import Node
from ...tree.regions import Regions
from ...tree.tree import Tree
from .changed import has_changed

# Added to two leaves' kinship for each level that they share now, so that the tree holds still.
LOYALTY = 0.03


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
        elif inner:
            operators.merge_clusters(tree, anchor, inner[::-1], "Only one topic was left under it.")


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
    linkage = average_linkage(related + LOYALTY * (shared @ shared.T), sizes)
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
            ids[node] = operators.create(tree, Node(parent))
            members = [ids[child] for child in children[node] if child in ids]
            for member in members:
                operators.amend(tree, member, parent=ids[node])
            count = leaves.sum()
            mean = (leaves @ related @ leaves - count) / (count * (count - 1))
            reason = (
                f"The leaves were grouped afresh by kinship, and these {count:.0f} go together ({mean:.2f})."
            )
            tree.log("merge_clusters", ids[node], reason, members)
        elif (was := tree.nodes[ids[node]].parent) != parent:
            if next(at for at in tree.lineage(was) if at not in gone) == parent:
                continue  # it gets there when the levels in between are dissolved
            kin = np.where(holds[above] > leaves, leaves @ related / leaves.sum(), -np.inf)
            relative = tree.nodes[items[kin.argmax()]].name
            reason = (
                "The leaves were grouped afresh by kinship, which puts it here. Its closest relative here is "
                f"{f'“{relative}”' if relative else 'a new topic'} ({kin.max():.2f})."
            )
            operators.move_cluster(tree, ids[node], parent, reason)
    for node in gone:
        _, parent, *_ = tree.lineage(node)
        reason = (
            f"The level “{tree.nodes[node].name}” no longer stands out, so it is dissolved into its parent."
        )
        operators.merge_clusters(tree, parent, [node], reason)
