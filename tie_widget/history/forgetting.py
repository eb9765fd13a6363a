"""A history without the rows of removed documents: to save or send, or to free their memory."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..corpus.index import Index
from ..corpus.ragged import Ragged
from ..corpus.store import Part
from ..text.wording import Wording
from ..tree.edits import Amend, Create, Delete, Edit, Mark, Move, Reread, Reweigh
from ..tree.log import Operation, Operator, Step
from ..tree.placements import Placements
from ..tree.sentences import Case
from ..tree.setup import Reading
from ..tree.tree import Tree
from ..vectors.space import Basis
from . import traces
from .censoring import Censor, batch_names, censored_tree
from .folding import folded, without_empty_past
from .history import History, brought, replayed

FORGOTTEN = Case("forgotten", "A tree of {size:#document} in {nodes:#node}. How it came about is forgotten.")


def without_removed(history: History) -> History:
    """Every step stays, with its figures. The documents that are left are numbered afresh."""
    if not history.tree.has_removed:
        return history
    tree, shortened = history.tree, without_empty_past(history)
    history = replace(history, steps=tuple(Censor(history).steps(shortened.steps, before={})))
    left = _with_rows(history, traces.surviving(history))
    left.tree.adopt(_wording_in_use(tree), replace(tree.space, vectors=_only(tree.vectors, tree.rows())))
    return left


def from_step(history: History, position: int) -> History:
    """Without the steps before one that is done, and without the documents that had been removed by then.

    As in a loaded taxonomy, terms are then weighed without those documents.
    """
    then = history.at(position)
    survives = traces.surviving(then)
    if position == 0 and survives.all():
        return history
    first = folded(then, FORGOTTEN)
    if then.last.part is not None:  # so that its batch's name still finds it
        first = replace(first, name=batch_names(then)[position], part=then.tree.corpus.parts[-1])
    steps = (first, *history.steps[position + 1 :])
    tree = history.tree
    if censored_tree(then) is not then.tree:  # the release left removed documents' words in its labels
        steps = tuple(Censor(history).steps(steps, before={}))
    left = _with_rows(History(steps, history.position - position, tree, history.first + position), survives)
    left.tree.adopt(tree.wording.only(np.flatnonzero(survives[: len(tree.corpus)])))
    return left


def _with_rows(history: History, survives: np.ndarray) -> History:
    """The history of those rows alone that survive."""
    rows = _Renumbering(history, survives)
    parts = rows.parts(history)
    arriving = iter(parts[len(parts) - len(brought(history.steps)) :])
    steps = [rows.step(step, None if step.part is None else next(arriving)) for step in history.steps]
    left = replayed(history.tree, parts, steps, history.position)
    left.tree.forgotten += int(np.count_nonzero(~survives))
    return replace(left, first=history.first)


class _Renumbering:
    def __init__(self, history: History, survives: np.ndarray) -> None:
        self._survives = survives
        self._before = np.concatenate([[0], self._survives.cumsum()]).astype(np.int32)  # survivors, by row
        ends = np.cumsum([len(part) for part in history.parts])
        self._kept = [np.flatnonzero(mask) for mask in np.split(self._survives, ends[:-1])]  # by part
        # An empty part stays if a step brought it; and so does the last before those, for its languages.
        stepless = len(self._kept) - len(brought(history.steps))
        self._staying = [at for at, kept in enumerate(self._kept) if len(kept) or at >= stepless - 1]
        self._lost_values = _lost_values(history.parts, self._kept)
        self._embeddings: dict[int, np.ndarray] = {}  # by identity: parts and edits share them

    def parts(self, history: History) -> list[Part]:
        parts = history.parts
        names = [part.name if len(kept) else None for part, kept in zip(parts, self._kept, strict=True)]
        named = [step.name for step in history.steps if step.part is not None]  # as censored
        names[len(names) - len(named) :] = named
        return [self._part(at, parts[at], names[at]) for at in self._staying]

    def step(self, step: Step, part: Part | None) -> Step:
        operations = tuple(filter(_says_something, map(self._operation, step.operations)))
        placements = step.placements and self._placements(step.placements)
        return replace(step, operations=operations, part=part, placements=placements)

    def _part(self, at: int, part: Part, name: str | None) -> Part:
        kept = self._kept[at]
        if len(kept) == len(part) and not self._lost_values:
            return part
        return Part(
            texts=part.texts.take(kept),
            ids=[part.ids[row] for row in kept.tolist()],
            metadata=_metadata_of(part.metadata, kept, self._lost_values),
            embeddings=self._embeddings_of(at, part.embeddings),
            languages=part.languages,
            name=name,
            batch=part.batch,
        )

    def _embeddings_of(self, part: int, embeddings: np.ndarray | None) -> np.ndarray | None:
        if embeddings is None or len(embeddings) == len(self._kept[part]):
            return embeddings
        return self._embeddings.setdefault(id(embeddings), embeddings[self._kept[part]])

    def _placements(self, placements: Placements) -> Placements:
        kept = self._survives[placements.rows]
        arrays = {name: array[kept] for name, array in vars(placements).items()}
        return Placements(**arrays | {"rows": self._before[arrays["rows"]]})

    def _operation(self, operation: Operation) -> Operation:
        edits = (self._edit(edit) for edit in operation.edits)
        return replace(operation, edits=tuple(edit for edit in edits if edit is not None))

    def _edit(self, edit: Edit) -> Edit | None:
        match edit:
            case Move() | Mark():
                kept = self._survives[edit.rows]
                rows = self._before[edit.rows[kept]]
                left = replace(edit, rows=rows, before=edit.before[kept], after=edit.after[kept])
                return left if len(rows) else None
            case Create() | Delete():
                rows_named = {
                    field: getattr(edit.record, field) for field in ("centred", "quoted", "named_for")
                }
                return replace(edit, record=replace(edit.record, **self._fields(rows_named)))
            case Amend():
                return Amend(edit.node, self._fields(edit.before), self._fields(edit.after))
            case Reweigh():
                return Reweigh(self._basis(edit.before), self._basis(edit.after))
            case Reread():
                return Reread(self._readings(edit.before), self._readings(edit.after))
        return edit

    def _fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A node's fields, of which three have rows."""
        renumbered = dict(values)
        if values.get("centred") is not None:
            renumbered["centred"] = int(self._before[values["centred"]]) or None
        if values.get("quoted") is not None:
            renumbered["quoted"] = int(self._before[values["quoted"]])
        if values.get("named_for"):
            left = (row for row in values["named_for"] if self._survives[row])
            renumbered["named_for"] = tuple(int(self._before[row]) for row in left)
        return renumbered

    def _basis(self, basis: Basis) -> Basis:
        rows, without = int(self._before[basis.rows]), basis.without[self._survives[basis.without]]
        return Basis(rows, self._before[without], forgotten=len(basis) - (rows - len(without)))

    def _readings(self, readings: Sequence[Reading]) -> tuple[Reading, ...]:
        return tuple(
            replace(readings[part], embeddings=self._embeddings_of(part, readings[part].embeddings))
            for part in self._staying
            if part < len(readings)
        )


