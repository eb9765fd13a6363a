"""The many small arrays of a saved file, laid end to end by type. JSON points to each by its place."""

import math
from typing import Any
from zipfile import ZipFile

import numpy as np

from . import members

Place = list[Any]  # the pool's name, the first entry, and then the shape


class ArrayWriter:
    def __init__(self) -> None:
        self._pools: dict[str, list[np.ndarray]] = {}
        self._filled: dict[str, int] = {}
        self._places: dict[int, Place] = {}  # by identity, so that shared embeddings are written once

    def place(self, array: np.ndarray | None) -> Place | None:
        if array is None:
            return None
        if id(array) not in self._places:
            pool = array.dtype.name
            start = self._filled.get(pool, 0)
            self._pools.setdefault(pool, []).append(array)
            self._filled[pool] = start + array.size
            self._places[id(array)] = [pool, start, *array.shape]
        return self._places[id(array)]

    def write(self, zipped: ZipFile) -> dict[str, str]:
        """Returns the member that holds each pool."""
        names = {pool: f"arrays/{pool}.npy" for pool in self._pools}
        for pool, arrays in self._pools.items():
            members.write_array(zipped, names[pool], np.concatenate(arrays, axis=None))
        return names


class ArrayReader:
    def __init__(self, zipped: ZipFile, names: dict[str, str]) -> None:
        self._pools = {pool: members.read_array(zipped, name).ravel() for pool, name in names.items()}
        self._arrays: dict[tuple[Any, ...], np.ndarray] = {}  # what was shared stays shared

    def at(self, place: Place) -> np.ndarray:
        pool, start, *shape = place
        if len(shape) == 1:  # as nearly all are, and only embeddings are shared
            return self._pools[pool][start : start + shape[0]]
        array = self._pools[pool][start : start + math.prod(shape)].reshape(shape)
        return self._arrays.setdefault(tuple(place), array)

    def optional(self, place: Place | None) -> np.ndarray | None:
        return None if place is None else self.at(place)
