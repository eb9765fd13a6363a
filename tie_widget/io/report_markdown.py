"""A report as Markdown, in which people's text stays text."""

import re
from collections.abc import Iterator

from ..report.briefing import Briefing, Entry, Item, Point
from ..report.news import percent
from .outlines import escaped

MARK = "<!-- tie-report -->"
BARS = "▁▂▃▄▅▆▇█"
_BLOCK_START = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))(.)")  # of a list or a rule, where text begins a line


def markdown_report(briefing: Briefing) -> str:
    return "\n\n".join(filter(None, _blocks(briefing))) + "\n"


def _blocks(briefing: Briefing) -> Iterator[str]:
    yield from (MARK, f"# {escaped(briefing.title)}", _line(briefing.scope), _line(briefing.comparison))
    yield from (f"**{escaped(remark)}**" for remark in briefing.remarks)
    for heading, items in briefing.sections.items():
        yield f"## {heading}"
        for item in items:
            yield from _item(item, briefing.in_time)
    yield "## Outline"
    yield "\n".join(line for entry in briefing.outline for line in _entry(entry))
    yield briefing.method


def _item(item: Item, in_time: bool) -> Iterator[str]:
    yield f"### {escaped(item.name)}"
    yield f"In {escaped(item.within)}. {item.figures}" if item.within else item.figures
    yield _line(item.description)
    if in_time:
        yield _line(_share(item.points[0])) + f" {_bars(item.points)} {escaped(_share(item.points[-1]))}"
    else:
        yield _line("; ".join(map(_share, item.points)))
    yield from (f"> {_line(quote)}" for quote in item.quotes)


def _share(point: Point) -> str:
    return f"{point.period} ({percent(point.share)})"


def _bars(points: list[Point]) -> str:
    top = max(point.share for point in points) or 1
    return "".join(BARS[round(point.share / top * (len(BARS) - 1))] for point in points)


def _entry(entry: Entry) -> Iterator[str]:
    indent = "  " * (entry.level - 1)
    line = f"{indent}- **{escaped(entry.name)}** ({entry.size:,}, {percent(entry.share)})"
    if entry.verdict:
        line += f", *{entry.verdict.lower()}*"
    yield f"{line} — {escaped(entry.about)}" if entry.about else line
    yield from (f"{indent}  {number}. {_line(cited)}" for number, cited in enumerate(entry.citations, 1))


def _line(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", escaped(text))
