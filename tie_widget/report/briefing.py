"""What a report says, whatever it is written in."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from ..history.censoring import batch_names, censored_tree
from ..history.history import History
from ..readers.batch import Columns
from ..tree.node import ROOT
from ..tree.sentences import plural
from ..tree.tree import Tree
from ..trends.findings import Comparison, Finding, compare
from ..trends.periods import Periods, periods
from ..trends.shares import Shares, shares
from . import news, tables
from .citing import Citer
from .quoting import quotes, representative, typical

CHARTED_PERIODS, CHARTED_GROUPS = 24, 8  # at most
KEYWORDS = 6
CITED = 3  # documents for each topic

METHOD = (
    "Topics are compared by their shares, and all are counted by the same tree. Copies of a text count once. "
    "Where nothing has changed, there is at most a {alpha:.0%} chance that anything is said to stand out. "
    "A small change can go unnoticed."
)


@dataclass(frozen=True)
class Request:
    """See `Taxonomy.report`."""

    by: Hashable | None
    every: str | None
    of: Any
    against: Any
    alpha: float
    title: str | None
    depth: int | None
    texts: bool
    cite: Sequence[Hashable]


@dataclass(frozen=True)
class Point:
    """A topic's share of one period, with its 95% interval."""

    period: str
    share: float
    low: float
    high: float
    chosen: bool  # whether the report is about this period


@dataclass(frozen=True)
class Item:
    """A topic that stands out."""

    verdict: str
    name: str
    within: str  # the topics above it
    figures: str
    description: str
    points: list[Point]
    quotes: list[str]


@dataclass(frozen=True)
class Entry:
    """A topic in the outline."""

    level: int  # from 1
    name: str
    size: int
    share: float
    about: str
    verdict: str  # as a heading, or empty
    citations: list[str]


@dataclass(frozen=True)
class Briefing:
    title: str
    scope: str  # which documents, at which step
    comparison: str  # what is compared with what. Empty if there is nothing to compare
    remarks: list[str]
    sections: dict[str, list[Item]]  # by heading
    outline: list[Entry]
    method: str
    in_time: bool


def briefing(history: History, read: Columns, request: Request) -> Briefing:
    if request.depth is not None and request.depth < 1:
        raise ValueError(f"depth must be 1 or more, or None for all levels, not {request.depth}.")
    tree = censored_tree(history)
    if not tree.size():
        raise ValueError("There are no documents to report on.")
    citer = Citer(tree, request.cite, read, texts=request.texts) if request.cite else None
    spans = periods(tree, request.by, request.every)
    sides = spans.sides(request.of, request.against)
    asked_to_compare = any(option is not None for option in (request.by, request.of, request.against))
    found = compare(tree, sides, request.alpha) if len(sides.others) or asked_to_compare else None
    headings = news.headings(sides)
    verdicts = {finding.node: headings[finding.verdict] for finding in found.findings} if found else {}
    sizes = f"({plural(len(sides.rows), 'document')}) against {sides.others_name} ({len(sides.others):,})"
    return Briefing(
        title=request.title or (f"Topics of {sides.name}" if found else "Topics"),
        scope=_scope(history),
        comparison=f"{sides.name} {sizes}." if found else "",
        remarks=list(map(str, news.remarks(tree, found))) if found else [],
        sections=_sections(tree, spans, found, request.texts) if found else {},
        outline=_outline(tree, request, verdicts, citer),
        method=METHOD.format(alpha=request.alpha) if found else "",
        in_time=spans.in_time,
    )


def _scope(history: History) -> str:
    tree, name = history.tree, batch_names(history)[history.position]
    size = f"{plural(tree.size(), 'document')} in {plural(len(tree.nodes) - 1, 'topic')}"
    return f"{size}, as of step {history.first + history.position} ({name or history.last.kind})."


def _sections(tree: Tree, spans: Periods, found: Comparison, texts: bool) -> dict[str, list[Item]]:
    if not found.findings:
        return {}
    charted = spans.around(found.sides, CHARTED_PERIODS if spans.in_time else CHARTED_GROUPS)
    chosen = charted.holding(found.sides.rows)
    curves, path_of = shares(tree, charted), tables.paths(tree)
    sections: dict[str, list[Item]] = {}
    for finding in found.findings:
        node = finding.node
        item = Item(
            verdict=finding.verdict,
            name=tree.nodes[node].name,
            within=tables.SEPARATOR.join(path_of[node][:-1]),
            figures=_figures(tree, found, finding),
            description=_description(tree, node, texts),
            points=[_point(curves, node, at, charted.title(at), at in chosen) for at in charted.filled],
            quotes=quotes(tree, representative(tree, finding, found.sides.rows)) if texts else [],
        )
        sections.setdefault(news.headings(found.sides)[finding.verdict], []).append(item)
    return sections


def _point(curves: Shares, node: int, column: int, period: str, chosen: bool) -> Point:
    share, low, high = (table.loc[node].iloc[column] for table in (curves.share, curves.low, curves.high))
    return Point(period, share, low, high, chosen)


def _figures(tree: Tree, found: Comparison, finding: Finding) -> str:
    shift = news.shift(tree, found.sides, finding.node)
    expected = f"{shift.expected:,.0f}" if shift.expected >= 1 or not shift.expected else "under 1"
    return (
        f"{plural(shift.count, 'document')} ({news.percent(shift.share)}), where the usual share of "
        f"{news.percent(shift.usual)} would give {expected}."
    )


def _description(tree: Tree, node: int, texts: bool) -> str:
    """One that is a quotation is part of a document's text. Without one, more keywords say most."""
    record = tree.nodes[node]
    if record.description and (texts or record.quoted is None):
        return record.description
    return ", ".join([label for label in record.labels if label not in record.phrases][:KEYWORDS])


def _outline(tree: Tree, request: Request, verdicts: dict[int, str], citer: Citer | None) -> list[Entry]:
    entries = []
    for node, level in tables.largest_first(tree, request.depth):
        if node == ROOT:
            continue
        unlisted = tree.rows(node) if level == request.depth else tree.members[node]  # by any subtopic
        entries.append(
            Entry(
                level=level,
                name=tree.nodes[node].name,
                size=tree.size(node),
                share=tree.size(node) / tree.size(),
                about=_description(tree, node, request.texts),
                verdict=verdicts.get(node, ""),
                citations=citer(typical(tree, unlisted, CITED)) if citer else [],
            )
        )
    if entries and (loose := len(tree.members[ROOT])):
        entries.append(Entry(1, "In no topic", loose, loose / tree.size(), "", "", []))
    return entries
