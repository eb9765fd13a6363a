"""A document's pages as one text, without the lines that run along their tops and bottoms."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

PAGE_BREAK = "\f"

EDGE_LINES = 3  # at each end of a page: more find taller letterheads, and risk the body
LONGEST_LINE = 200  # characters of a running line: longer ones are sentences
NEARBY_PAGES = 4  # on each side: with fewer, a header on left-hand pages alone is missed
LEAST_PAGES = 3  # nearby, that have a line: with fewer, one that recurs by chance is lost

_NUMBER = re.compile(r"(?<![A-Za-z\d])\d{1,6}(?![A-Za-z\d])")
_ROMAN = re.compile(r"^[ivxl]+\b|\b[ivxl]+$")

# A line as it recurs. Where a number goes up with the pages, "#" stands for it, beside its lead on them.
_Pattern = tuple[str, int | None]


def without_running_lines(pages: Sequence[str]) -> list[str]:
    """The pages without their headers, footers and numbers.

    >>> without_running_lines(["Annual report\\nSales rose.\\n7", "Annual report\\nCosts fell.\\n8"])
    ['Sales rose.', 'Costs fell.']
    """
    lines = [page.strip().splitlines() for page in pages]
    bodies = [_body(page, running) for page, running in zip(lines, _running_lines(lines), strict=True)]
    if sum(map(bool, bodies)) <= sum(map(bool, lines)) / 2:  # pages that say the same are no headers
        bodies = lines
    return ["\n".join(body) for body in bodies]


def _running_lines(pages: list[list[str]]) -> list[set[str]]:
    """For each page, the lines at its edges that are at the edges of the pages around it."""
    found: dict[_Pattern, dict[int, str]] = defaultdict(dict)
    for number, page in enumerate(pages):
        for line in page[:EDGE_LINES] + page[-EDGE_LINES:]:
            for pattern in _patterns(line, number):
                found[pattern][number] = line

    in_bodies = Counter(line for page in pages for line in page[EDGE_LINES:-EDGE_LINES])
    running: list[set[str]] = [set() for _ in pages]
    needed = max(2, min(LEAST_PAGES, len(pages)))
    for lines in found.values():
        for number, line in lines.items():
            nearby = lines.keys() & range(number - NEARBY_PAGES, number + NEARBY_PAGES + 1)
            if len(nearby) >= needed and in_bodies[line] < len(lines):
                running[number].add(line)
    return running


def _patterns(line: str, page: int) -> list[_Pattern]:
    """The line as it is, and with each of its numbers taken for the page's."""
    if len(line) > LONGEST_LINE:
        return []
    patterns: list[_Pattern] = [(_ROMAN.sub("#", line.strip()), None)]
    for number in _NUMBER.finditer(line):
        rest = f"{line[: number.start()]}#{line[number.end() :]}"
        patterns.append((rest.strip(), int(number[0]) - page))
    return patterns


def _body(page: list[str], running: set[str]) -> list[str]:
    header = list(takewhile(running.__contains__, page[:EDGE_LINES]))
    footer = list(takewhile(running.__contains__, reversed(page[-EDGE_LINES:])))
    return page[len(header) : len(page) - len(footer)]
