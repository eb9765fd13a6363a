"""What a generator is."""

from typing import Protocol, runtime_checkable

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline


@runtime_checkable
class Generator(Protocol):
    """What builds the tree in `fit` and `regenerate`: any object with a `generate` method.

    It need not inherit from this class. It sees only vectors: the taxonomy gives the nodes their ids and
    names, keeps the user's corrections, and regroups the leaves if `main_topics` asks for another number
    of them. A saved file cannot hold a generator of your own, so pass it again to `Taxonomy.load`.

    Examples
    --------
    One level of topics, by scikit-learn's k-means:

    >>> from sklearn.cluster import KMeans
    >>> from tie_widget import Taxonomy
    >>> from tie_widget.generators import Outline
    >>> class Flat:
    ...     def generate(self, vectors, leaves, depth, rng):
    ...         kmeans = KMeans(leaves, n_init=10, random_state=rng.integers(2**31))
    ...         return Outline(parents=[-1] + [0] * leaves, placed=1 + kmeans.fit_predict(vectors))
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Flat()).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        """Arrange the documents in a hierarchy.

        Parameters
        ----------
        vectors : scipy.sparse.csr_array of shape (documents, columns)
            A row of length 1 for each document, so that a dot product is a cosine. There is at least one.
        leaves : int
            How many leaves suit so many documents; at least 1. It is advice.
        depth : int
            How many levels there is room for under the top. It is advice too.
        rng : numpy.random.Generator
            The source of all random choices, so that `random_state` repeats the tree.

        Returns
        -------
        Outline
            The nodes, and the node of each row of `vectors`.

        Examples
        --------
        >>> from tie_widget.generators import Bisecting
        >>> vectors = csr_array(np.eye(2, dtype=np.float32)[[0, 0, 1]])
        >>> len(Bisecting().generate(vectors, 2, 1, np.random.default_rng(0)).placed)
        3
        """
