"""CBA, the second paper's static baseline: cluster everything afresh, on WordNet's concepts."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from ..datasets.dictionaries import wordnet_senses
from ..generate.bisecting import Bisecting
from ..generate.shape import MAX_DEPTH
from ..text.concepts import Concepts
from ..text.lexicon import Lexicon
from ..text.sentences import Sentences, present
from ..text.wording import Wording
from ..tree.outline import Outline

ENGLISH = ("english",)


def cba(texts: Sequence[str], concepts: Concepts, leaves: int, seed: int = 0) -> Outline:
    """Bisecting k-means on concept weights, which here also count how rare a concept is in the corpus."""
    column = pa.array(texts, pa.large_string())
    wording, _ = Wording().extended(column, ENGLISH, frozenset())
    weights = concepts.weights(
        Sentences.of(column, wording.tokens[:], wording.vocabulary), wording.vocabulary
    )
    rarity = np.log((len(texts) + 1) / np.maximum(present(weights).sum(axis=0), 1))
    vectors = csr_array(normalize(csr_array(weights * rarity)), dtype=np.float32)
    return Bisecting(leaves).generate(vectors, leaves, MAX_DEPTH, np.random.default_rng(seed))


@lru_cache(maxsize=1)
def synonyms_and_hypernyms(folder: Path) -> Concepts:
    """A noun stands for the synset of its commonest sense, and for the synsets right above that."""
    senses = wordnet_senses(folder)
    lexicon = Lexicon(list(senses), ENGLISH)
    columns: dict[str, int] = {}  # by synset
    cells = [
        (entry, columns.setdefault(synset, len(columns)))
        for entry, sense in zip(lexicon.numbers.tolist(), senses.values(), strict=True)
        if entry >= 0
        for synset in (sense.synset, *sense.hypernyms)
    ]
    members = csr_array((np.ones(len(cells), np.float32), np.transpose(cells)), (len(lexicon), len(columns)))
    return Concepts(present(members), lexicon)
