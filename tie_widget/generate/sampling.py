"""Samples, which bound the work on a large corpus."""

import numpy as np


def sample_rows(total: int, most: int, rng: np.random.Generator) -> np.ndarray:
    """At most so many of `total` rows, ascending."""
    if total <= most:
        return np.arange(total)
    return np.sort(rng.choice(total, most, replace=False))
