"""TMARDC: term-frequency-based maximum resemblance (Jayabharathy and Kanmani 2014), reconstructed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from ..text.sentences import Sentences, counted
from ..tree.tree import Tree
from .dynamic import tuning
from .dynamic.calibration import base
from .dynamic.pairs import Compare, terms
from .dynamic.resemblance import Resemblance


@dataclass(frozen=True, kw_only=True)
class Tmardc(Resemblance):
    """Maximum resemblance by term frequencies, sentence by sentence: `policy="tmardc"`.

    1. Each sentence of a new document is matched with the most similar sentence of each document in a
       cluster's sample. The sum of those TF-IDF cosines is the sentence's importance (SIC).
    2. The sum over its sentences (CIC), divided by the size of the sample, is the cluster's *frequency
       value* (FV). We take it per sentence, so that a document is not new merely for being short.
    3. It joins the cluster with the highest FV. If that is under the threshold, it opens a cluster.

    Parameters
    ----------
    threshold : float, optional
        The least FV per sentence at which a document joins a cluster. Higher opens more clusters.
        By default it is calibrated on the documents of the fit, by `novelty`.
    novelty : float, default=0.05
        The share of those documents that would have opened a cluster, had each arrived last.
    sample : float, default=1/3
        The share of each cluster that stands for it, rounded up and at least one document. More is slower.

    References
    ----------
    Jayabharathy and Kanmani (2014). Correlated concept based dynamic document clustering algorithms for
    newsgroups and scientific literature. doi:10.1186/2193-8636-1-3. Ours is reconstructed from its prose.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(policy=Tmardc(threshold=0.3))
    >>> _ = tax.fit(["Red apples. Green pears.", "Late trains."], categories=["Fruit", "Rail"])
    >>> tax.add(["Green pears. Loud jazz."]).operations["reason"][0]
    'Its best FV per sentence, 0.5, reaches the threshold of 0.3, so it joins that cluster.'
    """

    _score_name = "FV per sentence"

    def _comparison(self, tree: Tree, rows: np.ndarray) -> Compare:
        sentences = Sentences.of(tree.corpus.texts(rows), tree.wording.tokens[rows], tree.wording.vocabulary)
        sentences_of = sentences.by_document()
        vectors = _tf_idf(tree, sentences)

        def compare(these: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
            own = sentences_of[rows.searchsorted(these)]
            theirs = sentences_of[rows.searchsorted(others)]
            owners = np.repeat(np.arange(len(others)), np.diff(theirs.indptr))  # of each of their sentences
            their_vectors = vectors[theirs.indices].T.tocsr()
            for start, end in pairwise(own.indptr):
                importance = np.zeros(len(others))
                for at in range(start, end, tuning.SENTENCES_AT_ONCE):
                    some = own.indices[at : min(at + tuning.SENTENCES_AT_ONCE, end)]
                    importance += _best_matches(vectors[some] @ their_vectors, owners, len(others)).sum(
                        axis=0
                    )
                yield importance / max(end - start, 1)

        return compare


def _tf_idf(tree: Tree, sentences: Sentences) -> csr_array:
    """A unit vector for each sentence, with terms weighed by how rare they are in the base."""
    in_base = terms(tree, base(tree))
    idf = 1 + np.log((1 + in_base.shape[0]) / (1 + in_base.sum(axis=0)))
    vectors = counted(sentences.terms)
    vectors.data *= idf[vectors.indices]
    return csr_array(normalize(vectors)) if vectors.nnz else vectors


def _best_matches(cosines: csr_array, owners: np.ndarray, documents: int) -> np.ndarray:
    """For each row, its highest cosine among the sentences of each document."""
    sentences = cosines.shape[0]
    sentence = np.repeat(np.arange(sentences), np.diff(cosines.indptr))
    best = np.zeros(sentences * documents, cosines.dtype)  # flat, for which `maximum.at` is far quicker
    np.maximum.at(best, sentence * documents + owners[cosines.indices], cosines.data)
    return best.reshape(sentences, documents)
