"""Find the documents that repeat each other, since a burst of copies is one piece of evidence."""

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ..tree.tree import Tree
from ..vectors.geometry import compact
from . import tuning


def copy_groups(tree: Tree, rows: np.ndarray) -> np.ndarray:
    """A number for each of the rows, which copies and near copies share.

    Terms that only one document has are passed over, as they are what a form is filled in with.
    """
    terms = _term_sets(tree, rows)
    shared, _ = compact(terms, least=2)
    lengths = np.diff(shared.indptr)
    filled_in = np.diff(terms.indptr) > lengths
    first, second = _candidates(shared)
    common = shared[first].multiply(shared[second]).sum(axis=1)
    either = lengths[first] + lengths[second] - common
    fewest = np.where(filled_in[first] & filled_in[second], tuning.FORM_TERMS, tuning.COPY_TERMS)
    near = (common >= tuning.COPY_OVERLAP * either) & (common >= fewest)
    short = np.flatnonzero(lengths < tuning.COPY_TERMS)
    pairs = np.concatenate(
        [[first[near], second[near]], [short, short[_same_text(tree, rows[short])]]], axis=1
    )
    links = csr_array((np.ones(pairs.shape[1]), pairs), shape=(len(rows), len(rows)))
    _, groups = connected_components(links, directed=False)
    return groups


def _same_text(tree: Tree, rows: np.ndarray) -> np.ndarray:
    """For each row, the position of the first whose text differs only in numbers, case and punctuation."""
    texts = pc.utf8_lower(tree.corpus.texts(rows).combine_chunks())
    letters = pc.replace_substring_regex(texts, r"[a-z]*\d\w*|\PL", "")
    _, firsts, codes = np.unique(letters.dictionary_encode().indices, return_index=True, return_inverse=True)
    return firsts[codes]


def _term_sets(tree: Tree, rows: np.ndarray) -> csr_array:
    """A 1 for each term that each document has."""
    vocabulary, tokens = tree.wording.vocabulary, tree.wording.tokens[rows]
    entries = np.ones(tokens.nnz, np.float32), vocabulary.term_of[tokens.indices], tokens.indptr
    terms = csr_array(entries, shape=(len(rows), max(len(vocabulary.terms), 1)))
    terms.sum_duplicates()
    terms.data[:] = 1
    return terms


def _candidates(terms: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of documents that are likely to share most of their terms, by MinHash."""
    rng = np.random.default_rng(0)
    worded = np.flatnonzero(np.diff(terms.indptr))

    def hashed(combine: np.ufunc) -> np.ndarray:
        hashes = rng.integers(2**31, size=terms.shape[1], dtype=np.int32)
        return combine.reduceat(hashes.take(terms.indices), terms.indptr[worded]).astype(np.int64)

    whole = hashed(np.add)  # it puts exact copies side by side
    pairs = []
    for _ in range(tuning.BANDS):
        band = np.sum([hashed(np.minimum) for _ in range(tuning.HASHES_PER_BAND)], axis=0)
        order = np.lexsort((whole, band))
        alike = np.flatnonzero(np.diff(band[order]) == 0)
        pairs.append(worded[np.stack([order[alike], order[alike + 1]])])
    first, second = np.unique(np.concatenate(pairs, axis=1), axis=1)
    return first, second
