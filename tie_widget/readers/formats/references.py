"""Literature searches: RIS, BibTeX, PubMed, Web of Science and EndNote, told apart by what they hold."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..decoding import text_of
from ..papers import once_each, table_of
from ..sources import Source

SUFFIXES = (".ris", ".bib", ".bibtex", ".nbib", ".medline", ".ciw", ".enw")

OPENING_LINES = 8  # of a text file, in which its first record begins: more let a README's citation pass
OPENING_BYTES = 8_000

_FIRST_RECORD = {
    "RIS": r"^TY {1,2}- ",
    "PubMed": r"^PMID- *\d",
    "Web of Science": r"^PT [A-Z] *\n[A-Z][A-Z\d] |^FN .*\nVR 1\.0",
    "EndNote": r"^%0 \w.*\n%\S ",
    "BibTeX": r"^[ \t]*@[a-zA-Z]+ *[{(](?:[^\n,=]*,)?\s*[\w-]+\s*=",
}
# Citations that are laid out for people. Read by the line, they would make nonsense.
_FOR_PEOPLE = {
    r"\A1[.:] (?s:.*?)\bPMID: \d+": 'it is PubMed\'s text for reading. Save it in the format "PubMed"',
    r"\AScopus\nEXPORT DATE": "it is Scopus's plain text. Export the search as RIS",
    r"^<\d+>\s*\n(?:[A-Z]{2} +- |Accession Number|Unique Identifier)": "it is Ovid's text. Export it as RIS",
}


def read_table(path: Path, wanted: Collection[str]) -> Source:
    from ..references import bibtex, tagged

    text = re.sub(r"\r\n?", "\n", text_of(path)).replace("\ufeff", "")  # files joined by hand have several
    kind = _kind(text)
    if kind in tagged.DIALECTS:
        dialect = tagged.DIALECTS[kind]
        source = table_of(tagged.papers_in(text, dialect), dialect.tags, wanted)
    elif kind == "BibTeX" or not text.strip():
        records, faults = bibtex.papers_in(text)
        why = "its braces, quotation marks or commas do not match"
        unread = tuple((f"the entry at line {line:,} of {path.name}", why) for line in faults)
        source = replace(table_of(records, bibtex.TAGS, wanted), unread=unread)
    else:
        raise ValueError(_advice(text) or f"it holds no record of {', '.join(_FIRST_RECORD)}")
    return _with_word_on_abstracts(once_each(source, path.name), path.name)


def holds_references(path: Path) -> bool:
    """Whether a text file is a literature search. Tags are ASCII, which in UTF-16 has zeros between."""
    with path.open("rb") as file:
        opening = file.read(OPENING_BYTES).replace(b"\0", b"").decode("ascii", errors="ignore")
    lines = [line for line in opening.splitlines() if line.strip() and not line.startswith(("% ", "%%"))]
    return bool(_kind("\n".join(lines[:OPENING_LINES])) or _advice("\n".join(lines)))


def _kind(text: str) -> str | None:
    """The format whose first record comes first, since a note in one may quote another."""
    found = {kind: re.search(pattern, text, re.MULTILINE) for kind, pattern in _FIRST_RECORD.items()}
    starts = {kind: first.start() for kind, first in found.items() if first}
    return min(starts, key=starts.__getitem__, default=None)


def _advice(text: str) -> str | None:
    matching = (why for pattern, why in _FOR_PEOPLE.items() if re.search(pattern, text.lstrip(), re.M))
    return next(matching, None)


def _with_word_on_abstracts(source: Source, name: str) -> Source:
    """Most databases leave them out unless they are asked for."""
    missing = source.table["abstract"].isna().sum()
    if missing <= len(source) / 2:
        return source
    note = f"{name} has no abstract for {missing:,} of {len(source):,} papers. Export those too, if you can."
    return replace(source, notes=(*source.notes, note))
