"""A permutation test: is any probe richer in one side than the richest is when the sides are shuffled?

Where nothing has changed, the true sides are one more shuffle. So the chance of any false alarm at all is the
level of the test, however many probes there are and however they overlap.
"""

from dataclasses import dataclass

import numpy as np

from . import tuning
from .probes import Probes


@dataclass(frozen=True, eq=False)
class Signal:
    """A probe that stands out."""

    members: np.ndarray  # which documents of the pool
    rising: bool
    p: float


@dataclass(frozen=True, eq=False)
class _Search:
    """Probes of one kind, looked through for a surplus of one side."""

    probes: Probes
    rising: bool
    bar: float  # taken off its scores, so that those of all searches compare


class Evidence:
    """`chosen` says which documents of the pool are of the period in question."""

    def __init__(self, kinds: list[Probes], chosen: np.ndarray, rng: np.random.Generator) -> None:
        self._chosen = chosen
        shuffled = [rng.permutation(chosen) for _ in range(tuning.SHUFFLES)]
        marks = np.stack([np.ones_like(chosen), chosen, *shuffled], axis=1).astype(np.float32)
        self._searches, bests = [], []
        for probes in kinds:
            counts = probes.count(marks)
            for rising in (True, False):
                best = _scores(probes, counts, chosen.mean(), rising).max(axis=(0, 1))
                handicap = probes.handicap if rising else probes.handicap + tuning.FALLING_HANDICAP
                bar = np.quantile(best, 0.9) + handicap
                self._searches.append(_Search(probes, rising, bar))
                bests.append(best[1:] - bar)
        self._by_chance = np.max(bests, axis=0)

    def strongest(self, among: np.ndarray) -> Signal:
        """The probe that stands out most, if only the documents `among` count."""
        marks = np.stack([among, among & self._chosen], axis=1).astype(np.float32)
        share = self._chosen[among].mean()
        scores = [
            _scores(search.probes, search.probes.count(marks), share, search.rising)[:, :, 0] - search.bar
            for search in self._searches
        ]
        best = int(np.argmax([some.max() for some in scores]))
        search, top = self._searches[best], scores[best].max()
        probe, reach = np.unravel_index(scores[best].argmax(), scores[best].shape)
        members = search.probes.members(int(probe), int(reach))
        as_strong = np.count_nonzero(self._by_chance >= top - 1e-3)  # rounding never breaks a tie
        return Signal(members & among, search.rising, (1 + as_strong) / (1 + tuning.SHUFFLES))


def _scores(probes: Probes, counts: np.ndarray, share: float, rising: bool) -> np.ndarray:
    """By probe, reach and shuffle: the log likelihood ratio of a surplus against none.

    `counts` has each ring's size, and then its chosen documents in each shuffle. The surplus is
    supposed to raise a document's odds of being of the side in step with its weight.
    """
    sizes, hits = counts[:, :, :1], counts[:, :, 1:]
    if not rising:
        hits, share = sizes - hits, 1 - share
    variance = np.maximum(np.float32(share * (1 - share)) * (probes.weights @ sizes), 0.01)
    surplus = tuning.SURPLUS_DOCUMENTS + tuning.SURPLUS_DEVIATIONS * np.sqrt(variance)
    raised = surplus / variance * probes.weights
    return np.log1p(raised) @ hits - np.log1p(np.float32(share) * raised) @ sizes
