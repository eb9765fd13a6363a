"""What differs between languages: recognising them, their stop words, their stems and their words."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import Stemmer

from .scripts import (
    cut,
    has_hiragana,
    is_japanese_ending,
    rejoined,
    script_of,
    without_korean_particle,
)

_OTHER_NAMES = {
    "nb": "no",
    "nn": "no",
    "hr": "sr",
    "bs": "sr",
    "croatian": "sr",
    "bosnian": "sr",
    "farsi": "fa",
}

# A language is present if its commonest words are a real share of the text...
_SHARE, _DISTINCT = 0.04, 3
# ...or if many of them turn up, as they do when a few documents among thousands are written in it.
_TRACE, _SPREAD, _FEWEST = 5e-5, 0.4, 6
# A script that this much of the text is written in has a language, whether or not its function words show.
_SCRIPT_SHARE = 0.02
_SCRIPT_WORDS = 40  # ...if the batch has this many words, or is the first
_KANA_SHARE = 0.05  # with this many words in kana, the Han characters are Japanese


@dataclass(frozen=True)
class _Language:
    code: str
    scripts: tuple[str, ...]
    commonest: frozenset[str]


@cache
def _known() -> dict[str, _Language]:
    """Every language by name. The first of each script stands for that script when nothing says more."""
    lines = _resource("commonest.tsv").splitlines()[1:]
    return {
        name: _Language(code, tuple(scripts.split()), frozenset(words.split()))
        for name, code, scripts, words in (line.split("\t") for line in lines)
    }


def _resource(path: str) -> str:
    return unicodedata.normalize("NFKC", files(__package__).joinpath(path).read_text(encoding="utf-8"))


def resolve(language: str) -> str:
    """A language's name, from its name or its ISO code.

    >>> resolve("German"), resolve("pt-BR")
    ('german', 'portuguese')
    """
    asked = str(language).strip().lower().replace("_", "-").partition("-")[0]
    for name, known in _known().items():
        if _OTHER_NAMES.get(asked, asked) in (name, known.code):
            return name
    raise ValueError(
        f"Unknown language {language!r}. Use 'auto', or one of these or its two-letter code: "
        f"{', '.join(sorted(_known()))}. For any other, pass its function words as stop_words=."
    )


def detect(counts: Mapping[str, int], known: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The languages of a corpus, the main one first, from the counts of its commonest lower-case words.

    Those `known` from earlier batches stay, and stay first.

    >>> detect({"der": 3, "und": 2, "ist": 2, "zug": 4})
    ('german',)
    """
    by_script: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        by_script["latin" if word.isascii() else script_of(word)][word] = count
    if by_script["kana"].total() > _KANA_SHARE * by_script["han"].total():
        by_script["kana"] += by_script.pop("han")

    total, found = sum(counts.values()), list(known)
    enough = total >= _SCRIPT_WORDS or not known
    for script, words in sorted(by_script.items(), key=lambda item: -item[1].total()):
        if shown := _shown(script, words):
            found += shown
        elif enough and words.total() > _SCRIPT_SHARE * total and (usual := _language_of(script, known)):
            found.append(usual)
    return tuple(dict.fromkeys(found)) or ("english",)


def _shown(script: str, words: Counter[str]) -> list[str]:
    """The languages whose function words are among these words of one script."""
    total, found = words.total(), list[str]()
    telling = {
        name: {word for word in known.commonest if len(known.scripts) == 1 or script_of(word) == script}
        for name, known in _known().items()
        if script in known.scripts
    }
    # English turns up everywhere, and "to do by" is no sign of Czech.
    telling = {
        name: own if name == "english" else own - _stop_words("english") for name, own in telling.items()
    }
    while telling:
        evidence = {
            name: _evidence([words[word] for word in own], total, _FEWEST if found else _DISTINCT)
            for name, own in telling.items()
        }
        best = max(evidence, key=evidence.__getitem__)
        if not evidence[best]:
            break
        found.append(best)
        # Neighbours share many words, so each further language must show words that those before it lack.
        telling = {name: own - _stop_words(best) for name, own in telling.items()}
    return found


def _evidence(counts: list[int], total: int, distinct: int) -> int:
    """How often a language's commonest words occur, or 0 if that could be names and abbreviations."""
    seen = sum(count > _TRACE * total for count in counts)
    plain = seen >= distinct and sum(counts) >= _SHARE * total
    faint = seen >= max(_FEWEST, _SPREAD * len(counts))
    return sum(counts) if plain or faint else 0


