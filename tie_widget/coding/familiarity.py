"""Whether a document is like any in the tree, judged by how like each other the tree's own are."""

from dataclasses import dataclass

import numpy as np

from ..vectors.geometry import TOLERANCE
from . import tuning
from .features import Features


@dataclass(frozen=True, eq=False)
class Familiarity:
    known: Features
    is_lone: np.ndarray  # by known document: its topic is too small to give anything enough neighbours
    by_meaning: bool  # only embeddings count: LSA finds a place among the themes for any text
    ordinary: np.ndarray  # the figures of documents that belong, ascending

    @classmethod
    def learn(
        cls, known: Features, is_lone: np.ndarray, probes: np.ndarray, *, by_meaning: bool
    ) -> "Familiarity":
        """`probes` are the positions of known documents that are sure to belong."""
        probes = probes[: tuning.MOST_PROBES]
        similarities = similarities_of(known[probes], known, by_meaning)
        # A copy says nothing of how near the next new document will be.
        itself = similarities[np.arange(len(probes)), probes]
        similarities[similarities >= itself[:, None] - TOLERANCE] = 0
        return cls(known, is_lone, by_meaning, np.sort(_of_nearest(similarities, is_lone)))

    def of(self, documents: Features) -> np.ndarray:
        """Each document's mean similarity to its nearest known ones."""
        return _of_nearest(similarities_of(documents, self.known, self.by_meaning), self.is_lone)

    def limit(self, share: float) -> float:
        """The figure that at most this share of ordinary documents fall under."""
        rank = int(share * (len(self.ordinary) + 1))
        if not len(self.ordinary):  # there are only the words that topics were described in
            return 0.0
        # Where they are too few to tell, only what is far under them all is doubted.
        figure = self.ordinary[rank - 1] if rank else self.ordinary[0] / 2
        return float(
            np.clip(figure, TOLERANCE, tuning.AMPLE_MEANING if self.by_meaning else tuning.AMPLE_WORDS)
        )


def similarities_of(documents: Features, known: Features, by_meaning: bool) -> np.ndarray:
    similarities = documents.shared_words(known)
    if by_meaning:
        similarities += documents.shared_meaning(known).clip(min=0)
    return similarities


def _of_nearest(similarities: np.ndarray, is_lone: np.ndarray) -> np.ndarray:
    to_lone = similarities[:, is_lone].max(axis=1, initial=0)
    if similarities.shape[1] > tuning.NEIGHBOURS:
        similarities.partition(-tuning.NEIGHBOURS, axis=1)
    return np.maximum(similarities[:, -tuning.NEIGHBOURS :].sum(axis=1) / tuning.NEIGHBOURS, to_lone)
