"""How far a tree has come since it was last built, and whether building it again is worth it.

benchmarks/advice.py holds the advice against the loss that a rebuild really makes good.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ..generate.generator import Generator
from ..generate.shape import MAX_DEPTH, leaf_budget, leaf_share
from ..tree.log import Step
from ..tree.node import ROOT
from ..tree.regions import Regions
from ..tree.sampling import fresh_space
from ..tree.tree import NO_ROWS, Tree
from ..vectors.space import SHORT_TEXT

# Documents in a trial. More make the advice steadier, at the square of the cost. Short texts need more.
SAMPLE, SAMPLE_OF_SHORT = 1_200, 2_000
FEWEST = 30  # among fewer, neighbours say too little
NEIGHBOURS = 5

# A leaf is misshapen outside these, in times the size that it would have after a rebuild.
SWOLLEN = 3.0
SLIVER = 0.15

# What counts beside the trial's gain. A sample is too coarse to show these two well.
MISSHAPEN = 0.15  # times the share of documents in misshapen leaves
UNWEIGHED = 0.2  # times the share of documents that are mostly in words which the weights never saw

WORTH_IT = 0.075  # in all. Lower advises a rebuild sooner, for a smaller gain, and oftener by chance
LEAST_DRIFT = 0.05  # under this share of documents come or gone, no trial is made


def with_drift(step: Step, last: Step | None) -> Step:
    """The step with the documents that have come or gone since the last build."""
    if last is None or step.kind == "regenerate":
        return step
    come, gone = last.come + step.added, last.gone + last.size + step.added - step.size
    return replace(step, come=come, gone=gone, drift=min((come + gone) / max(step.size + gone, 1), 1.0))


def is_worth_rebuilding(tree: Tree, generator: Generator) -> bool:
    """Cluster a sample afresh, and see whether that keeps similar documents together better than the tree."""
    free = _largest_region(tree)
    if len(free) < FEWEST:
        return False
    rng = tree.random()
    is_short = np.median(tree.wording.tokens.lengths(free)) < SHORT_TEXT
    rows = np.sort(rng.permutation(free)[: SAMPLE_OF_SHORT if is_short else SAMPLE])
    space = fresh_space(tree, rows)
    vectors = space.vectors[:]
    trial = generator.generate(vectors, leaf_budget(len(rows), short=space.short), MAX_DEPTH, rng)

    neighbours = _neighbours(vectors)
    parents = {node: record.parent for node, record in tree.nodes.items()}
    present = _togetherness(parents, tree.placed[rows], neighbours)
    afresh = _togetherness(dict(enumerate(trial.parents)), np.asarray(trial.placed), neighbours)
    if afresh <= 0:  # the generator finds no topics at all
        return False
    evidence = 1 - present / afresh
    evidence += MISSHAPEN * _misshapen(tree, rows, short=space.short) + UNWEIGHED * _unweighed(tree, rows)
    return evidence * len(free) / tree.worded > WORTH_IT


def _largest_region(tree: Tree) -> np.ndarray:
    """The most documents that a rebuild would cluster together. It keeps to the user's own nodes."""
    protected = Regions(tree).protected
    regions: dict[int, list[np.ndarray]] = {}
    for node in tree.holders():
        anchor = next((above for above in tree.lineage(node) if above in protected), ROOT)
        if node not in protected:
            regions.setdefault(anchor, []).append(tree.members[node])
    rows = max(map(np.concatenate, regions.values()), key=len, default=NO_ROWS)
    return np.sort(rows[tree.movable(rows)])


def _neighbours(vectors: csr_array) -> np.ndarray:
    """For each document, the most similar others."""
    similarities = (vectors @ vectors.T).toarray()
    np.fill_diagonal(similarities, -np.inf)
    return np.argpartition(-similarities, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]


def _togetherness(parents: Mapping[int, int | None], placed: np.ndarray, neighbours: np.ndarray) -> float:
    """The mean score of each document's best topic, at any level.

    A topic scores the share of its documents' neighbours that it holds, less what its size alone would give.
    """
    column = {node: at for at, node in enumerate(parents)}
    under = np.zeros((len(placed), len(parents)), bool)
    for row, node in enumerate(placed.tolist()):
        while node in column:
            under[row, column[node]] = True
            node = parents[node]
    under = under[:, under.any(axis=0)]
    sizes = under.sum(axis=0)
    held = (under[neighbours] & under[:, None]).mean(axis=1).sum(axis=0) / sizes
    return float(np.where(under, held - sizes / len(placed), 0).max(axis=1).mean())


def _misshapen(tree: Tree, rows: np.ndarray, *, short: bool) -> float:
    """The share of these documents that are at inner nodes, or in leaves far too large or small."""
    usual = leaf_share(tree.worded, short=short)
    leaves = (node for node in tree.holders() if not tree.topics(node))
    shapely = [leaf for leaf in leaves if SLIVER * usual <= len(tree.members[leaf]) <= SWOLLEN * usual]
    return 1 - float(np.isin(tree.placed[rows], shapely).mean())


def _unweighed(tree: Tree, rows: np.ndarray) -> float:
    """The share of these documents in which most words came after the terms were weighed."""
    tokens = tree.wording.tokens[rows]
    lengths = np.diff(tokens.indptr)
    tokens.data = (tokens.indices >= tree.wording.words_known[tree.basis.rows]).astype(np.int32)
    return float(np.mean(2 * tokens.sum(axis=1) > lengths))
