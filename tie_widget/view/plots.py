"""Plotly figures for reports, in the explorer's colours."""

from __future__ import annotations

import html
import textwrap
from collections.abc import Hashable

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from ..engine import Engine
from ..history.censoring import censored, censored_tree
from ..progress import track
from ..report import tables
from ..tree.node import ROOT
from . import timeline
from .census import census
from .growth import growth, main_topics
from .palette import PALETTE, branch_colour

MOST_BARS = 500


class Plots:
    """What `Taxonomy.plot` gives. Each method returns a plain `plotly.graph_objects.Figure`.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "ripe pears", "late trains"]
    >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"])
    >>> tax.plot.sunburst().data[0].labels
    ('All', 'Fruit', 'Rail')
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def sunburst(self, depth: int = 2) -> go.Figure:
        """`depth` rings at a time. A click zooms."""
        tree = censored_tree(self._engine.history)
        nodes = tree.subtree()
        names = [tree.nodes[node].name for node in nodes]
        rings = go.Sunburst(
            ids=[str(node) for node in nodes],
            parents=["" if node == ROOT else str(tree.nodes[node].parent) for node in nodes],
            labels=[
                "<br>".join(map(_text, textwrap.wrap(name, 18, max_lines=3, placeholder="…")))
                for name in names
            ],
            hovertext=[_text(name) for name in names],
            values=[tree.size(node) for node in nodes],
            marker={"colors": ["white", *self._colours(nodes[1:])], "line": {"color": "white", "width": 1}},
            hovertemplate="%{hovertext}<br>%{value:,} documents<extra></extra>",
            branchvalues="total",
            maxdepth=_checked(depth) + 1,
            sort=False,
            leaf={"opacity": 1},
        )
        return _figure([rings], height=640, uniformtext={"minsize": 10, "mode": "hide"})

    def tree(self, depth: int = 2) -> go.Figure:
        """The top `depth` levels, as an indented list: a row for each topic, with a dot for its size."""
        tree, levels, pending = censored_tree(self._engine.history), {}, [(ROOT, 0)]
        while pending:
            node, level = pending.pop()
            levels[node] = level
            if level < _checked(depth):
                pending += [(child, level + 1) for child in reversed(tree.children[node])]
        nodes, row = list(levels), {node: at for at, node in enumerate(levels)}
        elbows = [
            point
            for node in nodes[1:]
            for point in [
                (levels[node] - 1, row[tree.nodes[node].parent or ROOT]),
                (levels[node] - 1, row[node]),
                (levels[node], row[node]),
                (None, None),
            ]
        ]
        links = go.Scatter(
            x=[x for x, _ in elbows],
            y=[y for _, y in elbows],
            mode="lines",
            line={"color": "#cdd2d9", "width": 1},
            hoverinfo="skip",
        )
        sizes = np.array([tree.size(node) for node in nodes])
        dots = go.Scatter(
            x=list(levels.values()),
            y=list(row.values()),
            mode="markers+text",
            text=[f" {_text(tree.nodes[node].name)} ({tree.size(node):,})" for node in nodes],
            textposition="middle right",
            hovertext=[_text(", ".join(tree.nodes[node].labels[:8])) for node in nodes],
            hoverinfo="text",
            marker={
                "color": self._colours(nodes),
                "size": 7 + 13 * np.sqrt(sizes / max(sizes[0], 1)),
                "opacity": 1,
            },
        )
        return _figure(
            [links, dots],
            height=60 + 22 * len(nodes),
            showlegend=False,
            xaxis={"visible": False, "range": [-0.6, max(levels.values()) + 18]},
            yaxis={"visible": False, "range": [len(nodes), -1]},
        )

    def r_qt(self, measure: str | None = None, *, regenerating: bool = True) -> go.Figure:
        """Quality for each minute of run time, batch by batch.

        `measure` is "held-out cohesion" or, with a reference, "LF+HF" (then the default), "LP+HP" or "LR+HR".
        The regenerating line fits afresh at each batch that has not been measured yet.
        """
        history = self._engine.history
        batches = [at for at, step in enumerate(history.done) if step.kind == "add"]
        if not batches:
            raise ValueError("There is no batch to plot yet. Call add first.")
        names = list(timeline.timeline(history)["steps"][batches[0]]["evolving"]["measures"])
        if (measure := measure or names[0]) not in names:
            raise ValueError(f"measure must be one of {names}, not {measure!r}. The others need reference=.")
        for at in track(
            [at for at in timeline.unmeasured(history) if regenerating and at in batches], "Regenerating"
        ):
            timeline.measure_regeneration(self._engine, at)
        every = timeline.timeline(history)["steps"]
        steps = [every[at] for at in batches]
        lines = [
            go.Scatter(
                name=line,
                x=batches,
                y=[step[line]["measures"][measure]["ratio"] for step in steps],
                customdata=[
                    [step[line]["measures"][measure]["quality"], step[line]["seconds"], step[line]["nodes"]]
                    for step in steps
                ],
                hovertemplate=f"%{{y:.3r}} ({measure} %{{customdata[0]:.3f}}, %{{customdata[1]:.2f}} s, "
                "%{customdata[2]:,} nodes)",
                mode="lines+markers",
                line={"color": PALETTE[line], "dash": dash},
            )
            for line, dash in [("evolving", "solid"), ("regenerating", "dash")][: 1 + regenerating]
        ]
        ticks = [f"{_text(step['title'])}<br>{step['evolving']['nodes']:,} nodes" for step in steps]
        yaxis = {"type": "log", "nticks": 6, "title": f"r<sub>QT</sub>: {measure} per minute"}
        return _figure(
            lines, xaxis=_ticks(batches, ticks), yaxis=yaxis, hovermode="x unified", showlegend=True
        )

    def growth(self, by: Hashable | None = None) -> go.Figure:
        """The main topics' sizes after each batch, or their documents for each value of a metadata column."""
        history = censored(self._engine.history)
        if by is None:
            steps = [at for at, step in enumerate(history.done) if step.kind in ("fit", "add")]
            titles = timeline.titles(history)
            values = [titles[at] for at in steps]
            bands = [(it["name"], it["branch"], np.take(it["sizes"], steps)) for it in growth(history)]
        else:
            counts = tables.counts(history.tree, by)
            if counts.shape[1] > MOST_BARS:
                raise ValueError(
                    f"{by!r} has {counts.shape[1]:,} values, and a chart shows up to {MOST_BARS}."
                )
            values = [str(value) for value in counts.columns]
            bands = [(name, branch, counts.loc[nodes].sum()) for name, branch, nodes in main_topics(history)]
        places = list(range(len(values)))
        bars = [
            go.Bar(name=_text(name), x=places, y=sizes.tolist(), marker_color=branch_colour(branch))
            for name, branch, sizes in bands
        ]
        xaxis = _ticks(places, [_text(value) for value in values]) | {"title": _text(str(by or ""))}
        return _figure(bars, barmode="stack", xaxis=xaxis, yaxis={"title": "documents"})

    def _colours(self, nodes: list[int]) -> list[str]:
        """Each node's branch colour, paler the deeper it lies."""
        history = self._engine.history
        taken, colours = census(history.steps, history.position), []
        for node in nodes:
            paler = min(0.6, 0.25 * max(len(taken.lineage(node)) - 1, 0))
            rgb = (
                round(part + (255 - part) * paler) for part in hex_to_rgb(branch_colour(taken.branch(node)))
            )
            colours.append("#{:02x}{:02x}{:02x}".format(*rgb))
        return colours


def _text(text: str) -> str:
    """Plotly reads tags in its strings, and TeX between dollars."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def _checked(depth: int) -> int:
    if depth < 1:
        raise ValueError(f"depth must be 1 or more, not {depth}.")
    return depth


def _ticks(places: list[int], texts: list[str]) -> dict[str, object]:
    every = len(places) // 25 + 1
    return {"tickvals": places[::every], "ticktext": texts[::every]}


def _figure(traces: list[object], **layout: object) -> go.Figure:
    margin = {"l": 20, "r": 20, "t": 20, "b": 20}
    return go.Figure(traces, layout={"template": "plotly_white", "margin": margin, **layout})
