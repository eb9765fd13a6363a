"""Let each document choose among its nearest clusters by how well their words predict its own.

The main directions miss a topic's rarer words. A cosine sees them, but lets one heavy word decide. Taking
each cluster as a bag from which its documents' words are drawn (naive Bayes) asks for all of them.
"""

import numpy as np
from scipy.sparse import csr_array

from ..parallel import blocks, map_in_threads
from ..vectors.geometry import group_sums, row_run, row_sums
from . import tuning


def polished(
    words: csr_array, clusters: np.ndarray, rivals: np.ndarray, closeness: np.ndarray, effort: tuning.Effort
) -> np.ndarray:
    """Each document's best cluster among its `rivals`. Its present one is judged without it.

    A score is the mean log-likelihood of its words, plus some of its `closeness` along the directions.
    """
    bags = group_sums(words, clusters, int(rivals.max()) + 1)
    # Each bag gets some of the whole corpus's words too, or a word that it happens to lack would rule it out.
    padding = np.maximum(effort.padding * bags.mean(axis=0), np.float32(1e-9))
    bag_sizes, padding_size = bags.sum(axis=1), padding.sum()

    def best_in(run: slice) -> np.ndarray:
        part = row_run(words, run)
        counts, padded = np.diff(part.indptr), padding.take(part.indices)
        sizes = np.maximum(row_sums(part, part.data), 1e-9)
        scores = effort.directions_say * closeness[run]
        for score, rival in zip(scores.T, rivals[run].T, strict=True):
            is_own = rival == clusters[run]
            in_bag = bags.take((rival * bags.shape[1]).repeat(counts) + part.indices)
            in_bag -= part.data * is_own.repeat(counts)
            found = row_sums(part, part.data * np.log(in_bag.clip(min=0) + padded))
            score += found / sizes - np.log(bag_sizes[rival] - sizes * is_own + padding_size)
        return np.take_along_axis(rivals[run], scores.argmax(axis=1, keepdims=True), axis=1).ravel()

    runs = blocks(np.diff(words.indptr), least=100_000, most=400_000)  # small enough to stay in the cache
    return np.concatenate(map_in_threads(best_in, runs))
