"""Which words and phrases can stand as a name. Distinct words are tagged, never running text.

There is a lexicon for English alone. In other languages only the spelling can tell against a word.
"""

from enum import IntEnum, auto
from functools import cache
from importlib.resources import files


class Role(IntEnum):
    """What a word can do in a name."""

    NONE = 0  # no word
    NOUN = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    MODIFIER = auto()  # no noun, in a language where no more is known
    PARTICIPLE = auto()
    VERB = auto()
    PARTICLE = auto()  # the end of "top up"
    PERSON = auto()  # a given name
    VAGUE = auto()  # belongs in a phrase, as in "information retrieval", and says little alone
    GENERIC = auto()  # a word of papers and letters in general
    FILLER = auto()  # politeness, "we propose", dates, and the pieces of addresses
    CRYPTIC = auto()  # a variable or a code: "nt", "N3JXP"
    OTHER = auto()  # mostly adverbs


_TAGS = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS", "FW"], Role.NOUN),
    **dict.fromkeys(["JJ", "JJR", "JJS"], Role.ADJECTIVE),
    **dict.fromkeys(["VB", "VBP", "VBZ"], Role.VERB),
    **dict.fromkeys(["VBN", "VBD"], Role.PARTICIPLE),
    "VBG": Role.GERUND,
}
# For words that the lexicon lacks. Any other is a noun.
_ENDINGS = {
    Role.OTHER: ("ly",),
    Role.GERUND: ("ing",),
    Role.PARTICIPLE: ("ed",),
    Role.ADJECTIVE: ("al", "ic", "ous", "ive", "ble", "less", "ant", "ent", "ar"),
}
_PARTICLES = ("up", "out", "off")
_VAGUE = (
    "accuracy activity analysis application assumption benchmark calculation characteristics compute "
    "condition content data dataset dynamics e-mail effect evaluation evidence experiment feature field "
    "function impact info information input item mail measurement method methodology metrics model number "
    "object observation option output parameter performance problem process properties property reason "
    "research return scheme setting solution state structure system task theory time topics type value "
    "version "
)

# Function words between two content words of a phrase. Those that are dropped: "change my PIN".
DROPPED = {
    *("'s", "a", "an", "any", "her", "his", "its", "me", "my", "our", "some", "that", "the", "their", "this"),
    *("your", "are", "be", "been", "being", "had", "has", "have", "is", "just", "still", "was", "were"),
}
# Those that are kept: "source of funds".
LINKS = {"and", "at", "by", "for", "in", "of", "on", "to"}
# Those that are written "not": "card not working".
NEGATIONS = {"not", "aren't", "hasn't", "hasnt", "haven't", "havent", "isn't", "isnt", "wasn't", "weren't"}

# How the names of subjects end.
_SUBJECT_ENDINGS = (
    *("ics", "ology", "graphy", "onomy", "istry", "ometry", "science"),
    *(" analysis", " computing", " engineering", " learning", " processing", " theory"),
)
# How a sentence begins that leans on the one before it.
LEANING = (
    *(
        "also",
        "and ",
        "but ",
        "finally",
        "furthermore",
        "however",
        "in addition",
        "moreover",
        "or ",
        "otherwise",
        "so ",
    ),
    *("he ", "it ", "she ", "such ", "that ", "their ", "then ", "these ", "they ", "this ", "thus"),
)


def role(word: str, language: str) -> Role:
    """
    >>> [role(word, "english").name for word in ("networks", "neural", "results", "N3JXP")]
    ['NOUN', 'ADJECTIVE', 'GENERIC', 'CRYPTIC']
    """
    lower, english = word.lower(), language == "english"
    if english and lower in _PARTICLES:
        return Role.PARTICLE
    if english and lower in _vague():
        return Role.VAGUE
    if lower in _given_names():
        return Role.PERSON
    if lower in _listed("filler.txt"):
        return Role.FILLER
    if lower in _listed("generic.txt"):
        return Role.GENERIC
    if _is_cryptic(word):
        return Role.CRYPTIC
    if not english:
        return _role_by_spelling(word, language)
    if word[1:] != lower[1:]:  # an acronym or a product
        return Role.NOUN
    if lower in _lexicon():
        return _TAGS.get(_lexicon()[lower], Role.OTHER)
    return next((kind for kind, endings in _ENDINGS.items() if lower.endswith(endings)), Role.NOUN)


def is_subject(text: str) -> bool:
    """Whether an English word or phrase ends as the name of a subject does.

    >>> is_subject("robotics"), is_subject("number theory"), is_subject("topics")
    (True, True, False)
    """
    return text.endswith(_SUBJECT_ENDINGS) and text not in _vague()


def is_common(word: str) -> bool:
    """Whether English has the word in lower case, as it does not most names."""
    return word.lower() in _lexicon()


def _role_by_spelling(word: str, language: str) -> Role:
    if language == "german" and word.islower():  # its nouns have capitals
        return Role.MODIFIER
    if len(word) == 1 or all("ぁ" <= letter <= "ゟ" for letter in word):  # hiragana spells the endings
        return Role.VAGUE
    return Role.NOUN


def _is_cryptic(word: str) -> bool:
    if len(word) > 3:
        return any(map(str.isdigit, word))
    return len(word) == 2 and word.isascii() and not word.isupper()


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
def _listed(name: str) -> frozenset[str]:
    """The words of one of our lists, with their regular endings."""
    words = files(__package__).joinpath(name).read_text("utf-8").split()
    forms = ((word, f"{word}s", *(word.removesuffix("e") + end for end in ("ed", "ing"))) for word in words)
    return frozenset(form for each in forms for form in each)


@cache
def _given_names() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("given_names.txt").read_text("utf-8").split())


@cache
def _vague() -> frozenset[str]:
    return frozenset(form for word in _VAGUE.split() for form in (word, f"{word}s"))
