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
    """A sentence encoder that runs on ONNX Runtime, without torch. It needs the `semantic` extra.

    It follows the model's own configuration (pooling, Dense modules, default prompt), so it gives the unit
    vectors that sentence-transformers gives for the tokens that it reads. A model that asks for anything else
    is refused. The model is opened on first use. `encoder="name"` is short for `encoder=OnnxEncoder("name")`.

    Parameters
    ----------
    model : str or path
        A model's name on the Hugging Face Hub, which is downloaded once; a folder with tokenizer.json and an
        ONNX file; or one ONNX file in such a folder. Of several files, a portable int8 build is preferred.
    max_tokens : int, optional
        How many tokens of a text are read, from 8 to as many as the model has positions for. Time is in
        proportion. By default 128, or the model's own `max_seq_length` if that is less.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy(encoder=OnnxEncoder("all-MiniLM-L6-v2", max_tokens=256))
    >>> tax.encoder
    OnnxEncoder(model='all-MiniLM-L6-v2', max_tokens=256)
    """

    model: str | os.PathLike[str]
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        if self.max_tokens is not None:
            if not isinstance(self.max_tokens, int | np.integer) or not 8 <= self.max_tokens <= 8192:
                raise ValueError(
                    f"max_tokens must be a whole number from 8 to 8192, not {self.max_tokens!r}."
                )
            object.__setattr__(self, "max_tokens", int(self.max_tokens))
        if not isinstance(self.model, str):
            # As text it can be saved, and when absolute it is no model's name.
            object.__setattr__(self, "model", str(Path(self.model).expanduser().absolute()))

    def encode(self, texts: list[str], /) -> np.ndarray:
        """Give each text its vector, which does not depend on the other texts.

        Parameters
        ----------
        texts : list of str

        Returns
        -------
        ndarray of float32, of shape (texts, dimensions)
            A unit vector in each row.

        Examples
        --------
        >>> OnnxEncoder("all-MiniLM-L6-v2").encode(["My card was declined"]).shape
        (1, 384)
        """
        if isinstance(texts, str):
            raise TypeError("encode takes a list of texts. For one text, pass [text].")
        if len(texts) == 0:
            return self.encode([""])[:0]  # no rows, but the model's width
        vector, distinct = self._transformer.vector, list(dict.fromkeys(texts))
        vectors: dict[str, np.ndarray] = {}
        for start in track(range(0, len(distinct), CHUNK), f"Encoding, {CHUNK} texts a step"):
            chunk = distinct[start : start + CHUNK]
            vectors.update(zip(chunk, map_in_threads(vector, chunk), strict=True))
        return np.stack([vectors[text] for text in texts])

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
