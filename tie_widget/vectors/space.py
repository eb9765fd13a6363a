"""Documents as unit vectors: TF-IDF over terms, joined to embeddings where there are any."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus
from ..parallel import blocks, map_in_threads
from ..text.vocabulary import Vocabulary
from ..text.wording import Wording

# A centroid is a dense array, so the number of columns is fixed. The commonest terms have a column each;
# once a vocabulary outgrows the columns, its rare terms share the second half of them.
COLUMNS = 2**14
IDF_POWER = 1.35  # above 1, a field's own words count for more than its prose
SHORT_TEXT = 15  # content words


@dataclass(frozen=True, eq=False)
class Basis:
    """The documents that term weights are counted on: the first `rows`, less those removed by then."""

    rows: int
    without: np.ndarray


@dataclass(frozen=True, eq=False)
class Space:
    """A vector for each row. It follows from the documents and the basis alone, so it is never saved."""

    basis: Basis
    ranks: np.ndarray  # by term, commonest first; a term that came later is its own rank
    idf: np.ndarray  # by column
    centre: np.ndarray | None  # the embeddings' mean
    short: bool  # whether a typical text is too short for words alone
    vectors: Ragged

    @classmethod
    def weigh(cls, corpus: Corpus, wording: Wording, basis: Basis) -> Space:
        counted = np.ones(basis.rows, bool)
        counted[basis.without] = False
        lengths = wording.tokens.lengths(slice(basis.rows))
        runs = _runs(wording, 0, basis.rows)
        terms = int(wording.vocabulary.term_of[: wording.words_known[basis.rows]].max(initial=-1)) + 1

        def frequencies(run: slice) -> np.ndarray:
            words = wording.tokens[np.flatnonzero(counted[run]) + run.start].indices
            return np.bincount(wording.vocabulary.term_of[words], minlength=terms)

        ranks = np.empty(terms, np.int32)
        ranks[np.argsort(-np.sum(map_in_threads(frequencies, runs), axis=0), kind="stable")] = np.arange(
            terms
        )
        tallies = map_in_threads(lambda run: _tally(wording, ranks, run), runs)
        seen = sum(
            np.bincount((tally if counted[run].all() else tally[counted[run]]).indices, minlength=COLUMNS)
            for tally, run in zip(tallies, runs, strict=True)
        )
        idf = (1 + np.log((counted.sum() + 1) / (np.maximum(seen, 1) + 1))) ** IDF_POWER
        idf[seen == 1] /= 2  # a word in one document alone says nothing of what documents share
        usable = counted & (lengths > 0)
        embeddings = corpus.embeddings(slice(0, basis.rows))
        # Shrunk, so that a handful of documents is not centred to nothing.
        centre = (
            None if embeddings is None else embeddings[usable].sum(axis=0) / np.float32(usable.sum() + 10)
        )
        short = bool(usable.any() and np.median(lengths[usable]) < SHORT_TEXT)
        space = cls(basis, ranks, idf.astype(np.float32), centre, short, wording.tokens)
        jobs = list(zip(tallies, runs, strict=True))
        vectors = Ragged.of(
            map_in_threads(lambda job: space._weighted(job[0], corpus.embeddings(job[1])), jobs)
        )
        return replace(space, vectors=vectors).extended(corpus, wording)

    def extended(self, corpus: Corpus, wording: Wording, *, terms: int | None = None) -> Space:
        """With vectors for the rows that have none yet, using only the first `terms` terms if given."""
        if len(self.vectors) == len(corpus):
            return self
        weighted = map_in_threads(
            lambda run: self._weighted(_tally(wording, self.ranks, run, terms), corpus.embeddings(run)),
            _runs(wording, len(self.vectors), len(corpus)),
        )
        return replace(self, vectors=self.vectors.extended(weighted))

    def head(self, rows: int) -> Space:
        return replace(self, vectors=self.vectors.head(rows))

    def columns(self, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
        return _columns(self.ranks, vocabulary, words)

    def _weighted(self, tally: csr_array, embeddings: np.ndarray | None) -> csr_array:
        tally.data = (1 + np.log(tally.data)) * self.idf[tally.indices]
        words = _unit(tally)
        if embeddings is None:
            return words
        meaning = _unit(csr_array((embeddings - self.centre) * (np.diff(words.indptr) > 0)[:, None]))
        # Cosines between embeddings run far higher than between words, so long texts' words need more weight.
        words.data *= np.float32(0.25 if self.short else 2.2)
        return _unit(hstack([words, meaning], format="csr", dtype=np.float32))


def _runs(wording: Wording, start: int, stop: int) -> list[slice]:
    runs = blocks(wording.tokens.lengths(slice(start, stop)), least=200_000, most=2_000_000)
    return [slice(start + run.start, start + run.stop) for run in runs]


def _columns(ranks: np.ndarray, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
    by_table = len(words) > len(vocabulary.term_of)  # whichever is less work
    terms = vocabulary.term_of if by_table else vocabulary.term_of.take(words)
    rank = np.where(terms < len(ranks), ranks.take(terms, mode="clip"), terms) if len(ranks) else terms
    columns = np.where(rank < COLUMNS, rank, rank & (COLUMNS - 1) | COLUMNS // 2)
    return columns.take(words) if by_table else columns


def _tally(wording: Wording, ranks: np.ndarray, run: slice, terms: int | None = None) -> csr_array:
    """How often each column's term occurs in each row."""
    tokens, term_of = wording.tokens[run], wording.vocabulary.term_of
    rows = tokens.shape[0]
    kind = np.int32 if rows * COLUMNS < 2**31 else np.int64
    columns = _columns(ranks, wording.vocabulary, tokens.indices)
    cells = np.repeat(np.arange(rows, dtype=kind) * COLUMNS, np.diff(tokens.indptr)) + columns
    cells = np.sort(cells if terms is None else cells[term_of[tokens.indices] < terms])
    first = np.flatnonzero(np.diff(cells, prepend=kind(-1)) != 0)
    counts, cells = np.diff(first, append=len(cells)).astype(np.float32), cells[first]
    starts = np.searchsorted(cells, np.arange(rows + 1, dtype=kind) * COLUMNS).astype(np.int32)
    return csr_array((counts, (cells & (COLUMNS - 1)).astype(np.int32), starts), shape=(rows, COLUMNS))


def _unit(matrix: csr_array) -> csr_array:
    sizes = np.diff(matrix.indptr)
    filled = sizes > 0
    lengths = np.sqrt(np.add.reduceat(matrix.data**2, matrix.indptr[:-1][filled]))
    matrix.data /= np.repeat(lengths, sizes[filled])
    return matrix
