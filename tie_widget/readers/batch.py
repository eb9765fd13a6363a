"""Documents as the rest of the package sees them, whatever they arrived as."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa


class AdvisedError(ValueError):
    """A finding, and then advice in Python's terms. The explorer asks a question in place of the advice."""

    @property
    def finding(self) -> str:
        return self.args[0]

    def __str__(self) -> str:
        return " ".join(self.args)


class ColumnError(ValueError):
    """It is not clear which of a table's `columns` plays a `role`: "text", "id" or "categories"."""

    def __init__(self, message: str, columns: Iterable[Hashable] = (), role: str = "text") -> None:
        super().__init__(message)
        self.columns = [str(column) for column in columns]
        self.role = role


@dataclass(frozen=True)
class Columns:
    """Which columns of a table were used. A taxonomy remembers them from `fit`."""

    text: tuple[str, ...] | None = None
    id: str | None = None
    categories: tuple[str, ...] | None = None
    # One export may hold "099" and "100", the next only 100 and 101. They must agree on what 100 is.
    integer_ids: bool | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """Some documents, with everything that came with them, row for row."""

    texts: pa.LargeStringArray  # a missing text is ""
    ids: list[Hashable] | None  # plain, distinct str or int; None when the input has none
    metadata: pd.DataFrame
    categories: list[tuple[str, ...]] | None = None  # a path per document, () where it has none
    columns: Columns = field(default_factory=Columns)
    unread: tuple[tuple[str, str], ...] = ()  # (file, why)
    repeats: int = 0  # rows dropped for repeating an earlier row's id and text
    kept: np.ndarray | None = None  # the input's positions that remain, if any row was dropped
    stand_ins: np.ndarray | None = None  # if any row was a repeat, each input row's document
    name: str | None = None  # given by `batches`
    notes: tuple[str, ...] = ()  # sentences for the summary, such as that this is a sample
    files: tuple[Path, ...] = ()  # the resolved paths that it was read from

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        noun = "document" if len(self) == 1 else "documents"
        return f"<Batch{name} of {len(self):,} {noun}>"

    def take(self, positions: Sequence[int] | np.ndarray) -> Batch:
        """The documents at these positions. `kept` still points into the original input."""
        rows = np.asarray(positions, dtype=np.int64)
        picked = rows.tolist()
        return replace(
            self,
            texts=self.texts.take(rows),
            ids=None if self.ids is None else [self.ids[row] for row in picked],
            metadata=self.metadata.take(rows).reset_index(drop=True),
            categories=None if self.categories is None else [self.categories[row] for row in picked],
            kept=rows if self.kept is None else self.kept[rows],
            stand_ins=None,
        )
