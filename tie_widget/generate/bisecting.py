"""Bisecting k-means, as in both papers."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..tree.outline import Outline
from ..vectors.geometry import TOLERANCE, compact
from .shape import over_leaves


@dataclass(frozen=True)
class Bisecting:
    """Cut the largest cluster in two, keeping the best of some `trials`, until there are √(n/2) or `leaves`.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> Taxonomy(generator=Bisecting()).fit(texts).nodes["size"].tolist()
    [6, 3, 3]
    """

    leaves: int | None = None
    trials: int = 4

    def generate(self, vectors: csr_array, leaves: int, depth: int, rng: np.random.Generator) -> Outline:
        wanted = self.leaves or min(leaves, round(math.sqrt(vectors.shape[0] / 2)))
        clusters, whole = [np.arange(vectors.shape[0])], [0]
        cuts: list[tuple[int, int]] = []  # the cluster cut, and the first of its two halves
        tried: set[int] = set()
        while len(whole) < wanted and (open_ := [at for at in whole if at not in tried]):
            largest = max(open_, key=lambda at: len(clusters[at]))
            tried.add(largest)
            rows = clusters[largest]
            if (side := bisect(vectors[rows], rng, self.trials)).any():
                cuts.append((largest, len(clusters)))
                whole = [*(at for at in whole if at != largest), len(clusters), len(clusters) + 1]
                clusters += [rows[~side], rows[side]]

        leaf_of, number, sizes = np.zeros(vectors.shape[0], int), {}, dict.fromkeys(whole, 1)
        for leaf, at in enumerate(whole):
            leaf_of[clusters[at]] = number[at] = leaf
        merges = []
        for at, half in reversed(cuts):
            number[at], sizes[at] = len(number), sizes[half] + sizes[half + 1]
            merges.append([number[half], number[half + 1], math.log(len(clusters[at])), sizes[at]])
        return over_leaves(np.array(merges).reshape(-1, 4), leaf_of, depth)


def bisect(vectors: csr_array, rng: np.random.Generator, trials: int = 4) -> np.ndarray:
    """Spherical 2-means, all trials at once: true for the smaller half, and for none if all are alike.

    A document is compared with its own half less itself. Otherwise it would never leave a small one.
    """
    documents, dots_with = vectors.shape[0], _gram(vectors)
    to_total = dots_with(np.ones((documents, 1), np.float32))
    squared = float(to_total.sum())
    # Start from random directions, turned a few times towards the main axis of variation.
    scores = rng.standard_normal((documents, trials), np.float32)
    for _ in range(4):
        scores = dots_with(scores - scores.mean(axis=0))
    sides = scores > scores.mean(axis=0) + TOLERANCE * np.abs(scores).max(axis=0)
    best, best_score = np.zeros(documents, bool), math.sqrt(squared) * (1 + TOLERANCE)
    for _ in range(6):
        to_one, counts = dots_with(sides.astype(np.float32)), sides.sum(axis=0)
        of_one = np.maximum((to_one * sides).sum(axis=0), 0)
        of_other = np.maximum(((to_total - to_one) * ~sides).sum(axis=0), 0)
        outcomes = (np.sqrt(of_one) + np.sqrt(of_other)) * ((counts > 0) & (counts < documents))
        if outcomes.max() > best_score:
            best, best_score = sides[:, outcomes.argmax()], outcomes.max()
        moved = _gain(to_one, of_one, sides) > _gain(to_total - to_one, of_other, ~sides)
        if (moved == sides).all():
            break
        sides = moved
    return best if 2 * best.sum() <= documents else ~best


def _gram(vectors: csr_array) -> Callable[[np.ndarray], np.ndarray]:
    """From weights on the documents to each document's dot product with their weighted sum."""
    if vectors.shape[0] > 300:
        vectors, _ = compact(vectors)
        transposed = vectors.T
        return lambda weights: vectors @ (transposed @ weights)
    shared = compact(vectors, least=2)[0].toarray()
    pairs = shared @ shared.T
    np.fill_diagonal(pairs, 1)
    return lambda weights: pairs @ weights


def _gain(dot: np.ndarray, squared: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """How much longer a half's sum is with each document than without it."""
    sign = np.where(inside, np.float32(-1), np.float32(1))
    return sign * (np.sqrt(np.maximum(squared + 2 * sign * dot + 1, 0)) - np.sqrt(squared))
