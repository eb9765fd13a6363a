"""Sentence encoders: vectors for what a text means, rather than for the words that it shares."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np

from ..parallel import map_in_threads
from ..progress import track
from .transformer import Transformer

CHUNK = 100  # texts to a step of the progress bar


class Encoder(Protocol):
    """Anything that gives a row of numbers for each text, as a `SentenceTransformer` does."""

    def encode(self, texts: list[str], /) -> Any: ...


EncoderSource: TypeAlias = str | os.PathLike[str] | Encoder


@dataclass(frozen=True)
class OnnxEncoder:
    """A transformer on ONNX Runtime, by its name on the Hugging Face Hub or from a folder.

    `encoder="all-MiniLM-L6-v2"` is short for `encoder=OnnxEncoder("all-MiniLM-L6-v2")`. It reads the first
    `max_tokens` tokens of a text, and its time is in proportion to them. The model is opened on first use.

    >>> OnnxEncoder("all-MiniLM-L6-v2", max_tokens=256)
    OnnxEncoder(model='all-MiniLM-L6-v2', max_tokens=256)
    """

    model: str | os.PathLike[str]
    max_tokens: int = 128

    def __post_init__(self) -> None:
        if not 8 <= self.max_tokens <= 8192:
            raise ValueError(f"max_tokens must be from 8 to 8192, not {self.max_tokens}.")
        if not isinstance(
            self.model, str
        ):  # as text it can be saved, and when absolute it is no model's name
            object.__setattr__(self, "model", str(Path(self.model).expanduser().absolute()))

    def encode(self, texts: list[str], /) -> np.ndarray:
        """A unit vector for each text, in float32."""
        vector, distinct = self._transformer.vector, list(dict.fromkeys(texts))
        vectors: dict[str, np.ndarray] = {}
        for start in track(range(0, len(distinct), CHUNK), f"Encoding, {CHUNK} texts a step"):
            chunk = distinct[start : start + CHUNK]
            vectors.update(zip(chunk, map_in_threads(vector, chunk), strict=True))
        return np.stack([vectors[text] for text in texts]) if texts else vector("")[None][:0]

    @cached_property
    def _transformer(self) -> Transformer:
        return Transformer(str(self.model), self.max_tokens)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """A session cannot be pickled, so a copy opens the model again."""
        return type(self), (self.model, self.max_tokens)


@dataclass(frozen=True)
class CheckedEncoder:
    """An encoder whose answers are checked before anything is built on them."""

    encoder: Encoder

    def encode(self, texts: list[str], /) -> np.ndarray:
        return checked_vectors(
            self.encoder.encode(texts), len(texts), f"{type(self.encoder).__name__}.encode"
        )


def load_encoder(source: EncoderSource) -> CheckedEncoder:
    """The encoder for a model's name, a folder, or any object with `encode`.

    >>> class Lengths:
    ...     def encode(self, texts):
    ...         return [[len(text), text.count(" ")] for text in texts]
    >>> load_encoder(Lengths()).encode(["a cat"])
    array([[5., 1.]], dtype=float32)
    """
    if isinstance(source, str | os.PathLike):
        return CheckedEncoder(OnnxEncoder(source))
    if not callable(getattr(source, "encode", None)):
        raise TypeError(
            "`encoder` is a model's name, a folder, or an object with a method encode(texts), not "
            f"{type(source).__name__}. Vectors that you already have go to `embeddings=`."
        )
    return CheckedEncoder(source)


def checked_vectors(vectors: Any, count: int, origin: str = "`embeddings`") -> np.ndarray:
    """`vectors` as a float32 array with a finite row for each of `count` documents, or an error."""
    try:
        with np.errstate(over="ignore"):
            # A column of a data frame holds one array in each cell.
            rows = np.asarray(list(vectors) if np.ndim(vectors) == 1 else vectors, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{origin} must give rows of numbers, dense and all of one length: {error}"
        ) from error
    if rows.ndim != 2 or len(rows) != count or not rows.shape[1]:
        raise ValueError(
            f"{origin} must give a row for each of the {count:,} documents, but the shape is {rows.shape}."
        )
    if not (finite := np.isfinite(rows).all(axis=1)).all():
        raise ValueError(f"{origin} gave NaN or infinity, first in row {finite.argmin()}.")
    return rows
