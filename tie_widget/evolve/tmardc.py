"""TMARDC: term-frequency-based maximum resemblance (Jayabharathy and Kanmani 2014), reconstructed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from ..text.sentences import Sentences, counted
from ..tree.tree import Tree
from .dynamic.calibration import base
from .dynamic.pairs import Compare, terms
from .dynamic.resemblance import Resemblance


@dataclass(frozen=True, kw_only=True)
class Tmardc(Resemblance):
    """Compare a document with a sample of each cluster, sentence by sentence.

    A sentence's importance (SIC) is the sum of its cosines to the best-matching sentence of each sampled
    document. The sum of those (CIC) over the size of the sample is the frequency value (FV), and the highest
    wins. `threshold` is an FV for each sentence, so that a document is not new merely for being short.

    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Tmardc(threshold=0.3))
    >>> _ = tax.fit(["Red apples. Green pears.", "Late trains."], categories=["Fruit", "Rail"])
    >>> tax.add(["Green pears. Loud jazz."]).operations["reason"][0]
    'Its best FV per sentence, 0.5, reaches the threshold of 0.3, so it joins that cluster.'
    """

    measure = "FV per sentence"

    def comparison(self, tree: Tree, rows: np.ndarray) -> Compare:
        sentences = Sentences.of(tree.corpus.texts(rows), tree.wording.tokens[rows], tree.wording.vocabulary)
        documents, first = sentences.by_document(), terms(tree, base(tree))
        idf = 1 + np.log((1 + first.shape[0]) / (1 + first.sum(axis=0)))
        vectors = counted(sentences.terms)
        vectors.data *= idf[vectors.indices]
        vectors = csr_array(normalize(vectors)) if vectors.nnz else vectors

        def compare(these: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
            own, theirs = documents[rows.searchsorted(these)], documents[rows.searchsorted(others)]
            owner = np.repeat(np.arange(len(others)), np.diff(theirs.indptr))
            by_term = vectors[theirs.indices].T.tocsr()
            for start, end in pairwise(own.indptr):
                cic = np.zeros(len(others))
                for at in range(start, end, 64):  # a long document's matches would not fit at once
                    cosines = vectors[own.indices[at : min(at + 64, end)]] @ by_term
                    cic += _best_matches(cosines, owner, len(others)).sum(axis=0)
                yield cic / max(end - start, 1)

        return compare


def _best_matches(cosines: csr_array, owner: np.ndarray, documents: int) -> np.ndarray:
    """For each row, its highest cosine among the sentences of each document."""
    sentences = cosines.shape[0]
    best = np.zeros(sentences * documents, cosines.dtype)
    cells = np.repeat(np.arange(sentences) * documents, np.diff(cosines.indptr)) + owner[cosines.indices]
    np.maximum.at(best, cells, cosines.data)
    return best.reshape(sentences, documents)
