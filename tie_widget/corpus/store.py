"""Every document that a taxonomy has been given, by row, in order of arrival."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..readers.dates import dates_in_zone
from ..readers.tables import stacked
from .index import Index

MANY_ROWS = 0.02  # of the corpus: for more, listing all the ids is quicker than asking for each


@dataclass(frozen=True, eq=False)
class Part:
    """The documents that one batch brought."""

    texts: pa.LargeStringArray
    ids: list[Hashable]
    metadata: pd.DataFrame
    embeddings: np.ndarray | None
    languages: tuple[str, ...]  # in which its words are read
    name: str | None = None
    batch: int = 0  # its number, where the fit is 0

    def __len__(self) -> int:
        return len(self.ids)

    def __reduce__(self) -> tuple[Any, ...]:
        """Arrow would pickle the whole of the user's column, of which these documents may be a slice."""
        rows = np.arange(len(self))
        metadata = self.metadata.take(rows[::-1]).take(rows[::-1])  # taking all in order would copy nothing
        fields = self.ids, metadata.reset_index(drop=True), self.embeddings, self.languages, self.name
        return Part, (self.texts.take(rows), *fields, self.batch)

    def take(self, positions: np.ndarray) -> pa.LargeStringArray:
        """The texts at these positions, without a copy if that is all of them."""
        whole = len(positions) == len(self) and (np.diff(positions) == 1).all()
        return self.texts if whole else self.texts.take(positions)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Rows are only ever appended. A removed document keeps its row, so that `undo` can bring it back."""

    parts: tuple[Part, ...] = ()
    starts: tuple[int, ...] = (0,)  # each part's first row, then the number of rows
    index: Index[Hashable] = field(default_factory=Index)

    def __len__(self) -> int:
        return self.starts[-1]

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the cached metadata, which may be such a slice too."""
        return Corpus, (self.parts, self.starts, self.index)

    def extended(self, *parts: Part) -> Corpus:
        if not parts:
            return self
        starts = (*self.starts[:-1], *accumulate(map(len, parts), initial=len(self)))
        ids = list(chain.from_iterable(part.ids for part in parts))
        return Corpus((*self.parts, *parts), starts, self.index.extended(ids))

    def head(self, parts: int) -> Corpus:
        """The corpus as it was when it had so many parts."""
        return Corpus(self.parts[:parts], self.starts[: parts + 1], self.index.head(self.starts[parts]))

    @property
    def next_batch(self) -> int:
        return self.parts[-1].batch + 1 if self.parts else 0

    def part_of(self, rows: np.ndarray) -> np.ndarray:
        """The position of each row's part."""
        return np.searchsorted(self.starts, rows, side="right") - 1

    def batch_of(self, rows: np.ndarray) -> np.ndarray:
        """The number of each row's batch. It stays when the parts of earlier batches are forgotten."""
        return np.array([part.batch for part in self.parts])[self.part_of(rows)]

    def ids(self, rows: np.ndarray) -> list[Hashable]:
        keys = self.index.keys() if len(rows) > MANY_ROWS * len(self) else self.index
        return [keys[row] for row in rows.tolist()]

    def text(self, row: int) -> str:
        part = bisect_right(self.starts, row) - 1
        return self.parts[part].texts[row - self.starts[part]].as_py()

    def embedding(self, row: int) -> np.ndarray:
        part = bisect_right(self.starts, row) - 1
        embeddings = self.parts[part].embeddings
        assert embeddings is not None
        return embeddings[row - self.starts[part]]

    def texts(self, rows: np.ndarray) -> pa.ChunkedArray:
        if not len(rows):
            return pa.chunked_array([], pa.large_string())
        # Arrow's own `take` would first copy all the parts into one.
        parts = self.part_of(rows)
        runs = np.flatnonzero(np.diff(parts, prepend=-1))  # where the rows pass into another part
        return pa.chunked_array(
            self.parts[part].take(run - self.starts[part])
            for part, run in zip(parts[runs].tolist(), np.split(rows, runs[1:]), strict=True)
        )

    @cached_property
    def metadata(self) -> pd.DataFrame:
        """The user's other columns, by row."""
        frames = [part.metadata for part in self.parts]
        frames = [frame for frame in frames if len(frame)] or frames
        dated = {name: kind for frame in frames for name, kind in frame.dtypes.items() if kind.kind == "M"}
        return stacked([_dated(frame, dated) for frame in frames])

    def embeddings(self, rows: slice) -> np.ndarray | None:
        """The embeddings of a run of rows, if the corpus has any."""
        if self.parts[0].embeddings is None:
            return None
        first, last = self.part_of(np.array([rows.start, max(rows.start, rows.stop - 1)]))
        found = [self.parts[0].embeddings[:0]]  # which gives the width, also where there is no row
        for part, start in zip(self.parts[first : last + 1], self.starts[first:], strict=False):
            if part.embeddings is not None:
                found.append(part.embeddings[max(rows.start - start, 0) : rows.stop - start])
        return np.concatenate(found)


def _dated(frame: pd.DataFrame, kinds: dict[Hashable, Any]) -> pd.DataFrame:
    """A CSV file has as text the dates that a workbook or a data frame has as dates. They make one column."""
    for name, kind in kinds.items():
        if name not in frame or frame[name].dtype.kind != "O":
            continue
        with suppress(ValueError):  # they stay text if they are ambiguous
            dates = dates_in_zone(frame[name], getattr(kind, "tz", None))
            if dates is not None:
                frame = frame.copy()
                frame[name] = dates
    return frame
