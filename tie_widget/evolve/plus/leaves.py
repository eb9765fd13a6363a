"""Keep about as many leaves as a rebuild would have: split the outgrown, and merge those that are alike."""

import heapq

import numpy as np

from ...generate.halving import bisect, halved_until
from ...generate.joining import loss_if_joined
from ...generate.shape import leaf_share
from ...tree import operators
from ...tree.node import ROOT
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from ...vectors.geometry import grouped
from . import tuning
from .changed import has_changed
from .likeness import likeness
from .main_topics import allowed_counts, users_main_topics

TWO_TOPICS = Case(
    "outgrown",
    "It has {size:,} documents, where {usual:,.0f} is usual for a leaf. They fall into groups of {staying:,} "
    "and {leaving:,} that are only {alike:.0%} alike.",
)
TOO_FEW = Case("too few leaves", "{asked} main topics are asked for, and the tree had only {leaves:#topic}.")
_PAIR = "Its {size:,.0f} documents and the other leaf's {other:,.0f} are {alike:.0%} alike"
ONE_TOPIC = Case("one topic", _PAIR + ", and they are one topic.")
TOO_MANY = Case("too many leaves", _PAIR + ", and the tree has {leaves} leaves where {wanted:.0f} would do.")
NO_ROOM = Case("no room", _PAIR + ", and the tree has {leaves} leaves and room for {room}.")


def split_outgrown(tree: Tree, since: int) -> None:
    """Split, largest first, the leaves that got documents from row `since` on."""
    leaves = _free_leaves(tree)
    share = leaf_share(tree.worded, short=tree.space.short)
    wanted = _wanted(tree, leaves, share)
    count = len(leaves)
    rng = tree.random(2)
    largest_first = [(-len(tree.members[leaf]), leaf) for leaf in leaves if has_changed(tree, leaf, since)]
    heapq.heapify(largest_first)
    while largest_first:
        _, leaf = heapq.heappop(largest_first)
        has_room = count + 1 <= wanted
        if len(tree.members[leaf]) <= share * (tuning.OUTGROWN if has_room else tuning.OVERGROWN):
            return
        if halves := _split(tree, leaf, share, rng):
            count += 1
            for half in halves:
                heapq.heappush(largest_first, (-len(tree.members[half]), half))


def _split(tree: Tree, leaf: int, share: float, rng: np.random.Generator) -> list[int]:
    """Halve a leaf and return the halves; or none, if it is one topic."""
    rows = tree.members[leaf]
    vectors = tree.vectors[rows]
    movable = tree.movable(rows)
    leaving = bisect(vectors, rng, tuning.SPLIT_TRIALS)
    held_halves = leaving[~movable]
    if held_halves.sum() > len(held_halves) / 2:  # the half with most of the user's documents is the leaf
        leaving = ~leaving
    leaving &= movable
    halves = np.column_stack([~leaving, leaving])
    sizes = halves.sum(axis=0)
    if sizes[1] < max(2, tuning.SLIVER * share):
        return []
    sums = vectors.T @ halves.astype(np.float32)
    alike = likeness(sums.T @ sums, sizes)[0, 1]
    if alike >= tuning.ALIKE:
        return []

    reason = TWO_TOPICS.given(
        size=len(rows), usual=share, staying=sizes[0], leaving=sizes[1], alike=max(alike, 0)
    )
    parent = tree.nodes[leaf].parent
    if parent is None:  # the root can have no sibling, so both halves become its children
        return operators.split_cluster(tree, leaf, [rows[~leaving & movable], rows[leaving]], ROOT, reason)
    return [leaf, *operators.split_cluster(tree, leaf, [rows[leaving]], parent, reason)]


