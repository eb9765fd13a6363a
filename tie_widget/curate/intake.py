"""Decide which of a batch's documents are new, and give them ids and embeddings."""

from collections.abc import Hashable, Iterable
from itertools import count, islice
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from ..readers.batch import AdvisedError, Batch
from ..tree.node import OUTSIDE
from ..tree.tree import NO_ROWS, Tree
from ..vectors.encoders import Encoder, checked_vectors

OnExisting = Literal["error", "update", "skip"]
MAX_DOCUMENTS = 5_000_000


class ChangedTextError(AdvisedError):
    """Some of a batch's ids are known, with other texts."""


def rows_of(tree: Tree, ids: Iterable[Hashable]) -> np.ndarray:
    """The row of each id's document, or -1 if none is in the tree."""
    rows = np.array(tree.corpus.index.find(ids), np.int32)
    known = np.flatnonzero(rows >= 0)
    rows[known[tree.placed[rows[known]] == OUTSIDE]] = -1
    return rows


def sift(tree: Tree, batch: Batch, on_existing: OnExisting) -> tuple[Batch, np.ndarray]:
    """The documents to add, and the rows of the old ones that they replace."""
    if on_existing not in ("error", "update", "skip"):
        raise ValueError(f'on_existing must be "error", "update" or "skip", not {on_existing!r}.')
    if (total := len(tree.corpus) + len(batch)) > MAX_DOCUMENTS:
        raise ValueError(
            f"A taxonomy holds at most {MAX_DOCUMENTS:,} documents, and this would make {total:,}. "
            "Fit a sample and predict the rest."
        )
    if batch.ids is None or not len(tree.corpus):
        return batch, NO_ROWS
    rows = rows_of(tree, batch.ids)
    known = np.flatnonzero(rows >= 0)
    if not len(known):
        return batch, NO_ROWS
    changed = known[pc.not_equal(tree.corpus.texts(rows[known]), batch.texts.take(known)).to_numpy()]
    if len(changed) and on_existing == "error":
        raise ChangedTextError(
            f"Already here with another text: {listed(batch.ids[at] for at in changed)}.",
            'Pass on_existing="update" to replace the old text, or on_existing="skip" to keep it.',
        )
    changed = changed if on_existing == "update" else changed[:0]
    return batch.take(np.union1d(np.flatnonzero(rows < 0), changed)), rows[changed]


def already_added(tree: Tree, batch: Batch) -> bool:
    """Whether the tree has all of a batch's ids; or, if it has none, has had this very batch."""
    if batch.ids is not None:
        return bool((rows_of(tree, batch.ids) >= 0).all())
    corpus = tree.corpus
    return any(
        part.texts.equals(batch.texts) and (tree.placed[start : start + len(part)] != OUTSIDE).any()
        for part, start in zip(corpus.parts, corpus.starts, strict=False)
        if len(part) == len(batch)
    )


def ids_for(tree: Tree, batch: Batch) -> list[Hashable]:
    """The batch's own ids, or numbers that no document has had."""
    if batch.ids is not None:
        return batch.ids
    index, start = tree.corpus.index, len(tree.corpus) + tree.forgotten
    fresh: list[Hashable] = list(range(start, start + len(batch)))
    if start and max(index.find(fresh)) >= 0:
        return list(islice((number for number in count(start) if index.find([number]) == [-1]), len(batch)))
    return fresh


def embeddings_for(
    tree: Tree, batch: Batch, given: object, rows_given: int, encoder: Encoder | None
) -> np.ndarray | None:
    """Unit vectors for the batch, like those so far. `given` has a row for each row of the input."""
    earlier = tree.corpus.parts[0].embeddings if tree.corpus.parts else None
    if given is not None:
        vectors = checked_vectors(given, rows_given)[slice(None) if batch.kept is None else batch.kept]
    elif encoder is not None:
        vectors = encoder.encode(batch.texts.to_pylist())
    elif earlier is None:
        return None
    else:
        raise ValueError(
            "This taxonomy was fitted with embeddings=, so these documents need embeddings= too."
        )
    if tree.corpus.parts and earlier is None:
        raise ValueError(
            "This taxonomy was fitted on words alone. To use embeddings or an encoder, fit it again."
        )
    if earlier is not None and vectors.shape[1] != earlier.shape[1]:
        raise ValueError(
            f"These embeddings have {vectors.shape[1]} dimensions, and the fit's had {earlier.shape[1]}."
        )
    vectors = np.ascontiguousarray(vectors)  # as a saved file gives them back, so that sums round alike
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)


def listed(ids: Iterable[Hashable]) -> str:
    every = list(ids)
    more = f" and {len(every) - 5:,} more" if len(every) > 5 else ""
    return f"id{'s' * (len(every) > 1)} {', '.join(map(repr, every[:5]))}{more}"
