"""The `dictionary` setting of the two methods that go by concepts."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...text import concepts
from ...text.glossary import load_glossary
from ...text.sentences import Sentences
from ...tree.tree import Tree
from . import tuning
from .calibration import Thresholded, clustered, thinned
from .pairs import terms


@dataclass(frozen=True, kw_only=True)
class Conceptual(Thresholded):
    """`dictionary` is a mapping from term to definition, a table or file of those two columns, or SKOS.

    It is read at once and kept as pairs, so a saved taxonomy holds it. Without one, terms are related by
    occurring together in the taxonomy's documents.
    """

    dictionary: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.dictionary is not None:
            object.__setattr__(self, "dictionary", load_glossary(self.dictionary))

    def _weights(self, tree: Tree, rows: np.ndarray) -> csr_array:
        """Each of these documents' weight for each concept."""
        if self.dictionary is None:
            known = concepts.from_cooccurrence(terms(tree, thinned(clustered(tree), tuning.EVIDENCE)))
        else:
            known = concepts.from_glossary(self.dictionary, tree.corpus.parts[-1].languages)
        vocabulary = tree.wording.vocabulary
        sentences = Sentences.of(tree.corpus.texts(rows), tree.wording.tokens[rows], vocabulary)
        return known.weights(sentences, vocabulary)
