"""From scores to probabilities that mean what they say, by how the held-out examples fared.

scikit-learn's calibrators need several examples of each class and some mistakes. These start from a usual
value, and so work on a handful of labels too.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, softmax

from . import tuning

_CERTAIN = 1 - 1e-9


def sharpness(scores: np.ndarray, answers: np.ndarray) -> float:
    """Temperature scaling: the factor on the scores, before their softmax."""
    is_right = scores.argmax(axis=1) == answers

    def confidence(step: np.ndarray) -> np.ndarray:
        return softmax(tuning.USUAL_SHARPNESS * np.exp(step[0]) * scores, axis=1).max(axis=1)

    return float(tuning.USUAL_SHARPNESS * np.exp(_best_steps(confidence, is_right, count=1)[0]))


@dataclass(frozen=True)
class Correction:
    """Platt scaling of the winner's probability, which a softmax overstates where it is high."""

    slope: float
    shift: float

    @classmethod
    def learn(cls, probabilities: np.ndarray, is_right: np.ndarray) -> "Correction":
        def corrected(steps: np.ndarray) -> "Correction":
            return cls(float(np.exp(steps[0])), float(steps[1]))

        return corrected(_best_steps(lambda steps: corrected(steps).of(probabilities), is_right, count=2))

    def of(self, probabilities: np.ndarray) -> np.ndarray:
        return expit(self.slope * logit(probabilities.clip(1 - _CERTAIN, _CERTAIN)) + self.shift)


def _best_steps(
    confidence: Callable[[np.ndarray], np.ndarray], is_right: np.ndarray, count: int
) -> np.ndarray:
    """The steps away from the usual values with which `confidence` best foretells the right answers."""
    from scipy.optimize import minimize

    def surprise(steps: np.ndarray) -> float:
        sure = confidence(steps)
        foreseen = np.where(is_right, sure, 1 - sure)
        return tuning.DOUBT * np.square(steps).sum() - np.log(foreseen + tuning.SLIPS).sum()

    return minimize(surprise, np.zeros(count), bounds=[(-4, 4)] * count).x
