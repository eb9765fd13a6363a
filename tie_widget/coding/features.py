"""Documents as the classifier sees them: their words, and their meaning.

The tree's own vectors will not do. They drop the words that a new document alone has, so a foreign one
looks like whatever few words it shares.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from ..corpus.index import Index
from ..text.wording import Wording
from ..tree.node import Node
from ..tree.tree import Tree
from ..vectors.geometry import unit
from ..vectors.space import CENTRING_DOUBT, IDF_POWER, SHORT_TEXT
from . import tuning


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each document. The two parts together have a length of 1 at most."""

    words: csr_array
    meaning: np.ndarray  # its embedding; or else its place among the corpus's themes, by LSA

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, chosen: np.ndarray | slice) -> Features:
        return Features(self.words[chosen], self.meaning[chosen])

    def followed_by(self, others: Features) -> Features:
        return Features(vstack([self.words, others.words], "csr"), np.vstack([self.meaning, others.meaning]))

    def shared_words(self, others: Features) -> np.ndarray:
        return (self.words @ others.words.T).toarray()

    def shared_meaning(self, others: Features) -> np.ndarray:
        return self.meaning @ others.meaning.T


@dataclass(frozen=True, eq=False)
class Describer:
    """Makes features, by the terms and weights of a sample of one tree's documents."""

    terms: Index[str]
    idf: np.ndarray  # by term; the last is that of a term which the sample lacks
    words_share: float
    centre: np.ndarray | None  # the embeddings' mean
    themes: np.ndarray | None  # without embeddings, a column for each theme

    @classmethod
    def learn(cls, tree: Tree, rows: np.ndarray, cues: Sequence[Node] = (), *, themes: bool) -> Describer:
        counts, spellings = _counts(tree.wording, rows)
        _, cue_spellings = _counts(_cue_wording(tree, cues), np.arange(len(cues)))
        terms = Index(dict.fromkeys([*spellings, *cue_spellings]))
        documents = np.bincount(counts.indices, minlength=len(terms) + 1).clip(min=1)
        idf = (1 + np.log((len(rows) + 2) / (documents + 1))).astype(np.float32)

        if (embeddings := embeddings_of(tree, rows)) is not None:
            is_short = not len(rows) or np.median(tree.wording.tokens.lengths(rows)) < SHORT_TEXT
            share = tuning.WORDS_IN_SHORT_TEXTS if is_short else tuning.WORDS_IN_LONG_TEXTS
            return cls(terms, idf, share, embeddings.sum(axis=0) / (len(rows) + CENTRING_DOUBT), None)
        if not themes:
            return cls(terms, idf**IDF_POWER, 1.0, None, None)
        words = _weighted(counts, np.arange(len(spellings)), idf)
        return cls(terms, idf, tuning.WORDS_BESIDE_THEMES, None, _themes(words, tree.setup.seed))

    def documents(self, tree: Tree, rows: np.ndarray) -> Features:
        return self._features(self._words(tree.wording, rows), embeddings_of(tree, rows))

    def cues(self, tree: Tree, cues: Sequence[Node], sample: Features) -> Features:
        """The words that the user described topics in, as if each were a document."""
        words = self._words(_cue_wording(tree, cues), np.arange(len(cues)))
        if self.centre is None:
            return self._features(words, None)
        # Where no encoder could be asked, a cue means what the documents with its words do.
        embeddings = self.centre + np.square((words @ sample.words.T).toarray()) @ sample.meaning
        for at, record in enumerate(cues):
            if record.cue_embedding:
                embeddings[at] = record.cue_embedding
        return self._features(words, embeddings)

    def _words(self, wording: Wording, rows: np.ndarray) -> csr_array:
        counts, spellings = _counts(wording, rows)
        return _weighted(counts, np.array(self.terms.find(spellings), int), self.idf)

    def _features(self, words: csr_array, embeddings: np.ndarray | None) -> Features:
        if embeddings is not None:
            meaning = embeddings - self.centre
        elif self.themes is not None:
            meaning = words @ self.themes
        else:
            meaning = np.zeros((words.shape[0], 0))
        meaning = unit(meaning) * np.sqrt(1 - self.words_share)
        return Features(words * np.float32(np.sqrt(self.words_share)), meaning.astype(np.float32))


def embeddings_of(tree: Tree, rows: np.ndarray) -> np.ndarray | None:
    corpus = tree.corpus
    if (first := corpus.parts[0].embeddings) is None:
        return None
    found, parts = np.zeros((len(rows), first.shape[1]), np.float32), corpus.part_of(rows)
    for part in np.unique(parts).tolist():
        found[parts == part] = np.asarray(corpus.parts[part].embeddings)[
            rows[parts == part] - corpus.starts[part]
        ]
    return found


def _cue_wording(tree: Tree, cues: Sequence[Node]) -> Wording:
    if not cues:
        return Wording()
    texts = pa.array([record.cue for record in cues], pa.large_string())
    return Wording().extended(texts, tree.corpus.parts[-1].languages, tree.setup.stop_words)[0]


def _counts(wording: Wording, rows: np.ndarray) -> tuple[csr_array, list[str]]:
    """How often each row has each of these rows' terms; and the terms, in order of first use."""
    if not len(rows):
        return csr_array((0, 0), dtype=np.float32), []
    tokens, vocabulary = wording.tokens[rows], wording.vocabulary
    columns, terms = pd.factorize(vocabulary.term_of[tokens.indices])
    entries = np.ones(len(columns), np.float32), columns.astype(np.int32), tokens.indptr.copy()
    counts = csr_array(entries, shape=(len(rows), len(terms)))
    counts.sum_duplicates()
    return counts, [vocabulary.terms[term] for term in terms.tolist()]


def _weighted(counts: csr_array, columns: np.ndarray, idf: np.ndarray) -> csr_array:
    """TF-IDF. A term whose column is -1 counts towards the length of 1, and is then left out."""
    column = columns[counts.indices]
    row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    weights = (1 + np.log(counts.data)) * idf[column]
    weights /= np.sqrt(np.bincount(row, weights**2))[row]
    known = column >= 0
    return csr_array((weights[known], (row[known], column[known])), shape=(counts.shape[0], len(idf)))


def _themes(words: csr_array, seed: int) -> np.ndarray | None:
    """LSA, on the terms that several documents share."""
    from sklearn.utils.extmath import randomized_svd

    shared = np.flatnonzero(np.bincount(words.indices, minlength=words.shape[1]) > 1)
    count = min(tuning.THEMES, words.shape[0] // 2, len(shared))
    if not count:
        return None
    _, strengths, directions = randomized_svd(words[:, shared], count, n_iter=2, random_state=seed % 2**32)
    themes = np.zeros((words.shape[1], count), np.float32)
    themes[shared] = directions.T * (strengths > 1e-3 * strengths[0])  # the others are only rounding
    return themes
