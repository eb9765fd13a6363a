"""The figure of an error report."""

import plotly.graph_objects as go

from ..report.errors import ErrorReport
from .chart_style import MARGIN, escaped, figure
from .palette import BRANCHES

MOST_CATEGORIES = 15
LONGEST_NAME = 32


def errors(report: ErrorReport) -> go.Figure:
    """On the left, what checking the least sure documents gains. On the right, the weakest categories."""
    checking, categories = report.checking, report.categories
    weakest = categories[categories["documents"] > 0]
    missed = (weakest["documents"] * (1 - weakest["recall"])).round()
    weakest = weakest.loc[missed.sort_values(ascending=False, kind="stable").index[:MOST_CATEGORIES]]
    places = list(range(len(weakest)))
    names = [f"{escaped(_short(name))} ({count:,})" for name, count in weakest["documents"].items()]

    curves = [
        go.Scatter(
            x=checking.index,
            y=checking[column],
            name=name,
            mode="lines",
            line={"color": colour},
            customdata=checking["threshold"],
            hovertemplate="Check %{x:.0%}, under a confidence of %{customdata:.2f}: %{y:.0%} right",
        )
        for column, name, colour in [
            ("overall", "all, after checking", BRANCHES[0]),
            ("accuracy", "the unchecked", BRANCHES[1]),
        ]
    ]
    dots = [
        go.Scatter(
            x=weakest[measure],
            y=places,
            name=measure,
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 10},
            xaxis="x2",
            yaxis="y2",
            hovertemplate="%{x:.0%}",
        )
        for measure, colour, symbol in [
            ("recall", BRANCHES[2], "circle"),
            ("precision", BRANCHES[3], "diamond-open"),
        ]
    ]
    share = {"tickformat": ".0%"}
    return figure(
        [*curves, *dots],
        title=f"{report.accuracy:.0%} right on {len(report.documents):,} labelled documents",
        margin=MARGIN | {"t": 60},
        legend={"orientation": "h", "y": -0.2},
        xaxis=share | {"domain": [0, 0.47], "title": "checked by a person, the least sure first"},
        yaxis=share | {"title": "right"},
        xaxis2=share
        | {"domain": [0.55, 1], "range": [-0.04, 1.04], "title": "categories with the most mistakes"},
        yaxis2={
            "anchor": "x2",
            "side": "right",
            "autorange": "reversed",
            "tickvals": places,
            "ticktext": names,
            "zeroline": False,
        },
    )


def _short(name: object) -> str:
    text = str(name)
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…"
