"""Documents as sentences of terms, for the methods that look inside a document."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from .boilerplate import without_boilerplate
from .tokens import tokenize
from .vocabulary import Vocabulary

# NLTK's Punkt, which has no model without a download, is 30 times slower, no better at "e.g.", and misses 。
_END = r"[.!?؟।]+[\"')\]]*\s|[。！？]|\n\s*\n"


@dataclass(frozen=True, eq=False)
class Sentences:
    """Those with no content word are left out.

    >>> from tie_widget.text.wording import Wording
    >>> texts = pa.array(["Cats purr. So what? Cats sleep.", "Dogs bark"], pa.large_string())
    >>> wording, _ = Wording().extended(texts, ("english",), frozenset())
    >>> Sentences.of(texts, wording.tokens[:], wording.vocabulary).starts.tolist()
    [0, 2, 3]
    """

    terms: csr_array  # a row for each sentence, with its terms in order; see `in_order`
    starts: np.ndarray  # each document's first sentence, then the number of sentences

    @classmethod
    def of(cls, texts: pa.Array | pa.ChunkedArray, words: csr_array, vocabulary: Vocabulary) -> Sentences:
        """`words` has the texts' rows of `Wording.tokens`. A word that a text's row lacks is a stop word."""
        whole = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
        cut = pc.split_pattern_regex(without_boilerplate(whole), _END)
        first_sentences = cut.offsets.to_numpy()
        tokens = tokenize(cut.flatten())
        numbers = np.array(vocabulary.words.find(tokens.words), np.int32)
        found = tokens.numbered(numbers, max(len(vocabulary.words), 1))
        in_document = np.isin(_cells(found, found.indptr[first_sentences]), _cells(words, words.indptr))
        found = _only(found, in_document)
        filled = np.flatnonzero(np.diff(found.indptr))
        return cls(in_order(found[filled], vocabulary), filled.searchsorted(first_sentences))

    def by_document(self) -> csr_array:
        """The matrix that sums sentences into their documents."""
        count = self.terms.shape[0]
        entries = np.ones(count, np.float32), np.arange(count), self.starts
        return csr_array(entries, shape=(len(self.starts) - 1, count))


def _cells(words: csr_array, document_starts: np.ndarray) -> np.ndarray:
    """A number for each entry that stands for both its word and its document."""
    count = len(document_starts) - 1
    documents = np.repeat(np.arange(count), np.diff(document_starts))
    return words.indices.astype(np.int64) * count + documents


def _only(words: csr_array, kept: np.ndarray) -> csr_array:
    starts = np.flatnonzero(kept).searchsorted(words.indptr)
    return csr_array((words.data[kept], words.indices[kept], starts), shape=words.shape)


def in_order(words: csr_array, vocabulary: Vocabulary) -> csr_array:
    """Rows of words as rows of terms: an entry of 1 for each occurrence, in the order of the text."""
    entries = np.ones(len(words.indices), np.float32), vocabulary.term_of[words.indices], words.indptr
    return csr_array(entries, shape=(words.shape[0], max(len(vocabulary.terms), 1)))


def counted(terms: csr_array) -> csr_array:
    """How often each row has each term."""
    counts = terms.copy()
    counts.sum_duplicates()
    return counts


def present(terms: csr_array) -> csr_array:
    """1 where a row has a term, however often."""
    found = counted(terms)
    found.data[:] = 1
    return found
