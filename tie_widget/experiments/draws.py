"""What an experiment runs on: random draws from a corpus, and the methods that it compares."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..datasets import Stream
from ..evaluate.reference import Reference, ReferenceSource, load_reference
from ..readers.batch import Batch
from ..readers.columns import listed
from ..readers.reading import read


@dataclass(frozen=True, eq=False)
class Pool:
    """The documents to draw from, with what is known of them."""

    texts: np.ndarray
    classes: np.ndarray | None
    reference: Reference | None

    @classmethod
    def of(
        cls,
        corpus: Any,
        text: Any,
        *,
        classes: str | Iterable[Hashable] | None = None,
        reference: ReferenceSource | None = None,
    ) -> Pool:
        """From a `Stream`, whose reference is then the default, or from anything that `fit` takes."""
        if isinstance(corpus, Stream):
            reference = corpus.reference if reference is None else reference
            text = text or "text"
            corpus = corpus.documents
        batch = read(corpus, text=text)
        return cls(
            texts=np.array(batch.texts.to_pylist(), dtype=object),
            classes=None if classes is None else _classes_of(batch, classes),
            reference=None if reference is None else load_reference(reference),
        )

    def draw(self, size: int, random_state: int, draw: int) -> np.ndarray:
        """The positions of `size` documents at random."""
        if size > len(self.texts):
            raise ValueError(
                f"The experiment needs {size:,} documents, and the corpus has {len(self.texts):,}. "
                "Ask for a smaller base or fewer new documents."
            )
        return np.random.default_rng([random_state, draw]).permutation(len(self.texts))[:size]


def _classes_of(batch: Batch, classes: str | Iterable[Hashable]) -> np.ndarray:
    """A class for each document, from a column's name or from the classes themselves."""
    if isinstance(classes, str):
        if classes not in batch.metadata:
            raise ValueError(f"There is no column {classes!r} among {listed(batch.metadata.columns)}.")
        classes = batch.metadata[classes]
    known = pd.Series(list(classes), dtype=object)
    if len(known) != len(batch):
        raise ValueError(f"There are {len(known):,} classes for {len(batch):,} documents.")
    if missing := known.isna().sum():
        raise ValueError(f"The class is missing for {missing:,} of the documents. Leave those out.")
    return known.to_numpy()


def named(methods: Any) -> dict[str, Any]:
    """Generators or policies by the names that tables show: a mapping's keys, or else their own."""
    if isinstance(methods, Mapping):
        by_name = dict(methods)
    else:
        given = _as_list(methods)
        by_name = {method if isinstance(method, str) else type(method).__name__: method for method in given}
        if len(by_name) < len(given):
            raise ValueError("Two of the methods have the same name. Give a mapping from name to method.")
    if not by_name:
        raise ValueError("There is no method to run.")
    return by_name


def _as_list(one_or_several: Any) -> list[Any]:
    several = isinstance(one_or_several, Iterable) and not isinstance(one_or_several, str)
    return list(one_or_several) if several else [one_or_several]


def check_counts(**counts: Any) -> None:
    """Refuse any argument that is not a whole number from 1, or a list of them."""
    for name, given in counts.items():
        values = _as_list(given)
        if not values or not all(isinstance(value, Integral) and int(value) >= 1 for value in values):
            raise ValueError(f"{name} takes whole numbers from 1; not {given!r}.")
