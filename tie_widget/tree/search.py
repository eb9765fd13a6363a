"""Find documents by their words. `Taxonomy.search` and the explorer both ask here.

An exported page has no Python. It reads a query in js/src/hosts/query.ts, and goes by `weights`.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csc_array, csr_array

from ..text.function_words import without_function_words
from ..text.ignored import without_ignored
from ..text.tokens import tokenize
from .node import OUTSIDE
from .tree import NO_ROWS, Tree

# Matches are ranked by whole numbers, which a page adds up to the very same. Finer steps make it larger.
WEIGHT_STEPS, RARITY_STEPS = 200, 4

_PUNCTUATION = ".,;:!?()\"'“”"
_LONGEST_NUMBER = 19  # digits of an integer id


@dataclass(frozen=True)
class Word:
    """One of a query's words. A document has it if it has its `stem`, or, if `as_typed`, the very letters."""

    typed: str
    stem: str | None = None
    as_typed: bool = True


@dataclass(frozen=True)
class _Matches:
    """What each row of the corpus shares with a query."""

    words: list[Word]
    shared: np.ndarray  # how many of them each row has
    cosines: np.ndarray

    def complete(self) -> np.ndarray:
        """The rows that have every word."""
        return np.flatnonzero(self.shared == len(self.words))


@dataclass(frozen=True)
class Found:
    rows: np.ndarray  # the best first
    scores: np.ndarray  # from 0 to 1
    words: list[Word]  # as the query was read


def search(tree: Tree, query: str, *, every_term: bool = False) -> Found:
    """The rows that match a query.

    First comes the document whose id is the query, then those with all its words, and then, unless
    `every_term`, those with fewer. Among equals the one most like the query leads.

    Words match by stem, and stop words don't count. A word with a digit, or an address, matches as typed.
    If no document has them all, a word may be half typed, so it is enough for a word to begin with it.
    """
    if not (query := query.strip()):
        return Found(NO_ROWS, np.zeros(0), [])
    matches = _best_reading(tree, query, every_term)
    rows = matches.complete() if every_term else np.flatnonzero(matches.shared)
    rows = rows[np.lexsort((-matches.cosines[rows], -matches.shared[rows]))]
    scores = (matches.shared - 1 + matches.cosines.clip(max=1)) / len(matches.words)
    by_id = _with_id(tree, query)
    scores[by_id] = 1
    rows = np.concatenate([by_id, rows[~np.isin(rows, by_id)]]).astype(np.int32)
    return Found(rows, scores[rows], matches.words)


def weights(tree: Tree, rows: np.ndarray, terms: np.ndarray) -> csc_array:
    """For some rows, and some terms in ascending order, how much the term weighs there, if the row has it."""
    tokens, term_of = tree.wording.tokens[rows], tree.wording.vocabulary.term_of
    positions = np.flatnonzero(np.isin(term_of, terms)[tokens.indices])
    documents = np.searchsorted(tokens.indptr, positions, side="right") - 1
    which_term = terms.searchsorted(term_of)[tokens.indices[positions]]
    cells = np.ones(len(positions), np.int32), (documents, which_term)
    held = csr_array(cells, shape=(len(rows), len(terms))).tocoo()  # with one entry for a term's occurrences
    if held.nnz:
        values = tree.vectors[rows][held.row, tree.space.columns_of_terms(terms)[held.col]]
        held.data = np.maximum(1, np.rint(values * WEIGHT_STEPS)).astype(np.int32)
    return held.tocsc()


def rarities(tree: Tree, terms: np.ndarray) -> np.ndarray:
    """How much each term weighs in a query."""
    return np.rint(tree.space.idf[tree.space.columns_of_terms(terms)] * RARITY_STEPS).astype(np.int64)


def content_words(tree: Tree, texts: list[str]) -> list[list[str]]:
    """The content words of some short texts, if they are in each of the corpus's languages in turn.

    A query is too short to tell its language: "car" is a word in English, however much French there is.
    """
    languages = tree.corpus.parts[-1].languages
    tokens = without_ignored(tokenize(pa.array(texts, pa.large_string())), tree.setup.stop_words, languages)
    readings = []
    for language in languages:
        others = [other for other in languages if other != language]
        words = without_function_words(tokens, (language, *others)).words
        readings.append([word for word in words if word])
    return readings


def stems_of(tree: Tree, words: list[str]) -> list[str]:
    """A word that the corpus has keeps the stem that it got, whichever languages have come since."""
    distinct = pa.array(words, pa.large_string()).dictionary_encode()
    vocabulary, numbers = tree.wording.vocabulary.learn(distinct.dictionary, tree.corpus.parts[-1].languages)
    return [vocabulary.terms[term] for term in vocabulary.term_of[numbers[distinct.indices]].tolist()]


def search_by_meaning(tree: Tree, embedding: np.ndarray) -> Found:
    """All the rows that have a meaning, the nearest to a query's embedding first, and their cosines to it."""
    rows, cosines = tree.rows(), meaning_cosines(tree, embedding)
    rows = rows[tree.usable(rows)]
    rows = rows[np.argsort(-cosines[rows], kind="stable")]
    return Found(rows, cosines[rows], [])


