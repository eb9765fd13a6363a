"""Move a document to another leaf when that is clearly better, and only near what changed."""

import numpy as np

from ...generate.kinship import kinship
from ...tree import operators
from ...tree.cluster import Cluster
from ...tree.log import Operator
from ...tree.node import ROOT
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from ...vectors.geometry import TOLERANCE, cosine_blocks, grouped
from .changed import has_changed

CLEARLY = 1.12  # how many times as well a document must fit elsewhere
# Enough where a document's place was never well founded: it has only just arrived, or its leaf is tiny.
SLIGHTLY = 1.05
TINY = 20  # documents
RELATIVES = 4

FITS_BETTER = Case(
    "fits better",
    "A better place for {count:#document}: similarity to the leaf and its relatives {there:.2f}, "
    "against {here:.2f}.",
)


def move_misplaced(tree: Tree, since: int) -> None:
    """Look at the less typical half of each leaf, and at all of one that has just got a sibling."""
    nodes = np.array(tree.holders())
    if len(nodes) < 2:
        return
    clusters = tree.stats.own(nodes.tolist())
    sizes = np.array([cluster.size for cluster in clusters])
    rows = np.concatenate([tree.members[node] for node in nodes.tolist()])
    home = np.repeat(np.arange(len(nodes)), sizes)
    here = np.concatenate([cluster.held_out for cluster in clusters]) * (nodes != ROOT)[home]
    rivalled = np.isin(
        nodes, [op.others[0] for op in tree.operations if op.operator == Operator.INSERT_SIBLING]
    )
    limit = np.where(
        rivalled | (nodes == ROOT), 1, [cluster.held_out_cohesion + TOLERANCE for cluster in clusters]
    )
    doubtful = np.flatnonzero(tree.movable(rows) & (here <= limit[home]))
    if not len(doubtful):
        return
    rows, home, here = rows[doubtful], home[doubtful], here[doubtful]

    allowed, families = _allowed(tree, nodes, since), _families(clusters, sizes)
    best, there = np.zeros(len(rows), int), np.zeros(len(rows))
    for run, block in cosine_blocks(tree.vectors[rows], clusters):
        own = np.arange(len(block)), home[run]
        block[own] = here[run]
        fits = block @ families
        here[run] = fits[own] * (nodes != ROOT)[home[run]]
        fits *= allowed[home[run]] & (block > 0)
        best[run], there[run] = fits.argmax(axis=1), fits.max(axis=1)
    margin = np.where((sizes < TINY)[home] | (rows >= tree.corpus.starts[-2]), SLIGHTLY, CLEARLY)
    moving = np.flatnonzero(there > margin * here.clip(min=0) + TOLERANCE)
    for target, among in grouped(best[moving]):
        at = moving[among]
        reason = FITS_BETTER.given(count=len(at), there=there[at].mean(), here=here[at].mean())
        operators.move_doc(tree, int(nodes[target]), rows[at], reason)


def _allowed(tree: Tree, nodes: np.ndarray, since: int) -> np.ndarray:
    """From which node to which a document may go."""
    regions = Regions(tree)
    changed = np.array([node == ROOT or has_changed(tree, node, since) for node in nodes.tolist()])
    fence = np.array([regions.fence(node) for node in nodes.tolist()])
    allowed = (changed | changed[:, None]) & ((fence == fence[:, None]) | (fence == ROOT)[:, None])
    np.fill_diagonal(allowed, False)
    return allowed & (nodes != ROOT)


def _families(clusters: list[Cluster], sizes: np.ndarray) -> np.ndarray:
    """For each leaf, a column of weights on itself and its closest relatives.

    One leaf's centroid is noisy, and a few shared words can draw a document into the wrong field.
    """
    related = kinship([cluster.total for cluster in clusters], sizes).clip(min=0)
    np.fill_diagonal(related, 0)
    least = np.sort(related, axis=0)[-min(RELATIVES, len(related))]
    weights = np.eye(len(related)) + np.where(related >= least, related, 0)
    return (weights / np.sqrt(weights.sum(axis=0))).astype(np.float32)
