"""Plotly figures of how the tree came to be, batch by batch."""

from collections.abc import Hashable

import numpy as np
import plotly.graph_objects as go

from ..engine import Engine
from ..history.censoring import with_censored_tree
from ..history.history import History
from ..progress import track
from ..trends.periods import periods
from . import timeline
from .chart_style import escaped, figure, ticks
from .growth import growth, main_topics
from .palette import PALETTE, branch_colour
from .source import Json

MOST_BARS = 500
DASHES = {"evolving": "solid", "regenerating": "dash"}


def quality_per_minute(engine: Engine, measure: str | None, *, regenerating: bool) -> go.Figure:
    history = engine.history
    batches = [at for at, step in enumerate(history.done) if step.kind == "add"]
    if not batches:
        raise ValueError("There is no batch to plot yet. Call add first.")
    names = list(timeline.timeline(history)["steps"][batches[0]]["evolving"]["measures"])
    measure = measure or names[0]
    if measure not in names:
        raise ValueError(f"measure must be one of {names}, not {measure!r}. The others need reference=.")

    ways = ["evolving"]
    if regenerating:
        ways.append("regenerating")
        for at in track([at for at in timeline.unmeasured(history) if at in batches], "Regenerating"):
            timeline.measure_regeneration(engine, at)
    steps = timeline.timeline(history)["steps"]
    lines = [_line(way, measure, {at: steps[at][way] for at in batches}) for way in ways]
    titles = [f"{escaped(steps[at]['title'])}<br>{steps[at]['evolving']['nodes']:,} nodes" for at in batches]
    yaxis = {"type": "log", "nticks": 6, "title": f"r<sub>QT</sub>: {measure} per minute"}
    return figure(lines, xaxis=ticks(batches, titles), yaxis=yaxis, hovermode="x unified", showlegend=True)


def _line(way: str, measure: str, costs: dict[int, Json]) -> go.Scatter:
    """`costs` has what each step gave and cost, when it was taken in this way."""
    return go.Scatter(
        name=way,
        x=list(costs),
        y=[cost["measures"][measure]["ratio"] for cost in costs.values()],
        customdata=[
            [cost["measures"][measure]["quality"], cost["seconds"], cost["nodes"]] for cost in costs.values()
        ],
        hovertemplate=f"%{{y:.3r}} ({measure} %{{customdata[0]:.3f}}, %{{customdata[1]:.2f}} s, "
        "%{customdata[2]:,} nodes)",
        mode="lines+markers",
        line={"color": PALETTE[way], "dash": DASHES[way]},
    )


def sizes_by_batch(history: History) -> go.Figure:
    history = with_censored_tree(history)
    steps = [at for at, step in enumerate(history.done) if step.kind in ("fit", "add")]
    titles = timeline.titles(history)
    bars = [_bars(band["name"], band["branch"], np.take(band["sizes"], steps)) for band in growth(history)]
    return _stacked(bars, [titles[at] for at in steps], title="")


def sizes_by_column(history: History, column: Hashable, every: str | None) -> go.Figure:
    history = with_censored_tree(history)
    values = periods(history.tree, column, every)
    if (count := len(values.values)) > MOST_BARS:
        raise ValueError(f"{column!r} has {count:,} values, and a chart shows up to {MOST_BARS}.")
    bars = []
    for band in main_topics(history):
        codes = values.codes[values.rows.searchsorted(band.rows)]
        bars.append(_bars(band.name, band.branch, np.bincount(codes, minlength=count)))
    return _stacked(bars, [str(value) for value in values.values], title=str(column))


def _bars(name: str, branch: int, sizes: np.ndarray) -> go.Bar:
    places = list(range(len(sizes)))
    return go.Bar(name=escaped(name), x=places, y=sizes.tolist(), marker_color=branch_colour(branch))


def _stacked(bars: list[go.Bar], values: list[str], title: str) -> go.Figure:
    xaxis = ticks(list(range(len(values))), [escaped(value) for value in values]) | {"title": escaped(title)}
    return figure(bars, barmode="stack", xaxis=xaxis, yaxis={"title": "documents"})
