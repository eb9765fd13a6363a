"""Drop each text's function words, in the language that it is written in.

"Car" is a function word in French and a topic in English. So where languages share a script, a word is
judged by the text that it stands in, and by nothing else in the corpus:

1. A text's language is the one that it has most signs of. With too few signs it is the main language.
2. A quotation or a signature may be in another, so a word also has a language before it and one after it:
   that of the nearest plain function words on that side.
3. A plain function word is dropped if any of those three languages has it. A doubtful one, which is a
   homograph or is in capitals as an acronym would be, only if the languages on both its sides do.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from .languages import by_script, homographs, known_languages, stop_words_in
from .tokens import Tokens

# What a text's distinct words count for. A hint is a word that the main language might have too: one in
# capitals, a homograph as common as the German "die", or any accent at all, which speaks against English.
PLAIN_SIGN, HINT = 2, 1
HEAD_START = 1  # the main language's. More keeps more of its words, and more function words of the others
NEIGHBOURS = 3  # on each side. The nearest decides, and the others settle a word that languages share

_ACCENTED = r"[\x{C0}-\x{24F}]"


def without_function_words(tokens: Tokens, languages: tuple[str, ...]) -> Tokens:
    """The same texts, with their function words blanked out. The main language of a script comes first.

    >>> from tie_widget.text.tokens import tokenize
    >>> texts = tokenize(pa.array(["the red car", "il rit car il gagne"]))
    >>> without_function_words(texts, ("french", "english")).words
    ['', 'red', 'car', 'rit', 'gagne']
    """
    for script, rivals in by_script(languages).items():
        if len(rivals) == 1:
            tokens = tokens.without_spellings(
                _among(pc.utf8_lower(tokens.spellings), _listed(*rivals, script))
            )
        else:
            tokens = tokens.without_occurrences(_judged(tokens, _Signs.of(tokens.spellings, rivals, script)))
    return tokens


@dataclass(frozen=True)
class _Signs:
    """What spellings say of the language. A row is a spelling, and a column one of the rival languages."""

    function_word: np.ndarray
    weights: np.ndarray
    doubtful: np.ndarray  # by spelling
    lower_case: np.ndarray  # by spelling
    accented: np.ndarray  # by spelling
    has_accents: np.ndarray  # by language

    @classmethod
    def of(cls, spellings: pa.Array, rivals: tuple[str, ...], script: str) -> _Signs:
        lower = pc.utf8_lower(spellings)
        function_word = np.column_stack([_among(lower, _listed(language, script)) for language in rivals])
        common = np.column_stack(
            [_among(lower, _array(known_languages()[language].commonest)) for language in rivals]
        )
        homograph = _among(lower, _array(homographs(rivals)))
        capitals = _flags(pc.utf8_is_upper(spellings))
        weights = np.select(
            [~function_word, homograph[:, None] & ~common, (homograph | capitals)[:, None]],
            [0, 0, HINT],
            PLAIN_SIGN,
        )
        accented = _flags(pc.match_substring_regex(spellings, _ACCENTED))
        has_accents = np.array([language != "english" for language in rivals])
        lower_case = _flags(pc.equal(spellings, lower))
        return cls(function_word, weights, homograph | capitals, lower_case, accented, has_accents)


@dataclass(frozen=True)
class _Occurrences:
    """Words in the order of the texts."""

    words: np.ndarray  # each one's spelling
    texts: np.ndarray  # each one's text
    languages: np.ndarray  # the column of that text's language


def _judged(tokens: Tokens, signs: _Signs) -> np.ndarray:
    """The positions in `tokens.by_text` of the words that are function words where they stand."""
    listed = signs.function_word.any(axis=1)
    positions = np.flatnonzero((listed | signs.accented)[tokens.by_text.indices])
    words, starts = tokens.by_text.indices[positions], positions.searchsorted(tokens.by_text.indptr)
    texts = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    found = _Occurrences(words, texts, _text_languages(words, starts, signs)[texts])

    plain = (listed & ~signs.doubtful)[words]
    dropped = plain & signs.function_word[words, found.languages]
    # A run of names or symbols, such as "La Ni Si", must not pass for a quotation.
    foreign = np.flatnonzero(plain & ~dropped)
    before, after = _by_neighbours(found, foreign, np.flatnonzero(plain & signs.lower_case[words]), signs)
    dropped[foreign] = before | after
    doubtful = np.flatnonzero((listed & signs.doubtful)[words])
    before, after = _by_neighbours(found, doubtful, np.flatnonzero(plain), signs)
    dropped[doubtful] = before & after
    return positions[dropped]


def _by_neighbours(
    found: _Occurrences, asked: np.ndarray, neighbours: np.ndarray, signs: _Signs
) -> Iterator[np.ndarray]:
    """Whether each word asked about is a function word in the language before it; then, in that after it."""
    last_before = neighbours.searchsorted(asked, "left") - 1
    first_after = neighbours.searchsorted(asked, "right")
    for nearest, step in (last_before, -1), (first_after, 1):
        votes = np.zeros((len(asked), signs.function_word.shape[1]), np.float32)
        for distance in range(NEIGHBOURS):
            rank = nearest + step * distance
            rows = np.flatnonzero((rank >= 0) & (rank < len(neighbours)))
            rows = rows[found.texts[neighbours[rank[rows]]] == found.texts[asked[rows]]]
            votes[rows] += signs.function_word[found.words[neighbours[rank[rows]]]] / 2**distance
        votes[np.arange(len(asked)), found.languages[asked]] += 1 / 2**NEIGHBOURS  # settles a tie
        yield signs.function_word[found.words[asked], votes.argmax(axis=1)]


def _text_languages(words: np.ndarray, starts: np.ndarray, signs: _Signs) -> np.ndarray:
    """The column of each text's language, given its words and where each text's start."""
    shape = len(starts) - 1, len(signs.weights)
    has_word = csr_array((np.ones(len(words), bool), words, starts), shape=shape, copy=True)
    has_word.sum_duplicates()
    scores = has_word @ signs.weights
    scores[np.ix_(has_word @ signs.accented, signs.has_accents)] += HINT
    scores[:, 0] += HEAD_START
    return scores.argmax(axis=1)


def _listed(language: str, script: str) -> pa.Array:
    return _array(stop_words_in(language, script))


@lru_cache(256)
def _array(words: frozenset[str]) -> pa.Array:
    return pa.array(words, pa.large_string())


def _among(words: pa.Array, listed: pa.Array) -> np.ndarray:
    return _flags(pc.is_in(words, listed))


def _flags(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)
