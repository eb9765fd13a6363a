"""Keep about as many leaves as a rebuild would have: split the outgrown, and merge those that are alike."""

import heapq

import numpy as np

from ...generate.halving import bisect
from ...generate.shape import leaf_budget, node_budget
from ...tree import operators
from ...tree.node import ROOT
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from .changed import has_changed
from .likeness import ALIKE, RELATED, likeness

# In times a leaf's share of the documents.
OUTGROWN = 1.3  # it may be split while there is room
OVERGROWN = 2.2  # it is split even if others must merge to make room
SLIVER = 0.15  # too little to split off
SLACK = 1.1  # times the leaves that a rebuild would have, past which small ones merge

TWO_TOPICS = Case(
    "outgrown",
    "It has {size:,} documents, where {usual:,.0f} is usual for a leaf. They fall into groups of {staying:,} "
    "and {leaving:,} that are only {alike:.0%} alike.",
)
_PAIR = "Its {size:,.0f} documents and the other leaf's {other:,.0f} are {alike:.0%} alike"
ONE_TOPIC = Case("one topic", _PAIR + ", and they are one topic.")
TOO_MANY = Case("too many leaves", _PAIR + ", and the tree has {leaves} leaves where {wanted:.0f} would do.")
NO_ROOM = Case("no room", _PAIR + ", and the tree has {leaves} leaves and room for {room}.")


def _leaves(tree: Tree) -> tuple[list[int], float, float]:
    """The leaves that tie+ may reshape, how many there should be, and each one's share of documents."""
    leaves = [node for node in tree.holders() if not tree.topics(node) and not tree.nodes[node].pinned]
    documents = max(tree.worded, 1)
    share = documents / leaf_budget(documents)
    return leaves, sum(len(tree.members[leaf]) for leaf in leaves) / share + 1e-6, share


def split_outgrown(tree: Tree, since: int) -> None:
    """Split, largest first, the leaves that got documents from row `since` on."""
    leaves, wanted, share = _leaves(tree)
    count, rng = len(leaves), tree.random(2)
    queue = [(-len(tree.members[leaf]), leaf) for leaf in leaves if has_changed(tree, leaf, since)]
    heapq.heapify(queue)
    while queue and -queue[0][0] > share * (OUTGROWN if count + 1 <= wanted else OVERGROWN):
        leaf = heapq.heappop(queue)[1]
        rows = tree.members[leaf]
        vectors, movable = tree.vectors[rows], tree.movable(rows)
        leaving = bisect(vectors, rng, trials=16)
        if (leaving & ~movable).sum() > (
            ~leaving & ~movable
        ).sum():  # the user's documents say which half it is
            leaving = ~leaving
        leaving &= movable
        sizes = np.array([(~leaving).sum(), leaving.sum()])
        if sizes[1] < max(2, SLIVER * share):
            continue
        sums = vectors.T @ np.column_stack([~leaving, leaving]).astype(np.float32)
        if (alike := likeness(sums.T @ sums, sizes)[0, 1]) >= ALIKE:
            continue
        reason = TWO_TOPICS.given(
            size=len(rows), usual=share, staying=sizes[0], leaving=sizes[1], alike=max(alike, 0)
        )
        # The larger half keeps the id, unless that is the root's.
        if (parent := tree.nodes[leaf].parent) is None:
            halves = operators.split_cluster(
                tree, leaf, [rows[~leaving & movable], rows[leaving]], ROOT, reason
            )
        else:
            halves = [leaf, *operators.split_cluster(tree, leaf, [rows[leaving]], parent, reason)]
        count += 1
        for half in halves:
            heapq.heappush(queue, (-len(tree.members[half]), half))


def merge_alike(tree: Tree, since: int) -> None:
    """Merge leaves that are one topic, and small related ones while there are too many."""
    leaves, wanted, share = _leaves(tree)
    if len(leaves) < 3:
        return
    regions, clusters = Regions(tree), tree.stats.own(leaves)
    sums = np.array([cluster.total for cluster in clusters])
    products, sizes = (sums @ sums.T).astype(float), np.array([cluster.size for cluster in clusters], float)
    fence = np.array([regions.fence(leaf) for leaf in leaves])
    free = np.array([leaf not in regions.protected for leaf in leaves])
    allowed = np.triu((fence == fence[:, None]) & free & free[:, None], 1)
    touched = np.array([has_changed(tree, leaf, since) for leaf in leaves])
    room = int(0.6 * node_budget(tree.worded))

    for count in range(len(leaves), 2, -1):
        alike, near = likeness(products, sizes), allowed & (touched | touched[:, None])
        smaller, together = np.minimum(sizes, sizes[:, None]), sizes + sizes[:, None]
        # Without the limit on size, a broad leaf would be alike enough to swallow one after another.
        pairs, case = near & (alike >= ALIKE) & (smaller > 1) & (together < OUTGROWN * share), ONE_TOPIC
        if not pairs.any() and count > SLACK * wanted + 1:
            pairs, case = near & (alike >= RELATED) & (smaller < share / 2), TOO_MANY
        if not pairs.any() and count > room:
            pairs, case = near if near.any() else allowed, NO_ROOM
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


def _cheapest(products: np.ndarray, sizes: np.ndarray, pairs: np.ndarray) -> tuple[int, int]:
    """The pair that loses least cohesion, small ones first; the larger of the two comes first."""
    first, second = np.nonzero(pairs)
    squares = products.diagonal()
    joined = np.sqrt(np.maximum(squares[first] + squares[second] + 2 * products[first, second], 0))
    loss = np.sqrt(squares[first]) + np.sqrt(squares[second]) - joined
    best = (loss * np.sqrt(sizes[first] + sizes[second])).argmin()
    one, other = int(first[best]), int(second[best])
    return (one, other) if sizes[one] >= sizes[other] else (other, one)
