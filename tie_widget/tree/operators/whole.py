"""Operators that act on the whole tree, or a whole region of it."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...vectors.space import Basis
from ..edits import Reconfigure, Reread, Reweigh
from ..log import Operator
from ..node import OUTSIDE, ROOT, Node
from ..outline import Outline
from ..setup import Reading, Setup
from ..tree import NO_ROWS, Tree
from .writing import Reason, amend, create, delete, log, put, write


def plant(tree: Tree) -> None:
    """Bookkeeping: terms are weighed on the first documents, and the root is made."""
    write(tree, Reweigh(tree.basis, Basis(len(tree.corpus), NO_ROWS)))
    create(tree, Node(None))


def generate(
    tree: Tree,
    outline: Outline,
    rows: np.ndarray,
    matched: Mapping[int, int],
    reason: Reason,
    *,
    replaced: Sequence[int] = (),
    kept: Sequence[int] = (),
) -> None:
    """An outline of these rows becomes part of the tree.

    `matched` has the ids of the outline's nodes that exist already: at least its top. Of the `replaced`
    nodes, listed parents first, the others go. Each `kept` node stays under its nearest surviving ancestor.
    """
    ids = dict(matched)
    ancestors = {node: list(tree.lineage(node))[1:] for node in kept}
    for at, parent in enumerate(outline.parents[1:], 1):
        if at in ids:
            amend(tree, ids[at], parent=ids[parent])
        else:
            ids[at] = create(tree, Node(ids[parent]))
    put(tree, rows, np.array([ids[at] for at in range(len(outline.parents))])[outline.placed])

    inner = {ids[0], *(ids[parent] for parent in outline.parents[1:])}
    for node in kept:
        amend(tree, node, parent=next(above for above in ancestors[node] if above in inner))
    surviving = set(ids.values())
    for node in reversed(replaced):
        if node not in surviving:
            delete(tree, node)
    log(tree, Operator.GENERATE, ids[0], reason)


def reweigh(tree: Tree, reason: Reason, *, arriving: int = 0) -> None:
    """Term weights are counted afresh, which changes every vector.

    They are counted on the documents in the tree, and on the last `arriving` rows, which are on their way.
    """
    settled = tree.placed[: len(tree.corpus) - arriving]
    removed = np.flatnonzero(settled == OUTSIDE).astype(np.int32)
    write(tree, Reweigh(tree.basis, Basis(len(tree.corpus), removed)))
    log(tree, Operator.REWEIGH, ROOT, reason)


def reconfigure(tree: Tree, setup: Setup, readings: Sequence[Reading] | None, reason: Reason) -> None:
    """Other options take effect. With `readings`, one for each part, the documents are read anew."""
    write(tree, Reconfigure(tree.setup, setup))
    if readings is not None:
        before = tuple(Reading(part.languages, part.embeddings) for part in tree.corpus.parts)
        write(tree, Reread(before, tuple(readings)))
    log(tree, Operator.RECONFIGURE, ROOT, reason)


def refresh_centroids(tree: Tree) -> None:
    """Bookkeeping: in a rebuilt tree, every centroid that published TIE decides by is current."""
    for node in list(tree.nodes):
        amend(tree, node, centred=None)
