"""Function words are not among a document's tokens, so a phrase that has any is looked up in the text."""

import re
from collections.abc import Iterable

from ..text import grammar

LONGEST_LINK = 3  # letters in a function word that a name may keep: "of", "not", "für"
_LONGEST_GAP = 20  # characters
_FUNCTION_WORDS = re.compile(r"(?:[^\W\d_]|[ '’])*")


def gap(first: str, second: str, texts: Iterable[str], english: bool) -> str | None:
    """What a name has between two words that function words part in these texts; None if they are no phrase.

    >>> gap("change", "PIN", ["Can I change my PIN?"], english=True)
    ' '
    >>> gap("card", "working", ["My card isn't working"], english=True)
    ' not '
    >>> gap("mot", "passe", ["le mot de passe"], english=False)
    ' de '
    """
    gaps = []
    for text in texts:
        between = _between(first, second, text)
        if between is not None:
            gaps.append(_english_gap(between, second) if english else _short_gap(between))
    # One text may say that the card is working, and the other that it is not.
    if not gaps or None in gaps or (" not " in gaps and len(set(gaps)) > 1):
        return None
    return gaps[0]


def _between(first: str, second: str, text: str) -> str | None:
    for after in text.split(first)[1:]:
        between, found, _ = after[: _LONGEST_GAP + len(second)].partition(second)
        if found and _FUNCTION_WORDS.fullmatch(between):
            return between
    return None


def _english_gap(between: str, second: str) -> str | None:
    if not (between.startswith((" ", "'s ")) and between.endswith(" ")):
        return None
    kept = [word for word in between.lower().replace("’", "'").split() if word not in grammar.DROPPED]
    if not kept:
        return " "
    if len(kept) == 1 and kept[0] in grammar.LINKS:
        return f" {kept[0]} "
    if len(kept) == 1 and kept[0] in grammar.NEGATIONS and second.endswith(("ing", "ed")):
        return " not "
    return None


def _short_gap(between: str) -> str | None:
    words = between.split()
    return between if len(words) <= 2 and all(len(word) <= LONGEST_LINK for word in words) else None
