"""Repair the levels above the leaves, as the leaves change."""

import numpy as np

from ...generate.collapse import collapse
from ...generate.first_level import levels_shared, under_main_topics
from ...generate.grouping import revised_groups
from ...generate.kinship import kinship
from ...generate.linkage import average_linkage
from ...generate.shape import MAX_CHILDREN, MAX_DEPTH, node_budget
from ...generate.templates import template_kinship
from ...tree import operators
from ...tree.node import OUTSIDE, ROOT
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from . import tuning
from .changed import has_grown, is_new
from .main_topics import allowed_counts, users_main_topics
from .rearranging import Items, rearrange

ONLY_CHILD = Case("only child", "Only one topic was left under it.")


def regroup(tree: Tree, since: int) -> None:
    """Group the leaves afresh in each region, but for the branches that got nothing from row `since` on."""
    regions = Regions(tree)
    for anchor in regions.anchors:
        inner, edge = regions.within(anchor)
        if anchor == ROOT:
            edge = sorted(set(edge) - set(users_main_topics(tree)))
        if len(edge) < 2:
            for node in reversed(inner):
                operators.dissolve_cluster(tree, node, ONLY_CHILD.given())
        elif anchor == ROOT:
            _regroup_main_topics(tree, inner, edge, since)
        elif len(tree.topics(anchor)) > MAX_CHILDREN or _still(tree, anchor, since) != tree.topics(anchor):
            _regroup_within(tree, anchor, inner, edge)
    if len(mains := tree.topics(ROOT)) == 1 and not regions.protected and not len(tree.members[ROOT]):
        operators.dissolve_cluster(tree, mains[0], ONLY_CHILD.given())


def _regroup_main_topics(tree: Tree, inner: list[int], edge: list[int], since: int) -> None:
    """Revise which leaves make up each main topic, and link afresh within those that changed."""
    # The user's own main topics are part of what the others are told apart from.
    items = _measured(tree, [*edge, *users_main_topics(tree)])[np.arange(len(edge))]
    was_in = np.array([list(tree.lineage(node))[-2] for node in edge])
    still = _still(tree, ROOT, since)
    by_template = template_kinship(tree.vectors, [tree.rows(node) for node in edge])
    related = items.related + _timing(tree, items) + by_template
    main_of = revised_groups(related, items.sizes, allowed_counts(tree), was_in, np.isin(was_in, still))

    untouched = [main for main in still if _is_one_group(was_in == main, main_of)]
    affected = np.flatnonzero(~np.isin(was_in, untouched))
    if not len(affected):
        return
    items = items[affected]
    left_alone = {node for main in untouched for node in tree.subtree(main)}
    inner = [node for node in inner if node not in left_alone]
    related = _with_loyalty(tree, items, inner)
    outline = under_main_topics(main_of[affected], related, _room(tree, inner), _heights(tree, items))
    rearrange(tree, ROOT, inner, items, outline)


def _regroup_within(tree: Tree, anchor: int, inner: list[int], edge: list[int]) -> None:
    """Link afresh what is under a node of the user's."""
    items = _measured(tree, edge)
    linkage = average_linkage(_with_loyalty(tree, items, inner))
    depth = MAX_DEPTH - tree.depth(anchor)
    outline = collapse(linkage, depth, _room(tree, inner), _heights(tree, items).tolist())
    rearrange(tree, anchor, inner, items, outline)


def _still(tree: Tree, anchor: int, since: int) -> list[int]:
    """The anchor's branches which got next to nothing, and which are in shape."""
    if len(tree.nodes) >= node_budget(tree.worded):
        return []

    def is_settled(node: int) -> bool:
        children = len(tree.children[node])
        return children != 1 and children <= MAX_CHILDREN and not is_new(tree, node)

    settled = [branch for branch in tree.topics(anchor) if all(map(is_settled, tree.subtree(branch)))]
    return [branch for branch in settled if not has_grown(tree.rows(branch), since)]


def _is_one_group(chosen: np.ndarray, groups: np.ndarray) -> bool:
    """Whether the chosen items are all of one group, and the whole of it."""
    return bool(chosen.any()) and np.array_equal(chosen, groups == groups[chosen.argmax()])


def _measured(tree: Tree, nodes: list[int]) -> Items:
    branches = [tree.stats.branch(node) for node in nodes]
    sizes = np.array([max(branch.size, 1) for branch in branches])
    return Items(np.array(nodes), sizes, kinship([branch.total for branch in branches], sizes))


def _timing(tree: Tree, items: Items) -> np.ndarray:
    """A little kinship for two that arrived at the same time, and less for two that did not.

    Without it a new subject would stay hidden under an old one with which it shares many words.
    """
    turn = np.cumsum(tree.placed != OUTSIDE) - 1  # by row, among the documents that are still there
    arrival = np.array([turn[tree.rows(node)].sum() for node in items.nodes.tolist()]) / items.sizes
    time_apart = np.abs(arrival - arrival[:, None]) / tree.size()
    return tuning.TIMING * (time_apart.mean() - time_apart)


def _with_loyalty(tree: Tree, items: Items, inner: list[int]) -> np.ndarray:
    """Their kinship, with a bonus for each of these levels that two of them share now."""
    levels = set(inner)
    ancestors = [[above for above in tree.lineage(node) if above in levels] for node in items.nodes.tolist()]
    return items.related + tuning.LOYALTY * levels_shared(ancestors)


def _heights(tree: Tree, items: Items) -> np.ndarray:
    """How many levels there are under each."""
    return np.array([tree.depth(tree.subtree(node)[-1]) - tree.depth(node) for node in items.nodes.tolist()])


def _room(tree: Tree, inner: list[int]) -> int:
    """How many nodes may take the place of these. The user's own main topics count against no budget."""
    users = sum(len(tree.subtree(main)) for main in users_main_topics(tree))
    return node_budget(tree.worded) - (len(tree.nodes) - users - len(inner))
