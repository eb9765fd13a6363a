"""The words that are read to name a node: those of a few of its documents, drawn at random."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..text.tokens import JOINED
from ..tree.node import ROOT
from ..tree.tree import Tree
from ..vectors.space import SHORT_TEXT
from . import tuning

LONGEST_RUN = 3  # content words in a phrase


@dataclass(frozen=True)
class Sample:
    """The content words of some nodes' documents, laid end to end: node by node, document by document."""

    nodes: Sequence[int]
    rows: np.ndarray  # by document
    first_document: np.ndarray  # by node, and then the number of documents
    first_word: np.ndarray  # by document, and then the number of words
    words: np.ndarray  # by word: its number in the vocabulary
    links: np.ndarray  # by word: how it follows the one before it, as the bits JOINED and HYPHENED

    @classmethod
    def of(cls, tree: Tree, nodes: Sequence[int]) -> "Sample":
        tokens = tree.wording.tokens
        lengths = np.sort(tokens.lengths(tree.stats.sample(ROOT)))
        typical = int(lengths[len(lengths) // 2]) if len(lengths) else 0
        typical = max(typical, SHORT_TEXT)
        drawn = []
        for node in nodes:
            wanted = tuning.BROAD_WORDS if tree.children[node] else tuning.LEAF_WORDS
            drawn.append(tree.stats.sample(node)[: max(wanted // typical, tuning.FEWEST_DOCUMENTS)])
        rows = np.concatenate(drawn)
        read = tokens.openings(rows, min(2 * typical, tuning.LONGEST_DOCUMENT))
        first_document = np.cumsum([0, *map(len, drawn)])
        return cls(nodes, rows, first_document, read.indptr, read.indices, read.data)

    def stretches(self) -> list[slice]:
        """Where each node's words are."""
        bounds = self.first_word[self.first_document].tolist()
        return list(map(slice, bounds[:-1], bounds[1:]))

    def words_from(self, places: np.ndarray) -> np.ndarray:
        """A row for each place, with as many words from there on as a run can have."""
        return self.words.take(places[:, None] + np.arange(LONGEST_RUN), mode="clip")

    def links_from(self, places: np.ndarray) -> np.ndarray:
        """The links of those words."""
        return self.links.take(places[:, None] + np.arange(LONGEST_RUN), mode="clip")

    def parted(self, places: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """For runs of these lengths, whether more than a space or a hyphen precedes each later word."""
        inside = np.arange(1, LONGEST_RUN) < lengths[:, None]
        return inside & (self.links_from(places)[:, 1:] & JOINED == 0)

    def rows_at(self, places: np.ndarray) -> np.ndarray:
        """The document of the word at each of these places."""
        return self.rows[self.first_word.searchsorted(places, side="right") - 1]
