"""The experiments' figures: a panel for each measure, showing the mean ± standard deviation of the runs."""

from __future__ import annotations

import html
import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from ..view.palette import PALETTE
from .result import columns_after

_FIXED = {"tie": PALETTE["evolving"], "regenerate": PALETTE["regenerating"]}
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star")
_NAMES = {"base": "a growing base", "batch": "a growing batch", "inserted": "new documents"}
_NOTE = "mean ± standard deviation"


def by_generator(runs: pd.DataFrame, lines: str) -> dict[str, go.Figure]:
    """A figure for each generator, with a line for each value of the column `lines`."""
    measures = columns_after(runs, "documents")
    return {
        str(name): _curves(f"Generator “{name}”", own, "documents", lines, measures)
        for name, own in runs.groupby("generator", sort=False)
    }


def of_generators(runs: pd.DataFrame) -> dict[str, go.Figure]:
    measures = [name for name in columns_after(runs, "draw") if not name.startswith("r_QT")]
    return {"generators": _dots("The generators on the same documents", runs, "generator", measures)}


def of_policies(runs: pd.DataFrame) -> dict[str, go.Figure]:
    inserted = runs["inserted"].max()
    last = runs[runs["inserted"] == inserted]
    measures = ["F", "purity", "nodes", "flat F", "seconds"]
    figures = {
        "end": _dots(f"After {inserted:,} new documents", last, "policy", measures),
        "course": _curves("As documents arrive", runs, "inserted", "policy", measures),
    }
    if orders := columns_after(runs, "seconds"):
        figures["order"] = _dots("The same documents in other orders", last, "policy", orders)
    return figures


def _curves(title: str, runs: pd.DataFrame, x: str, lines: str, measures: Sequence[str]) -> go.Figure:
    """Each measure against the column `x`, with a line for each value of the column `lines`."""
    figure, cells = _panels(title, measures, height=240)
    styles = _styles(runs[lines])
    for name, own in runs.groupby(lines, sort=False):
        for at, (measure, cell) in enumerate(cells.items()):
            values = own.groupby(x)[measure].agg(["mean", "std"])
            figure.add_scatter(
                x=values.index,
                y=values["mean"],
                error_y={"array": values["std"], "thickness": 1, "width": 0},
                mode="lines+markers",
                name=_escaped(_NAMES.get(name, name)),
                legendgroup=name,
                showlegend=at == 0,
                marker=styles[name],
                line={"color": styles[name]["color"], "width": 1.5},
                **cell,
            )
    lowest = list(cells.values())[-_columns(measures) :]
    for cell in lowest:
        figure.update_xaxes(title={"text": _NAMES.get(x, x), "standoff": 6}, **cell)
    return figure


def _dots(title: str, runs: pd.DataFrame, rows: str, measures: Sequence[str]) -> go.Figure:
    """Each measure as a dot for each value of the column `rows`."""
    styles = _styles(runs[rows])
    figure, cells = _panels(title, measures, height=100 + 22 * len(styles), shared_yaxes=True)
    for measure, cell in cells.items():
        values = runs.groupby(rows, sort=False)[measure].agg(["mean", "std"])
        figure.add_scatter(
            x=values["mean"],
            y=[_escaped(name) for name in values.index],
            error_x={"array": values["std"], "thickness": 1, "width": 0, "color": PALETTE["other"]},
            mode="markers",
            name=measure,
            showlegend=False,
            marker={"color": [style["color"] for style in styles.values()], "size": 9},
            **cell,
        )
    return figure.update_yaxes(type="category", range=[len(styles) - 0.5, -0.5], dtick=1, showgrid=True)


def _panels(
    title: str, measures: Sequence[str], height: int, **options: Any
) -> tuple[go.Figure, dict[str, dict[str, int]]]:
    """An empty grid of panels, each `height` pixels high, and the cell of each measure."""
    columns = _columns(measures)
    rows = math.ceil(len(measures) / columns)
    figure = make_subplots(
        rows, columns, subplot_titles=measures, vertical_spacing=80 / (rows * height), **options
    )
    figure.update_annotations(font_size=13)
    figure.update_layout(
        title={"text": f"{_escaped(title)}: {_NOTE}", "font_size": 16},
        template="plotly_white",
        height=rows * height + 90,
        margin={"t": 80, "b": 50, "l": 50, "r": 20},
    )
    cells = {name: {"row": at // columns + 1, "col": at % columns + 1} for at, name in enumerate(measures)}
    return figure, cells


def _columns(measures: Sequence[str]) -> int:
    return 2 if len(measures) in (2, 4) else 3


def _styles(names: pd.Series) -> dict[str, dict[str, Any]]:
    """A colour and a symbol for each name, so that colour is never the only cue."""
    # The first two of the palette are too like the colours of evolving and regenerating.
    colours, symbols = cycle(PALETTE["branches"][2:]), cycle(_SYMBOLS)
    return {
        name: {"color": _FIXED.get(name) or next(colours), "symbol": next(symbols), "size": 6}
        for name in names.unique()
    }


def _escaped(name: object) -> str:
    """Plotly reads markup in its labels."""
    return html.escape(str(name), quote=False)
