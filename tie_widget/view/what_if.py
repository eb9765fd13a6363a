"""From a dropped file or pasted text to a preview, asking the user whatever is not clear."""

import json
import zlib
from dataclasses import replace

import pandas as pd

from ..curate.intake import ChangedTextError
from ..readers.batch import Batch, ColumnError
from ..readers.columns import count_words
from ..readers.ids import IdError, could_serve
from ..readers.opening import source_of
from ..readers.reading import read
from .source import Json, Proposal, Source, is_pending
from .upload import Upload

NO_COLUMN = ""
SAMPLE = 200  # cells of a column whose words are counted
PROSE_WORDS = 3  # a column with this many to a cell is not offered for the ids


class Question(Exception):
    """The preview needs an answer under `key`. `choices` has each one's label, the likeliest first."""

    def __init__(self, key: str, text: str, choices: dict[str, str]) -> None:
        self.asked = {"key": key, "text": text, "choices": list(choices.items())}


def preview(taxonomy: Source, upload: Upload, *, pasted: bool, answers: Json) -> Proposal:
    """A `pasted` upload is a list of texts in JSON. `answers` are those to the questions so far."""
    if pasted:
        name, batch = "Pasted text", read(json.loads(upload.path.read_bytes()))
    else:
        name, batch = upload.path.name, _read(taxonomy, upload, answers)
    on_existing = answers.get("on_existing", "error")
    try:
        proposal = taxonomy.preview(_with_ids(taxonomy, batch), name=name, on_existing=on_existing)
    except ChangedTextError as error:
        choices = {"skip": "Keep the old text", "update": "Use the new text"}
        raise Question("on_existing", error.finding, choices) from error
    if not is_pending(proposal):
        raise ValueError("There are no new documents here, so nothing would change.")
    return proposal


def _read(taxonomy: Source, upload: Upload, answers: Json) -> Batch:
    remembered = taxonomy.engine.state.columns
    text, id = answers.get("text"), answers.get("id")
    source = source_of(upload.path, [text, id, *(remembered.text or ()), remembered.id])
    if id == NO_COLUMN:
        remembered, id = replace(remembered, id=None), None
    free = source.table[[name for name in source.table if str(name) not in (text, id)]]
    try:
        return read(source, text=text, id=id, remembered=remembered)
    except IdError as error:
        advice = "Correct the file, or take the ids from another column:"
        raise Question("id", f"{error.finding} {advice}", _ids(free)) from error
    except ColumnError as error:
        choices = _choices(error.role, free)
        if error.role in answers or not choices:
            raise
        if list(choices) == [NO_COLUMN]:
            return _read(taxonomy, upload, answers | {"id": NO_COLUMN})
        raise Question(error.role, f"Which column holds the {error.role}?", choices) from error


def _choices(role: str, table: pd.DataFrame) -> dict[str, str]:
    """The columns that could serve in a role, each with a label."""
    if role == "text":
        return _texts(table)
    if role == "id":
        return _ids(table)
    return {}


def _texts(table: pd.DataFrame) -> dict[str, str]:
    words = {name: _words(column) for name, column in table.items() if column.dtype.kind == "O"}
    return _labelled(table, sorted(words, key=words.__getitem__, reverse=True))


def _ids(table: pd.DataFrame) -> dict[str, str]:
    names = [name for name, column in table.items() if _words(column) < PROSE_WORDS and could_serve(column)]
    return _labelled(table, names) | {NO_COLUMN: "None: make ids up"}


def _words(column: pd.Series) -> float:
    return sum(count_words(str(cell)) for cell in column[:SAMPLE]) / max(1, len(column[:SAMPLE]))


def _labelled(table: pd.DataFrame, names: list) -> dict[str, str]:
    return {str(name): f"{name}: {', '.join(map(str, table[name].dropna()[:3])):.50}…" for name in names}


def _with_ids(taxonomy: Source, batch: Batch) -> Batch:
    """Among the user's own ids, the next free numbers may well be those of next week's documents."""
    first = taxonomy.engine.tree.corpus.parts[0]
    numbered = taxonomy.engine.state.columns.id is None and first.ids == list(range(len(first)))
    if batch.ids is not None or numbered:
        return batch
    digest = zlib.crc32(json.dumps(batch.texts.to_pylist()).encode())
    return replace(batch, ids=[f"new-{digest:08x}-{number}" for number in range(1, len(batch) + 1)])
