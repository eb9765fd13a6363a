"""A topic's most typical sentence, word for word from one of its documents."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..text import grammar
from ..text.boilerplate import without_boilerplate
from ..tree.tree import Tree
from . import tuning
from .candidates import Candidate, Evidence

# NLTK's splitter needs a download to know abbreviations, and takes a second to import.
_BREAK = re.compile(
    r"""[.!?؟।。！？\n](?:
        (?<=[。！？])
      | (?<=\n) \s*\n                      # a paragraph's end
      | (?<=\n) (?<![^\n]{56}\n) (?![a-z]) # a line too short to have been wrapped, such as a heading
      | (?<!\n) (?<![\ .(][A-Za-z]\.) (?<!\ al\.) (?<!\ vs\.) ["')\]]* (?=\s+[^a-z\s])  # not "J. Doe"
    )""",
    re.VERBOSE,
)
_BLANKED = " " * 8  # where boilerplate was
_UNREADABLE = re.compile(r"[$\\@<>|{}=_*#…]|://|--|Re:|[A-Z]{3} [A-Z]{3}|\d{3}-\d{4}")
_KEYWORDS = 6


class Quotation(NamedTuple):
    sentence: str
    row: int


def quotations(tree: Tree, evidence: Mapping[int, Evidence]) -> dict[int, Quotation]:
    """For each node that has documents, a sentence with its keywords from one of the most typical."""
    nodes = [node for node, found in evidence.items() if len(found.rows)]
    quotable = [_quotable(evidence[node]) for node in nodes]
    typical = {
        node: rows[np.argsort(-similarities, kind="stable")].tolist()
        for node, rows, similarities in zip(
            nodes, quotable, tree.stats.similarities(nodes, quotable), strict=True
        )
    }
    best: dict[int, Quotation] = {}
    for count in tuning.QUOTED_FROM:
        sentences = _sentences(tree, sorted({row for node in nodes for row in typical[node][:count]}))
        for node in nodes:
            options = [Quotation(text, row) for row in typical[node][:count] for text in sentences[row]]
            if options:
                best[node] = _best(options, evidence[node].candidates[:_KEYWORDS])
        nodes = [node for node in nodes if node not in best or _UNREADABLE.search(best[node].sentence)]
    longest = 2 * tuning.LONGEST_SENTENCE
    return {node: Quotation(shortened(sentence, longest), row) for node, (sentence, row) in best.items()}


def shortened(text: str, most: int) -> str:
    """
    >>> shortened("what can you do for me", 16)
    'what can you do…'
    """
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + "…"


def _quotable(found: Evidence) -> np.ndarray:
    """Some of the sampled documents: those that have the best candidate, unless most have no words."""
    having = found.candidates[0].documents if found.candidates else 0
    if having.bit_count() <= np.count_nonzero(found.lengths == 0):
        return found.rows
    places = (at for at in range(len(found.rows)) if having >> at & 1)
    return found.rows[list(islice(places, tuning.QUOTABLE))]


def _sentences(tree: Tree, rows: Sequence[int]) -> dict[int, list[str]]:
    """The sentences with which each document opens, without its boilerplate."""
    if not rows:
        return {}
    openings = [tree.corpus.text(row)[: tuning.SCANNED] for row in rows]
    found = {}
    for row, text in zip(
        rows, without_boilerplate(pa.array(openings, pa.large_string())).to_pylist(), strict=True
    ):
        text = "\n\n".join(filter(str.strip, text.split(_BLANKED))).lstrip()[: tuning.OPENING]
        is_whole = len(text) < tuning.OPENING  # else the last sentence was cut
        ends = [match.end() for match in _BREAK.finditer(text)]
        if is_whole or not ends:
            ends.append(len(text))
        pieces = (" ".join(text[start:end].split()) for start, end in zip([0, *ends], ends, strict=False))
        found[row] = list(filter(None, pieces))
    return found


def _best(options: Sequence[Quotation], keywords: Sequence[Candidate]) -> Quotation:
    """A sentence is better for its keywords, and for being short, early, plain and whole."""
    wanted = [(keyword.text.lower(), keyword.score / keywords[0].score) for keyword in keywords]
    best, to_beat, place, row = options[0], 0.0, 0, None
    for option in options:
        place = place + 1 if option.row == row else 0
        row = option.row
        lower, length = option.sentence.lower(), len(option.sentence)
        merit = 0.1 + sum([score for text, score in wanted if text in lower])
        merit *= min(length / tuning.SHORTEST_SENTENCE, 1, (tuning.LONGEST_SENTENCE / length) ** 3)
        merit *= tuning.LATER**place
        if merit > to_beat and _UNREADABLE.search(option.sentence):
            merit *= tuning.UNREADABLE
        if merit > to_beat and _is_incomplete(option.sentence):
            merit *= tuning.INCOMPLETE
        if merit > to_beat:
            best, to_beat = option, merit
    return best


def _is_incomplete(sentence: str) -> bool:
    return sentence[0].islower() or sentence[-1].isalnum() or sentence.lower().startswith(grammar.LEANING)
