"""Finding publishers' notices: copyright lines, and lines that say that there is no abstract."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_TAIL = 500  # bytes at the end of a text. Further up, only a © starts a notice.
_LOOK_BACK = 40  # bytes before a clue that show whether it starts a sentence
_TO_THE_END = 2**40  # as the end of a slice
_SIGN = "©".encode()
_STOPS = (b".", b"!", b"?", b")", b"]", b'"', "。".encode())

# Where a notice may start. Arrow looks for these, so that Python sees only the few texts that have one.
_CLUE = (
    r"\xc2\xa9|\([Cc]\) ?[12]|(?:Crown )?Copyright|COPYRIGHT|All [Rr]ights|Published by|\(Psyc"
    r"|\[ABSTRACT FROM|This (?:article is prot|is an [Oo]pen)|(?i:no (?:abstract|description|summary)"
    r"|(?:abstract|description|summary) (?:is )?(?:not |un)|have an abstract)|(?:Not|[Nn]one) [Aa]vailable"
)
_YEAR = r"(?:19|20)\d\d(?=[-,.;]|\xe2\x80\x93| +[A-Z(]| +by |\s*$)"
_COPYRIGHT = (
    rf"\xc2\xa9|\([Cc]\)(?= ?{_YEAR})|(?:Crown Copyright|Copyright|COPYRIGHT):? ?"
    rf"(?:\xc2\xa9|\([Cc]\)|(?=(?:[A-Z&]\S* ){{0,8}}{_YEAR}|of .{{,150}} is the property))"
    r"|(?i:all rights reserved|this article is protected by copyright|this is an open.access article"
    r"|\(psycinfo database record|\[abstract from)"
    r"|Published by(?= (?:[A-Z&]\S* ){1,6}(?:Ltd|Inc|B\.V|Press|GmbH|SAS|on behalf))"
)
_IN_NAME = r"(?:(?!\xe3\x80\x82)[^\s.])"  # what has a 。 in it is a sentence, however short
# Initials, words that are not in lower case, and the small words between them, up to a full stop.
_OWNER = (
    rf"(?: *(?:[A-Z]\.(?= )|(?![a-z]){_IN_NAME}{{1,41}}(?![^\s.])"
    r"|(?:and|of|on|by|for|the|to|part|behalf|under|exclusive|licen[cs]e)\b))"
    r"{,25}(?:\.[A-Z]\b)*\.?"
)
_PLACEHOLDER = (
    r"(?i)[\s\[(*.-]*(?:abstract[ :.]+)?"
    r"(?:(?:there is |this \w+ has )?no (?:abstract|description|summary)(?: is| was)?"
    r"(?: available| provided| given| found)?|(?:an? |the )?(?:abstract|description|summary)"
    r"(?: is)? (?:not |un)(?:available|provided)|this \w+ does not have an abstract|no(?:t|ne) available)"
    r"(?: for this \w+)?[\s\])*.!-]*"
)


def notices(texts: pa.LargeStringArray, data: np.ndarray, offsets: np.ndarray) -> Iterator[tuple[int, int]]:
    """Where in `data`, the texts' bytes, each notice starts and ends."""
    clues = _first_clues(texts, data, offsets)
    rows = np.flatnonzero(clues < len(data))
    for start, end, clue in np.column_stack([offsets[rows], offsets[rows + 1], clues[rows]]).tolist():
        for left, right in _in_text(data[start:end].tobytes(), clue - start):
            yield start + left, start + right


def _first_clues(texts: pa.LargeStringArray, data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Where in `data` each text's first clue is, or the length of `data` if it has none."""
    tails = pc.binary_slice(texts.view(pa.large_binary()), -_TAIL, _TO_THE_END)
    tail_starts = np.maximum(offsets[:-1], offsets[1:] - _TAIL)
    in_tail = pc.find_substring_regex(tails, _CLUE).to_numpy()
    clues = np.where(in_tail >= 0, tail_starts + in_tail, len(data))
    signs = np.flatnonzero(data == _SIGN[1]) - 1
    signs = signs[data[signs] == _SIGN[0]]
    np.minimum.at(clues, np.searchsorted(offsets, signs, side="right") - 1, signs)
    return clues


def _in_text(text: bytes, at: int) -> Iterator[tuple[int, int]]:
    """The notices of one text, from its first clue on."""
    tail = len(text) - _TAIL
    while True:
        left, right = _notice(text, at, in_tail=at >= tail)
        if right > left:
            yield left, right
        at = max(at + 1, right)
        if at < tail:
            sign = text.find(_SIGN, at, tail + 1)
            at = tail if sign < 0 else sign
        if not (clue := _compiled(_CLUE).search(text, at)):
            return
        at = clue.start()


def _notice(text: bytes, at: int, *, in_tail: bool) -> tuple[int, int]:
    """The notice that the clue at `at` belongs to. It is empty if the clue is part of a sentence."""
    end = len(text)
    if in_tail and (line_break := text.find(b"\n", at)) >= 0:
        end = line_break + 1
    if not _compiled(_COPYRIGHT).match(text, at, end):
        start = text.rfind(b"\n", 0, at) + 1
        return (start, end) if _compiled(_PLACEHOLDER).fullmatch(text, start, end) else (at, at)
    look_from = max(0, at - _LOOK_BACK)
    before = text[look_from:at].rstrip(b" ").removesuffix(b"Copyright")
    start = look_from + len(before)
    before = before.rstrip(b" ")
    # A title above the notice may end in a question mark, but seldom in a full stop.
    if in_tail and (before.endswith(_STOPS) or before.rstrip().endswith(b".")):
        return start, end
    if before and not before.endswith((b"\n", *_STOPS)):
        return at, at
    # Some databases put the notice first. The abstract follows it, so it ends with its owner's name.
    opening = _compiled(f"(?: *(?:{_COPYRIGHT}){_OWNER})+").match(text, at, end)
    return start, opening.end() if opening else at


@cache
def _compiled(pattern: str) -> re.Pattern[bytes]:
    """Most corpora have no notices, and need not wait for these to compile."""
    return re.compile(pattern.encode())
