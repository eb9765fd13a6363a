"""The main topics: the first level of an outline."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ..parallel import blocks, map_in_threads
from ..tree.outline import Outline
from ..vectors.geometry import TOLERANCE, group_sums, grouped, held_out_cosines, row_run
from . import tuning
from .collapse import collapse
from .grouping import broad_groups
from .halving import halved_until
from .kinship import kinship
from .linkage import average_linkage
from .shape import MAX_DEPTH, inner_budget


def under_main_topics(
    main_of: np.ndarray, related: np.ndarray, inner_nodes: int, heights: np.ndarray | None = None
) -> Outline:
    """The outline of some leaves: their main topics, and within each the levels that kinship gives.

    `inner_nodes` and `heights` are as for `collapse`.
    """
    if heights is None:
        heights = np.zeros(len(main_of), int)
    members = [leaves for _, leaves in grouped(main_of)]
    spare = max(inner_nodes - len(members), 0)  # shared among the main topics, by their leaves
    branches = [
        collapse(
            average_linkage(related[leaves][:, leaves]),
            MAX_DEPTH - 1,
            spare * len(leaves) // len(main_of),
            heights[leaves].tolist(),
        )
        for leaves in members
    ]

    parents = [-1]
    placed = np.zeros(len(main_of), int)
    for branch, leaves in zip(branches, members, strict=True):
        top = len(parents)
        parents += [0, *(top + parent for parent in branch.parents[1:])]
        placed[leaves] = top + branch.placed
    return _level_by_level(Outline(parents, placed))


def _level_by_level(outline: Outline) -> Outline:
    """The same outline, numbered from the top down, so that the main topics get the lowest ids."""
    depths = [0]
    for parent in outline.parents[1:]:
        depths.append(depths[parent] + 1)
    order = np.argsort(depths, kind="stable")
    number = np.argsort(order)
    parents = number[np.array(outline.parents)[order[1:]]]
    return Outline([-1, *parents.tolist()], number[outline.placed])


def refiled(vectors: csr_array, leaf_of: np.ndarray, sums: np.ndarray, main_of: np.ndarray) -> np.ndarray:
    """Each document's leaf, once those that are closer to another main topic have had the chance to go.

    A few shared words can draw a document into a leaf of the wrong field. A main topic's centroid is far
    less noisy than a leaf's, so it has a say too.
    """
    main_sums = np.array([sums[leaves].sum(axis=0) for _, leaves in grouped(main_of)])

    def best_leaves(run: slice) -> np.ndarray:
        part, leaves = row_run(vectors, run), leaf_of[run].copy()
        to_mains = held_out_cosines(part, main_sums, own=main_of[leaves])
        doubtful = np.flatnonzero(to_mains.argmax(axis=1) != main_of[leaves])
        home = leaves[doubtful]
        fits = held_out_cosines(part[doubtful], sums, own=home)
        fits += tuning.MAIN_TOPICS_SAY * to_mains[doubtful][:, main_of]
        at_home = fits[np.arange(len(home)), home]
        fits[main_of[home, None] == main_of] = -np.inf
        leaving = fits.max(axis=1) > at_home + TOLERANCE
        leaves[doubtful[leaving]] = fits[leaving].argmax(axis=1)
        return leaves

    runs = blocks(np.full(len(leaf_of), len(sums)), least=1_000_000, most=40_000_000)
    best = np.concatenate(map_in_threads(best_leaves, runs))
    staying = np.bincount(leaf_of[best == leaf_of], minlength=len(sums))
    return np.where(staying[leaf_of] > 1, best, leaf_of)  # no leaf is left empty, or with one document


def with_main_topics(outline: Outline, vectors: csr_array, count: int, rng: np.random.Generator) -> Outline:
    """Any generator's outline of these vectors, with exactly so many main topics if they can give that many.

    Its leaves stay, and are halved only if there are too few. What it put together stays together within
    a main topic, as far as the shape allows.
    """
    if _holding_main_topics(outline) == outline.parents.count(0) == count:
        return outline
    _, leaf_of = np.unique(outline.placed, return_inverse=True)
    leaf_of = halved_until(vectors, leaf_of, count, rng)
    sizes = np.bincount(leaf_of)
    if len(sizes) == 1:
        return Outline([-1], leaf_of)
    related = kinship(group_sums(vectors, leaf_of, len(sizes)), sizes)
    main_of = broad_groups(related, sizes, range(count, count + 1))

    came_from = np.zeros(len(sizes), int)
    came_from[leaf_of] = outline.placed
    together = levels_shared([_lineage(outline, node) for node in came_from.tolist()])
    related += tuning.GENERATORS_SAY * together
    arranged = under_main_topics(main_of, related, inner_budget(len(leaf_of), len(sizes)))
    return Outline(arranged.parents, arranged.placed[leaf_of])


def levels_shared(ancestors: Sequence[Sequence[int]]) -> np.ndarray:
    """For each two leaves, how many of their ancestors are the same."""
    columns: dict[int, int] = {}
    marked = [[columns.setdefault(node, len(columns)) for node in above] for above in ancestors]
    is_under = np.zeros((len(ancestors), len(columns)), np.float32)
    for leaf, above in enumerate(marked):
        is_under[leaf, above] = 1
    return is_under @ is_under.T


def _lineage(outline: Outline, node: int) -> list[int]:
    """The node and those above it, less the top."""
    lineage = []
    while node:
        lineage.append(node)
        node = outline.parents[node]
    return lineage


def _holding_main_topics(outline: Outline) -> int:
    """How many of the top's children have documents under them."""
    return len({_lineage(outline, node)[-1] for node in np.unique(outline.placed).tolist() if node})
