"""The documents' words in a saved file. To read them from the texts again would take half a fit."""

from functools import cache
from importlib.metadata import version
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from ...corpus.index import Index
from ...text.vocabulary import Vocabulary
from ...text.wording import Wording
from . import members


@cache
def reader() -> str:
    """This release. Another may read texts otherwise, and old and new documents must be read alike."""
    return version("tie_widget")


def write_wording(zipped: ZipFile, wording: Wording) -> None:
    vocabulary, tokens = wording.vocabulary, wording.tokens[:]
    tables = {
        "terms": {"term": pa.array(vocabulary.terms.keys(), pa.string())},
        "words": {"word": pa.array(vocabulary.words.keys(), pa.string()), "term": vocabulary.term_of},
        "tokens": {"word": tokens.indices, "links": tokens.data},
        "starts": {"token": tokens.indptr},
    }
    for name, columns in tables.items():
        members.write_table(zipped, f"wording/{name}.arrow", pa.table(columns))


def read_wording(zipped: ZipFile) -> Wording:
    def columns(name: str) -> list[np.ndarray]:
        return [column.to_numpy() for column in members.read_table(zipped, f"wording/{name}.arrow").columns]

    [terms], [words, term_of], [starts] = columns("terms"), columns("words"), columns("starts")
    numbers, links = columns("tokens")
    tokens = csr_array((links, numbers, starts), shape=(len(starts) - 1, max(len(words), 1)))
    tokens.check_format(full_check=True)  # SciPy's routines do not check bounds
    return Wording.of(Vocabulary(Index(words.tolist()), Index(terms.tolist()), term_of), tokens)
