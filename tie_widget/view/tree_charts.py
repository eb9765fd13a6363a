"""Plotly figures of the tree as it is now."""

import textwrap

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from ..history.censoring import censored_tree
from ..history.history import History
from ..tree.node import ROOT
from ..tree.tree import Tree
from .census import census
from .chart_style import escaped, figure
from .palette import branch_colour

PALER_PER_LEVEL = 0.25  # the share of white that each level adds to its branch's colour
PALEST = 0.6
LABELS_ON_HOVER = 8
ROOM_FOR_NAMES = 18  # to the right of the deepest dot, in levels


def sunburst(history: History, depth: int) -> go.Figure:
    _check_depth(depth)
    tree = censored_tree(history)
    nodes = tree.subtree()
    names = [tree.nodes[node].name for node in nodes]
    rings = go.Sunburst(
        ids=[str(node) for node in nodes],
        parents=["" if node == ROOT else str(tree.nodes[node].parent) for node in nodes],
        labels=[_wrapped(name) for name in names],
        hovertext=[escaped(name) for name in names],
        values=[tree.size(node) for node in nodes],
        marker={"colors": ["white", *_colours(history, nodes[1:])], "line": {"color": "white", "width": 1}},
        hovertemplate="%{hovertext}<br>%{value:,} documents<extra></extra>",
        branchvalues="total",
        maxdepth=depth + 1,
        sort=False,
        leaf={"opacity": 1},
    )
    return figure([rings], height=640, uniformtext={"minsize": 10, "mode": "hide"})


def indented_list(history: History, depth: int) -> go.Figure:
    _check_depth(depth)
    tree = censored_tree(history)
    levels = _levels(tree, depth)
    nodes = list(levels)
    shares = np.array([tree.size(node) for node in nodes]) / max(tree.size(), 1)
    dots = go.Scatter(
        x=list(levels.values()),
        y=list(range(len(nodes))),
        mode="markers+text",
        text=[f" {escaped(tree.nodes[node].name)} ({tree.size(node):,})" for node in nodes],
        textposition="middle right",
        hovertext=[escaped(", ".join(tree.nodes[node].labels[:LABELS_ON_HOVER])) for node in nodes],
        hoverinfo="text",
        marker={"color": _colours(history, nodes), "size": 7 + 13 * np.sqrt(shares), "opacity": 1},
    )
    return figure(
        [_links(tree, levels), dots],
        height=60 + 22 * len(nodes),
        showlegend=False,
        xaxis={"visible": False, "range": [-0.6, max(levels.values()) + ROOM_FOR_NAMES]},
        yaxis={"visible": False, "range": [len(nodes), -1]},
    )


def _levels(tree: Tree, depth: int) -> dict[int, int]:
    """The level of each node down to `depth`, in the order of an outline."""
    levels = {}
    pending = [(ROOT, 0)]
    while pending:
        node, level = pending.pop()
        levels[node] = level
        if level < depth:
            pending += [(child, level + 1) for child in reversed(tree.children[node])]
    return levels


def _links(tree: Tree, levels: dict[int, int]) -> go.Scatter:
    """An elbow from each parent's dot down and across to its child's. None lifts the pen."""
    rows = {node: row for row, node in enumerate(levels)}
    x: list[int | None] = []
    y: list[int | None] = []
    for node, level in levels.items():
        if (parent := tree.nodes[node].parent) is not None:
            x += [level - 1, level - 1, level, None]
            y += [rows[parent], rows[node], rows[node], None]
    return go.Scatter(x=x, y=y, mode="lines", line={"color": "#cdd2d9", "width": 1}, hoverinfo="skip")


def _colours(history: History, nodes: list[int]) -> list[str]:
    """Each node's branch colour, paler the deeper it lies."""
    taken = census(history.steps, history.position)
    colours = []
    for node in nodes:
        levels_below_main_topic = max(len(taken.lineage(node)) - 1, 0)
        white = min(PALEST, PALER_PER_LEVEL * levels_below_main_topic)
        rgb = (round(part + (255 - part) * white) for part in hex_to_rgb(branch_colour(taken.branch(node))))
        colours.append("#{:02x}{:02x}{:02x}".format(*rgb))
    return colours


def _wrapped(name: str) -> str:
    lines = textwrap.wrap(name, width=18, max_lines=3, placeholder="…")
    return "<br>".join(map(escaped, lines))


def _check_depth(depth: int) -> None:
    if depth < 1:
        raise ValueError(f"depth must be 1 or more, not {depth}.")
