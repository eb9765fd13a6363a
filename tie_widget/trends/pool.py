"""The documents that a comparison is tested on, with nothing in their order or vectors to tell the side."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus, Part
from ..tree.tree import NO_ROWS, Tree
from ..vectors.space import Basis, Space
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


def fresh_vectors(tree: Tree, rows: np.ndarray) -> csr_array:
    """Vectors with terms weighed on these rows alone. The tree's own weights know which came first."""
    corpus, wording = tree.corpus, tree.wording
    embeddings = corpus.embeddings(slice(0, len(corpus)))
    part = Part(
        texts=corpus.texts(np.sort(rows)).combine_chunks().take(np.argsort(np.argsort(rows))),
        ids=rows.tolist(),
        metadata=pd.DataFrame(),
        embeddings=None if embeddings is None else embeddings[rows],
        languages=corpus.parts[-1].languages,
    )
    words_known = np.full(len(rows) + 1, wording.words_known[-1])
    wording = replace(wording, tokens=Ragged.of([wording.tokens[rows]]), words_known=words_known)
    return Space.weigh(Corpus().extended(part), wording, Basis(len(rows), NO_ROWS)).vectors[:]