def word_cosines(tree: Tree, query: str) -> np.ndarray:
    """By row, its cosine to a query's words, in which rare ones count for more. It is 0 if it has none."""
    matches = _best_reading(tree, query, every_term=False)
    return np.where(matches.shared > 0, matches.cosines.clip(max=1), 0)


def meaning_cosines(tree: Tree, embedding: np.ndarray) -> np.ndarray:
    """By row, the cosine of its embedding to this one."""
    return np.concatenate([np.asarray(part.embeddings) @ embedding for part in tree.corpus.parts]).astype(
        float
    )


def _best_reading(tree: Tree, query: str, every_term: bool) -> _Matches:
    """The matches of the fullest reading that some document has whole, or else of the words as begun."""
    tried = []
    for words in _readings(tree, query):
        tried.append(_matches(tree, words, every_term))
        if len(tried[-1].complete()):
            return tried[-1]
    fullest = tried[0]
    begun = [replace(word, as_typed=True) for word in fullest.words]
    if begun != fullest.words:
        fullest.shared[_matches(tree, begun, every_term=True).complete()] = len(begun)
    return replace(fullest, words=begun)


def _readings(tree: Tree, query: str) -> list[list[Word]]:
    """The ways to read a query, the fullest first."""
    literals = list(map(Word, _literals([word.strip(_PUNCTUATION) or word for word in query.split()])))
    readings = []
    for typed in sorted(content_words(tree, [query]), key=len, reverse=True):
        by_stem = dict(zip(stems_of(tree, typed), typed, strict=True))
        words = [*(Word(word, stem, as_typed=False) for stem, word in by_stem.items()), *literals]
        if words and words not in readings:
            readings.append(words)
    return readings or [[Word(query.strip(_PUNCTUATION) or query)]]  # "to be or not to be"


def _literals(typed: list[str]) -> list[str]:
    """Those of the typed words that no term stands for in full, such as "RS-232" or an address."""
    tokens = tokenize(pa.array(typed, pa.large_string()))
    literals = []
    for word, (start, end) in zip(typed, pairwise(tokens.by_text.indptr), strict=True):
        has_term = any(tokens.words[spelling] for spelling in tokens.by_text.indices[start:end])
        is_address = not has_term and len(word) > 1 and re.search("[A-Za-z]", word)
        if is_address or re.search(r"\d", word):
            literals.append(word)
    return literals


def _matches(tree: Tree, words: list[Word], every_term: bool) -> _Matches:
    """With `every_term`, only the rows that have all the words are sure to be counted in full."""
    stems = [word.stem for word in words if word.stem is not None]
    holders, cosines = _by_stem(tree, stems) if stems else ({}, np.ones(len(tree.corpus)))
    shared, candidates = np.zeros(len(tree.corpus), np.int64), tree.rows()
    for word in words:
        has_it = np.isin(candidates, holders.get(word.stem, NO_ROWS))
        if word.as_typed:
            has_it[~has_it] = _as_typed(tree, candidates[~has_it], word.typed)
        shared[candidates[has_it]] += 1
        if every_term:  # reading texts is slow
            candidates = candidates[has_it]
    return _Matches(words, shared, cosines)


def _by_stem(tree: Tree, stems: list[str]) -> tuple[dict[str | None, np.ndarray], np.ndarray]:
    """The rows that have each stem, and every row's cosine to them all."""
    known = tree.wording.vocabulary.terms
    terms = np.array(sorted(term for term in known.find(stems) if term >= 0), int)
    vector = np.zeros(tree.vectors.width, np.float32)
    vector[tree.space.columns_of_terms(terms)] = 1
    # Rare terms share columns, so these rows only may have the terms.
    rows = np.flatnonzero((tree.vectors @ vector > 0) & (tree.placed != OUTSIDE))
    held, rarity = weights(tree, rows, terms), rarities(tree, terms)
    cosines = np.zeros(len(tree.corpus))
    cosines[rows] = held @ rarity / (WEIGHT_STEPS * max(float(np.linalg.norm(rarity)), 1))
    holders = np.split(rows[held.indices], held.indptr[1:-1])
    return {known[term]: holders[at] for at, term in enumerate(terms.tolist())}, cosines


def _as_typed(tree: Tree, rows: np.ndarray, typed: str) -> np.ndarray:
    """Which rows have this in their text, in any letter case. "ice" is in "iceberg", but not in "price"."""
    has_it = pc.match_substring(tree.corpus.texts(rows), typed, ignore_case=True).to_numpy().copy()
    if re.match("[A-Za-z]", typed):  # a pattern is slower, so it reads only these
        pattern = r"\b" + re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", typed)
        texts = tree.corpus.texts(rows[has_it])
        has_it[has_it] = pc.match_substring_regex(texts, pattern, ignore_case=True).to_numpy()
    return has_it


def _with_id(tree: Tree, query: str) -> np.ndarray:
    """The row of the document whose id is the query, if it is in the tree."""
    ids: list[str | int] = [query]
    if query.isdecimal() and len(query) <= _LONGEST_NUMBER:
        ids.append(int(query))
    rows = [row for row in tree.corpus.index.find(ids) if row >= 0 and tree.placed[row] != OUTSIDE]
    return np.array(rows, np.int32)
