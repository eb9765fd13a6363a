"""The batches that an explorer's Play button has yet to add."""

import math
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

import numpy as np

from ..curate.intake import ChangedTextError, rows_of
from ..engine import Engine
from ..readers.batch import Batch
from ..tree.log import Step
from ..tree.tree import Tree
from .source import Question, Source
from .what_if import OLD_OR_NEW

PASS_OVER = "pass over"


class Queue:
    def __init__(self, taxonomy: Source, batches: Iterable[Any] | None) -> None:
        if isinstance(batches, str | PathLike | Batch) or hasattr(batches, "columns"):
            raise TypeError("queue takes a list of batches. Put a single batch in a list, or use batches().")
        self._taxonomy = taxonomy
        self._batches = [] if batches is None else [taxonomy.engine.read(docs) for docs in batches]
        self._played: dict[Batch, int] = {}  # the number of each one's step, which may come to be forgotten

    def waiting(self, engine: Engine) -> list[Batch]:
        """Those that have not been added, by whatever means. An undone one waits again."""
        # `has` does not know a batch once its documents are removed, or some are and the taxonomy was saved.
        thinned = engine.history.done if engine.tree.has_removed or engine.tree.forgotten else ()
        return [
            batch
            for batch in self._batches
            if len(batch)
            and self._played.get(batch, math.inf) > engine.history.first
            and not engine.has(batch)
            and not any(step.added == len(batch) and _brings(batch, step) for step in thinned)
        ]

    def play(self, answer: str | None) -> None:
        """Add the next batch, or raise a `Question` if it cannot be added as it is."""
        engine = self._taxonomy.engine
        if not (waiting := self.waiting(engine)):
            return
        batch, skipping = waiting[0], {PASS_OVER: "Skip this batch"}
        if answer == PASS_OVER:
            self._batches.remove(batch)
            return
        try:
            change = self._taxonomy.add(_without_removed(batch, engine.tree), on_existing=answer or "error")
        except ChangedTextError as error:
            raise Question("answer", error.finding, OLD_OR_NEW | skipping) from error
        except ValueError as error:
            raise Question("answer", str(error), skipping) from error
        if change.step is None:  # it brought nothing, and Play would offer it for ever
            self._batches.remove(batch)
        else:
            self._played[batch] = change.step


def repeated(undone: Sequence[Step], waiting: Sequence[Batch]) -> dict[Step, Batch]:
    """The undone steps that a waiting batch would take again, each with the first such batch."""
    return {step: batch for step in undone for batch in reversed(waiting) if _brings(batch, step)}


def _brings(batch: Batch, step: Step) -> bool:
    """Whether a batch has all the documents that a step brought. An export may repeat older ones too."""
    part = step.part
    if not part:
        return False
    if batch.ids is not None:
        return part.ids[0] in batch.ids and _pairs(part) <= _pairs(batch)
    return step.added == len(batch) and set(part.texts.to_pylist()) <= set(batch.texts.to_pylist())


def _pairs(documents: Any) -> set[tuple[Any, str]]:
    return set(zip(documents.ids, documents.texts.to_pylist(), strict=True))


def _without_removed(batch: Batch, tree: Tree) -> Batch:
    """An export that overlaps an earlier one must not bring back what the user has removed since."""
    if batch.ids is None or not tree.has_removed:
        return batch
    never_seen = np.array(tree.corpus.index.find(batch.ids)) < 0
    return batch.take(np.flatnonzero(never_seen | (rows_of(tree, batch.ids) >= 0)))