def _language_of(script: str, languages: tuple[str, ...]) -> str | None:
    return next((name for name in (*languages, *_known()) if script in _known()[name].scripts), None)


@cache
def stop_words(languages: tuple[str, ...]) -> frozenset[str]:
    """The function words of these languages, in lower case.

    >>> sorted(stop_words(("english", "german")) & {"the", "und", "system"})
    ['the', 'und']
    """
    return frozenset().union(*map(_stop_words, languages))


def by_script(languages: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """These languages by script, less the scripts without spaces, which `segment` rids of function words.

    >>> by_script(("french", "russian", "chinese", "english"))
    {'latin': ('french', 'english'), 'cyrillic': ('russian',)}
    """
    grouped: dict[str, tuple[str, ...]] = {}
    for language in languages:
        for script in _known()[language].scripts:
            if script not in ("han", "kana", "thai"):
                grouped[script] = (*grouped.get(script, ()), language)
    return grouped


@cache
def stop_words_in(language: str, script: str) -> frozenset[str]:
    """Those of a language's function words that are written in this script."""
    return frozenset(word for word in _stop_words(language) if script_of(word) == script)


def commonest(language: str) -> frozenset[str]:
    """The function words by which a language is recognised."""
    return _known()[language].commonest


@cache
def homographs(languages: tuple[str, ...]) -> frozenset[str]:
    """The everyday words of these languages that some other language has as function words.

    >>> sorted(homographs(("english", "french")) & {"car", "but", "the", "les"})
    ['but', 'car']
    """
    rows = (line.split("\t") for line in _resource("homographs.tsv").splitlines()[1:])
    return frozenset(word for language, words in rows if language in languages for word in words.split())


@cache
def _stop_words(language: str) -> frozenset[str]:
    # The published lists for the big languages hold words such as "work", "war" and "computer".
    own, known = f"stop_lists/{language}.txt", _known()[language]
    if files(__package__).joinpath(own).is_file():
        return known.commonest.union(_resource(own).split())
    import stopwordsiso

    published = stopwordsiso.stopwords(known.code)
    return known.commonest.union(unicodedata.normalize("NFKC", word).lower() for word in published)


def stem(words: list[str], languages: tuple[str, ...]) -> list[str]:
    """Each lower-case word's Snowball stem, in the first of the languages that is written in its script.

    >>> stem(["networks", "книгами", "天気"], ("english", "russian"))
    ['network', 'книг', '天気']
    """
    stems = _stems(words, _language_of("latin", languages))
    others = defaultdict(list)
    for at, word in enumerate(words):
        if not word.isascii() and (script := script_of(word)) != "latin":
            others[script].append(at)
    for script, places in others.items():
        restemmed = _stems([words[at] for at in places], _language_of(script, languages))
        for at, word in zip(places, restemmed, strict=True):
            stems[at] = word
    return stems


def _stems(words: list[str], language: str | None) -> list[str]:
    if language == "korean":
        return [without_korean_particle(word) for word in words]
    if language not in _snowball():
        return list(words)
    # The words are distinct, so the stemmer's cache would only slow it down.
    stems = Stemmer.Stemmer(language, 0).stemWords(words)
    return stems if all(stems) else [stem or word for stem, word in zip(stems, words, strict=True)]


@cache
def _snowball() -> frozenset[str]:
    return frozenset(Stemmer.algorithms())


def segment(run: str, *, japanese: bool = False) -> list[str]:
    """The content words in a run of `UNSPACED` letters. Han characters alone are Chinese, unless `japanese`.

    >>> segment("電車が駅に到着しました")
    ['電車', '駅', '到着']
    """
    if script_of(run) == "thai":
        is_filler = _is_thai_filler
    elif japanese or has_hiragana(run):
        is_filler = _is_japanese_filler
    else:
        is_filler = _is_chinese_filler
    return rejoined(["" if is_filler(part) else part for part in cut(run)])


def _is_japanese_filler(word: str) -> bool:
    return is_japanese_ending(word) or word in _stop_words("japanese")


def _is_thai_filler(word: str) -> bool:
    return unicodedata.normalize("NFKC", word) in _stop_words("thai")


def _is_chinese_filler(word: str) -> bool:
    """ICU's dictionary has entries such as 我的 and 中的, which are two function words each."""
    stopped = _stop_words("chinese")
    return word in stopped or (len(word) == 2 and word[1] in "的了是在" and word[0] in stopped)
