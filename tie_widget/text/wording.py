"""Every document's content words, in order, as numbers."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from .. import progress
from ..corpus.ragged import Ragged
from ..parallel import blocks, map_in_threads
from .detection import detect
from .function_words import without_function_words
from .ignored import without_ignored
from .languages import by_script, homographs, known_languages, main_language, stop_words_in
from .tokens import Tokens, tokenize
from .vocabulary import Vocabulary

# Texts are read in blocks of bytes, a few at once. Larger blocks are quicker and take more memory.
SMALLEST_BLOCK, LARGEST_BLOCK, BLOCKS_AT_ONCE = 500_000, 32_000_000, 4

# Languages are told from a block's commonest words. More of them find a rarer language, and take longer.
WORDS_TOLD_AT_FIRST, WORDS_TOLD_LATER = 3_000, 1_000
MAIN_SHARE = 0.1  # of the texts must show a language's function words, for it to be that of the others too


def _no_tokens() -> Ragged:
    return Ragged.of([csr_array((0, 1), dtype=np.int8)])


@dataclass(frozen=True, eq=False)
class Wording:
    """A row for each document. Its words follow from its text, its languages and the user's stop words."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    tokens: Ragged = field(default_factory=_no_tokens)  # see Tokens.numbered
    words_known: np.ndarray = field(default_factory=lambda: np.zeros(1, np.int32))  # by number of rows

    @classmethod
    def of(cls, vocabulary: Vocabulary, tokens: csr_array) -> Wording:
        words_known = np.maximum.accumulate(np.insert(_words_needed(tokens), 0, 0))
        return cls(vocabulary, Ragged.of([tokens]), words_known)

    def extended(
        self, texts: pa.Array, languages: tuple[str, ...], stop_words: frozenset[str], *, detect: bool = False
    ) -> tuple[Wording, tuple[str, ...]]:
        """With these texts appended; and the languages used, which `detect` may add to."""
        runs = blocks(pc.binary_length(texts).to_numpy(), least=SMALLEST_BLOCK, most=LARGEST_BLOCK)
        vocabulary, rows = self.vocabulary, []
        for start in progress.track(range(0, len(runs), BLOCKS_AT_ONCE), "Reading words"):
            cut = map_in_threads(tokenize, [texts[run] for run in runs[start : start + BLOCKS_AT_ONCE]])
            if detect and start == 0:
                languages = _with_detected(languages, cut)
            cut = map_in_threads(partial(content_words, languages=languages, stop_words=stop_words), cut)
            vocabulary, numbered = _numbered(cut, vocabulary, languages)
            rows += numbered
        if len(runs) > BLOCKS_AT_ONCE:
            pa.default_memory_pool().release_unused()  # or NumPy, whose turn it is, cannot have that memory
        words_known = np.maximum.accumulate(np.concatenate([self.words_known, *map(_words_needed, rows)]))
        return Wording(vocabulary, self.tokens.extended(rows), words_known), languages

    def only(self, rows: np.ndarray) -> Wording:
        """The wording of these rows alone, with no word that only the others have."""
        tokens = self.tokens[rows]
        numbers, words = pd.factorize(tokens.indices)
        entries = tokens.data, numbers.astype(np.int32), tokens.indptr
        return Wording.of(self.vocabulary.only(words), csr_array(entries, (len(rows), max(len(words), 1))))

    def head(self, rows: int) -> Wording:
        """The wording as it was when it had so many rows."""
        vocabulary = self.vocabulary.head(int(self.words_known[rows]))
        return Wording(vocabulary, self.tokens.head(rows), self.words_known[: rows + 1])


def content_words(tokens: Tokens, languages: tuple[str, ...], stop_words: frozenset[str]) -> Tokens:
    """The same texts, with blanks for their function words and for the user's stop words."""
    # The user's come first, since a phrase such as "thanks in advance" has function words in it.
    return without_function_words(without_ignored(tokens, stop_words, languages), languages)


def _numbered(
    cut: list[Tokens], vocabulary: Vocabulary, languages: tuple[str, ...]
) -> tuple[Vocabulary, list[csr_array]]:
    """The vocabulary with the words of these blocks in it, and each block's texts as numbers."""
    spellings = pa.concat_arrays([tokens.spellings for tokens in cut]).dictionary_encode()
    vocabulary, numbers = vocabulary.learn(spellings.dictionary, languages)
    block_ends = np.cumsum([len(tokens.spellings) for tokens in cut])
    by_block = np.split(numbers[spellings.indices], block_ends[:-1])
    width = max(len(vocabulary.words), 1)
    return vocabulary, map_in_threads(lambda at: cut[at].numbered(by_block[at], width), range(len(cut)))


def _with_detected(languages: tuple[str, ...], cut: list[Tokens]) -> tuple[str, ...]:
    counts = Counter[str]()
    for tokens in cut:
        seen = tokens.counts()
        commonest = np.argsort(-seen, kind="stable")[: WORDS_TOLD_LATER if languages else WORDS_TOLD_AT_FIRST]
        words = pc.utf8_lower(tokens.spellings.take(commonest)).to_pylist()
        for word, count in zip(words, seen[commonest].tolist(), strict=True):
            counts[word] += count
    del counts[""]
    found = detect(counts, languages)
    return found if languages else _with_true_main(found, cut[0])


def _with_true_main(languages: tuple[str, ...], tokens: Tokens) -> tuple[str, ...]:
    """Among bare keywords, one foreign passage has all the function words. That makes no main language."""
    script = known_languages()[languages[0]].scripts[0]
    usual = main_language(script, ())
    if usual is None or usual == languages[0] or script not in by_script(languages):
        return languages
    signs = stop_words_in(languages[0], script) - homographs((usual, languages[0]))
    listed = pa.array(signs, pa.large_string())
    is_sign = pc.is_in(pc.utf8_lower(tokens.spellings), listed).to_numpy(zero_copy_only=False)
    text_of = np.repeat(np.arange(tokens.by_text.shape[0]), np.diff(tokens.by_text.indptr))
    showing = len(np.unique(text_of[is_sign[tokens.by_text.indices]]))
    if showing >= MAIN_SHARE * tokens.by_text.shape[0]:
        return languages
    return tuple(dict.fromkeys([usual, *languages]))


def _words_needed(tokens: csr_array) -> np.ndarray:
    """For each row, how many words the vocabulary must have to hold it."""
    needed = np.zeros(tokens.shape[0], np.int32)
    filled = np.diff(tokens.indptr) > 0
    needed[filled] = np.maximum.reduceat(tokens.indices, tokens.indptr[:-1][filled]) + 1
    return needed
