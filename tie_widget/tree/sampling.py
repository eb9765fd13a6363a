"""Some of a tree's documents, as if they were all that there is."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus, Part
from ..vectors.space import Basis, Space
from .tree import NO_ROWS, Tree


def fresh_space(tree: Tree, rows: np.ndarray) -> Space:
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
    return Space.weigh(Corpus().extended(part), wording, Basis(len(rows), NO_ROWS))
