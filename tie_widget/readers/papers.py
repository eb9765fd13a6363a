"""Papers as a table, in which each counts once, under an id that the next export gives it too."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from .batch import Batch, Columns
from .cells import spell
from .paper_columns import HEADERS, has_papers, paper_columns
from .sources import Source

USUAL = Columns(text=("title", "abstract"), id="paper")

TELLING_TITLE = 25  # letters: a shorter title, such as "Editorial", may be that of several papers
SHARED_WORDS = 0.75  # of the shorter of two titles under one DOI: a meeting's abstracts may all have one DOI

_ALWAYS = ("title", "abstract", "authors", "year", "journal", "doi")
_PARTS = {"year": re.compile(r"(?<!\d)\d{4}"), "doi": re.compile(r"10\.\d{4,}/\S*[^\s;,]")}
_NO_ABSTRACT = "[No abstract available]"  # as Scopus has it


def table_of(records: Iterable[dict[str, str]], tags: Mapping[str, str], wanted: Collection[str]) -> Source:
    """`tags` says which fields may hold each of our columns. The others keep their own names."""
    choices = {column: names.split() for column, names in tags.items()}
    table = pd.DataFrame([_renamed(record, choices, wanted) for record in records])
    ours = [column for column in HEADERS if column in _ALWAYS or column in table]
    table = table.reindex(columns=[*ours, *table.columns.difference(ours, sort=False)])
    table["year"] = pd.to_numeric(table["year"]).astype("Int64")
    return Source(table.astype({column: object for column in _ALWAYS if column != "year"}), usual=USUAL)


def _renamed(
    fields: dict[str, str], choices: dict[str, list[str]], wanted: Collection[str]
) -> dict[str, str]:
    paper, used = {}, set()
    for column, tags in choices.items():
        for tag in tags:
            if tag not in used and (value := _part(column, fields.get(tag, ""))):
                paper[column] = value
                if value == fields[tag]:  # a whole date stays beside its year
                    used.add(tag)
                break
    rest = (tag for tag in fields if tag not in choices and (tag not in used or tag.lower() in wanted))
    return paper | {tag: fields[tag] for tag in rest}


def _part(column: str, value: str) -> str:
    """What belongs in a column: a date's year, or a link's DOI."""
    if column in _PARTS:
        found = _PARTS[column].search(value)
        return found[0] if found else ""
    return "" if value == _NO_ABSTRACT else value


def as_papers(source: Source) -> Source:
    """A database's table under our columns, to go with its other exports. Any other table is as it was."""
    found = paper_columns(source.table.columns)
    if source.usual == USUAL or not has_papers(found):
        return source
    records = (
        {str(header): text for header, cell in row.items() if (text := spell(cell))}
        for row in source.table.rename(columns={old: new for new, old in found.items()}).to_dict("records")
    )
    tags = {column: column for column in found if " " not in column}
    return replace(source, table=table_of(records, tags, ()).table, usual=USUAL)


def once_each(source: Source, where: str) -> Source:
    """With an id for each paper. Of one that is listed again, the later rows fill the gaps in the first."""
    table = source.table.drop(columns=USUAL.id, errors="ignore")
    firsts = _first_rows(_marks(table))
    notes = list(source.notes)
    if repeats := len(table) - len(set(firsts)):
        table = table.groupby(firsts).first().reset_index(drop=True)
        notes.append(f"Each paper counts once: {repeats:,} of the records in {where} repeated another.")
    taken: set[Hashable] = set()
    table.insert(0, USUAL.id, [_take_id(paper, taken) for paper in _marks(table)])
    return replace(source, table=table, usual=USUAL, notes=tuple(notes))


def are_papers(batch: Batch) -> bool:
    """Whether a batch is a literature search, under the ids that we gave it."""
    return batch.columns.id == USUAL.id and {"authors", "year", "journal", "doi"} <= set(batch.metadata)


