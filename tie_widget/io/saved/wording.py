"""The documents' words in a saved file. To read them from the texts again would take half a fit."""

import hashlib
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import Stemmer
from scipy.sparse import csr_array

from ... import text
from ...corpus.index import Index
from ...text.vocabulary import Vocabulary
from ...text.wording import Wording
from . import members


@cache
def reader() -> str:
    """A digest of all that reads texts. Other code may find other words, and all must be read alike."""
    digest = hashlib.sha256(Stemmer.version().encode())
    for path in sorted(Path(text.__file__).parent.rglob("*")):
        if path.suffix in (".py", ".txt", ".tsv"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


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
