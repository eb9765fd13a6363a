"""A plotly figure of topics' shares over time, with their intervals."""

from collections.abc import Sequence

import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from ..tree.node import ROOT
from ..tree.tree import Tree
from ..trends.findings import compare
from ..trends.periods import Periods
from ..trends.shares import Shares, shares
from .chart_style import escaped, figure, ticks
from .palette import BRANCHES
from .time_charts import MOST_BARS

MOST_LINES = 6  # unless the user names the topics


def shares_over_time(tree: Tree, periods: Periods, nodes: Sequence[int] | None) -> go.Figure:
    sides = periods.sides()
    verdicts = {finding.node: finding.verdict for finding in compare(tree, sides).findings}
    if nodes is None:
        nodes = (list(verdicts) or sorted(tree.topics(ROOT), key=tree.size, reverse=True))[:MOST_LINES]
    charted = periods.around(sides, MOST_BARS)
    curves, titles = shares(tree, charted), [escaped(charted.title(at)) for at in charted.filled]
    traces: list[object] = []
    for at, node in enumerate(nodes):
        name, colour = escaped(tree.nodes[node].name), BRANCHES[at % len(BRANCHES)]
        if node in verdicts and periods.in_time:
            name += f" ({verdicts[node]})"
        line = _line(curves, node, titles).update(name=name, marker_color=colour)
        if periods.in_time:
            traces += [_band(curves, node, colour), line]
        else:
            traces.append(_without_order(line, curves, node))
    xaxis = ticks(list(range(len(titles))), titles)
    yaxis = {"title": "share of documents, with 95% interval", "tickformat": ".1~%", "rangemode": "tozero"}
    mode = "overlay" if periods.in_time else "group"
    return figure(traces, xaxis=xaxis, yaxis=yaxis, showlegend=True, scattermode=mode)


def _line(curves: Shares, node: int, titles: list[str]) -> go.Scatter:
    figures = [table.loc[node].tolist() for table in (curves.count, curves.low, curves.high)]
    return go.Scatter(
        x=list(range(len(titles))),
        y=curves.share.loc[node].tolist(),
        customdata=list(zip(titles, *figures, strict=True)),
        hovertemplate="%{customdata[0]}: %{y:.1%} (%{customdata[2]:.1%} to %{customdata[3]:.1%}), "
        "%{customdata[1]:,} documents",
        mode="lines+markers",
        legendgroup=str(node),
    )


def _band(curves: Shares, node: int, colour: str) -> go.Scatter:
    low, high = curves.low.loc[node].tolist(), curves.high.loc[node].tolist()
    places = list(range(len(low)))
    return go.Scatter(
        x=places + places[::-1],
        y=high + low[::-1],
        mode="none",
        fill="toself",
        fillcolor="rgba({}, {}, {}, 0.18)".format(*hex_to_rgb(colour)),
        hoverinfo="skip",
        legendgroup=str(node),
        showlegend=False,
    )


def _without_order(line: go.Scatter, curves: Shares, node: int) -> go.Scatter:
    """Nothing lies between two groups, so they get dots with error bars."""
    share = curves.share.loc[node]
    above, below = curves.high.loc[node] - share, share - curves.low.loc[node]
    errors = {"array": above.tolist(), "arrayminus": below.tolist(), "color": line.marker.color}
    return line.update(mode="markers", error_y=errors, offsetgroup=str(node))