def ids_beside(known: Batch, new: Batch) -> list[Hashable]:
    """For each new paper, the id of the known one that it is; or else one that no other has."""
    known_ids, new_ids = known.ids or [], new.ids or []
    texts = dict(zip(known_ids, known.texts.to_pylist(), strict=True))
    unchanged = {id for id, text in zip(new_ids, new.texts.to_pylist(), strict=True) if texts.get(id) == text}
    unclaimed = {row: id for row, id in enumerate(known_ids) if id not in unchanged}

    papers = _marks(_with_titles(known)) + _marks(_with_titles(new))
    firsts, taken = _first_rows(papers), set(known_ids)
    ids = []
    for row, id in enumerate(new_ids, len(known)):
        if id in unchanged:
            ids.append(id)
        elif firsts[row] in unclaimed:
            ids.append(unclaimed.pop(firsts[row]))
        else:
            ids.append(_take_id(papers[row], taken))
    return ids


def _with_titles(batch: Batch) -> pd.DataFrame:
    """The metadata under our columns, with the title and the abstract that the texts took from it."""
    table = batch.metadata.rename(columns={old: new for new, old in paper_columns(batch.metadata).items()})
    paragraphs = [text.partition("\n\n")[::2] for text in batch.texts.to_pylist()]
    from_texts = pd.DataFrame(paragraphs, table.index, ["title", "abstract"])
    return table.assign(**{column: from_texts[column] for column in from_texts if column not in table})


@dataclass(frozen=True)
class _Marks:
    """What a paper is known by. Any but the citation may be empty."""

    doi: str
    pmid: str
    citation: str  # its first author, its year and a digest of its title
    title: str

    def fits(self, other: _Marks) -> bool:
        numbers = (self.doi, other.doi), (self.pmid, other.pmid)
        if any(ours and theirs and ours != theirs for ours, theirs in numbers):
            return False
        if self.citation == other.citation:
            return True
        words, others = set(_words(self.title)), set(_words(other.title))
        return len(words & others) >= SHARED_WORDS * min(len(words), len(others))


def _marks(table: pd.DataFrame) -> list[_Marks]:
    columns = ["doi", "pmid", "authors", "year", "title", "abstract", "journal", "volume", "issue", "pages"]
    cells = table.reindex(columns=columns).astype(object)
    marks = []
    for row in cells.where(cells.notna(), "").to_numpy().tolist():
        doi, pmid, authors, year, title, *details = map(spell, row)
        letters = "".join(_words(title))
        if len(letters) < TELLING_TITLE:
            letters += "".join(_words(" ".join(details)))
        digest = hashlib.sha256(letters.encode()).hexdigest()[:8]
        citation = f"{_surname(authors)} {year} {digest}".strip()
        marks.append(_Marks(doi.lower(), pmid and f"PMID {pmid}", citation, title))
    return marks


def _surname(authors: str) -> str:
    """A word of the first author's, from "Berg, Ann", "Berg A." or "Ann Berg"."""
    family = re.split("[;,]", authors, maxsplit=1)[0]
    without_initials = re.sub(r"(?<= )(?:[A-Z][.-]*){1,3}$", "", family)
    return "".join(_words(without_initials)[-1:])


def _words(text: str) -> list[str]:
    """Without case, accents, punctuation or markup, in which databases differ."""
    plain = re.sub(r"[\u0300-\u036f]|</?\w+>", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", plain.casefold())


def _first_rows(papers: list[_Marks]) -> list[int]:
    """For each row, the first that is the same paper."""
    known: dict[str, int] = {}
    firsts: list[int] = []
    for row, paper in enumerate(papers):
        keys = [key for key in (paper.doi, paper.pmid, paper.citation) if key]
        earlier = (known[key] for key in keys if key in known and paper.fits(papers[known[key]]))
        firsts.append(next((firsts[other] for other in earlier), row))
        for key in keys:
            known.setdefault(key, row)
    return firsts


def _take_id(paper: _Marks, taken: set[Hashable]) -> str:
    id = paper.doi or paper.pmid or paper.citation
    while id in taken:
        id = f"{id} {paper.citation}"
    taken.add(id)
    return id
