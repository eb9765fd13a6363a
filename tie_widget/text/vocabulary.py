"""The words that a corpus has used, and the term (stem) that each stands for."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..corpus.index import Index
from .languages import stem


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words are kept as written, so that labels can show them. Both are numbered by first appearance."""

    words: Index[str] = field(default_factory=Index)
    terms: Index[str] = field(default_factory=Index)
    term_of: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))

    def learn(self, words: pa.Array, languages: tuple[str, ...]) -> tuple[Vocabulary, np.ndarray]:
        """The vocabulary with these distinct words in it, and the number of each (-1 for a blank)."""
        filled = np.flatnonzero(pc.binary_length(words).to_numpy())
        numbers = np.full(len(words), -1, np.int32)
        all_words, numbers[filled] = self.words.including(words.take(filled).to_pylist())
        stems = terms_of(words.filter(numbers >= len(self.words)), languages).dictionary_encode()
        all_terms, stem_numbers = self.terms.including(stems.dictionary.to_pylist())
        term_of = np.concatenate([self.term_of, stem_numbers[stems.indices.to_numpy()]])
        return Vocabulary(all_words, all_terms, term_of), numbers

    def only(self, words: np.ndarray) -> Vocabulary:
        """The vocabulary of these words, numbered in this order."""
        term_of, terms = pd.factorize(self.term_of[words])
        return Vocabulary(self.words.only(words), self.terms.only(terms), term_of.astype(np.int32))

    def head(self, words: int) -> Vocabulary:
        """The vocabulary as it was when it had so many words."""
        term_of = self.term_of[:words]
        return Vocabulary(self.words.head(words), self.terms.head(int(term_of.max(initial=-1)) + 1), term_of)


def terms_of(words: pa.Array, languages: tuple[str, ...]) -> pa.Array:
    """The term that each word stands for.

    >>> terms_of(pa.array(["Networks", "e-mail", "LLMs"]), ("english",)).to_pylist()
    ['network', 'email', 'llm']
    """
    lower = pc.utf8_lower(words)
    # A stemmer takes "LLMs" for a word of its own.
    plural_acronym = pc.match_substring_regex(words, "^[A-Z][A-Z0-9]+s$")
    distinct = pc.if_else(plural_acronym, pc.ascii_rtrim(lower, "s"), lower).dictionary_encode()
    unhyphened = pc.replace_substring(distinct.dictionary, "-", "").to_pylist()
    return pa.array(stem(unhyphened, languages), pa.string()).take(distinct.indices)
