"""Which documents are too old for a sliding window."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..coding.categories import is_labelled
from ..readers.cells import spell
from ..readers.dates import dates_of
from ..tree.sentences import Case, Sentence
from ..tree.tree import Tree
from ..trends.periods import cells_of, periods

UNDATED = Case("undated", "Kept {count:#document} with no date in “{column}”.")
LABELS_LEFT = Case(
    "labels left", "With them went {count:#document} that you had labelled. keep_labelled=True keeps those."
)

_YEAR = re.compile(r"[12]\d{3}")
_DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Window:
    """One of the first four says where it starts. `by` is a column of dates; without it, arrival decides."""

    before: Any = None
    documents: int | None = None
    batches: int | None = None
    days: int | None = None
    by: Hashable | None = None
    keep_labelled: bool = False

    def __post_init__(self) -> None:
        if self.days is not None and self.by is None:
            raise ValueError("days= goes with by=, a column of dates.")
        if self.batches is not None and self.by is not None:
            raise ValueError("batches= goes by arrival, so it takes no by=.")

    def outside(self, tree: Tree) -> tuple[np.ndarray, list[Sentence]]:
        """The rows to remove, and what the user should know of that."""
        rows, notes = tree.rows(), []
        if not len(rows):
            return rows, []
        if self.by is None:
            is_old = self._by_arrival(tree, rows)
        else:
            dates = _dates(cells_of(tree, self.by))
            if dates is None:
                raise ValueError(f"by= needs dates or years, and the column {self.by!r} does not hold any.")
            is_old = self._by_date(dates).to_numpy(bool)
            if undated := dates.isna().sum():
                notes.append(UNDATED.given(count=undated, column=str(self.by)))
        labelled = is_labelled(tree, rows)
        if self.keep_labelled:
            is_old = is_old & ~labelled
        elif (lost := np.count_nonzero(is_old & labelled)) and not labelled.all():
            notes.append(LABELS_LEFT.given(count=lost))
        return rows[is_old], notes

    def _by_arrival(self, tree: Tree, rows: np.ndarray) -> np.ndarray:
        if self.documents is not None:
            return np.arange(len(rows)) < len(rows) - self.documents
        first = _batch(tree, self.before) if self.batches is None else tree.corpus.next_batch - self.batches
        return tree.corpus.batch_of(rows) < first

    def _by_date(self, dates: pd.Series) -> pd.Series:
        if self.documents is not None:  # of two with one date, the later arrival is the newer
            return dates.rank(method="first") <= dates.count() - self.documents
        if self.days is not None:
            return (_latest(dates).normalize() - dates.dt.normalize()).dt.days >= self.days
        start = _dates(pd.Series([self.before]))
        if start is None:
            raise ValueError(f"before={self.before!r} is not a date. Write it as 2025-01-31.")
        return dates < start[0]


def _batch(tree: Tree, before: Any) -> int:
    """The number of the batch that the user means."""
    last = tree.corpus.next_batch - 1
    if isinstance(before, Integral) and not isinstance(before, bool) and 0 <= int(before) <= last:
        return int(before)
    known = periods(tree)
    named = [number for at, number in enumerate(known.batches) if known.title(at) == str(before)]
    if len(named) != 1:
        raise ValueError(
            f"{len(named) or 'No'} batches are called {before!r}. The last has the number {last}. "
            "For a date, name its column in by=; for the last few batches, use keep_latest(batches=...)."
        )
    return named[0]


def _dates(cells: pd.Series) -> pd.Series | None:
    """A period or a year counts as its first moment."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        cells = pd.Series(cells.tolist(), name=cells.name)
    if isinstance(cells.dtype, pd.PeriodDtype):
        return cells.dt.start_time
    spelt = (spell(cell).strip() for cell in cells)
    if cells.notna().any() and all(_YEAR.fullmatch(text) for text in spelt if text):
        dates = pd.to_datetime(cells.map(spell).str.strip(), format="%Y", errors="coerce")
    else:
        dates = dates_of(cells, expected=True)
    return None if dates is None or dates.isna().all() else dates


def _latest(dates: pd.Series) -> pd.Timestamp:
    """One mistyped year must not empty the window. Clocks elsewhere may be a day ahead."""
    past = dates[dates <= pd.Timestamp.now() + _DAY]
    return past.max() if len(past) else dates.max()
