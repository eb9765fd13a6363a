"""Cite a document by the columns that the user names."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..readers.batch import Columns
from ..readers.cells import spell
from ..readers.columns import find
from ..tree.tree import Tree
from . import tables

LONGEST_HEADING = 300  # characters


class Citer:
    """A column may be one of the metadata, that of the ids, or the first that the texts were made of."""

    def __init__(self, tree: Tree, names: Sequence[Hashable], read: Columns, *, texts: bool) -> None:
        self._tree = tree
        self._id = read.id if isinstance(read.id, str) else "id"
        self._heading = read.text[0] if read.text else "text"
        self._metadata = tree.corpus.metadata[tables.metadata_columns(tree)]
        known = pd.DataFrame(columns=list(dict.fromkeys([*self._metadata.columns, self._id, self._heading])))
        self._names = [find(known, name, "cite") for name in names]
        if not texts and self._heading in self._names and self._heading not in self._metadata:
            raise ValueError(f"{self._heading!r} is part of the texts, which texts=False leaves out.")

    def __call__(self, rows: np.ndarray) -> list[str]:
        """Such as "Irfan and Khan. 2018. TIE algorithm." A document with none of the values has its id."""
        citations = []
        columns = [self._cells(name, rows) for name in self._names]
        for id, *cells in zip(self._tree.corpus.ids(rows), *columns, strict=True):
            parts = [" ".join(spell(cell).split()) for cell in cells]
            citation = " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
            citations.append(citation or f"Document {id}.")
        return citations

    def _cells(self, name: Hashable, rows: np.ndarray) -> list[object]:
        if name in self._metadata:
            return self._metadata[name].take(rows).tolist()
        if name == self._id:
            return list(self._tree.corpus.ids(rows))
        return [text.split("\n")[0][:LONGEST_HEADING] for text in self._tree.corpus.texts(rows).to_pylist()]
