"""Documents as unit vectors: TF-IDF over terms, joined to embeddings where there are any."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus
from ..parallel import blocks, map_in_threads
from ..text.boilerplate import without_boilerplate
from ..text.vocabulary import Vocabulary
from ..text.wording import Wording
from .geometry import row_sums

# A centroid is a dense array, so the number of columns is fixed: more would slow every comparison. The
# commonest terms have a column each; once a vocabulary outgrows them, its rare terms share the second half.
COLUMNS = 2**14
IDF_POWER = 1.35  # above 1, a field's own words count for more than its prose, and so do chance words
SHORT_TEXT = 15  # content words. Under this median, texts share too few words to be grouped by them
# The words' weight beside an embedding's 1. Cosines between embeddings run far higher than between words.
WORDS_IN_SHORT_TEXTS, WORDS_IN_LONG_TEXTS = 0.25, 2.2
CENTRING_DOUBT = 10  # documents at the origin, counted in, so that a handful is not centred to nothing

_MEANINGFUL = r"[\pL\pN\p{So}]"  # a letter, a digit or an emoji


@dataclass(frozen=True, eq=False)
class Basis:
    """The documents that term weights are counted on: the first `rows`, less those removed by then."""

    rows: int
    without: np.ndarray
    forgotten: int = 0  # counted too, but removed since, and now without a row

    def __len__(self) -> int:
        return self.rows - len(self.without) + self.forgotten


@dataclass(frozen=True, eq=False)
class Space:
    """A vector for each row. It follows from the documents and the basis alone, so it is never saved."""

    ranks: np.ndarray  # by term, commonest first; a term that came later is its own rank
    idf: np.ndarray  # by column
    centre: np.ndarray | None  # the embeddings' mean
    short: bool  # whether a typical text is too short for words alone
    vectors: Ragged

    @classmethod
    def weigh(cls, corpus: Corpus, wording: Wording, basis: Basis) -> Space:
        """Count the terms' weights on the basis, and make every document's vector."""
        counted = np.ones(basis.rows, bool)
        counted[basis.without] = False
        runs = _runs(wording, 0, basis.rows)
        ranks = _ranks(wording, counted, runs)
        tallies = map_in_threads(lambda run: _tally(wording, ranks, run), runs)
        idf = _idf(tallies, counted, runs)

        placeable = counted & usable(corpus, wording, np.arange(basis.rows))
        lengths = wording.tokens.lengths(slice(basis.rows))[placeable]
        short = bool(len(lengths) and np.median(lengths) < SHORT_TEXT)
        centre = corpus.embeddings(slice(0, basis.rows))
        if centre is not None:
            centre = centre[placeable].sum(axis=0) / np.float32(placeable.sum() + CENTRING_DOUBT)

        weights = cls(ranks, idf, centre, short, vectors=wording.tokens)  # its vectors come next
        vectors = map_in_threads(
            lambda at: weights._weighted(tallies[at], corpus, wording, runs[at]), range(len(runs))
        )
        return replace(weights, vectors=Ragged.of(vectors)).extended(corpus, wording)

    def extended(self, corpus: Corpus, wording: Wording, *, terms: int | None = None) -> Space:
        """With vectors for the rows that have none yet, using only the first `terms` terms if given."""
        if len(self.vectors) == len(corpus):
            return self
        weighted = map_in_threads(
            lambda run: self._weighted(_tally(wording, self.ranks, run, terms), corpus, wording, run),
            _runs(wording, len(self.vectors), len(corpus)),
        )
        return replace(self, vectors=self.vectors.extended(weighted))

    def head(self, rows: int) -> Space:
        return replace(self, vectors=self.vectors.head(rows))

    def columns(self, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
        """The column of each word's term."""
        return _columns(self.ranks, vocabulary, words)

    def columns_of_terms(self, terms: np.ndarray) -> np.ndarray:
        return _term_columns(self.ranks, terms)

    def _weighted(self, tally: csr_array, corpus: Corpus, wording: Wording, run: slice) -> csr_array:
        tally.data = (1 + np.log(tally.data)) * self.idf[tally.indices]
        words = _unit(tally)
        if (embeddings := corpus.embeddings(run)) is None:
            return words
        placeable = usable(corpus, wording, np.arange(run.start, run.stop))
        meaning = _unit(csr_array((embeddings - self.centre) * placeable[:, None]))
        words.data *= np.float32(WORDS_IN_SHORT_TEXTS if self.short else WORDS_IN_LONG_TEXTS)
        return _unit(hstack([words, meaning], format="csr", dtype=np.float32))


