"""What differs between languages: their stop words, their stems and their words."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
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


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1
    scripts: tuple[str, ...]
    commonest: frozenset[str]  # the function words by which it is recognised


@cache
def known_languages() -> dict[str, Language]:
    """Every language by name. The first of each script stands for that script when nothing says more."""
    lines = _resource("commonest.tsv").splitlines()[1:]
    return {
        name: Language(code, tuple(scripts.split()), frozenset(words.split()))
        for name, code, scripts, words in (line.split("\t") for line in lines)
    }


def _resource(path: str) -> str:
    return unicodedata.normalize("NFKC", files(__package__).joinpath(path).read_text(encoding="utf-8"))


def resolve(language: str) -> str:
    """A language's name, from its name or its ISO code.

    >>> resolve("German"), resolve("pt-BR")
    ('german', 'portuguese')
    """
    asked, _, _region = str(language).strip().lower().replace("_", "-").partition("-")
    for name, known in known_languages().items():
        if _OTHER_NAMES.get(asked, asked) in (name, known.code):
            return name
    raise ValueError(
        f"Unknown language {language!r}. Use 'auto', or one of these or its two-letter code: "
        f"{', '.join(sorted(known_languages()))}. For any other, pass its function words as stop_words=."
    )


def main_language(script: str, languages: tuple[str, ...]) -> str | None:
    """The first of these languages that is written in the script, or else the script's usual one, if any."""
    known = known_languages()
    return next((name for name in (*languages, *known) if script in known[name].scripts), None)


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
        for script in known_languages()[language].scripts:
            if script not in ("han", "kana", "thai"):
                grouped[script] = (*grouped.get(script, ()), language)
    return grouped


@cache
def stop_words_in(language: str, script: str) -> frozenset[str]:
    """Those of a language's function words that are written in this script."""
    return frozenset(word for word in _stop_words(language) if script_of(word) == script)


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
    own = f"stop_lists/{language}.txt"
    known = known_languages()[language]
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
    stems = _stems(words, main_language("latin", languages))
    others = defaultdict(list)
    for at, word in enumerate(words):
        if not word.isascii() and (script := script_of(word)) != "latin":
            others[script].append(at)
    for script, places in others.items():
        restemmed = _stems([words[at] for at in places], main_language(script, languages))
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