def _says_something(operation: Operation) -> bool:
    """An operation that only placed documents which are gone does not."""
    return bool(operation.edits) or operation.operator not in (Operator.MERGE_DOC, Operator.MOVE_DOC)


def _lost_values(parts: Sequence[Part], kept: Sequence[np.ndarray]) -> dict[Hashable, set[Any]]:
    """For each categorical column, the values that only removed documents had. Its type lists them all."""
    categorical = {name for part in parts for name in part.metadata.select_dtypes("category")}
    lost: dict[Hashable, set[Any]] = {}
    for name in categorical:
        columns = [
            (part.metadata[name], rows)
            for part, rows in zip(parts, kept, strict=True)
            if name in part.metadata
        ]
        ever = {value for column, _ in columns for value in column.unique()}
        lost[name] = ever - {value for column, rows in columns for value in column.take(rows).unique()}
    return lost


def _metadata_of(metadata: pd.DataFrame, rows: np.ndarray, lost: Mapping[Hashable, set[Any]]) -> pd.DataFrame:
    """Without the columns that only the other rows had a value in, and without the `lost` values."""
    if not len(rows):
        return pd.DataFrame()
    left = metadata.take(rows).reset_index(drop=True)
    left = left.loc[:, left.notna().any() | metadata.isna().all()]
    for name, column in left.select_dtypes("category").items():
        left[name] = column.cat.remove_categories([it for it in column.cat.categories if it in lost[name]])
    return left


def _only(matrix: Ragged, rows: np.ndarray) -> Ragged:
    return Ragged(matrix.heap, matrix.slots[rows], matrix.width)


def _wording_in_use(tree: Tree) -> Wording:
    """The words of the documents in the tree. The others keep their numbers, and lose their letters."""
    wording, rows, used = tree.wording, tree.rows(), traces.words_in_use(tree)
    vocabulary = wording.vocabulary
    terms_used = np.zeros(len(vocabulary.terms), bool)
    terms_used[vocabulary.term_of[used]] = True
    return replace(
        wording,
        vocabulary=replace(
            vocabulary, words=_blanked(vocabulary.words, used), terms=_blanked(vocabulary.terms, terms_used)
        ),
        tokens=_only(wording.tokens, rows),
        words_known=wording.words_known[np.concatenate([[0], rows + 1])],
    )


def _blanked(index: Index[str], used: np.ndarray) -> Index[str]:
    keys = zip(index.keys(), used.tolist(), strict=True)
    return Index(key if is_used else f"#{number}" for number, (key, is_used) in enumerate(keys))
