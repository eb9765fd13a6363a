"""The plain sentences of a docstring, without its markup, parameter lists and examples."""

import re

_HEADING = re.compile(r"^(\w[\w ]*):?\n[-=~]{3,} *$", re.MULTILINE)
_PROSE_SECTIONS = {"notes", "extended summary"}
# Not prose: an indented block, a directive, an example, a signature, a field (":param x:") or a table.
_NOT_PROSE = re.compile(
    r"\s|\.\. |>>>|[\w.]+\(|[:@]\w+[^:`\n]*:(?!`)|[-=+|]{3}|(Args|Returns|Raises|Examples?):\n"
)
_TRAILING_FIELDS = re.compile(r"\n\s*(>>>|[:@](param|type|return|rtype|raise|see|ivar)).*", re.DOTALL)
# Between backticks: code, a formula, or a link and its address.
_QUOTED = re.compile(r"(:[\w:]+:)?`+~?(?P<inside>[^`]*?)(?: <[^`]*>)?`+_*")
# Citations, placeholders, addresses, stars for emphasis, and one colon of two.
_MARKS = re.compile(r" ?\[[\w.-]+\]_|%\(\w+\)s|https?://\S+|\*+(?=\w)|(?<=\w)\*+|:(?=:)")
_FORMULA = re.compile(r"[\\=^{(\[]")
# Sentences that send the reader elsewhere say the same in every module.
_POINTER = re.compile(
    r"^(Please )?([Ss]ee|[Rr]efer|Read more)\b|[Gg]uide\b|tutorial|sphx_glr|for (more )?(details|information)"
)


def prose(docstring: str) -> str:
    """The summary, the description and the notes.

    >>> prose('Fit a *spline* to `x` [1]_.\\n\\nParameters\\n----------\\nx : array\\n    The points.')
    'Fit a spline to x.'
    """
    opening, *sections = _HEADING.split(docstring)
    titled = zip(sections[::2], sections[1::2], strict=True)
    kept = [opening, *(body for title, body in titled if title.lower() in _PROSE_SECTIONS)]
    paragraphs = (paragraph.strip("\n") for body in kept for paragraph in re.split(r"\n\s*\n", body))
    plain = (_plain(paragraph) for paragraph in paragraphs if not _NOT_PROSE.match(paragraph))
    sentences = (sentence for paragraph in plain for sentence in re.split(r"(?<=\.) (?=[A-Z])", paragraph))
    return " ".join(sentence for sentence in sentences if sentence and not _POINTER.search(sentence))


def _plain(paragraph: str) -> str:
    line = " ".join(_TRAILING_FIELDS.sub("", paragraph).split())
    return _MARKS.sub("", _QUOTED.sub(_unquoted, line))


def _unquoted(quoted: re.Match[str]) -> str:
    return "…" if _FORMULA.search(quoted["inside"]) else quoted["inside"]
