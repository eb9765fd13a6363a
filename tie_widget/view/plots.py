"""Plotly figures for reports, in the explorer's colours."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import plotly.graph_objects as go

from ..engine import Engine, coding
from ..engine.finding import NodeName, find_node
from ..history.censoring import censored_tree
from ..report.errors import ErrorReport
from ..trends.periods import periods
from . import error_chart, time_charts, tree_charts, trend_chart


class Plots:
    """The figures of one taxonomy, as `Taxonomy.plot` gives them.

    Each method returns a plain plotly figure, to restyle with `update_layout` or save with `write_html`.

    Parameters
    ----------
    engine : Engine
        That of the taxonomy. `Taxonomy.plot` passes it for you.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> figure = tax.plot.sunburst().update_layout(title="Our topics")
    >>> figure.write_html("topics.html")
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def sunburst(self, depth: int = 2) -> go.Figure:
        """Draw the tree as rings, with an arc for each topic as wide as its share of the documents.

        Parameters
        ----------
        depth : int, default 2
            How many rings show at a time. A click on a topic zooms in on it.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.plot.sunburst().data[0].labels
        ('All', 'Fruit', 'Rail')
        """
        return tree_charts.sunburst(self._engine.history, depth)

    def tree(self, depth: int = 2) -> go.Figure:
        """Draw the tree as an indented list: a row for each topic, with a dot for its size.

        Parameters
        ----------
        depth : int, default 2
            How many levels to show below the root.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> links, dots = tax.plot.tree(depth=1).data
        >>> dots.text
        (' All (2)', ' Fruit (1)', ' Rail (1)')
        """
        return tree_charts.indented_list(self._engine.history, depth)

    def r_qt(self, measure: str | None = None, *, regenerating: bool = True) -> go.Figure:
        """Draw the tree's quality for each minute of run time, batch by batch.

        Parameters
        ----------
        measure : {"held-out cohesion", "LF+HF", "LP+HP", "LR+HR"}, optional
            What counts as quality. The three sums need a `reference`. The default is "LF+HF" where there is
            one, and else "held-out cohesion".
        regenerating : bool, default True
            Add a line for building the whole tree afresh at each batch. That takes one fit for each batch
            that has not been measured yet.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> change = tax.add(["ripe apples"])
        >>> [line.name for line in tax.plot.r_qt().data]
        ['evolving', 'regenerating']
        """
        return time_charts.quality_per_minute(self._engine, measure, regenerating=regenerating)

    def growth(self, by: Hashable | None = None, *, every: str | None = None) -> go.Figure:
        """Draw the sizes of the main topics as stacked bars, which add up to all the documents.

        Parameters
        ----------
        by : str, optional
            A metadata column, to have a bar for each of its values. By default there is a bar for each batch,
            of all the documents that had arrived by then.
        every : {"day", "week", "month", "quarter", "year"}, optional
            The period that dates are grouped by, as for `Taxonomy.counts`.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["ripe apples"])
        >>> [(bars.name, bars.y) for bars in tax.plot.growth().data]
        [('Fruit', (1, 2)), ('Rail', (1, 1))]
        """
        if by is None and every is None:
            return time_charts.sizes_by_batch(self._engine.history)
        return time_charts.sizes_by_column(self._engine.history, by, every)

    def trends(
        self,
        by: Hashable | None = None,
        *,
        every: str | None = None,
        topics: Iterable[NodeName] | None = None,
    ) -> go.Figure:
        """Draw topics' shares of each batch or period, with their 95% intervals.

        Parameters
        ----------
        by, every : optional
            The column and the period, as for `Taxonomy.trends`. By default, the batches.
        topics : list of int or str, optional
            By id, name or path. By default up to six that stand out in the last period; if none does, the
            largest main topics.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["ripe apples"])
        >>> interval, line = tax.plot.trends(topics=["Fruit"]).data
        >>> line.y
        (0.5, 1.0)
        """
        tree = censored_tree(self._engine.history)
        if isinstance(topics, NodeName):
            topics = [topics]
        nodes = None if topics is None else [find_node(tree, topic) for topic in topics]
        return trend_chart.shares_over_time(tree, periods(tree, by, every), nodes)

    def errors(self, report: ErrorReport | None = None) -> go.Figure:
        """Draw accuracy against the share that a person checks, and the categories with the most mistakes.

        Parameters
        ----------
        report : ErrorReport, optional
            From `Taxonomy.error_report`. By default, your own labels are cross-validated.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> texts = ["red apples", "ripe apples", "late trains", "night trains"]
        >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail", "Rail"])
        >>> tax.plot.errors().layout.title.text
        '100% right on 4 labelled documents'
        """
        return error_chart.errors(report or coding.cross_validate(self._engine.tree, None))
