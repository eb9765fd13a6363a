"""Documents as RIS, for a reference manager."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

TOPIC = "Topic: "  # begins the keyword that names a paper's topic, which a manager shows as a tag
LONGEST_TITLE = 500  # characters: a longer first paragraph is the abstract of a paper without a title

_TAGS = {
    "title": "TI",
    "authors": "AU",
    "year": "PY",
    "journal": "T2",
    "volume": "VL",
    "issue": "IS",
    "pages": "SP",
    "last page": "EP",
    "publisher": "PB",
    "doi": "DO",
    "pmid": "AN",
    "url": "UR",
    "keywords": "KW",
    "abstract": "AB",
}
# By a word in what BibTeX or a database calls the type. Any other paper is a journal article.
_TYPES = {
    "CONF": "proceedings|conference",
    "CHAP": "inbook|incollection|chapter|section",
    "BOOK": "^book$",
    "THES": "thesis",
    "RPRT": "^(tech)?report$",
    "GEN": "misc|online|unpublished",
}


@dataclass(frozen=True)
class Paper:
    text: str
    topic: str
    details: dict[str, str]  # from its metadata, under the names of `paper_columns`


def write_ris(papers: Iterable[Paper], file: BinaryIO) -> None:
    for paper in papers:
        fields = _title_and_abstract(paper) | paper.details
        lines = [("TY", _type(fields.get("type", "")))]
        for column, tag in _TAGS.items():
            lines += [(tag, value) for value in _values(column, fields.get(column, "")) if value.strip()]
        lines.append(("KW", TOPIC + paper.topic))
        record = "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in lines)
        file.write(f"{record}ER  - \r\n\r\n".encode())


def _values(column: str, cell: str) -> list[str]:
    """A line for each author and keyword, but none for the topic of an earlier export."""
    if column in ("authors", "keywords"):
        return [value for value in cell.split(";") if not value.strip().startswith(TOPIC)]
    return cell.split("; ") if column == "url" else [cell]


def _title_and_abstract(paper: Paper) -> dict[str, str]:
    """Whichever of the two the metadata lacks is in the text. Together, they are its paragraphs."""
    title, _, abstract = paper.text.partition("\n\n")
    if "title" in paper.details or len(title) > LONGEST_TITLE:
        return {"abstract": paper.text}
    return {"title": title, "abstract": abstract}


def _type(given: str) -> str:
    if re.fullmatch("[A-Z]{3,7}", given):  # it came from RIS
        return given
    return next((code for code, words in _TYPES.items() if re.search(words, given, re.IGNORECASE)), "JOUR")
