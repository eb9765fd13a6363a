"""How related two clusters are, for the levels above the leaves."""

from collections.abc import Sequence

import numpy as np

from ..vectors.space import COLUMNS

BLEND = 0.15  # of a cluster's profile, which its neighbours give


def kinship(sums: Sequence[np.ndarray] | np.ndarray, sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Cosines between clusters' profiles, less the mean profile; about 0 for clusters of different fields.

    A profile is the square root of a centroid. That mutes the few words that make a leaf itself,
    and brings out the many that it shares with its field.
    """
    profiles = np.empty((len(sums), len(sums[0])), np.float32)
    for profile, total in zip(profiles, sums, strict=True):
        np.sqrt(total[:COLUMNS], out=profile[:COLUMNS])
        profile[COLUMNS:] = np.sign(total[COLUMNS:]) * np.sqrt(
            np.abs(total[COLUMNS:])
        )  # embeddings have signs
    gram = (profiles @ profiles.T).astype(float)
    norms = np.sqrt(np.maximum(gram.diagonal(), 1e-12))
    gram /= norms * norms[:, None]
    # Centring would make two clusters that share no words with anything look alike.
    strangers = np.maximum(1 - gram / 0.05, 0)
    weights = np.asarray(sizes) / max(np.sum(sizes), 1)
    to_mean = gram @ weights
    gram += weights @ to_mean - to_mean - to_mean[:, None]
    norms = np.sqrt(np.maximum(gram.diagonal(), 1e-12))
    return _smoothed(gram / norms / norms[:, None], weights) - 0.3 * strangers


def _smoothed(related: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Judge each cluster partly by its neighbours, and by what counts as close among them.

    A small or loose cluster is noisy, and less like anything than a large, tight one is.
    """
    if (neighbours := len(related) // 8) < 2:
        return related
    others = related - 2 * np.eye(len(related))
    nearest = np.partition(others, -neighbours, axis=1)[:, -neighbours:]
    scale = np.maximum(nearest.mean(axis=1), 0.02) ** 0.25
    scale /= scale.mean()
    pull = np.where(others >= nearest[:, :1], np.maximum(others, 0) * weights, 0)
    blend = BLEND * pull / np.maximum(pull.sum(axis=1, keepdims=True), 1e-9) + (1 - BLEND) * np.eye(
        len(related)
    )
    return blend @ (related / scale / scale[:, None]) @ blend.T


def average_linkage(related: np.ndarray, sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """A linkage in SciPy's form. SciPy's own cannot weigh a cluster by its documents."""
    count, top = len(related), related.max()
    related, weights = related.copy(), [max(float(size), 1) for size in sizes]
    np.fill_diagonal(related, -np.inf)
    numbers, leaves, merges = list(range(count)), [1] * count, []
    nearest, everyone = related.argmax(axis=1), np.arange(count)
    for merge in range(count - 1):
        a = int(related[everyone, nearest].argmax())
        b = int(nearest[a])
        merges.append([numbers[a], numbers[b], top - related[a, b], leaves[a] + leaves[b]])
        numbers[a], leaves[a], weights[a] = count + merge, leaves[a] + leaves[b], weights[a] + weights[b]
        share = weights[b] / weights[a]
        related[a] = related[:, a] = (1 - share) * related[a] + share * related[b]
        related[b] = related[:, b] = -np.inf
        stale = np.flatnonzero((nearest == a) | (nearest == b))
        nearest[stale] = related[stale].argmax(axis=1)
    return np.array(merges).reshape(-1, 4)
