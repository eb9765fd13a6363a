"""Which words and phrases make good labels. Distinct words are tagged, never running text."""

from functools import cache
from importlib.resources import files

import numpy as np

NONE, NOUN, GERUND, ADJECTIVE, VERB, PARTICLE, METHOD, VAGUE, OTHER = range(9)

_TAGS = {
    "NN": NOUN,
    "FW": NOUN,
    "SY": NOUN,
    "VBG": GERUND,
    "VBN": ADJECTIVE,
    "VBD": ADJECTIVE,
    "JJ": ADJECTIVE,
    "VB": VERB,
}
_ENDINGS = {
    OTHER: ("ly",),
    GERUND: ("ing",),
    ADJECTIVE: ("ed", "al", "ic", "ous", "ive", "ble", "less", "ant", "ent", "ar"),
}
# These belong in phrases ("information retrieval"), and say little alone.
_VAGUE = (
    "accuracy analysis application data e-mail experiment impact info information mail model number "
    "object option parameter performance problem process property reason research setting system task time "
    "type value version"
)
_SPECIAL = {"": NONE, "up": PARTICLE, "out": PARTICLE, "off": PARTICLE, "method": METHOD, "methods": METHOD}
_SPECIAL |= {form: VAGUE for word in _VAGUE.split() for form in (word, f"{word}s")}

# By role: how well a word reads alone, and whether it may open, continue or close a phrase.
_ALONE = np.array([0, 1, 0.7, 0.35, 0.3, 0, 0, 0.35, 0])
_OPENS = np.isin(range(9), [NOUN, VAGUE, GERUND, ADJECTIVE, VERB])
_CONTINUES = np.isin(range(9), [NOUN, VAGUE, GERUND, ADJECTIVE, PARTICLE])
_CLOSES = np.isin(range(9), [NOUN, VAGUE, GERUND, METHOD, PARTICLE])


@cache
def _lexicon() -> dict[str, str]:
    """Each word's commonest tag in Brill's lexicon. NLTK's taggers would need a download."""
    tags: dict[str, str] = {}
    for line in files(__package__).joinpath("parts_of_speech.txt").read_text("utf-8").splitlines():
        tag, *words = line.split()
        if tag != "#":
            tags.update(dict.fromkeys(words, tag))
    return tags


@cache
def _generic() -> frozenset[str]:
    """Words of papers and letters in general, which name no topic."""
    words = files(__package__).joinpath("generic.txt").read_text("utf-8").split()
    return frozenset(form for word in words for form in (word, f"{word}s", f"{word}d", f"{word}ed"))


def role(word: str, english: bool) -> int:
    """A word's part of speech. There is a lexicon for English alone; in other languages any word will do."""
    lower = word.lower()
    if not word or (english and lower in _SPECIAL):
        return _SPECIAL[lower]
    if lower in _generic():
        return OTHER
    if not english or word[1:] != lower[1:]:  # an acronym or a product
        return NOUN
    if tag := _lexicon().get(lower):
        return _TAGS.get(tag[:3]) or _TAGS.get(tag[:2], OTHER)
    return next((kind for kind, endings in _ENDINGS.items() if lower.endswith(endings)), NOUN)


def is_common(word: str) -> bool:
    """Whether English has the word in lower case, as it does not most names."""
    return word.lower() in _lexicon()


def is_cryptic(word: str) -> bool:
    """Whether it looks like a variable or a code: "nt", "N3JXP"."""
    if len(word) > 3:
        return not word.isalpha() and any(map(str.isdigit, word))
    return len(word) == 2 and word.isascii() and not word.isupper() and word not in _SPECIAL


def fitness(roles: np.ndarray) -> np.ndarray:
    """For each row of three roles: from 1 for a noun or a noun phrase to 0 for what must not be a label.

    >>> labels = [("neural", "networks", ""), ("networks", "learn", ""), ("results", "", "")]
    >>> fitness(np.array([[role(word, True) for word in label] for label in labels])).tolist()
    [1.0, 0.0, 0.0]
    """
    first, second, third = roles.T
    phrase = _OPENS[first] & np.where(third == NONE, _CLOSES[second], _CONTINUES[second] & _CLOSES[third])
    return np.where(second == NONE, _ALONE[first], phrase)
