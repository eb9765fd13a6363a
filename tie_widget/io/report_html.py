"""A report as one page that prints well, loads nothing and runs nothing."""

from collections.abc import Iterator
from html import escape

from ..report.briefing import Briefing, Entry, Item, Point
from ..report.news import percent

WIDTH, LEFT, RIGHT, TOP, BASE, HEIGHT = 250, 36, 244, 8, 72, 88  # of a chart
ROW, LABEL = 15, 84  # of a chart of groups: each row's height, and the room for its name
LONGEST_LABEL = 16  # characters

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
@page { margin: 18mm }
html { background: #fff; color: #1d2129; font: 15px/1.45 system-ui, sans-serif; print-color-adjust: exact }
main { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.2 }
h2 { margin: 1.8rem 0 .4rem; border-bottom: 1px solid #ccd1d8; font-size: 1.2rem; break-after: avoid }
h3 { margin: 0; font-size: 1.05rem }
p { margin: .25rem 0 }
.quiet, th, footer { color: #59606b }
.remark { margin-top: .8rem; padding: .6rem .8rem; background: #f1f3f6; font-weight: 600 }
.new { --mark: #b84f00 } .rising { --mark: #946200 } .falling { --mark: #1f6cab }
article { display: flow-root; margin: .9rem 0; break-inside: avoid }
article svg { float: right; margin: 0 0 .3rem 1rem; font-size: 10px }
svg text { fill: #59606b }
svg .axis { stroke: #ccd1d8 }
svg .interval { stroke: var(--mark); stroke-opacity: .25; stroke-width: 5 }
svg polyline { fill: none; stroke: var(--mark) }
svg circle { fill: #fff; stroke: var(--mark); stroke-width: 1.3 }
svg .chosen { fill: var(--mark) }
blockquote { clear: both; margin: .3rem 0; padding-left: .7rem; border-left: 3px solid var(--mark) }
blockquote, td p, td ol, footer { font-size: .88rem }
table { width: 100%; border-collapse: collapse }
tr { break-inside: avoid }
th { font-size: .8rem; font-weight: 400; text-align: left }
td { padding: .25rem 0; vertical-align: top }
td p { margin: 0 }
td ol { margin: .2rem 0; padding-left: 1.4rem }
td + td, th + th { padding-left: 1rem; text-align: right; white-space: nowrap }
td + td { font-variant-numeric: tabular-nums }
.main td { padding-top: .5rem; border-top: 1px solid #e4e7eb }
.main bdi { font-weight: 700 }
mark { margin-left: .4rem; padding: 0 .4rem; border-radius: .6rem; background: #fbe9c6; font-size: .8rem }
footer { margin-top: 1.5rem }
@media (max-width: 32rem) { article svg { float: none; margin: 0 } }
@media print { html { font-size: 10pt } main { max-width: none; margin: 0; padding: 0 } }
</style>"""


def html_report(briefing: Briefing) -> str:
    return "\n".join(_lines(briefing))


def _lines(briefing: Briefing) -> Iterator[str]:
    yield f'{HEAD}\n<title>{escape(briefing.title)}</title>\n<main class="tie-report">'
    yield f'<h1 dir="auto">{escape(briefing.title)}</h1>\n<p class="quiet">{escape(briefing.scope)}</p>'
    if briefing.comparison:
        yield f"<p>{escape(briefing.comparison)}</p>"
    yield from (f'<p class="remark">{escape(remark)}</p>' for remark in briefing.remarks)
    for heading, items in briefing.sections.items():
        yield f"<h2>{heading}</h2>"
        for item in items:
            yield from _item(item, briefing.in_time)
    yield "<h2>Outline</h2>\n<table>\n<thead><tr><th>Topic<th>All documents<th>Share</thead>"
    yield from map(_entry, briefing.outline)
    yield f"</table>\n<footer>{escape(briefing.method)}</footer>\n</main>\n</html>\n"


def _item(item: Item, in_time: bool) -> Iterator[str]:
    yield f'<article class="{item.verdict}">'
    yield _curve(item.points) if in_time else _rows(item.points)
    yield f"<h3><bdi>{escape(item.name)}</bdi></h3>"
    if item.within:
        yield f'<p class="quiet">In <bdi>{escape(item.within)}</bdi></p>'
    yield f'<p>{escape(item.figures)}</p>\n<p class="quiet" dir="auto">{escape(item.description)}</p>'
    yield from (f'<blockquote dir="auto">{escape(quote)}</blockquote>' for quote in item.quotes)
    yield "</article>"


def _entry(entry: Entry) -> str:
    topic = f"<bdi>{escape(entry.name)}</bdi>"
    if entry.verdict:
        topic += f"<mark>{entry.verdict.lower()}</mark>"
    if entry.about:
        topic += f'<p class="quiet" dir="auto">{escape(entry.about)}</p>'
    if entry.citations:
        cited = "".join(f'<li dir="auto">{escape(citation)}' for citation in entry.citations)
        topic += f"<ol>{cited}</ol>"
    row = '<tr class="main">' if entry.level == 1 else "<tr>"
    indent = 1.2 * (entry.level - 1)
    return (
        f'{row}<td style="padding-left: {indent:.1f}rem">{topic}<td>{entry.size:,}<td>{percent(entry.share)}'
    )


def _curve(points: list[Point]) -> str:
    """Shares over time, each with its interval."""
    top = _top(points)
    step = (RIGHT - LEFT) / len(points)
    xs = [LEFT + step * (at + 0.5) for at in range(len(points))]

    def y(share: float) -> float:
        return BASE - (BASE - TOP) * min(share / top, 1)

    corners = " ".join(f"{x:.1f},{y(point.share):.1f}" for x, point in zip(xs, points, strict=True))
    marks = [
        _line("axis", LEFT, BASE, RIGHT, BASE),
        *(_line("interval", x, y(point.low), x, y(point.high)) for x, point in zip(xs, points, strict=True)),
        f'<polyline points="{corners}"/>',
        *(_dot(point, x, y(point.share)) for x, point in zip(xs, points, strict=True)),
        _text(percent(top), LEFT - 4, TOP + 4, "end"),
        _text("0", LEFT - 4, BASE + 3, "end"),
        _text(points[0].period, LEFT, HEIGHT - 3, "start"),
        _text(points[-1].period, RIGHT, HEIGHT - 3, "end"),
    ]
    return _svg(marks, HEIGHT)


def _rows(points: list[Point]) -> str:
    """Groups have no order, so each has a row of its own."""
    top = _top(points)

    def x(share: float) -> float:
        return LABEL + (RIGHT - LABEL) * min(share / top, 1)

    marks = []
    for at, point in enumerate(points):
        y = ROW * (at + 0.5)
        marks.append(_text(point.period, LABEL - 6, y + 3, "end"))
        marks += [_line("interval", x(point.low), y, x(point.high), y), _dot(point, x(point.share), y)]
    base = ROW * len(points)
    marks += [_line("axis", LABEL, base, RIGHT, base), _text("0", LABEL, base + 12, "start")]
    return _svg([*marks, _text(percent(top), RIGHT, base + 12, "end")], base + ROW)


def _top(points: list[Point]) -> float:
    """The wide interval of a period with few documents must not flatten all the rest."""
    return min(max(point.high for point in points), 1.5 * max(point.share for point in points)) or 1


def _svg(marks: list[str], height: int) -> str:
    label = "Shares, with 95% intervals"
    return f'<svg width="{WIDTH}" height="{height}" role="img" aria-label="{label}">{"".join(marks)}</svg>'


def _line(kind: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _dot(point: Point, x: float, y: float) -> str:
    look = 'class="chosen" r="3.5"' if point.chosen else 'r="2"'
    title = f"<title>{escape(point.period)}: {percent(point.share)}</title>"
    return f'<circle {look} cx="{x:.1f}" cy="{y:.1f}">{title}</circle>'


def _text(text: str, x: float, y: float, anchor: str) -> str:
    short = text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(short)}</text>'
