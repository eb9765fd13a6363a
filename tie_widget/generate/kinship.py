"""How related two clusters are, for the levels above the leaves."""

from collections.abc import Sequence

import numpy as np

from ..vectors.space import COLUMNS
from . import tuning


def kinship(sums: Sequence[np.ndarray] | np.ndarray, sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Cosines between clusters' profiles, less the mean profile; about 0 for clusters of different fields.

    A profile is the square root of a centroid. That mutes the few words that make a leaf itself,
    and brings out the many that it shares with its field.
    """
    cosines = _profile_cosines(sums)
    shares = np.asarray(sizes) / max(np.sum(sizes), 1)
    # Centring would make two clusters that share no words with anything look alike.
    strangeness = np.maximum(1 - cosines / tuning.STRANGERS_BELOW, 0)
    return _among_neighbours(_centred(cosines, shares), shares) - tuning.STRANGER_PENALTY * strangeness


def _profile_cosines(sums: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    profiles = np.empty((len(sums), len(sums[0])), np.float32)
    for profile, total in zip(profiles, sums, strict=True):
        words, embedding = total[:COLUMNS], total[COLUMNS:]
        np.sqrt(words, out=profile[:COLUMNS])
        profile[COLUMNS:] = np.sign(embedding) * np.sqrt(np.abs(embedding))
    products = (profiles @ profiles.T).astype(float)
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    return products / (lengths * lengths[:, None])


def _centred(cosines: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The cosines that the same unit vectors have once their weighted mean is taken from each."""
    to_mean = cosines @ shares
    products = cosines + (shares @ to_mean - to_mean - to_mean[:, None])
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    return products / lengths / lengths[:, None]


def _among_neighbours(related: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Judge each cluster partly by its neighbours, and by what counts as close among them.

    A small or loose cluster is noisy, and less like anything than a large, tight one is.
    """
    count = len(related) // tuning.CLUSTERS_PER_NEIGHBOUR
    if count < 2:
        return related
    itself = np.eye(len(related))
    to_others = related - 2 * itself  # no cluster is its own neighbour
    to_neighbours = np.partition(to_others, -count, axis=1)[:, -count:]

    scale = np.maximum(to_neighbours.mean(axis=1), tuning.LEAST_USUAL_KINSHIP) ** tuning.LOCAL_SCALING
    scale /= scale.mean()
    scaled = related / scale / scale[:, None]

    is_neighbour = to_others >= to_neighbours[:, :1]
    pull = np.where(is_neighbour, np.maximum(to_others, 0) * shares, 0)
    blend = tuning.NEIGHBOURS_SAY * pull / np.maximum(pull.sum(axis=1, keepdims=True), 1e-9)
    blend += (1 - tuning.NEIGHBOURS_SAY) * itself
    return blend @ scaled @ blend.T
