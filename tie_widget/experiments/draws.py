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
            corpus, text = corpus.documents, text or "text"
        batch = read(corpus, text=text)
        if isinstance(classes, str):
            if classes not in batch.metadata:
                raise ValueError(f"There is no column {classes!r} among {listed(batch.metadata.columns)}.")
            classes = batch.metadata[classes]
        known = None if classes is None else pd.Series(list(classes), dtype=object).to_numpy()
        if known is not None and len(known) != len(batch):
            raise ValueError(f"There are {len(known):,} classes for {len(batch):,} documents.")
        if known is not None and (missing := pd.isna(known).sum()):
            raise ValueError(f"The class is missing for {missing:,} of the documents. Leave those out.")
        texts = np.array(batch.texts.to_pylist(), dtype=object)
        return cls(texts, known, None if reference is None else load_reference(reference))

    def draw(self, size: int, random_state: int, draw: int) -> np.ndarray:
        """The positions of `size` documents at random."""
        if size > len(self.texts):
            raise ValueError(
                f"The experiment needs {size:,} documents, and the corpus has {len(self.texts):,}. "
                "Ask for a smaller base or fewer new documents."
            )
        return np.random.default_rng([random_state, draw]).permutation(len(self.texts))[:size]


def named(choices: Any) -> dict[str, Any]:
    """Generators or policies by the names that tables show: a mapping's keys, or else their own."""
    if not isinstance(choices, Mapping):
        given = [choices] if isinstance(choices, str) or not isinstance(choices, Iterable) else list(choices)
        choices = {choice if isinstance(choice, str) else type(choice).__name__: choice for choice in given}
        if len(choices) < len(given):
            raise ValueError("Two of the methods have the same name. Give a mapping from name to method.")
    if not choices:
        raise ValueError("There is no method to run.")
    return dict(choices)


def check_counts(**counts: Any) -> None:
    for name, given in counts.items():
        values = list(given) if isinstance(given, Iterable) else [given]
        if not values or not all(isinstance(value, Integral) and int(value) >= 1 for value in values):
            raise ValueError(f"{name} takes whole numbers from 1; not {given!r}.")
