"""Find a dictionary's entries, of one word or several, in running text."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from .sentences import in_order
from .vocabulary import Vocabulary
from .wording import Wording

LONGEST_ENTRY = 4  # content words
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, and with its bits well mixed


class Lexicon:
    """Entries are matched by the stems of their content words, so those with the same stems are one.

    >>> lexicon = Lexicon(["neural network", "Neural Networks", "of", "network"], ("english",))
    >>> lexicon.numbers.tolist()
    [0, 0, -1, 1]
    >>> lexicon.find(*read(["a road network", "neural networking"], ("english",))).toarray().tolist()
    [[0.0, 1.0], [1.0, 1.0]]
    """

    def __init__(self, spellings: Sequence[str], languages: tuple[str, ...]) -> None:
        terms, self._vocabulary = read(spellings, languages)
        lengths = np.diff(terms.indptr)
        keys = np.zeros(len(spellings), np.uint64)  # stays 0 for an entry of no words, or of too many
        for length, hashes in _hashed_runs(terms.indices):
            keys[lengths == length] = hashes[terms.indptr[:-1][lengths == length]]
        # "Vitamin A" would be found in every "vitamin".
        is_phrase = np.array([len(spelling.split()) > 1 for spelling in spellings], bool)
        usable = (keys > 0) & ~(is_phrase & (lengths == 1))
        self._keys = pd.Index(pd.unique(keys[usable]))
        self.numbers = np.where(usable, self._keys.get_indexer(keys), -1)  #: each spelling's entry, or -1

    def __len__(self) -> int:
        return len(self._keys)

    def find(self, terms: csr_array, vocabulary: Vocabulary) -> csr_array:
        """How often each entry occurs in each row of terms in order."""
        row_of = np.repeat(np.arange(terms.shape[0]), np.diff(terms.indptr))
        rows, entries = [], []
        for length, hashes in _hashed_runs(self._own(vocabulary)[terms.indices]):
            found = self._keys.get_indexer(hashes)
            within_row = row_of[: len(hashes)] == row_of[length - 1 :]
            starts = np.flatnonzero((found >= 0) & within_row)
            rows.append(row_of[starts])
            entries.append(found[starts])
        cells = np.concatenate(rows), np.concatenate(entries)
        return csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(terms.shape[0], len(self)))

    def lacks(self, vocabulary: Vocabulary) -> np.ndarray:
        """The terms that are not entries on their own."""
        _, keys = next(_hashed_runs(self._own(vocabulary)))
        return np.flatnonzero(self._keys.get_indexer(keys) < 0)

    def _own(self, vocabulary: Vocabulary) -> np.ndarray:
        """Our number for each term of another vocabulary, or -1."""
        return np.array(self._vocabulary.terms.find(vocabulary.terms.keys()), np.int64)


def read(texts: Sequence[str], languages: tuple[str, ...]) -> tuple[csr_array, Vocabulary]:
    """Each text's terms in order, in a vocabulary of their own."""
    wording, _ = Wording().extended(pa.array(texts, pa.large_string()), languages, frozenset())
    return in_order(wording.tokens[:], wording.vocabulary), wording.vocabulary


def _hashed_runs(terms: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """For each length, a 64-bit hash of the run of that many terms from each position."""
    keys = numbers = (terms + 2).astype(np.uint64)  # so that neither an unknown term, -1, nor any other is 0
    for length in range(1, LONGEST_ENTRY + 1):
        yield length, keys
        keys = keys[:-1] * _MIXER + numbers[length:]
