"""All that a fitted taxonomy is."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..history.history import History
from ..readers.batch import Columns


@dataclass(frozen=True)
class State:
    """It is replaced whole, so a failure never leaves it half changed."""

    history: History
    columns: Columns  # those that `fit` read, which later batches are expected to have
    uid: str
    seen: frozenset[str] = frozenset()  # the keys of steps that have left the history
    sources: frozenset[str] = frozenset()  # digests of the files that documents were read from

    @property
    def keys(self) -> frozenset[str]:
        """Of all the work that has led here, or has been seen and set aside."""
        return self.seen | {step.key for step in self.history.steps}

    def with_history(self, history: History) -> State:
        undone = {step.key for step in self.history.undone}
        return replace(self, history=history, seen=self.seen | undone)
