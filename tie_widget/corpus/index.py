"""An immutable numbering of keys that grows without being copied."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import repeat
from typing import Generic, TypeVar

import numpy as np

Key = TypeVar("Key", bound=Hashable)

# Of the settled keys. With more recent ones each extension copies more; with fewer, all are settled oftener.
RECENT_SHARE = 0.25


class Index(Generic[Key]):
    """Keys numbered in order of arrival. A key that arrives twice answers with its later number.

    A large settled part is shared by every index made from this one; only the recent keys are copied.
    """

    def __init__(self, keys: Iterable[Key] = ()) -> None:
        self._settled = list(keys)
        self._settled_at = dict(zip(self._settled, range(len(self._settled)), strict=True))
        self._recent: list[Key] = []
        self._recent_at: dict[Key, int] = {}

    def __len__(self) -> int:
        return len(self._settled) + len(self._recent)

    def __getitem__(self, number: int) -> Key:
        settled = len(self._settled)
        return self._settled[number] if number < settled else self._recent[number - settled]

    def keys(self) -> list[Key]:
        return self._settled + self._recent

    def find(self, keys: Iterable[Key]) -> list[int]:
        """The number of each key, or -1."""
        keys = list(keys)
        numbers = map(self._settled_at.get, keys, repeat(-1))
        if self._recent:
            numbers = map(self._recent_at.get, keys, numbers)  # the settled number is the default
        return list(numbers)

    def including(self, keys: list[Key]) -> tuple[Index[Key], np.ndarray]:
        """The index with those of these distinct keys that it lacks, and the number of each key."""
        if not len(self):
            return Index(keys), np.arange(len(keys), dtype=np.int32)
        numbers = np.array(self.find(keys), np.int32)
        new = np.flatnonzero(numbers < 0)
        numbers[new] = np.arange(len(new)) + len(self)
        return self.extended([keys[at] for at in new.tolist()]), numbers

    def extended(self, keys: Sequence[Key]) -> Index[Key]:
        """An index with these keys after its own. This one stays as it is."""
        if len(self._recent) + len(keys) > len(self._settled) * RECENT_SHARE:
            return Index([*self._settled, *self._recent, *keys])
        numbers = zip(keys, range(len(self), len(self) + len(keys)), strict=True)
        return self._with([*self._recent, *keys], self._recent_at | dict(numbers))

    def only(self, numbers: np.ndarray) -> Index[Key]:
        """An index of the keys with these numbers, in this order."""
        return Index(map(self.keys().__getitem__, numbers.tolist()))

    def head(self, length: int) -> Index[Key]:
        """The index as it was when it had `length` keys."""
        if length < len(self._settled):
            return Index(self._settled[:length])
        recent = self._recent[: length - len(self._settled)]
        return self._with(recent, dict(zip(recent, range(len(self._settled), length), strict=True)))

    def _with(self, recent: list[Key], recent_at: dict[Key, int]) -> Index[Key]:
        other: Index[Key] = Index()
        other._settled, other._settled_at = self._settled, self._settled_at
        other._recent, other._recent_at = recent, recent_at
        return other
