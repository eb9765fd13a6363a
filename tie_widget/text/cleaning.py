"""Rewrite the few pieces of text that are more than plain letters and punctuation.

A piece is what lies between two spaces. That may be a whole paragraph of Chinese, or a row of a table, so
nothing here takes more from a piece than the address, formula or tag itself.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5

import pyarrow as pa
import pyarrow.compute as pc

from .languages import segment
from .scripts import UNSPACED, is_japanese

KEPT_HYPHEN = "\x01"
_BREAK = "|"  # stands for what is taken out. It ends a phrase, and no address or formula reaches past it
_FENCE = "\n"  # stands on both sides of a run of letters in a script without spaces

# All these patterns keep to ASCII classes. A Unicode class takes milliseconds to compile, at every call.
PREFIXES = "anti|co|many|multi|non|off|on|one|post|pre|quasi|re|semi|sub|two|wi"
_PREFIX = rf"(^|[^\w\x80-\x{{10FFFF}}-])([A-Za-z]|(?i:{PREFIXES}))-([A-Za-z])"
_UNUSUAL = rf"[^ -~]|[\\$@<&{{']|://|www\.|{_PREFIX}"
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_LATEX_ACCENT = r"""\{?\\["'`^~]\{?([A-Za-z])\}*"""

# French, Italian and Catalan write a function word onto the next one, if that starts with a vowel or an h:
# l'élection, dell'anno. "Dell's" and "c'mon" are English.
_ELIDED = (
    r"(?:^|[^\w\x80-\x{10FFFF}'])(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|que)ll|quest|un)'"
    r"([aehiouyAEHIOUY0-9\x{C0}-\x{24F}])"
)
_ACCENTED = r"\x{C0}-\x{52F}"  # and Greek and Cyrillic
# A comma is part of a link only before a number or a parameter, and brackets only in pairs.
_IN_LINK = r"""(?:[^\s|<>"(),;\[\]\x{AC00}-\x{D7A3}]|\([^\s|()]*\)|[,;](?:\d|\w+=))"""
_LINK = rf"(?:[A-Za-z]*://|\bwww\.){_IN_LINK}*"
_IN_MAILBOX = rf"[\w{_ACCENTED}%+=-]+"
_MAILBOX = rf"(?:mailto:)?(?:{_IN_MAILBOX}[.!$])*{_IN_MAILBOX}(?:@{_IN_MAILBOX}(?:\.{_IN_MAILBOX})*)+"
# A sign before a number opens a price, so it closes no formula: $5/month,$50/year.
_FORMULA = r"\$[^\s$]+\$(\D|$)"
# One without its signs shows by a command or a subscript, and ends at a comma or at another script's letters.
_IN_FORMULA = r"[^\s|,;\x{400}-\x{10FFFF}]"
_SIGN_OF_FORMULA = r"(?:\\[A-Za-z]+[_^(=]|[_^]\{(?:[^\s{}]*\})?)"
_BARE_FORMULA = rf"{_IN_FORMULA}*{_SIGN_OF_FORMULA}(?:\{{[^\s{{}}]*\}}|\([^\s()]*\)|{_IN_FORMULA})*"
_MARKUP = r"\\[A-Za-z]+|</?\w+/?>|'s\b"

# Normalising sorts the accents on a letter, in quadratic time. Only a long piece is worth this slow pattern.
_HEAP_OF_ACCENTS, _LONG_PIECE = r"[\pM\x{FF9E}\x{FF9F}]{30,}", 5_000  # bytes

# Each pattern has a pass of its own. As alternatives of one, a pattern that looks far ahead and fails would
# do so again after each match of another, in quadratic time.
_REWRITES = (
    (_LINK, _BREAK),
    (_MAILBOX, _BREAK),
    (_LATEX_ACCENT, r"\1"),
    (_FORMULA, rf"{_BREAK}\1"),
    (_BARE_FORMULA, _BREAK),
    (_ELIDED, rf"{_BREAK}\1"),
    (_MARKUP, _BREAK),
    # "x-ray" and "non-linear" are one word each, and "deep-learning" is two.
    (_PREFIX, rf"\1\2{KEPT_HYPHEN}\3"),
)


def cleaned(pieces: pa.Array) -> pa.Array:
    """Addresses, formulas and markup leave no word. Afterwards every character outside ASCII is in a word.

    >>> cleaned(pa.array(["<b>caf&eacute;</b>,me@example.org,x^{2}", "请退款（me@example.org）"])).to_pylist()
    ['|café|,|,|', '|退款|(|)']
    """
    return _where(pc.match_substring_regex(pieces, _UNUSUAL), pieces, _rewritten)


def _rewritten(pieces: pa.Array) -> pa.Array:
    pieces = _where(pc.match_substring(pieces, "&"), pieces, _unescaped)
    pieces = _where(pc.invert(pc.ascii_is_printable(pieces)), pieces, _respelt)
    for pattern, replacement in _REWRITES:
        pieces = pc.replace_substring_regex(pieces, pattern, replacement)
    return _where(pc.match_substring(pieces, _FENCE), pieces, _segmented)


def _where(chosen: pa.Array, pieces: pa.Array, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """The pieces, with the chosen ones changed."""
    some = pieces.filter(chosen)
    return pc.replace_with_mask(pieces, chosen, change(some)) if len(some) else pieces


def _unescaped(pieces: pa.Array) -> pa.Array:
    return pa.array([re.sub(_ENTITY, _character, piece) for piece in pieces.to_pylist()], pieces.type)


def _character(entity: re.Match[str]) -> str:
    # `unescape` alone would find "&not" in "bills&notes;".
    is_entity = entity[0].startswith("&#") or entity[0].removeprefix("&") in html5
    return html.unescape(entity[0]) if is_entity else entity[0]


class _Characters(dict[int, str]):
    """A table for `str.translate` that fills itself in."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        in_words = unicodedata.category(character)[0] in "LMN" or character in "\u200c\u200d"
        self[code] = character if in_words or " " <= character <= "~" else _BREAK
        return self[code]


# The soft hyphen goes, and other hyphens and the curly apostrophe become ASCII's.
_CHARACTERS = _Characters({0xAD: "", 0x2010: "-", 0x2011: "-", 0x2013: "-", 0x2019: "'"})


def _respelt(pieces: pa.Array) -> pa.Array:
    """One spelling for accents, ligatures, apostrophes and hyphens, and fences round unspaced scripts."""
    long = pc.greater(pc.binary_length(pieces), _LONG_PIECE)
    pieces = _where(long, pieces, lambda some: pc.replace_substring_regex(some, _HEAP_OF_ACCENTS, _BREAK))
    # Not Arrow's utf8_normalize, which in most versions leaves accents apart from their letters.
    plain = [unicodedata.normalize("NFKC", piece).translate(_CHARACTERS) for piece in pieces.to_pylist()]
    pieces = pa.array(plain, pieces.type)
    highest = max((max(piece) for piece in plain if piece), default="")
    if highest < "\u0e00":  # Thai is the first script without spaces
        return pieces
    return pc.replace_substring_regex(pieces, f"{UNSPACED}+", rf"{_FENCE}\0{_FENCE}")


def _segmented(pieces: pa.Array) -> pa.Array:
    return pa.array(map(_in_words, pieces.to_pylist()), pieces.type)


def _in_words(piece: str) -> str:
    """The piece with each fenced run cut into its content words."""
    parts = piece.split(_FENCE)
    japanese = is_japanese(piece.replace(_FENCE, ""))
    parts[1::2] = [_BREAK.join(segment(run, japanese=japanese)) for run in parts[1::2]]
    return _BREAK.join(parts)
