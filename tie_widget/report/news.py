"""What a batch really brought, in sentences. It is worked out when it is first asked for, and remembered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ..history.history import History, brought
from ..tree.log import Step
from ..tree.sentences import Case, Sentence
from ..tree.tree import Tree
from ..trends.findings import VERDICTS, Comparison, Finding, compare
from ..trends.periods import Sides

TOPICS_NAMED = 3
FEW = 100  # documents, among which only a large change can be told from chance

NEWS = Case("news", "{verdict}: {topics}.")
TOO_FEW = Case("too few", "There are too few different documents to tell what stands out.")
QUIET = Case("quiet", "Nothing stands out: no topic's share differs by more than chance would explain.")
QUIET_BUT_FEW = Case(
    "quiet but few", "Nothing stands out, though {count:#document} can show only a large change."
)
SCATTERED = Case("scattered", "Something stands out that no one topic holds. Some of it is in {topics}.")

IN_TIME = {"new": "New", "rising": "Rising", "falling": "Falling"}
BETWEEN_GROUPS = {"new": "Almost only here", "rising": "More common here", "falling": "Less common here"}

_FOUND: WeakKeyDictionary[Step, dict[int, Comparison]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Shift:
    """A topic's documents on the two sides of a comparison."""

    count: int
    share: float
    usual: float  # its share of the other side
    expected: float


def shift(tree: Tree, sides: Sides, node: int) -> Shift:
    under = tree.subtree(node)
    count = int(np.isin(tree.placed[sides.rows], under).sum())
    usual = float(np.isin(tree.placed[sides.others], under).mean())
    return Shift(count, count / len(sides.rows), usual, usual * len(sides.rows))


def arrivals(history: History, since: int) -> Comparison | None:
    """The documents that have arrived after a step against those before; None if none has."""
    return _from_row(history, len(history.tree.corpus) - sum(map(len, brought(history.done[since + 1 :]))))


def of_last_batch(history: History) -> Comparison | None:
    """The same for the last batch, whether or not its step is remembered. The fit is no batch."""
    corpus = history.tree.corpus
    return _from_row(history, corpus.starts[-2]) if corpus.parts[-1].batch else None


def _from_row(history: History, first: int) -> Comparison | None:
    tree, known = history.tree, _FOUND.setdefault(history.last, {})
    if first not in known:
        rows = tree.rows()
        if not (rows >= first).any():
            return None
        sides = Sides(rows[rows >= first], rows[rows < first], "the arrivals", "those before", in_time=True)
        known[first] = compare(tree, sides)
    return known[first]


def of_last_step(history: History) -> Comparison | None:
    return arrivals(history, history.position - 1) if history.last.kind == "add" else None


def with_news(summary: Sequence[Sentence], history: History) -> list[str]:
    """The last step's summary, with the news after its headline."""
    headline, *rest = summary
    found = of_last_step(history)
    news = sentences(history.tree, found) if found else []
    return [str(sentence) for sentence in (headline, *news, *rest)]


def sentences(tree: Tree, comparison: Comparison) -> list[Sentence]:
    """The findings, or that there are none."""
    return [*_findings(tree, comparison), *remarks(tree, comparison)]


def remarks(tree: Tree, comparison: Comparison) -> list[Sentence]:
    """What there is to say besides the findings."""
    fewest = min(len(comparison.sides.rows), len(comparison.sides.others))
    if not comparison.tested:
        return [TOO_FEW.given()]
    if comparison.findings:
        return []
    if comparison.scattered:
        names = (f"“{tree.nodes[node].name}”" for node in comparison.scattered)
        return [SCATTERED.given(topics=" and ".join(names))]
    return [QUIET_BUT_FEW.given(count=fewest) if fewest < FEW else QUIET.given()]


def headings(sides: Sides) -> dict[str, str]:
    """What each verdict is called."""
    return IN_TIME if sides.in_time else BETWEEN_GROUPS


def percent(share: float) -> str:
    """A share, never rounded to none or all.

    >>> [percent(share) for share in (0, 0.0001, 0.04, 0.5, 0.997, 0.9999, 1)]
    ['0%', 'under 0.1%', '4.0%', '50%', '99.7%', 'over 99.9%', '100%']
    """
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 <= share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def _findings(tree: Tree, comparison: Comparison) -> Iterator[Sentence]:
    for verdict in VERDICTS:
        if found := [finding for finding in comparison.findings if finding.verdict == verdict]:
            topics = "; ".join(_topic(tree, comparison.sides, finding) for finding in found[:TOPICS_NAMED])
            if len(found) > TOPICS_NAMED:
                topics += f"; and {len(found) - TOPICS_NAMED:,} more"
            yield NEWS.given(verdict=headings(comparison.sides)[verdict], topics=topics)


def _topic(tree: Tree, sides: Sides, finding: Finding) -> str:
    found = shift(tree, sides, finding.node)
    figures = f"{found.count:,} against {found.expected:,.0f} expected"
    if finding.verdict == "rising" and not found.expected:  # a reader would ask why it is not new
        figures = f"{found.count:,}; earlier ones like them are in other topics"
    return f"“{tree.nodes[finding.node].name}” ({figures})"
