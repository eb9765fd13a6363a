"""Find documents by their words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..text.tokens import tokenize
from .node import OUTSIDE
from .tree import Tree


def search(tree: Tree, query: str, *, every_term: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The rows that share a term with the query, and their scores: by terms shared, then by cosine.

    A query with no usable words, such as a number, is looked for as it is typed.
    """
    languages, known = tree.corpus.parts[-1].languages, tree.wording.vocabulary
    words = tokenize(pa.array([query], pa.large_string())).spellings
    vocabulary, numbers = known.learn(words, languages, tree.stop_words)
    numbers = numbers[numbers >= 0]
    if not len(numbers):
        rows = as_typed(tree, tree.rows()[: None if query.strip() else 0], query.strip())
        return rows, np.ones(len(rows))
    needed = len(np.unique(vocabulary.term_of[numbers])) if every_term else 1
    numbers = numbers[vocabulary.term_of[numbers] < len(known.terms)]
    terms, columns = np.unique(vocabulary.term_of[numbers]), tree.space.columns(vocabulary, numbers)
    vector = np.zeros(tree.vectors.width, np.float32)
    vector[columns] = tree.space.idf[columns]
    scores = tree.vectors @ (vector / max(float(np.linalg.norm(vector)), 1))
    rows = np.flatnonzero((scores > 0) & (tree.placed != OUTSIDE))

    # Rare terms share columns, so look at the words themselves.
    tokens = tree.wording.tokens[rows]
    at = np.flatnonzero(np.isin(known.term_of, terms)[tokens.indices])
    document = np.searchsorted(tokens.indptr, at, side="right") - 1
    pairs = np.unique(document * len(known.terms) + known.term_of[tokens.indices[at]])
    shared = np.bincount(pairs // max(len(known.terms), 1), minlength=len(rows))
    scores = (shared - 1 + scores[rows].clip(max=1)) / max(len(terms), 1)
    best = np.argsort(-scores, kind="stable")[: np.count_nonzero(shared >= needed)]
    return rows[best].astype(np.int32), scores[best]


def as_typed(tree: Tree, rows: np.ndarray, text: str) -> np.ndarray:
    """Those of the rows whose documents have this very text in them, in any letter case."""
    return rows[pc.match_substring(tree.corpus.texts(rows), text, ignore_case=True).to_numpy()]
