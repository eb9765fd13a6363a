"""Score documents for each code, from a few examples and many documents without labels.

Two scores are added. Kernel ridge regression on the examples tells close codes apart. The cosine to a
code's centroid is steadier on few examples, and the centroid also takes in the unlabelled documents that
are guessed to have the code, which bring the words that the examples lack.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array

from ..vectors.geometry import TOLERANCE
from . import tuning
from .features import Features


@dataclass(frozen=True, eq=False)
class Scorer:
    examples: Features  # those of the regression
    coefficients: np.ndarray  # by example and code
    centroids: Features  # by code

    def scores(self, documents: Features) -> np.ndarray:
        """By document and code."""
        return _scores(kernel(documents, self.examples) @ self.coefficients, documents, self.centroids)


class Training:
    """Examples with their answers, and unlabelled documents. It can train on any part of the examples."""

    def __init__(self, examples: Features, answers: np.ndarray, codes: int, unlabelled: Features) -> None:
        self._examples, self._answers, self._codes, self._unlabelled = examples, answers, codes, unlabelled
        self._all = examples.followed_by(unlabelled)
        in_regression = examples[: tuning.MOST_IN_REGRESSION]
        self._among_examples = kernel(in_regression, in_regression)
        self._to_unlabelled = kernel(unlabelled, in_regression)

    def scorer(self, used: np.ndarray) -> Scorer:
        """Trained on the examples at these positions."""
        few = used[used < tuning.MOST_IN_REGRESSION]
        gram = self._among_examples[np.ix_(few, few)] + tuning.RIDGE * np.eye(len(few), dtype=np.float32)
        targets = (self._answers[few, None] == np.arange(self._codes)).astype(np.float32)
        coefficients = solve(gram, targets, assume_a="sym") if len(few) else targets

        coefficients *= len(few) / max(len(used), 1)  # it has its say only for the examples that it saw
        by_regression = self._to_unlabelled[:, few] @ coefficients
        centroids = self._centroids(used, np.zeros_like(by_regression))
        for _ in range(tuning.GUESS_ROUNDS if len(self._unlabelled) else 0):
            centroids = self._centroids(used, _scores(by_regression, self._unlabelled, centroids))
        return Scorer(self._examples[few], coefficients, centroids)

    def held_out_scores(self, tested: np.ndarray) -> np.ndarray:
        """The scores of the examples at these positions, each from a scorer that never saw it."""
        scores = np.zeros((len(tested), self._codes), np.float32)
        # Folds that were stratified would weaken a document's rivals more than its own code, and flatter.
        shuffled = np.random.default_rng(0).permutation(len(tested))
        for fold in range(min(tuning.FOLDS, len(tested))):
            at = shuffled[fold :: tuning.FOLDS]
            scorer = self.scorer(np.delete(np.arange(len(self._answers)), tested[at]))
            scores[at] = scorer.scores(self._examples[tested[at]])
        return scores

    def _centroids(self, used: np.ndarray, scores: np.ndarray) -> Features:
        """Of the examples, and of the unlabelled documents as these scores would code them."""
        guessed = np.flatnonzero(scores.max(axis=1) > TOLERANCE)
        guesses, answers = scores[guessed].argmax(axis=1), self._answers[used]
        allowed = tuning.GUESSES_PER_EXAMPLE * np.bincount(answers, minlength=self._codes)[guesses]
        guess_weights = np.minimum(tuning.GUESS_WEIGHT, allowed / np.bincount(guesses)[guesses])
        weights = np.concatenate([np.ones(len(used)), guess_weights]).astype(np.float32)
        cells = np.concatenate([answers, guesses]), np.concatenate([used, len(self._answers) + guessed])
        members = csr_array((weights, cells), shape=(self._codes, len(self._all)))

        words, meaning = members @ self._all.words, members @ self._all.meaning
        lengths = np.sqrt((words * words).sum(axis=1) + np.square(meaning).sum(axis=1)).clip(min=1e-12)
        words.data /= np.repeat(lengths, np.diff(words.indptr))
        return Features(words, meaning / lengths[:, None])


def kernel(documents: Features, examples: Features) -> np.ndarray:
    """Similarity, with that of meaning squared: nearly any two texts of a corpus have some."""
    share = max(float(np.square(examples.meaning).sum(axis=1).max(initial=0)), 1e-12)
    return (
        documents.shared_words(examples) + np.square(documents.shared_meaning(examples).clip(min=0)) / share
    )


def _scores(by_regression: np.ndarray, documents: Features, centroids: Features) -> np.ndarray:
    cosines = documents.shared_words(centroids) + documents.shared_meaning(centroids)
    return by_regression + tuning.CENTROID_WEIGHT * cosines
