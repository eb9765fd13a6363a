"""Find documents by their words. `Taxonomy.search` and the explorer both ask here."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..text.function_words import without_function_words
from ..text.ignored import without_ignored
from ..text.tokens import tokenize
from .node import OUTSIDE
from .tree import NO_ROWS, Tree

_PUNCTUATION = ".,;:!?()\"'“”"
_LONGEST_NUMBER = 19  # digits of an integer id


@dataclass(frozen=True)
class _Matches:
    """What each row of the corpus shares with a query."""

    asked: int  # how many words the query has
    shared: np.ndarray  # how many of them each row has
    cosines: np.ndarray

    def complete(self) -> np.ndarray:
        """The rows that have every word."""
        return np.flatnonzero(self.shared == self.asked)


def search(tree: Tree, query: str, *, every_term: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The rows that match a query, best first, and their scores from 0 to 1.

    First comes the document whose id is the query, then those with all its words, and then, unless
    `every_term`, those with fewer. Among equals the one most like the query leads.

    Words match by stem, and stop words don't count. A word with a digit, or an address, matches as typed.
    If no document has them all, a word may be half typed, so it is enough to have each as typed.
    """
    if not (query := query.strip()):
        return NO_ROWS, np.zeros(0)
    matches = _best_reading(tree, query, every_term)
    rows = matches.complete() if every_term else np.flatnonzero(matches.shared)
    scores = (matches.shared - 1 + matches.cosines) / matches.asked
    rows = rows[np.lexsort((-scores[rows], -matches.shared[rows]))]
    by_id = _with_id(tree, query)
    scores[by_id] = 1
    rows = np.concatenate([by_id, rows[~np.isin(rows, by_id)]]).astype(np.int32)
    return rows, scores[rows]


def search_by_meaning(tree: Tree, embedding: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All the rows that have a meaning, the nearest to a query's embedding first, and their cosines to it."""
    rows, cosines = tree.rows(), meaning_cosines(tree, embedding)
    rows = rows[tree.usable(rows)]
    rows = rows[np.argsort(-cosines[rows], kind="stable")]
    return rows, cosines[rows]


def word_cosines(tree: Tree, query: str) -> np.ndarray:
    """By row, its cosine to a query's words, in which rare ones count for more. It is 0 if it has none."""
    matches = _best_reading(tree, query, every_term=False)
    return np.where(matches.shared > 0, matches.cosines, 0)


def meaning_cosines(tree: Tree, embedding: np.ndarray) -> np.ndarray:
    """By row, the cosine of its embedding to this one."""
    return np.concatenate([np.asarray(part.embeddings) @ embedding for part in tree.corpus.parts]).astype(
        float
    )


def _best_reading(tree: Tree, query: str, every_term: bool) -> _Matches:
    """The matches of the fullest reading that some document has whole, or else of the words as typed."""
    typed = [word.strip(_PUNCTUATION) or word for word in query.split()]
    literals = _literals(typed)
    readings = [words for words in _readings(tree, query) if words or literals]
    if not readings:  # "to be or not to be"
        return _matches(tree, (), [query.strip(_PUNCTUATION) or query], every_term)
    tried = []
    for words in readings:
        tried.append(_matches(tree, words, literals, every_term))
        if len(tried[-1].complete()):
            return tried[-1]
    fullest = tried[0]
    fullest.shared[_as_typed(tree, tree.rows(), typed)] = fullest.asked
    return fullest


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


def _readings(tree: Tree, query: str) -> list[tuple[str, ...]]:
    """The query's content words if it is in each of the corpus's languages, the fullest reading first.

    A query is too short to tell its language: "car" is a word in English, however much French there is.
    """
    languages = tree.corpus.parts[-1].languages
    tokens = without_ignored(tokenize(pa.array([query], pa.large_string())), tree.setup.stop_words, languages)
    readings = []
    for language in languages:
        others = [other for other in languages if other != language]
        words = without_function_words(tokens, (language, *others)).words
        readings.append(tuple(word for word in words if word))
    return sorted(dict.fromkeys(readings), key=len, reverse=True)


def _matches(tree: Tree, words: tuple[str, ...], literals: list[str], every_term: bool) -> _Matches:
    """With `every_term`, only the rows that have all the words are sure to be counted in full."""
    known = tree.wording.vocabulary
    vocabulary, numbers = known.learn(pa.array(words, pa.large_string()), tree.corpus.parts[-1].languages)
    terms = np.unique(vocabulary.term_of[numbers])
    shared = np.zeros(len(tree.corpus), np.int64)
    if len(terms):
        columns = tree.space.columns(vocabulary, numbers[vocabulary.term_of[numbers] < len(known.terms)])
        cosines = _cosines(tree, columns)
        # Rare terms share columns, so look at the words themselves.
        rows = np.flatnonzero((cosines > 0) & (tree.placed != OUTSIDE))
        shared[rows] = _terms_shared(tree, rows, terms)
    else:
        cosines = np.ones(len(tree.corpus))
    candidates = tree.rows()
    if every_term:  # reading texts is slow
        candidates = candidates[shared[candidates] == len(terms)]
    for literal in literals:
        shared[_as_typed(tree, candidates, [literal])] += 1
    return _Matches(len(terms) + len(literals), shared, cosines)


def _cosines(tree: Tree, columns: np.ndarray) -> np.ndarray:
    vector = np.zeros(tree.vectors.width, np.float32)
    vector[columns] = tree.space.idf[columns]
    return (tree.vectors @ (vector / max(float(np.linalg.norm(vector)), 1))).clip(max=1)


def _terms_shared(tree: Tree, rows: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """How many of these terms each row has."""
    tokens, term_of = tree.wording.tokens[rows], tree.wording.vocabulary.term_of
    positions = np.flatnonzero(np.isin(term_of, terms)[tokens.indices])
    documents = np.searchsorted(tokens.indptr, positions, side="right") - 1
    which_term = terms.searchsorted(term_of[tokens.indices[positions]])
    pairs = np.unique(documents * len(terms) + which_term)
    return np.bincount(pairs // len(terms), minlength=len(rows))


def _as_typed(tree: Tree, rows: np.ndarray, words: list[str]) -> np.ndarray:
    """Those of the rows whose documents have each of these words in their text, in any letter case."""
    for word in words:
        rows = rows[pc.match_substring(tree.corpus.texts(rows), word, ignore_case=True).to_numpy()]
    return rows


def _with_id(tree: Tree, query: str) -> np.ndarray:
    """The row of the document whose id is the query, if it is in the tree."""
    ids: list[str | int] = [query]
    if query.isdecimal() and len(query) <= _LONGEST_NUMBER:
        ids.append(int(query))
    rows = [row for row in tree.corpus.index.find(ids) if row >= 0 and tree.placed[row] != OUTSIDE]
    return np.array(rows, np.int32)
