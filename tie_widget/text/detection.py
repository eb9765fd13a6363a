"""Recognise the languages of a batch by their commonest function words."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from .languages import known_languages, main_language, stop_words
from .scripts import script_of

# Lower numbers find a language in less text, and more often take names and abbreviations for one.
SEEN = 5e-5  # a word counts as seen once it is this share of its script's words
# A language is present if its commonest words are a real share of the text, and enough of them are seen...
PLAIN_SHARE, FEWEST_OF_FIRST, FEWEST_OF_FURTHER = 0.04, 3, 6
# ...or if this share of them are seen, as when a few documents among thousands are written in it.
FAINT_SHARE = 0.4
# A script with this share of the words has a language, whether or not its function words show. A later batch
# must have so many words before that holds.
SCRIPT_SHARE, SCRIPT_WORDS = 0.02, 40
KANA_SHARE = 0.05  # with this many words in kana for each in Han characters, those are Japanese too


def detect(counts: Mapping[str, int], earlier: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The languages of a corpus, the main one first, from the counts of its commonest lower-case words.

    Those of `earlier` batches stay, and stay first.

    >>> detect({"der": 3, "und": 2, "ist": 2, "zug": 4})
    ('german',)
    """
    total = sum(counts.values())
    scripts_tell = total >= SCRIPT_WORDS or not earlier
    found = list(earlier)
    for script, words in sorted(_by_script(counts).items(), key=lambda item: -item[1].total()):
        if shown := _shown(script, words):
            found += shown
        elif scripts_tell and words.total() > SCRIPT_SHARE * total:
            usual = main_language(script, earlier)
            found += [usual] if usual else []
    return tuple(dict.fromkeys(found)) or ("english",)


def _by_script(counts: Mapping[str, int]) -> dict[str, Counter[str]]:
    by_script: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        by_script["latin" if word.isascii() else script_of(word)][word] = count
    if by_script["kana"].total() > KANA_SHARE * by_script["han"].total():
        by_script["kana"] += by_script.pop("han")
    return by_script


def _shown(script: str, words: Counter[str]) -> list[str]:
    """The languages whose function words are among these words of one script, the commonest first."""
    signs = _signs(script)
    total = words.total()
    found: list[str] = []
    while signs:
        fewest = FEWEST_OF_FURTHER if found else FEWEST_OF_FIRST
        evidence = {
            name: _evidence([words[word] for word in own], total, fewest) for name, own in signs.items()
        }
        best = max(evidence, key=evidence.__getitem__)
        if not evidence[best]:
            break
        found.append(best)
        # Neighbours share many words, so each further language must show words that those before it lack.
        signs = {name: own - stop_words((best,)) for name, own in signs.items()}
    return found


@cache
def _signs(script: str) -> dict[str, frozenset[str]]:
    """For each language of a script, the words that speak for it."""
    signs = {}
    for name, language in known_languages().items():
        if script not in language.scripts:
            continue
        words = language.commonest
        if len(language.scripts) > 1:
            words = frozenset(word for word in words if script_of(word) == script)
        if name != "english":  # English turns up everywhere, and "to do by" is no sign of Czech
            words -= stop_words(("english",))
        signs[name] = words
    return signs


def _evidence(counts: list[int], total: int, fewest: int) -> int:
    """How often a language's commonest words occur, or 0 if that could be names and abbreviations."""
    seen = len([count for count in counts if count > SEEN * total])
    plain = seen >= fewest and sum(counts) >= PLAIN_SHARE * total
    faint = seen >= max(FEWEST_OF_FURTHER, FAINT_SHARE * len(counts))
    return sum(counts) if plain or faint else 0
