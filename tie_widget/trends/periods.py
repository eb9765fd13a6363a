"""Sort the documents by batch, by period or by group, and choose the two sides of a comparison."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ..readers.batching import MOST_PERIODS, PERIODS, are_months, natural_order, periods_of
from ..readers.columns import listed, matches
from ..readers.dates import dates_of
from ..tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Sides:
    """The documents of one period, and those that they are compared with."""

    rows: np.ndarray
    others: np.ndarray
    name: str
    others_name: str
    in_time: bool  # or else they are groups


@dataclass(frozen=True, eq=False)
class Periods:
    """Batches, periods of a date column, or the values of any other."""

    rows: np.ndarray
    codes: np.ndarray  # for each of the rows, a position in `values`
    values: pd.Index  # in order, with any missing value last
    in_time: bool
    batches: tuple[int, ...] = ()  # where the values are batches, their numbers

    @property
    def filled(self) -> np.ndarray:
        """The positions of the values that are not missing, and that some document has."""
        return np.flatnonzero((np.bincount(self.codes, minlength=len(self.values)) > 0) & self.values.notna())

    def title(self, at: int) -> str:
        """What people call a value. A bare number gets its column's name."""
        value = self.values[at]
        if isinstance(value, pd.Timestamp):
            return str(value).removesuffix(" 00:00:00")
        if pd.isna(value):
            return f"no {self.values.name}"
        if isinstance(value, float | np.floating) and value.is_integer():
            value = int(value)
        return str(value) if isinstance(value, str | pd.Period | date) else f"{self.values.name} {value}"

    def around(self, sides: Sides, most: int) -> Periods:
        """Those to chart: the latest up to the period in question, or the group and the largest others."""
        chosen = self.holding(sides.rows)
        if self.in_time:
            shown = self.filled[self.filled <= chosen.max(initial=0)][-most:]
        else:
            sizes = np.bincount(self.codes)[self.filled]
            largest = self.filled[np.argsort(-sizes, kind="stable")]
            shown = np.sort(pd.unique(np.concatenate([chosen, largest]))[:most])
        kept = np.isin(self.codes, shown)
        return Periods(
            self.rows[kept], shown.searchsorted(self.codes[kept]), self.values[shown], self.in_time
        )

    def holding(self, rows: np.ndarray) -> np.ndarray:
        """The positions of the values that these documents have."""
        return np.unique(self.codes[np.isin(self.rows, rows)])

    def sides(self, of: Any = None, against: Any = None) -> Sides:
        """By default the last period against those before it, or the last group against the rest."""
        filled = self.filled
        if not len(filled):
            raise ValueError(f"No document has a {self.values.name!r} to be compared by.")
        chosen = [int(filled[-1])] if of is None else self._positions(of, "of")
        if against is not None:
            others = self._positions(against, "against")
            others_name = self._titles(others)
        elif self.in_time:
            others, others_name = filled[filled < min(chosen)].tolist(), "those before"
        else:
            others, others_name = np.setdiff1d(filled, chosen).tolist(), "the rest"
        if both := sorted(set(chosen) & set(others)):
            raise ValueError(f"{self._titles(both)} cannot be on both sides of the comparison.")
        rows, other_rows = self.rows[np.isin(self.codes, chosen)], self.rows[np.isin(self.codes, others)]
        return Sides(rows, other_rows, self._titles(chosen), others_name, self.in_time)

    def _titles(self, positions: list[int]) -> str:
        if self.in_time and len(positions) > 2 and (np.diff(positions) == 1).all():
            return f"{self.title(positions[0])} to {self.title(positions[-1])}"
        return ", ".join(map(self.title, positions))

    def _positions(self, given: Any, keyword: str) -> list[int]:
        values = list(given) if pd.api.types.is_list_like(given) else [given]
        if not values:
            raise ValueError(f"{keyword}= is empty. Name at least one value, or leave it out.")
        return sorted({at for value in values for at in self._matching(value, keyword)})

    def _matching(self, value: Any, keyword: str) -> list[int]:
        """A batch is also known by its number, and periods by a date in one or a longer period: "2024"."""
        known = range(len(self.values))
        found = [at for at in known if str(value) in (str(self.values[at]), self.title(at))]
        if not found and isinstance(self.values, pd.PeriodIndex):
            with suppress(ValueError):
                span = pd.Period(str(value))
                overlaps = (self.values.start_time <= span.end_time) & (
                    self.values.end_time >= span.start_time
                )
                found = np.flatnonzero(overlaps).tolist()
        if not found and value in self.batches:
            found = [self.batches.index(value)]
        if not found:
            names = [self.title(at) for at in reversed(self.filled)]
            raise ValueError(f"{keyword}={value!r} is none of the values, which are {listed(names)}.")
        return found


def periods(tree: Tree, by: Hashable | None = None, every: str | None = None) -> Periods:
    """Dates are grouped by `every`; without it, only if there are too many to show."""
    rows = tree.rows()
    if every is not None and (every not in PERIODS or by is None):
        raise ValueError(f"every= is one of {listed(PERIODS)}, and goes with by=, a column of dates.")
    if by is None or (by == "batch" and by not in tree.corpus.metadata):
        numbers = tuple(part.batch for part in tree.corpus.parts)
        return Periods(rows, tree.corpus.part_of(rows), _batch_names(tree), in_time=True, batches=numbers)
    column = cells_of(tree, by)
    dates = _dates(column, every)
    if dates is not None and (every is not None or column.nunique() > MOST_PERIODS):
        column = periods_of(dates, every).rename(column.name)
    elif dates is not None:
        column = column.where(dates.notna())  # an empty cell is no date
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    if dates is not None:
        order = np.argsort(dates.groupby(codes).first().to_numpy(), kind="stable")
    elif values.dropna().inferred_type == "string":
        order = np.array(sorted(range(len(values)), key=lambda at: _text_order(values[at])), int)
    else:
        order = np.arange(len(values))
    in_time = dates is not None or _is_ordered(column)
    return Periods(rows, np.argsort(order)[codes], values[order].rename(column.name), in_time)


def _batch_names(tree: Tree) -> pd.Index:
    """Their numbers, unless some have names."""
    parts = tree.corpus.parts
    if not any(part.name for part in parts):
        return pd.Index([part.batch for part in parts], name="batch")
    usual = [f"Batch {part.batch}" if part.batch else "Base" for part in parts]
    return pd.Index([part.name or name for part, name in zip(parts, usual, strict=True)], name="batch")


def cells_of(tree: Tree, name: Hashable) -> pd.Series:
    """A column of the metadata, for the documents in the tree."""
    table = tree.corpus.metadata
    if len(found := matches(table, name)) != 1:
        raise ValueError(f"There is no metadata column {name!r}. The columns are {list(table.columns)}.")
    return table[found[0]].take(tree.rows()).reset_index(drop=True)


def _dates(column: pd.Series, every: str | None) -> pd.Series | None:
    """Without `every`, a column that cannot be read as dates still has values to count by."""
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.start_time
    if every is None:
        with suppress(ValueError):
            return None if are_months(column) else dates_of(column)
        return None
    if are_months(column) or (dates := dates_of(column, expected=True)) is None:
        raise ValueError(f"every= needs dates, and the column {column.name!r} does not hold any.")
    return dates


def _text_order(value: Any) -> tuple[Hashable, ...]:
    return (True,) if pd.isna(value) else (False, natural_order(value))


def _is_ordered(column: pd.Series) -> bool:
    """Years, week numbers and the names of months are."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return bool(column.dtype.ordered)
    return column.dtype.kind in "iuf" or are_months(column)