def split_for_main_topics(tree: Tree) -> None:
    """Halve the largest leaves while there are fewer than the main topics that are asked for.

    Beside the user's own main topics there may be only a few strays, which are not cut up to fill the list.
    """
    asked = tree.setup.main_topics
    leaves = _free_leaves(tree)
    if asked is None or not 0 < len(leaves) < asked or users_main_topics(tree):
        return
    regions = Regions(tree)
    leaves = [leaf for leaf in leaves if leaf not in regions.protected and not regions.fenced(leaf)]
    if not leaves:
        return
    rows = np.concatenate([tree.members[leaf] for leaf in leaves])
    was_in = np.repeat(np.arange(len(leaves)), [len(tree.members[leaf]) for leaf in leaves])
    part_of = halved_until(tree.vectors[rows], was_in, asked, tree.random(3))
    reason = TOO_FEW.given(asked=asked, leaves=len(leaves))
    for at, members in grouped(was_in):
        leaf, parent = leaves[at], tree.nodes[leaves[at]].parent
        parts = [rows[members[among]] for _, among in grouped(part_of[members])]
        if len(parts) == 1:
            continue
        if parent is None:
            operators.split_cluster(tree, leaf, parts, ROOT, reason)
        else:
            operators.split_cluster(tree, leaf, parts[1:], parent, reason)


def merge_alike(tree: Tree, since: int) -> None:
    """Merge leaves that are one topic, and small related ones while there are too many."""
    leaves = _free_leaves(tree)
    if len(leaves) < 3:
        return
    share = leaf_share(tree.worded, short=tree.space.short)
    wanted = _wanted(tree, leaves, share)
    room = max(int(tuning.ROOM * tree.worded / share), tuning.LEAST_ROOM)
    clusters = tree.stats.own(leaves)
    sums = np.array([cluster.total for cluster in clusters])
    products = (sums @ sums.T).astype(float)
    sizes = np.array([cluster.size for cluster in clusters], float)
    allowed = _may_merge(tree, leaves)
    changed = np.array([has_changed(tree, leaf, since) for leaf in leaves])

    fewest = max(2, allowed_counts(tree)[0])  # each main topic needs a leaf
    for count in range(len(leaves), fewest, -1):
        alike = likeness(products, sizes)
        near_change = allowed & (changed | changed[:, None])
        smaller = np.minimum(sizes, sizes[:, None])
        # Without the limit on size, a broad leaf would be alike enough to swallow one after another.
        fit_in_one = sizes + sizes[:, None] < tuning.OUTGROWN * share
        case = ONE_TOPIC
        pairs = near_change & (alike >= tuning.ALIKE) & (smaller > 1) & fit_in_one
        if not pairs.any() and count > tuning.SLACK * wanted + 1:
            case = TOO_MANY
            pairs = near_change & (alike >= tuning.RELATED) & (smaller < tuning.SMALL_LEAF * share)
        if not pairs.any() and count > room:
            case = NO_ROOM
            pairs = near_change if near_change.any() else allowed
        if not pairs.any():
            return

        stays, goes = _cheapest(products, sizes, pairs)
        pair = {"size": sizes[stays], "other": sizes[goes], "alike": alike[stays, goes].clip(0, 1)}
        reason = case.given(**pair, leaves=count, wanted=wanted, room=room)
        operators.merge_clusters(tree, leaves[stays], [leaves[goes]], reason)
        products[stays] += products[goes]
        products[:, stays] += products[:, goes]
        sizes[stays] += sizes[goes]
        allowed[goes] = allowed[:, goes] = False


def _free_leaves(tree: Tree) -> list[int]:
    """The leaves that tie+ may reshape."""
    return [node for node in tree.holders() if not tree.topics(node) and not tree.nodes[node].pinned]


def _wanted(tree: Tree, leaves: list[int], share: float) -> float:
    """How many leaves a rebuild would make of these leaves' documents."""
    return sum(len(tree.members[leaf]) for leaf in leaves) / share + 1e-6  # rounding must not cost a leaf


def _may_merge(tree: Tree, leaves: list[int]) -> np.ndarray:
    """Each pair once: true unless the user has protected one of the two, or fenced them apart."""
    regions = Regions(tree)
    fence = np.array([regions.fence(leaf) for leaf in leaves])
    free = np.array([leaf not in regions.protected for leaf in leaves])
    return np.triu((fence == fence[:, None]) & free & free[:, None], 1)


def _cheapest(products: np.ndarray, sizes: np.ndarray, pairs: np.ndarray) -> tuple[int, int]:
    """The pair that loses least cohesion, small ones first; the larger of the two comes first."""
    first, second = np.nonzero(pairs)
    squares = products.diagonal()
    loss = loss_if_joined(squares[first], squares[second], products[first, second])
    best = (loss * np.sqrt(sizes[first] + sizes[second])).argmin()
    one, other = int(first[best]), int(second[best])
    return (one, other) if sizes[one] >= sizes[other] else (other, one)
