"""Move a document to another leaf when that is clearly better, and only near what changed."""

import numpy as np

from ...coding.categories import category_of, has_categories
from ...generate.kinship import kinship
from ...tree import operators
from ...tree.cluster import Cluster
from ...tree.log import Operator
from ...tree.node import ROOT
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, cosine_blocks, grouped
from . import tuning
from .changed import has_changed

FITS_BETTER = Case(
    "fits better",
    "A better place for {count:#document}: similarity to the leaf and its relatives {there:.2f}, "
    "against {here:.2f}.",
)


def move_misplaced(tree: Tree, since: int) -> None:
    """Move each doubtful document to the leaf that, with its relatives, it clearly fits better."""
    nodes = np.array(tree.holders())
    if len(nodes) < 2:
        return
    clusters = tree.stats.own(nodes.tolist())
    sizes = np.array([cluster.size for cluster in clusters])
    rows, home, to_home = _doubtful(tree, nodes, clusters)
    if not len(rows):
        return

    allowed = _allowed(tree, nodes, since)
    families = _families(clusters, sizes)
    best = np.zeros(len(rows), int)
    here = np.zeros(len(rows))
    there = np.zeros(len(rows))
    for run, cosines in cosine_blocks(tree.vectors[rows], clusters):
        own = (np.arange(len(cosines)), home[run])
        cosines[own] = to_home[run]
        fits = cosines @ families
        here[run] = fits[own]
        fits *= allowed[home[run]] & (cosines > 0)
        best[run] = fits.argmax(axis=1)
        there[run] = fits.max(axis=1)
    here[nodes[home] == ROOT] = 0

    margin = np.where(rows >= tree.corpus.starts[-2], tuning.NEWCOMERS_MOVE_MARGIN, tuning.MOVE_MARGIN)
    moving = np.flatnonzero(there > margin * here.clip(min=0) + TOLERANCE)
    for target, among in grouped(best[moving]):
        at = moving[among]
        reason = FITS_BETTER.given(count=len(at), there=there[at].mean(), here=here[at].mean())
        operators.move_doc(tree, int(nodes[target]), rows[at], reason)


def _doubtful(
    tree: Tree, nodes: np.ndarray, clusters: list[Cluster]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The less typical half of each leaf, and all of the root and of a leaf that has just got a sibling.

    Returns their rows, the position of each one's node in `nodes`, and its similarity to the rest of that.
    """
    rows = np.concatenate([tree.members[node] for node in nodes.tolist()])
    home = np.repeat(np.arange(len(nodes)), [cluster.size for cluster in clusters])
    to_home = np.concatenate([cluster.held_out for cluster in clusters])
    to_home[nodes[home] == ROOT] = 0  # the root is no topic
    with_new_sibling = [
        done.others[0] for done in tree.operations if done.operator == Operator.INSERT_SIBLING
    ]
    usual = np.array([cluster.held_out_cohesion for cluster in clusters])
    limit = np.where(np.isin(nodes, [ROOT, *with_new_sibling]), 1, usual + TOLERANCE)
    doubtful = tree.movable(rows) & (to_home <= limit[home])
    return rows[doubtful], home[doubtful], to_home[doubtful]


def _allowed(tree: Tree, nodes: np.ndarray, since: int) -> np.ndarray:
    """From which node to which a document may go."""
    regions = Regions(tree)
    changed = np.array([node == ROOT or has_changed(tree, node, since) for node in nodes.tolist()])
    fence = np.array([regions.fence(node) for node in nodes.tolist()])
    crosses_no_fence = (fence == fence[:, None]) | (fence == ROOT)[:, None]  # but it may enter one
    allowed = (changed | changed[:, None]) & crosses_no_fence
    if has_categories(tree):  # only the labels say what is in which category, or in none
        category = np.where(nodes == ROOT, ROOT, category_of(tree)[nodes])
        allowed &= category == category[:, None]
    np.fill_diagonal(allowed, False)
    return allowed & (nodes != ROOT)


def _families(clusters: list[Cluster], sizes: np.ndarray) -> np.ndarray:
    """For each leaf, a column of weights on itself and its closest relatives.

    One leaf's centroid is noisy, and a few shared words can draw a document into the wrong field.
    """
    related = kinship([cluster.total for cluster in clusters], sizes).clip(min=0)
    np.fill_diagonal(related, 0)
    least = np.sort(related, axis=0)[-min(tuning.RELATIVES, len(related))]
    weights = np.eye(len(related)) + np.where(related >= least, related, 0)
    return (weights / np.sqrt(weights.sum(axis=0))).astype(np.float32)
