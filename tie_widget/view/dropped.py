"""Read a dropped file or a pasted table. Where `read` would advise a keyword, the user is asked instead."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..readers.batch import Batch, ColumnError, Columns
from ..readers.cells import spell
from ..readers.columns import PROSE_WORDS, count_words, folded, has_text, listed
from ..readers.formats.delimited import read_delimited
from ..readers.headings import is_usual_heading
from ..readers.ids import IdError, could_serve
from ..readers.opening import source_of
from ..readers.reading import read
from ..readers.roles import roles_in
from ..readers.sources import Source
from .source import Json, Question

NO_COLUMN = ""
MEND = "\0mend"  # no column has this name
SAMPLE = 200  # cells of a column whose words are counted


def table_in(path: Path, remembered: Columns, answers: Json) -> Source:
    return source_of(path, [answers.get("text"), answers.get("id"), *(remembered.text or ()), remembered.id])


def pasted_table(path: Path, remembered: Columns, known: list[str], answers: Json) -> Source:
    """Cells are often copied without their header. `known` has the names of the taxonomy's columns."""
    source, names = table_in(path, remembered, answers), set(map(folded, known))
    has_header = source.row_numbers is None or source.row_numbers[:1] != [1]
    if not has_header or any(folded(name) in names or is_usual_heading(str(name)) for name in source.table):
        return source
    pasted = path.read_text("utf-8")
    first = pasted.splitlines()[0].split("\t")
    if "header" not in answers:
        choices = {"document": "A document", "names": "The names of the columns"}
        raise Question("header", f"What is the first row, {listed(first)}?", choices)
    if answers["header"] == "names":
        return source
    header = "\t".join(f"Column {number}" for number in range(1, len(first) + 1))
    source = read_delimited(f"{header}\n{pasted}", wanted={"column 1"})
    return replace(source, row_numbers=[number - 1 for number in source.row_numbers or ()])


def documents_in(source: Source, remembered: Columns, answers: Json, prefix: str) -> Batch:
    """Ids that are made up begin with `prefix`."""
    text, id = answers.get("text"), answers.get("id")
    if id == NO_COLUMN:
        remembered, id = replace(remembered, id=None), None
    taken = {folded(name) for name in (text, id or remembered.id) if name is not None}
    free = source.table[[name for name in source.table if folded(name) not in taken]]
    try:
        if answers.get("faulty ids") is None:
            batch = read(source, text=text, id=id, remembered=remembered)
        elif answers["faulty ids"] == MEND:
            batch = _with_ids_mended(source, text, id, remembered, prefix)
        else:
            return documents_in(source, remembered, _other_ids(answers), prefix)
    except IdError as error:
        choices = {MEND: "Make up ids for those rows only"} | _ids(free)
        raise Question("faulty ids", error.finding, choices) from error
    except ColumnError as error:
        if error.role == "text":
            raise _no_text(source, free) from error
        if error.role != "id" or "id" in answers:
            raise
        if list(choices := _ids(free)) == [NO_COLUMN]:
            return documents_in(source, remembered, answers | {"id": NO_COLUMN}, prefix)
        raise Question("id", "Which column holds the id?", choices) from error
    except TypeError as error:  # the text's column holds numbers, or lists
        raise _no_text(source, free) from error
    was_named = text is not None or batch.columns.text == remembered.text
    is_text = str.strip if was_named else _has_words
    if len(batch) and not any(is_text(cell.as_py()) for cell in batch.texts):
        raise _no_text(source, free)
    return batch


def _other_ids(answers: Json) -> Json:
    return answers | {"id": answers["faulty ids"], "faulty ids": None}


def _with_ids_mended(
    source: Source, text: str | None, id: str | None, remembered: Columns, prefix: str
) -> Batch:
    """A row gets a made-up id if its own is blank, or an earlier row has it for another text."""
    header = roles_in(source, text, id, None, remembered).id
    rest, remembered = replace(source, table=source.table.drop(columns=header)), replace(remembered, id=None)
    texts = read(rest, text=text, remembered=remembered).texts.to_pylist()
    ids, first_text = [], dict[str, str]()
    for number, (cell, its_text) in enumerate(zip(source.table[header], texts, strict=True), 1):
        own = spell(cell).strip()
        serves = own and first_text.setdefault(own, its_text) == its_text
        ids.append(own if serves else f"{prefix}{number}")
    return read(rest, text=text, id=ids, remembered=remembered)


def _no_text(source: Source, free: pd.DataFrame) -> Exception:
    """The question which column holds the text or, if none could, an error that says so."""
    names = [name for name in free if has_text(free[[name]]) and any(map(_has_words, _sample(free[name])))]
    if names:
        names.sort(key=lambda name: _words(free[name]), reverse=True)
        return Question("text", "Which column holds the text?", _labelled(free, names))
    if source.texts is not None:
        return ValueError("There is no text in this file.")
    return ValueError(
        f"There is no text in the columns {listed(source.table)}. "
        "Add a column with what each document says, such as a message or an abstract."
    )


def _ids(table: pd.DataFrame) -> dict[str, str]:
    names = [name for name, column in table.items() if _words(column) < PROSE_WORDS and could_serve(column)]
    labels = {name: f"Take the ids from {label}" for name, label in _labelled(table, names).items()}
    return labels | {NO_COLUMN: "Make up ids for all the rows"}


def _has_words(cell: str) -> bool:
    """A code such as "T-1001" has none."""
    return count_words(cell) > 1 or (count_words(cell) == 1 and not re.search(r"\d", cell))


def _sample(column: pd.Series) -> list[str]:
    return [spell(cell) for cell in column.dropna()[:SAMPLE]]


def _words(column: pd.Series) -> float:
    cells = _sample(column)
    return sum(map(count_words, cells)) / max(1, len(cells))


def _labelled(table: pd.DataFrame, names: list) -> dict[str, str]:
    return {str(name): f"{name}: {', '.join(_sample(table[name])[:3]):.50}…" for name in names}
