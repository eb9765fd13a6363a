"""The documents that stand for others."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..tree.tree import Tree
from ..trends.findings import Finding

EXAMPLES = 3
EXAMPLE_LENGTH = 200  # characters
_CANDIDATES = 10  # for each example, since some may repeat others


def typical(tree: Tree, rows: np.ndarray, count: int = EXAMPLES) -> np.ndarray:
    """Those of the rows that are most like their topics, without two that begin alike."""
    return _without_repeats(tree, _by_similarity(tree, rows)[: count * _CANDIDATES])[:count]


def typical_by_node(tree: Tree, rows: np.ndarray) -> dict[int, list[int]]:
    """The same for those of the rows at or under each node, in one go."""
    ranked = _by_similarity(tree, rows)
    homes = pd.Series(tree.placed[ranked])
    candidates = ranked[homes.groupby(homes).cumcount() < EXAMPLES * _CANDIDATES]
    found: dict[int, list[int]] = {node: [] for node in tree.nodes}
    for row in _without_repeats(tree, candidates).tolist():
        for node in tree.lineage(int(tree.placed[row])):
            if len(found[node]) < EXAMPLES:
                found[node].append(row)
    return found


def representative(tree: Tree, finding: Finding, period: np.ndarray) -> np.ndarray:
    """A rise may be in one corner of a topic, so the documents that showed it are quoted, if any did."""
    if len(finding.witnesses):
        return typical(tree, finding.witnesses)
    return typical(tree, np.intersect1d(tree.rows(finding.node), period))


def quotes(tree: Tree, rows: np.ndarray) -> list[str]:
    """Each text on one line, cut short if it is long."""
    lines = (" ".join(text.split()) for text in _openings(tree, rows, 10 * EXAMPLE_LENGTH))
    return [line if len(line) <= EXAMPLE_LENGTH else f"{line[: EXAMPLE_LENGTH - 1]}…" for line in lines]


def _by_similarity(tree: Tree, rows: np.ndarray) -> np.ndarray:
    return rows[np.argsort(-tree.similarity[rows], kind="stable")]


def _without_repeats(tree: Tree, rows: np.ndarray) -> np.ndarray:
    return rows[~pd.Index(_openings(tree, rows, EXAMPLE_LENGTH)).duplicated()]


def _openings(tree: Tree, rows: np.ndarray, length: int) -> list[str]:
    order = np.argsort(rows)  # the corpus is quickest in its own order
    openings = pc.utf8_slice_codeunits(tree.corpus.texts(rows[order]), 0, length)
    return openings.take(np.argsort(order)).to_pylist()