def usable(corpus: Corpus, wording: Wording, rows: np.ndarray) -> np.ndarray:
    """Which documents have a content word; or, where there are embeddings, say anything: "who are you"."""
    found = wording.tokens.lengths(rows) > 0
    if not found.all() and corpus.parts[0].embeddings is not None:
        said = without_boilerplate(corpus.texts(rows[~found]).combine_chunks())
        found[~found] = pc.match_substring_regex(said, _MEANINGFUL).to_numpy(zero_copy_only=False)
    return found


def _runs(wording: Wording, start: int, stop: int) -> list[slice]:
    runs = blocks(wording.tokens.lengths(slice(start, stop)), least=200_000, most=2_000_000)
    return [slice(start + run.start, start + run.stop) for run in runs]


def _ranks(wording: Wording, counted: np.ndarray, runs: list[slice]) -> np.ndarray:
    """Each term's place among the terms of the counted rows, by how often it occurs."""
    term_of = wording.vocabulary.term_of
    terms = int(term_of[: wording.words_known[len(counted)]].max(initial=-1)) + 1

    def frequencies(run: slice) -> np.ndarray:
        words = wording.tokens[np.flatnonzero(counted[run]) + run.start].indices
        return np.bincount(term_of[words], minlength=terms)

    ranks = np.empty(terms, np.int32)
    ranks[np.argsort(-np.sum(map_in_threads(frequencies, runs), axis=0), kind="stable")] = np.arange(terms)
    return ranks


def _idf(tallies: list[csr_array], counted: np.ndarray, runs: list[slice]) -> np.ndarray:
    documents = np.zeros(COLUMNS, int)
    for tally, run in zip(tallies, runs, strict=True):
        tally = tally if counted[run].all() else tally[counted[run]]
        documents += np.bincount(tally.indices, minlength=COLUMNS)
    idf = (1 + np.log((max(counted.sum(), 1) + 1) / (np.maximum(documents, 1) + 1))) ** IDF_POWER
    idf[documents == 1] /= 2  # a word in one document alone says nothing of what documents share
    return idf.astype(np.float32)


def _columns(ranks: np.ndarray, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
    by_table = len(words) > len(vocabulary.term_of)  # whichever is less work
    terms = vocabulary.term_of if by_table else vocabulary.term_of.take(words)
    columns = _term_columns(ranks, terms)
    return columns.take(words) if by_table else columns


def _term_columns(ranks: np.ndarray, terms: np.ndarray) -> np.ndarray:
    rank = np.where(terms < len(ranks), ranks.take(terms, mode="clip"), terms) if len(ranks) else terms
    shared = COLUMNS // 2 + rank % (COLUMNS // 2)
    return np.where(rank < COLUMNS, rank, shared)


def _tally(wording: Wording, ranks: np.ndarray, run: slice, terms: int | None = None) -> csr_array:
    """How often each column's term occurs in each row. One sort of all the cells does the counting."""
    tokens, term_of = wording.tokens[run], wording.vocabulary.term_of
    rows = tokens.shape[0]
    kind = np.int32 if rows * COLUMNS < 2**31 else np.int64
    row_starts = np.arange(rows + 1, dtype=kind) * COLUMNS
    cells = np.repeat(row_starts[:-1], np.diff(tokens.indptr))
    cells = cells + _columns(ranks, wording.vocabulary, tokens.indices)
    cells = np.sort(cells if terms is None else cells[term_of[tokens.indices] < terms])
    first = np.flatnonzero(np.diff(cells, prepend=kind(-1)) != 0)
    counts = np.diff(first, append=len(cells)).astype(np.float32)
    cells = cells[first]
    columns = (cells & (COLUMNS - 1)).astype(np.int32)
    return csr_array(
        (counts, columns, cells.searchsorted(row_starts).astype(np.int32)), shape=(rows, COLUMNS)
    )


def _unit(matrix: csr_array) -> csr_array:
    matrix.data /= np.sqrt(row_sums(matrix, matrix.data**2)).repeat(np.diff(matrix.indptr))
    return matrix
