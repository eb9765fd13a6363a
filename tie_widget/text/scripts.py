"""Writing systems: which one a word is in, and where words end in those written without spaces."""

import re
import unicodedata
from functools import cache

# Thai, Lao, Myanmar, Khmer, the kana with their length mark, and Han. Valid both in RE2 and in `re`.
UNSPACED = (
    "[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1050-\u108f\u1780-\u17d3"
    "\u3005-\u3007\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
)

LONGEST_WORD = 40  # characters

_ALIASES = {"cjk": "han", "hiragana": "kana", "katakana": "kana"}
_KATAKANA = re.compile("[\u30a1-\u30ff]+")
_HAN_SUFFIXES = frozenset("库庫器机機员員率学學家站卡费費串层層局院室馆館厂廠业業剂劑症师師框夹夾")
_KOREAN_PARTICLE = re.compile("(?<=..)(?:에서는|에서|에게|에는|으로|부터|까지|[을를이가은는의에와과로])$")
_KANA = re.compile("[\u3041-\u30fa]")
_KANA_IN_JAPANESE = 0.1  # of the characters, at least
_HIRAGANA = re.compile("[\u3041-\u309f]+")


def script_of(word: str) -> str:
    """The script of a word's first letter. Any hiragana makes it a word in kana.

    >>> script_of("élan"), script_of("мир"), script_of("天気")
    ('latin', 'cyrillic', 'han')
    """
    return "kana" if has_hiragana(word) else _script(word[:1])


@cache
def _script(letter: str) -> str:
    if letter.isascii():
        return "latin"
    script = unicodedata.name(letter, "unknown").split()[0].lower()
    return _ALIASES.get(script, script)


def cut(run: str) -> list[str]:
    """A run of unspaced letters as words, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    # NFKC takes the Thai and Lao vowel "am" apart, and the dictionaries know it only whole.
    run = run.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    return list(WordBreaker(run, "und"))


def rejoined(words: list[str]) -> list[str]:
    """Mend words that the dictionary lacks and so cuts to bits. An empty string keeps its neighbours apart.

    >>> rejoined(["レ", "イヤー", "", "数据", "库", "", "图", "层"])
    ['レイヤー', '数据库', '图层']
    """
    whole = [""]
    for word in words:
        if word and whole[-1] and _belong_together(whole[-1], word):
            whole[-1] += word
        else:
            whole.append(word)
    return [word for word in whole if word]


def _belong_together(first: str, second: str) -> bool:
    if len(first) > LONGEST_WORD:
        return False
    if _KATAKANA.fullmatch(first + second):
        return min(len(first), len(second)) <= 2
    if len(second) > 1 or not script_of(first) == script_of(second) == "han":
        return False
    return len(first) == 1 or (len(first) == 2 and second in _HAN_SUFFIXES)


def without_korean_particle(word: str) -> str:
    """Korean writes a noun's particle onto it. One syllable left over is more often a word cut in half."""
    return _KOREAN_PARTICLE.sub("", word)


def has_hiragana(text: str) -> bool:
    return _HIRAGANA.search(text) is not None


def is_japanese(passage: str) -> bool:
    """Whether a passage has more kana than Chinese would have by quoting a word or two."""
    return len(_KANA.findall(passage)) > _KANA_IN_JAPANESE * len(passage)


def is_japanese_ending(word: str) -> bool:
    """Particles and pieces of inflections are too many to list, but all are a hiragana or two."""
    return len(word) <= 2 and _HIRAGANA.fullmatch(word) is not None
