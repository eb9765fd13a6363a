"""Two real dictionaries, for `dictionary=`. They are read from where Debian's packages put them."""

import gzip
import os
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDOC, WORDNET = "/usr/share/dictd", "/usr/share/wordnet"

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"  # of a dictd index


@dataclass(frozen=True)
class Sense:
    """A noun's commonest sense: its synset, the synsets right above that, and its gloss."""

    synset: str
    hypernyms: tuple[str, ...]
    gloss: str


def foldoc(folder: str | os.PathLike[str] = FOLDOC) -> dict[str, str]:
    """The Free On-line Dictionary of Computing, edited by Denis Howe: each term's first paragraph.

    Parameters
    ----------
    folder : path, optional
        The one that has foldoc.index and foldoc.dict.dz. By default, where Debian's `dict-foldoc` puts them.

    Returns
    -------
    dict
        From term to definition, for the `dictionary` of `Ccmardc` and `Ccfica`.

    Examples
    --------
    >>> from tie_widget.policies import Ccmardc
    >>> policy = Ccmardc(dictionary=foldoc())  # doctest: +SKIP
    """
    text = gzip.decompress(_file(folder, "foldoc.dict.dz", "dict-foldoc").read_bytes())
    entries: dict[str, str] = {}
    for line in _file(folder, "foldoc.index", "dict-foldoc").read_text(encoding="utf-8").splitlines():
        term, start, length = line.split("\t")
        entry = text[_number(start) : _number(start) + _number(length)].decode()
        paragraphs = entry.split("\n\n")  # the headwords come first
        if len(paragraphs) > 1 and not term.startswith("00-database"):
            entries.setdefault(term, " ".join(re.sub(r"<[^>]*>|[{}]", "", paragraphs[1]).split()))
    return entries


def wordnet(folder: str | os.PathLike[str] = WORDNET) -> dict[str, str]:
    """The nouns of Princeton University's WordNet 3.0, each with the gloss of its commonest sense.

    Parameters
    ----------
    folder : path, optional
        The one that has index.noun and data.noun. By default, where Debian's `wordnet-base` puts them.

    Returns
    -------
    dict
        From term to definition, for the `dictionary` of `Ccmardc` and `Ccfica`.

    Examples
    --------
    >>> from tie_widget.policies import Ccfica
    >>> policy = Ccfica(dictionary=wordnet())  # doctest: +SKIP
    """
    return {noun: sense.gloss for noun, sense in wordnet_senses(folder).items()}


def wordnet_senses(folder: str | os.PathLike[str] = WORDNET) -> dict[str, Sense]:
    """Each noun's commonest sense."""
    # NLTK's reader refuses a folder outside its own data path, and needs a file that wordnet-base lacks.
    senses = {}
    for line in _records(folder, "data.noun"):
        head, _, gloss = line.partition(" | ")
        hypernyms = tuple(re.findall(r" @i? (\d{8}) n", head))
        senses[head[:8]] = Sense(head[:8], hypernyms, gloss.partition('; "')[0].strip())  # less the examples
    # A line of the index has the noun, "n", its number of senses, and at the end those, commonest first.
    nouns = map(str.split, _records(folder, "index.noun"))
    return {fields[0].replace("_", " "): senses[fields[-int(fields[2])]] for fields in nouns}


def _records(folder: str | os.PathLike[str], name: str) -> Iterator[str]:
    lines = _file(folder, name, "wordnet-base").read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))  # the licence is indented


def _file(folder: str | os.PathLike[str], name: str, package: str) -> Path:
    if not (path := Path(folder, name)).is_file():
        raise FileNotFoundError(
            f"There is no {path}. Install Debian's {package}, or give the folder that has {name}."
        )
    return path


def _number(digits: str) -> int:
    return sum(_DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))
