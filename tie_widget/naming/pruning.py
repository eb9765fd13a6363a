"""Which of a node's runs are its own labels. As in the TIE paper, a term peculiar to a child stays there."""

import numpy as np

from ..tree.tree import Tree
from . import tuning
from .counting import Runs
from .sample import LONGEST_RUN, Sample


def own_labels(tree: Tree, sample: Sample, runs: Runs) -> np.ndarray:
    """For runs that are in order of node: true unless a child owns it, or a heavier phrase stands for it.

    Labels are terms and set phrases, so a run with function words in it is none.
    """
    words = sample.words_from(runs.first_use)
    is_whole = ~sample.parted(runs.first_use, runs.length).any(axis=1)
    inside = np.arange(LONGEST_RUN) < runs.length[:, None]
    columns = tree.space.columns(tree.wording.vocabulary, words.ravel()).reshape(words.shape)

    peculiar = np.zeros(words.shape, bool)
    bounds = runs.node.searchsorted(np.arange(len(sample.nodes) + 1))
    for node, start, end in zip(sample.nodes, bounds[:-1], bounds[1:], strict=True):
        if len(tree.children[node]) > 1:
            peculiar[start:end] = _peculiar(tree, node, columns[start:end])

    # For each term of each node, the weight of the heaviest run that has it.
    _, term = np.unique(runs.node[:, None] * (columns.max(initial=0) + 1) + columns, return_inverse=True)
    term, heaviest = term.reshape(words.shape), np.zeros(words.size)
    np.maximum.at(heaviest, term[inside], (runs.weight * is_whole).repeat(runs.length))
    outweighed = (runs.length == 1) & (heaviest[term[:, 0]] > runs.weight)
    return is_whole & ~outweighed & ~(peculiar & inside).any(axis=1)


def _peculiar(tree: Tree, node: int, columns: np.ndarray) -> np.ndarray:
    """Whether each of these terms belongs to one child rather than to the node."""
    children = [tree.stats.branch(child) for child in tree.topics(node)]
    totals = np.array([child.total.take(columns) for child in children])
    sizes = np.array([max(child.size, 1) for child in children])[:, None, None]
    whole = totals.sum(axis=0)
    rate_elsewhere = (whole - totals) / np.maximum(sizes.sum() - sizes, 1)
    is_most = totals > tuning.PECULIAR_SHARE * whole
    owned = is_most & (totals / sizes > tuning.PECULIAR_RATE * rate_elsewhere)
    return owned.any(axis=0) & (len(children) > 1)
