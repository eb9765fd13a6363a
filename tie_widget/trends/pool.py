"""The documents that a comparison is tested on, with nothing in their order or vectors to tell the side."""

from dataclasses import dataclass

import numpy as np

from ..tree.tree import Tree
from . import tuning
from .copies import copy_groups
from .periods import Sides


@dataclass(frozen=True, eq=False)
class Pool:
    """Both sides, shuffled together. One document, drawn at random, stands for all its copies."""

    rows: np.ndarray
    chosen: np.ndarray  # for each, whether it is of the period in question

    @property
    def is_too_small(self) -> bool:
        return min(self.chosen.sum(), (~self.chosen).sum()) < tuning.FEWEST


def pooled(tree: Tree, sides: Sides, rng: np.random.Generator) -> Pool:
    placed = [rows[tree.placed[rows] != tree.wordless] for rows in (sides.rows, sides.others)]
    smaller, larger = sorted(map(rng.permutation, placed), key=len)
    smaller = smaller[: tuning.MOST_OF_A_PERIOD]
    larger = larger[: np.clip(tuning.OTHERS_PER_DOCUMENT * len(smaller), *tuning.OTHERS)]
    rows = np.sort(np.concatenate([smaller, larger]))
    shuffled = rng.permutation(len(rows))
    _, firsts = np.unique(copy_groups(tree, rows)[shuffled], return_index=True)
    rows = rng.permutation(rows[shuffled[firsts]])
    return Pool(rows, np.isin(rows, sides.rows))
