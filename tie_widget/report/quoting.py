"""The documents that stand for others."""

import numpy as np
import pyarrow.compute as pc

from ..tree.tree import Tree
from ..trends.findings import Finding

EXAMPLES = 3
EXAMPLE_LENGTH = 200  # characters
_CANDIDATES = 10  # for each example, since some may repeat others


def typical(tree: Tree, rows: np.ndarray, count: int = EXAMPLES) -> np.ndarray:
    """Those of the rows that are most like their topics, without two that begin alike."""
    best = rows[np.argsort(-tree.similarity[rows], kind="stable")[: count * _CANDIDATES]]
    _, firsts = np.unique(_openings(tree, best, EXAMPLE_LENGTH), return_index=True)
    return best[np.sort(firsts)[:count]]


def representative(tree: Tree, finding: Finding, period: np.ndarray) -> np.ndarray:
    """A rise may be in one corner of a topic, so the documents that showed it are quoted, if any did."""
    if len(finding.witnesses):
        return typical(tree, finding.witnesses)
    return typical(tree, np.intersect1d(tree.rows(finding.node), period))


def quotes(tree: Tree, rows: np.ndarray) -> list[str]:
    """Each text on one line, cut short if it is long."""
    lines = (" ".join(text.split()) for text in _openings(tree, rows, 10 * EXAMPLE_LENGTH))
    return [line if len(line) <= EXAMPLE_LENGTH else f"{line[: EXAMPLE_LENGTH - 1]}…" for line in lines]


def _openings(tree: Tree, rows: np.ndarray, length: int) -> list[str]:
    return pc.utf8_slice_codeunits(tree.corpus.texts(rows), 0, length).to_pylist()
