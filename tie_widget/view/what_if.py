"""From a dropped file or pasted text to a preview, asking the user whatever is not clear."""

import json
import zlib
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from ..curate.intake import ChangedTextError
from ..engine import Engine
from ..history.history import History
from ..readers.batch import Batch
from ..readers.reading import read
from ..tree.sentences import plural
from ..tree.tree import Tree
from . import dropped
from .metadata import columns
from .source import Json, Proposal, Question, Source, is_pending
from .timeline import titles
from .upload import Upload

OLD_OR_NEW = {"skip": "Keep the old text", "update": "Use the new text"}


def preview(
    taxonomy: Source, upload: Upload, *, pasted: bool, answers: Json, shown: History | None
) -> Proposal:
    """A `pasted` upload is a list of texts in JSON, or a table. `answers` are those to the questions so far.

    `shown` is the history of the preview that this one would replace.
    """
    engine, path = taxonomy.engine, upload.path
    prefix = _prefix(engine, upload)
    batch = _read(engine, upload, pasted, answers, prefix)
    if shown is not None and "replace" not in answers and not _has_all_of(batch, shown):
        text = f"The preview on show, “{titles(shown)[shown.position]}”, has not been committed."
        raise Question("replace", text, {})
    batch = _without_repeats(_with_ids(engine, batch, prefix), engine.tree, prefix, answers)
    name = "Pasted text" if pasted else path.name
    try:
        proposal = taxonomy.preview(batch, name=name, on_existing=answers.get("on_existing", "error"))
    except ChangedTextError as error:
        raise Question("on_existing", error.finding, OLD_OR_NEW) from error
    if not is_pending(proposal):
        raise ValueError("There are no new documents here, so nothing would change.")
    return proposal


def _read(engine: Engine, upload: Upload, pasted: bool, answers: Json, prefix: str) -> Batch:
    path, remembered = upload.path, engine.state.columns
    if not pasted:
        table = dropped.table_in(path, remembered, answers)
    elif path.suffix == ".json":
        return read(json.loads(path.read_bytes()))
    else:
        known = [*(remembered.text or ()), remembered.id or "id", *columns(engine.tree)]
        table = dropped.pasted_table(path, remembered, known, answers)
    return dropped.documents_in(table, remembered, answers, prefix)


def _prefix(engine: Engine, upload: Upload) -> str:
    """How this upload's made-up ids begin, as those of no earlier one do."""
    described = f"{engine.history.last.key} {upload.path.name} {upload.path.stat().st_size}"
    return f"new-{zlib.crc32(described.encode()):08x}-"


def _has_all_of(batch: Batch, shown: History) -> bool:
    """Whether a batch only adds to the one that is being previewed."""
    part = shown.last.part
    return part is not None and set(part.texts.to_pylist()) <= set(batch.texts.to_pylist())


def _with_ids(engine: Engine, batch: Batch, prefix: str) -> Batch:
    """Among the user's own ids, the next free numbers may well be those of next week's documents."""
    tree = engine.tree
    first, last = tree.corpus.parts[0], tree.corpus.parts[-1]
    counted_on = last.ids[-1:] == [len(tree.corpus) + tree.forgotten - 1]  # where the first are forgotten
    numbered = engine.state.columns.id is None and (first.ids == list(range(len(first))) or counted_on)
    if batch.ids is not None or numbered:
        return batch
    return replace(batch, ids=[f"{prefix}{number}" for number in range(1, len(batch) + 1)])


def _without_repeats(batch: Batch, tree: Tree, prefix: str, answers: Json) -> Batch:
    """Only its text can tell that a document without an id is here already. It may also be a second "ok"."""
    unidentified = [
        at for at in range(len(batch)) if batch.ids is None or str(batch.ids[at]).startswith(prefix)
    ]
    if not unidentified or answers.get("repeats") == "add":
        return batch
    texts, present = batch.texts.take(unidentified), tree.corpus.texts(tree.rows())
    copies = Counter(present.filter(pc.is_in(present, texts)).to_pylist())
    repeats = []
    for at, text in zip(unidentified, texts.to_pylist(), strict=True):
        if copies[text]:
            copies[text] -= 1
            repeats.append(at)
    if repeats and "repeats" not in answers:
        choices = {"leave": "Leave those out", "add": "Add them again"}
        if len(repeats) <= len(unidentified) / 2:
            choices = dict(reversed(choices.items()))
        of_all = f"{len(repeats):,} of {plural(len(unidentified), 'document')} without an id"
        raise Question("repeats", f"Already here with the same text: {of_all}.", choices)
    return batch.take(np.delete(np.arange(len(batch)), repeats))
