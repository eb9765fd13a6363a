"""Make fewer clusters of many, by joining those that lose least by it."""

import numpy as np


def loss_if_joined(squares: np.ndarray, other_squares: np.ndarray, products: np.ndarray) -> np.ndarray:
    """How much less similar, in all, two clusters' documents would be to one centroid than to their own.

    It follows from the squared lengths of the two sums, and their dot product.
    """
    together = np.maximum(squares + other_squares + 2 * products, 0)
    return np.sqrt(squares) + np.sqrt(other_squares) - np.sqrt(together)


def joined_down_to(sums: np.ndarray, count: int) -> np.ndarray:
    """For each cluster, which of `count` it is in once the cheapest two have been joined again and again."""
    products = (sums @ sums.T).astype(float)
    squares = products.diagonal()
    losses = loss_if_joined(squares, squares[:, None], products)
    np.fill_diagonal(losses, np.inf)
    went_into = np.arange(len(sums))
    for _ in range(len(sums) - count):
        stays, goes = divmod(int(losses.argmin()), len(sums))
        products[stays] += products[goes]
        products[:, stays] += products[:, goes]
        went_into[went_into == goes] = stays
        losses[goes] = losses[:, goes] = np.inf
        others = np.isfinite(losses[stays])
        afresh = loss_if_joined(squares[stays], squares[others], products[stays, others])
        losses[stays, others] = losses[others, stays] = afresh
    _, numbered = np.unique(went_into, return_inverse=True)
    return numbered
