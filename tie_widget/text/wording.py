"""Every document's content words, in order, as numbers."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from .. import progress
from ..corpus.ragged import Ragged
from ..parallel import blocks, map_in_threads
from . import languages as known
from .tokens import Tokens, tokenize
from .vocabulary import Vocabulary

_EVIDENCE = 40  # words in a later batch before it may bring a new language with it


def _no_tokens() -> Ragged:
    return Ragged.of([csr_array((0, 1), dtype=np.int8)])


@dataclass(frozen=True, eq=False)
class Wording:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    tokens: Ragged = field(default_factory=_no_tokens)  # see Tokens.numbered
    words_known: np.ndarray = field(default_factory=lambda: np.zeros(1, np.int32))  # by number of rows

    def extended(
        self, texts: pa.Array, languages: tuple[str, ...], stop_words: frozenset[str], *, detect: bool = False
    ) -> tuple[Wording, tuple[str, ...]]:
        """With these texts appended; and the languages used, which `detect` may add to."""
        runs = blocks(pc.binary_length(texts).to_numpy(), least=2_000_000, most=32_000_000)
        vocabulary, numbered = self.vocabulary, []
        for start in progress.track(range(0, len(runs), 4), "Reading words"):
            cut = map_in_threads(lambda run: tokenize(texts[run]), runs[start : start + 4])
            if detect and start == 0:
                languages = _detected(cut, languages)
            spellings = pa.concat_arrays([tokens.spellings for tokens in cut]).dictionary_encode()
            vocabulary, numbers = vocabulary.learn(spellings.dictionary, languages, stop_words)
            by_run = np.split(
                numbers[spellings.indices], np.cumsum([len(tokens.spellings) for tokens in cut])[:-1]
            )
            jobs = [
                (tokens, found, max(len(vocabulary.words), 1))
                for tokens, found in zip(cut, by_run, strict=True)
            ]
            numbered += map_in_threads(lambda job: Tokens.numbered(*job), jobs)
        if len(runs) > 4:
            pa.default_memory_pool().release_unused()  # or NumPy, whose turn it is, cannot have that memory
        words_known = np.maximum.accumulate(np.concatenate([self.words_known, *map(_words_needed, numbered)]))
        return Wording(vocabulary, self.tokens.extended(numbered), words_known), languages

    def head(self, rows: int) -> Wording:
        vocabulary = self.vocabulary.head(int(self.words_known[rows]))
        return replace(
            self,
            vocabulary=vocabulary,
            tokens=self.tokens.head(rows),
            words_known=self.words_known[: rows + 1],
        )


def _detected(cut: list[Tokens], languages: tuple[str, ...]) -> tuple[str, ...]:
    if languages and sum(len(tokens.stream) for tokens in cut) < _EVIDENCE:
        return languages
    counts = Counter[str]()
    for tokens in cut:
        seen = tokens.counts()
        commonest = np.argsort(-seen, kind="stable")[: 1_000 if languages else 3_000]
        for word, count in zip(
            pc.utf8_lower(tokens.spellings.take(commonest)).to_pylist(), seen[commonest].tolist(), strict=True
        ):
            counts[word] += count
    del counts[""]
    return tuple(dict.fromkeys(languages + known.detect(counts)))


def _words_needed(tokens: csr_array) -> np.ndarray:
    needed, filled = np.zeros(tokens.shape[0], np.int32), np.diff(tokens.indptr) > 0
    needed[filled] = np.maximum.reduceat(tokens.indices, tokens.indptr[:-1][filled]) + 1
    return needed
