"""RIS and its relatives, in which each line begins with a tag. rispy reads the lines.

It would drop a record that lacks its first or last line, and all but one paragraph of an abstract. So it
gets one record at a time, with both those lines, and knows no tag, so that it keeps every line of each.
"""

import re
from dataclasses import dataclass
from typing import Any

from rispy import RisParser, WokParser

_END = "ER  - "
_RETYPED_TAG = re.compile(r"^([A-Z][A-Z\d]) {1,2}[-–](?= |$)", re.MULTILINE)  # as from a web page


class _PubMedParser(RisParser):
    START_TAG = "PMID"

    def parse(self, text: str) -> list[dict[str, Any]]:
        return super().parse(re.sub(r"\n +", " ", text))

    def parse_line(self, line: str) -> Any:
        return (line[:4].strip(), line[5:].strip()) if line[4:5] == "-" else (None, line.strip())


class _EndNoteParser(RisParser):
    START_TAG = "%0"

    def parse_line(self, line: str) -> Any:
        return (line[:2], line[3:].strip()) if re.match(r"%\S ", line) else super().parse_line(line)


@dataclass(frozen=True)
class Dialect:
    parser: type[RisParser]
    boundary: str  # matches before a record's first line, and takes up its last
    tags: dict[str, str]  # for each of our columns, the tags that may hold it, the best first
    wrapped: str  # the tags whose lines are one text; those of any other are a list


DIALECTS = {
    "RIS": Dialect(
        RisParser,
        boundary=r"^(?=TY  -)|^ER  -.*",
        tags={
            "title": "TI T1 CT BT",
            "abstract": "AB N2",
            "authors": "AU A1",
            "year": "PY Y1 DA",
            "journal": "JF T2 JO JA J2 BT",
            "doi": "DO DI M3 L3",
            "keywords": "KW",
            "type": "TY",
            "volume": "VL",
            "issue": "IS",
            "pages": "SP",
            "last page": "EP",
            "publisher": "PB",
            "url": "UR",
        },
        wrapped="TI T1 CT BT AB N2 JF T2 JO N1",
    ),
    "PubMed": Dialect(
        _PubMedParser,
        boundary=r"^(?=PMID-)",
        tags={
            "title": "TI BTI TT",
            "abstract": "AB OAB",
            "authors": "FAU AU CN",
            "year": "DP",
            "journal": "JT TA BTI",
            "doi": "AID LID",
            "pmid": "PMID",
            "keywords": "OT",
            "mesh": "MH",
            "type": "PT",
            "volume": "VI",
            "issue": "IP",
            "issn": "IS",
            "pages": "PG",
            "publisher": "PB",
        },
        wrapped="TI BTI TT AB OAB",
    ),
    "Web of Science": Dialect(
        WokParser,
        boundary=r"^(?=PT \w)|^ER *$",
        tags={
            "title": "TI",
            "abstract": "AB",
            "authors": "AF AU",
            "year": "PY EA",
            "journal": "SO",
            "doi": "DI",
            "pmid": "PM",
            "keywords": "DE",
            "type": "DT",
            "volume": "VL",
            "issue": "IS",
            "pages": "BP",
            "last page": "EP",
            "publisher": "PU",
        },
        wrapped="TI AB SO SE CT DE ID FU FX WC SC RI OI C3",
    ),
    "EndNote": Dialect(
        _EndNoteParser,
        boundary=r"^(?=%0 )",
        tags={
            "title": "%T",
            "abstract": "%X",
            "authors": "%A",
            "year": "%D",
            "journal": "%J %B",
            "doi": "%R",
            "keywords": "%K",
            "type": "%0",
            "volume": "%V",
            "issue": "%N",
            "pages": "%P",
            "publisher": "%I",
            "url": "%U",
        },
        wrapped="%T %X %J %B %Z",
    ),
}


def papers_in(text: str, dialect: Dialect) -> list[dict[str, str]]:
    """Each record's fields by tag. What lies between records, such as their numbers, is passed over."""
    start = dialect.parser.START_TAG
    parser = dialect.parser(mapping={start: start, "?": "tags"}, list_tags=[], delimiter_tags_mapping={})
    parser.UNKNOWN_TAG = "?"
    text = _RETYPED_TAG.sub(r"\1  -", text.replace("\xa0", " "))
    wrapped = set(dialect.wrapped.split())
    papers = []
    for piece in re.split(dialect.boundary, text, flags=re.MULTILINE):
        has_start = piece.startswith(start)
        [record] = parser.parse(f"{piece}\n{_END}" if has_start else f"{start}\n{piece}\n{_END}")
        fields = {start: record[start]}
        for tag, lines in record.get("tags", {}).items():
            fields[tag] = (" " if tag in wrapped else "; ").join(
                " ".join(line.split()) for line in lines if line
            )
        if has_start or not wrapped.isdisjoint(fields):
            papers.append({tag: value for tag, value in fields.items() if tag and value})
    return papers
