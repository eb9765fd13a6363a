"""What an experiment returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

REPEATS = ("draw", "order")


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What an experiment found: every run, a summary of them, and figures. The experiments make these.

    Attributes
    ----------
    runs : DataFrame
        A row for each run: its conditions, which repeat it was (`draw`, `order`), and the measures.
    by : tuple of str
        The columns of `runs` that are conditions.

    Examples
    --------
    >>> from tie_widget import datasets, experiments
    >>> result = experiments.linkages(datasets.lesson(), size=20, draws=2)
    >>> result.by, len(result.runs)
    (('generator',), 6)
    """

    runs: pd.DataFrame
    by: tuple[str, ...]
    _plot: Callable[[pd.DataFrame], dict[str, Figure]]

    @property
    def measures(self) -> list[str]:
        """The names of the columns of `runs` that are measures.

        Examples
        --------
        >>> from tie_widget import datasets, experiments
        >>> result = experiments.linkages(datasets.lesson(), size=20, draws=2)
        >>> result.measures[:3]
        ['LP', 'LR', 'LF']
        """
        return [column for column in self.runs if column not in (*self.by, *REPEATS)]

    @property
    def summary(self) -> pd.DataFrame:
        """A DataFrame with a row for each condition and measure, and the `mean` and `std` of its repeats.

        Examples
        --------
        >>> from tie_widget import datasets, experiments
        >>> result = experiments.linkages(datasets.lesson(), size=20, draws=2)
        >>> result.summary.columns.tolist()
        ['generator', 'measure', 'mean', 'std']
        """
        values = self.runs.melt(list(self.by), self.measures, var_name="measure").dropna(subset="value")
        return values.groupby([*self.by, "measure"], sort=False)["value"].agg(["mean", "std"]).reset_index()

    @property
    def table(self) -> pd.DataFrame:
        """The summary for reading: a row for each condition, and mean ± standard deviation as text.

        Examples
        --------
        >>> runs = pd.DataFrame({"generator": "single", "draw": [0, 1], "LF": [0.2, 0.4]})
        >>> Result(runs, ("generator",), lambda runs: {}).table["LF"].tolist()
        ['0.300 ± 0.141']
        """
        groups = self.runs.groupby(list(self.by), sort=False)
        return groups[self.measures].agg(_mean_and_deviation)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Plotly figures, by name.

        Examples
        --------
        >>> from tie_widget import datasets, experiments
        >>> result = experiments.linkages(datasets.lesson(), size=20, draws=2)
        >>> list(result.figures)
        ['generators']
        """
        return self._plot(self.runs)

    def __repr__(self) -> str:
        return self.table.to_string()

    def _repr_html_(self) -> str:
        return self.table.to_html()


def _mean_and_deviation(values: pd.Series) -> str:
    mean, deviation = values.mean(), values.std()
    if pd.isna(mean):
        return ""
    form = f",.{_decimals(mean)}f"
    return f"{mean:{form}}" if pd.isna(deviation) else f"{mean:{form}} ± {deviation:{form}}"


def _decimals(value: float) -> int:
    if value >= 100:
        return 0
    return 1 if value >= 10 else 3


def columns_after(runs: pd.DataFrame, column: str) -> list[str]:
    """A table of runs has its conditions first and its measures last, so these are measures."""
    return list(runs.columns[runs.columns.get_loc(column) + 1 :])
