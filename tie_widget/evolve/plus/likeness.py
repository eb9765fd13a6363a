"""Whether two clusters are one topic."""

import numpy as np

_LEAST_SHARED = 0.01  # for each document, so that a cluster whose documents share nothing can be divided by


def likeness(products: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """From the dot products of clusters' sums: their documents' similarity across, over that within.

    Unlike the cosine of two centroids, it is about 1 for two samples of one topic, however small.
    """
    between_members = np.maximum(products.diagonal() - sizes, _LEAST_SHARED * sizes)
    within = between_members / np.maximum(sizes * (sizes - 1), 1)
    scale = sizes * np.sqrt(within)
    return products / scale / scale[:, None]
