"""An immutable sparse matrix that grows by rows at the cost of the new rows alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from threading import RLock
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array

MAX_ENTRIES = 1_400_000_000  # with room to grow, they are counted in 32 bits
ROOM = 1.5  # a new heap's size over its contents: more is copied less often, and takes more memory


class _Heap:
    """Room for rows. A matrix writes past the rows of every live matrix that shares it, so none is harmed."""

    def __init__(self, blocks: Sequence[csr_array]) -> None:
        entries, rows = _size(blocks)
        if entries > MAX_ENTRIES:
            raise ValueError(
                f"A taxonomy holds at most {MAX_ENTRIES:,} words, or numbers in embeddings, and this would "
                f"make {entries:,}. Fit a sample and predict the rest."
            )
        self.data = np.empty(int(entries * ROOM), blocks[0].dtype)
        self.indices = np.empty(int(entries * ROOM), np.int32)
        self.indptr = np.zeros(int(rows * ROOM) + 1, np.int32)
        self.rows = 0
        self.ends: WeakKeyDictionary[Ragged, int] = WeakKeyDictionary()  # where each live matrix ends
        self.lock = RLock()
        for block in blocks:
            self.write(block)

    def has_room(self, blocks: Sequence[csr_array]) -> bool:
        entries, rows = _size(blocks)
        return self.rows + rows < len(self.indptr) and self.indptr[self.rows] + entries <= len(self.data)

    def write(self, block: csr_array) -> None:
        start = int(self.indptr[self.rows])
        rows = self.rows + block.shape[0]
        self.data[start : start + block.nnz] = block.data
        self.indices[start : start + block.nnz] = block.indices
        self.indptr[self.rows + 1 : rows + 1] = block.indptr[1:] + start
        self.rows = rows


def _size(blocks: Sequence[csr_array]) -> tuple[int, int]:
    """How many entries they have, and how many rows."""
    return sum(block.nnz for block in blocks), sum(block.shape[0] for block in blocks)


@dataclass(frozen=True, eq=False)
class Ragged:
    """Rows of (column, value) entries, kept in the order given. A column may repeat within a row."""

    heap: _Heap
    slots: np.ndarray  # where each row is in the heap, in rising order
    width: int

    def __post_init__(self) -> None:
        with self.heap.lock:
            self.heap.ends[self] = self._end

    @property
    def _end(self) -> int:
        return int(self.slots[-1]) + 1 if len(self.slots) else 0

    @classmethod
    def of(cls, blocks: Sequence[csr_array]) -> Ragged:
        heap = _Heap(blocks)
        return cls(heap, np.arange(heap.rows, dtype=np.int32), blocks[-1].shape[1])

    def __len__(self) -> int:
        return len(self.slots)

    def __getitem__(self, rows: np.ndarray | slice) -> csr_array:
        return self._all()[self.slots[rows]]

    def __matmul__(self, vector: np.ndarray) -> np.ndarray:
        return (self._all() @ vector)[self.slots]

    def _all(self) -> csr_array:
        """The heap as far as this matrix reaches, without a copy."""
        heap = self.heap
        end = heap.indptr[self._end]
        parts = heap.data[:end], heap.indices[:end], heap.indptr[: self._end + 1]
        return csr_array(parts, shape=(self._end, self.width))

    def __reduce__(self) -> tuple[object, ...]:
        # The heap also holds unused memory, and rows that belong to other matrices.
        return Ragged.of, ([self[:]],)

    def lengths(self, rows: np.ndarray | slice) -> np.ndarray:
        """How many entries each of these rows has."""
        slots = self.slots[rows]
        return self.heap.indptr[slots + 1] - self.heap.indptr[slots]

    def columns_in(self, rows: np.ndarray) -> np.ndarray:
        """For each column, whether any of these rows has an entry in it. No row is copied."""
        found, slots, bounds = np.zeros(self.width, bool), self.slots[rows], self.heap.indptr
        for run in np.split(slots, np.flatnonzero(np.diff(slots) != 1) + 1):
            if len(run):
                found[self.heap.indices[bounds[run[0]] : bounds[run[-1] + 1]]] = True
        return found

    def openings(self, rows: np.ndarray, most: int) -> csr_array:
        """The first `most` entries of each row. The others are not even copied."""
        lengths = np.minimum(self.lengths(rows), most)
        bounds = np.append(0, np.cumsum(lengths))
        at = np.repeat(self.heap.indptr[self.slots[rows]] - bounds[:-1], lengths) + np.arange(bounds[-1])
        return csr_array((self.heap.data[at], self.heap.indices[at], bounds), shape=(len(rows), self.width))

    def extended(self, blocks: Sequence[csr_array]) -> Ragged:
        """A matrix with these rows after its own. This one stays as it is."""
        heap = self.heap
        with heap.lock:
            start = max(heap.ends.values())
            heap.rows = start  # what lies beyond was written by matrices that are gone
            if not heap.has_room(blocks):
                return Ragged.of([self[:], *blocks])
            for block in blocks:
                heap.write(block)
            slots = np.concatenate([self.slots, np.arange(start, heap.rows, dtype=np.int32)])
            return Ragged(heap, slots, max(self.width, blocks[-1].shape[1]))

    def head(self, length: int) -> Ragged:
        return Ragged(self.heap, self.slots[:length], self.width)
