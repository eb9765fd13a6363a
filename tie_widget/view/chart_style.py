"""What all the plotly figures share."""

import html

import plotly.graph_objects as go

MOST_TICKS = 25
MARGIN = {"l": 20, "r": 20, "t": 20, "b": 20}


def figure(traces: list[object], **layout: object) -> go.Figure:
    return go.Figure(traces, layout={"template": "plotly_white", "margin": MARGIN, **layout})


def escaped(text: str) -> str:
    """Plotly reads tags in its strings, and TeX between dollars."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def ticks(places: list[int], texts: list[str]) -> dict[str, object]:
    """An axis with as many of the texts as there is room to read."""
    every = len(places) // MOST_TICKS + 1
    return {"tickvals": places[::every], "ticktext": texts[::every]}
