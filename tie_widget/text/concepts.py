"""Correlated concepts (Jayabharathy and Kanmani 2014): each term together with the terms related to it.

Concepts overlap, and are never joined through the terms that they share, which would end in one concept.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack, triu
from sklearn.preprocessing import normalize

from .glossary import Glossary
from .lexicon import Lexicon, read
from .sentences import Sentences, present
from .vocabulary import Vocabulary

RELATED = 5  # terms' worth of relations for each; or else those with long definitions outweigh all others
TOO_GENERAL = 30  # a term in more definitions than this, such as "system", ties nothing together

# Without a dictionary, only the COMMONEST terms are related, if they share TOGETHER documents and correlate.
COMMONEST, TOGETHER, CORRELATION = 4000, 3, 0.25


@dataclass(frozen=True, eq=False)
class Concepts:
    """`members` has a row for each term, or each entry of the `lexicon`, and a column for each concept."""

    members: csr_array
    lexicon: Lexicon | None = None

    def weights(self, sentences: Sentences, vocabulary: Vocabulary) -> csr_array:
        """Each document's weight for each concept; the product of two rows is their similarity.

        A weight is the concept's frequency in the document (cf) plus its mean frequency in the sentences
        that hold it (ctf), each of unit length over the document.
        """
        if self.lexicon is None:
            counts = sentences.terms @ self.members
        else:  # a word that the dictionary lacks is a concept on its own
            listed = self.lexicon.find(sentences.terms, vocabulary) @ self.members
            counts = hstack([listed, sentences.terms[:, self.lexicon.lacks(vocabulary)]], format="csr")
        documents = sentences.by_document()
        cf = documents @ counts
        ctf = cf * (documents @ present(counts)).power(-1)
        return csr_array(normalize(cf) + normalize(ctf), dtype=np.float32)


@lru_cache(maxsize=4)  # every batch asks again, and a large dictionary takes seconds
def from_glossary(glossary: Glossary, languages: tuple[str, ...]) -> Concepts:
    """Two terms are related when either occurs in the other's definition.

    A term counts towards its own concept and theirs: in full, or less if it has more than RELATED of them.

    >>> glossary = ("wicket", "What a bowler aims at"), ("bowler", "A player"), ("tax", "A levy")
    >>> from_glossary(glossary, ("english",)).members.toarray().tolist()
    [[1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    """
    lexicon = Lexicon([term for term, _ in glossary], languages)
    defined = np.flatnonzero(lexicon.numbers >= 0)
    if not len(defined):
        raise ValueError("None of the dictionary's terms has a usable word. Are its columns swapped?")
    definitions: dict[str, int] = {}  # synonyms share a definition, which must count once
    definition_of = [definitions.setdefault(glossary[at][1], len(definitions)) for at in defined.tolist()]
    cells = lexicon.numbers[defined], definition_of
    defined_by = csr_array((np.ones(len(defined), np.float32), cells), (len(lexicon), len(definitions)))
    mentions = present(lexicon.find(*read(list(definitions), languages)))
    specific = mentions.sum(axis=0) <= TOO_GENERAL
    related = _both_ways(defined_by @ csr_array(mentions * specific))
    share = np.sqrt(RELATED / np.maximum(related.sum(axis=1), RELATED))
    return Concepts(_with_themselves(related * share[:, None]), lexicon)


def _both_ways(links: csr_array) -> csr_array:
    """1 for two different terms of which either links to the other."""
    pairs = present(csr_array(triu(links + links.T, 1)))
    return pairs + pairs.T


def from_cooccurrence(documents: csr_array) -> Concepts:
    """A term's related terms are those whose presence in these documents correlates best with its own."""
    documents = present(documents)
    count, width = documents.shape
    frequency = documents.sum(axis=0)
    common = np.argsort(-frequency, kind="stable")[:COMMONEST]
    common = common[(frequency[common] >= TOGETHER) & (frequency[common] < count)]
    pairs = (documents[:, common].T @ documents[:, common]).tocoo()
    kept = (pairs.data >= TOGETHER) & (pairs.row != pairs.col)
    one, other = common[pairs.row[kept]], common[pairs.col[kept]]
    share = frequency / max(count, 1)
    deviation = np.sqrt(share * (1 - share))
    covariance = pairs.data[kept] / max(count, 1) - share[one] * share[other]
    correlation = covariance / deviation[one] / deviation[other]
    strong = correlation >= CORRELATION
    related = csr_array((correlation[strong], (one[strong], other[strong])), shape=(width, width))
    return Concepts(_with_themselves(heaviest(related, RELATED).T))


def heaviest(weights: csr_array, count: int) -> csr_array:
    """1 for each row's `count` heaviest entries. Of equal ones, the first columns win."""
    cells = weights.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    rank_in_row = np.arange(len(order)) - weights.indptr[cells.row[order]]
    top = order[rank_in_row < count]
    return csr_array((np.ones(len(top), np.float32), (cells.row[top], cells.col[top])), shape=weights.shape)


def _with_themselves(related: csr_array) -> csr_array:
    return csr_array(related + eye_array(related.shape[0]), dtype=np.float32)
