"""Drop the user's own stop words, in all their forms."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .tokens import Tokens, tokenize
from .vocabulary import terms_of


def without_ignored(tokens: Tokens, stop_words: frozenset[str], languages: tuple[str, ...]) -> Tokens:
    """The same texts, with these stop words blanked out.

    A stop word is read as a text is. One that has several words is dropped where they follow each other.

    >>> texts = tokenize(pa.array(["Customer services fix trains", "bus service"]))
    >>> without_ignored(texts, frozenset(["customer service", "Train"]), ("english",)).words
    ['', 'fix', '', 'bus', 'service']
    """
    if not stop_words:
        return tokens
    phrases = _as_terms(stop_words, languages)
    terms = terms_of(tokens.spellings, languages)
    if longer := [phrase for phrase in phrases if len(phrase) > 1]:
        tokens = tokens.without_occurrences(_occurrences(tokens, terms, longer))
        terms = terms_of(tokens.spellings, languages)
    single = pa.array([phrase[0] for phrase in phrases if len(phrase) == 1], terms.type)
    return tokens.without_spellings(pc.is_in(terms, single).to_numpy(zero_copy_only=False))


@lru_cache(8)
def _as_terms(stop_words: frozenset[str], languages: tuple[str, ...]) -> list[list[str]]:
    tokens = tokenize(pa.array(stop_words, pa.large_string()))
    terms = terms_of(tokens.spellings, languages).take(tokens.by_text.indices)
    phrases = pa.LargeListArray.from_arrays(tokens.by_text.indptr, terms).to_pylist()
    return [[term for term in phrase if term] for phrase in phrases]


def _occurrences(tokens: Tokens, terms: pa.Array, phrases: list[list[str]]) -> np.ndarray:
    """The positions in `tokens.by_text` of the words of these phrases. `terms` has each spelling's term."""
    numbers = {term: at for at, term in enumerate({term for phrase in phrases for term in phrase})}
    wanted = pc.index_in(terms, pa.array(list(numbers), terms.type)).fill_null(-1).to_numpy()
    # Punctuation is passed over, since it is also what parts the words of a script without spaces.
    positions = np.flatnonzero(pc.binary_length(terms).to_numpy()[tokens.by_text.indices])
    written = wanted[tokens.by_text.indices[positions]]
    candidates = np.flatnonzero(written >= 0)
    candidates = candidates[np.argsort(written[candidates], kind="stable")]
    by_term = np.split(candidates, written[candidates].searchsorted(np.arange(1, len(numbers))))
    text_ends = positions.searchsorted(tokens.by_text.indptr)

    found = []
    for first, *rest in phrases:
        starts = by_term[numbers[first]]
        starts = starts[starts + len(rest) < text_ends[text_ends.searchsorted(starts, "right")]]
        for offset, term in enumerate(rest, 1):
            starts = starts[written[starts + offset] == numbers[term]]
        found.append(np.add.outer(starts, np.arange(1 + len(rest))).ravel())
    return positions[np.concatenate(found)]
