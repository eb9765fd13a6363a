"""How related two clusters are, for the levels above the leaves."""

from collections.abc import Sequence

import numpy as np

from ..vectors.space import COLUMNS
from . import tuning


def kinship(sums: Sequence[np.ndarray] | np.ndarray, sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Cosines between clusters' profiles, less the mean profile; about 0 for clusters of different fields.

    A profile is a centroid to the power of ¾. That mutes the few words that make a leaf itself,
    and brings out the many that it shares with its field.
    """
    cosines = _profile_cosines(sums)
    shares = np.asarray(sizes) / max(np.sum(sizes), 1)
    related = _among_neighbours(_centred(cosines, shares), shares)
    # Centring would make a cluster that shares no words with anything look like the loosest of the others.
    return related - tuning.STRANGER_PENALTY * _strangeness(cosines)


def _strangeness(cosines: np.ndarray) -> np.ndarray:
    """From 1 for two clusters that share no words, to 0 for two that share some."""
    to_closest = (cosines - np.eye(len(cosines))).max(axis=1)
    enough = max(tuning.STRANGERS_BELOW, tuning.STRANGERS_PART * float(np.median(to_closest)))
    return np.maximum(1 - cosines / enough, 0)


def _profile_cosines(sums: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    has_embeddings = len(sums[0]) > COLUMNS
    # Terms take the columns in order, so a small vocabulary leaves the last ones empty.
    width = len(sums[0]) if has_embeddings else np.flatnonzero(sum(sums)).max(initial=0) + 1
    profiles = np.empty((len(sums), width), np.float32)
    for profile, total in zip(profiles, sums, strict=True):
        entries = total[:width]
        magnitudes = np.abs(entries) if has_embeddings else entries
        np.sqrt(magnitudes * np.sqrt(magnitudes), out=profile)  # many times quicker than a power
        if has_embeddings:
            np.copysign(profile, entries, out=profile)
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
