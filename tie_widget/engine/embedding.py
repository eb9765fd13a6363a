"""Embeddings for new documents, in the very space that the tree's own are in."""

from weakref import ref

import numpy as np

from ..readers.batch import Batch
from ..tree.tree import Tree
from ..vectors.encoders import Encoder, checked_vectors

PROBES = 8  # documents that are encoded again, to tell whether an encoder is the tree's own
SAME_MODEL = 0.97  # their mean cosine to what is stored. A model's int8 build reaches 0.98; others under 0.9


class Embedder:
    """Remembers the last encoder that was found to be a tree's own, so that it is tried only once."""

    def __init__(self) -> None:
        self._encoder: Encoder | None = None
        self._space: ref[np.ndarray] | None = None  # the first part's embeddings stand for the space

    def trust(self, tree: Tree, encoder: Encoder) -> None:
        if (stored := tree.corpus.parts[0].embeddings) is not None:
            self._encoder, self._space = encoder, ref(stored)

    def fits(self, tree: Tree, encoder: Encoder) -> bool:
        """Whether an encoder gives the tree's documents the embeddings that they have."""
        if (stored := tree.corpus.parts[0].embeddings) is None:
            return False
        if encoder is self._encoder and self._space is not None and self._space() is stored:
            return True
        if fits := _gives_the_same(tree, encoder):
            self.trust(tree, encoder)
        return fits

    def for_batch(
        self, tree: Tree, batch: Batch, given: object, rows_given: int, encoder: Encoder | None
    ) -> np.ndarray | None:
        """Unit vectors for a batch, or None for words alone. `given` has a row for each row of the input."""
        earlier = tree.corpus.parts[0].embeddings if tree.corpus.parts else None
        if given is None and encoder is None:
            if earlier is None:
                return None
            raise ValueError(
                "This taxonomy was fitted with embeddings=, so these documents need embeddings= too."
                if not tree.setup.encoded
                else "This taxonomy was built with an encoder. Set it again, or regenerate() to do without."
            )
        if tree.corpus.parts and earlier is None:
            raise ValueError(
                "This taxonomy was fitted on words alone. To use an encoder, set it and call regenerate(), "
                "which keeps your corrections. To use embeddings=, fit it again."
            )
        if given is not None:
            vectors = checked_vectors(given, rows_given)[slice(None) if batch.kept is None else batch.kept]
        elif encoder is not None and (earlier is None or self.fits(tree, encoder)):
            vectors = encoder.encode(batch.texts.to_pylist())
        else:
            raise ValueError(
                "This encoder does not give the vectors that the taxonomy was built with: it is another "
                "model, or its files or settings have changed. Go back to that one, or call regenerate() to "
                "encode every document with this one, which keeps your corrections."
            )
        if earlier is not None and vectors.shape[1] != earlier.shape[1]:
            raise ValueError(
                f"These embeddings have {vectors.shape[1]} dimensions, and the fit's had {earlier.shape[1]}."
            )
        return _unit(vectors)


def encoded_afresh(tree: Tree, encoder: Encoder) -> list[np.ndarray]:
    """Embeddings for each part. Removed documents are not shown to the encoder, and get zeros."""
    rows = tree.rows()
    vectors = _unit(encoder.encode(tree.corpus.texts(rows).to_pylist() or [""]))
    every = np.zeros((len(tree.corpus), vectors.shape[1]), np.float32)
    every[rows] = vectors
    return np.split(every, tree.corpus.starts[1:-1])


def _gives_the_same(tree: Tree, encoder: Encoder) -> bool:
    rows = tree.rows()
    rows = rows[:: len(rows) // PROBES + 1]
    if not len(rows):
        return True
    stored = np.vstack([np.asarray(tree.corpus.embeddings(slice(row, row + 1))) for row in rows.tolist()])
    fresh = _unit(encoder.encode(tree.corpus.texts(rows).to_pylist()))
    # For unit vectors this is the mean cosine. It also holds two vectors of zeros to be the same.
    return fresh.shape == stored.shape and 1 - np.square(fresh - stored).sum(axis=1).mean() / 2 >= SAME_MODEL


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors = np.ascontiguousarray(vectors)  # as a saved file gives them back, so that sums round alike
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
