"""What the browser may ask to be done to a taxonomy, with one explorer's queue and preview."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np

from ..readers.batch import Batch
from ..tree.log import Step
from . import timeline, what_if
from .doubts import doubts
from .source import Json, Proposal, Source, is_pending
from .upload import Upload

# The commands that the browser may give: the taxonomy's own methods, and those of `Commands`.
DIRECT = ("undo", "redo", "restore", "rename", "move", "merge", "pin", "unpin")
OURS = (
    *("play", "split", "assign", "doubts", "measure_regeneration"),
    *("upload", "preview", "preview_followers", "preview_topic", "commit", "discard"),
)


class Commands:
    def __init__(self, taxonomy: Source, queue: Iterable[Any] | None, preview: Proposal | None) -> None:
        if isinstance(queue, str | PathLike | Batch) or hasattr(queue, "columns"):
            raise TypeError("queue takes a list of batches. Put a single batch in a list, or use batches().")
        self.taxonomy, self._preview = taxonomy, preview
        self._queue = [] if queue is None else [taxonomy.engine.read(docs) for docs in queue]
        self._upload: Upload | None = None

    @property
    def shown(self) -> Source:
        """The taxonomy, or what it would be while a preview is open."""
        if self._preview is not None and not is_pending(self._preview):
            self._preview = None
        return self.taxonomy if self._preview is None else self._preview.taxonomy

    def waiting(self) -> list[Batch]:
        """The queue's batches that have not been added, by whatever means. An undone one waits again."""
        return [batch for batch in self._queue if len(batch) and not self.shown.engine.has(batch)]

    def steps(self) -> Json:
        """The timeline on show, with what the queue and the real taxonomy add to it."""
        history, waiting = self.taxonomy.engine.history, self.waiting()
        undone = history.undone
        # An undone batch that waits again is on the timeline already, and dropping it loses nothing.
        again = {step: batch for step in undone for batch in waiting if _brought(step, batch)}
        lost = [step for step in undone if step not in again]
        queue = [batch.name for batch in waiting if batch not in again.values()]
        added = sum(step.kind == "add" for step in history.done)
        return timeline.timeline(self.shown.engine.history, queue) | {
            "next": (waiting[0].name or f"Batch {added + 1}") if waiting else None,
            "atStake": {"steps": len(lost), "documents": sum(len(step.part or ()) for step in lost)},
            "stale": self._preview_is_stale(),
        }

    def _preview_is_stale(self) -> bool:
        """Whether the taxonomy has changed since the preview on show was made from it."""
        if self.shown is self.taxonomy:
            return False
        made_after = self.shown.engine.history.done[-2]
        return made_after is not self.taxonomy.engine.history.last

    def run(self, name: str, ask: Json) -> Json | None:
        if name in DIRECT:
            getattr(self.taxonomy, name)(**ask)
            return None
        if name not in OURS:
            raise ValueError(f"The explorer has no command {name!r}.")
        return getattr(self, name)(**ask)

    def play(self) -> Json:
        if waiting := self.waiting():
            change = self.taxonomy.add(waiting[0])
            if change.step is None:  # it brought nothing, and Play would offer it for ever
                self._queue.remove(waiting[0])
        return {"left": len(self.waiting())}

    def split(self, node: int) -> None:
        if (change := self.taxonomy.split(node)).step is None:
            raise ValueError(repr(change))  # which says why

    def assign(self, rows: list[int], node: int) -> None:
        self.taxonomy.assign(self.taxonomy.engine.tree.corpus.ids(np.array(rows)), node)

    def doubts(self, seen: list[int]) -> Json:
        return doubts(self.taxonomy.engine.tree, seen)

    def preview_followers(self) -> None:
        self._show(self.taxonomy.preview_followers(), "No other document would follow yet.")

    def preview_topic(self, name: str, rows: list[int], search: str | None) -> None:
        ids = self.taxonomy.engine.tree.corpus.ids(np.array(rows, int))
        self._show(self.taxonomy.preview_topic(name, ids=ids, search=search), f"“{name}” has these already.")

    def _show(self, preview: Proposal, if_nothing_changes: str) -> None:
        if not is_pending(preview):
            raise ValueError(if_nothing_changes)
        self._preview = preview

    def measure_regeneration(self) -> None:
        if due := timeline.unmeasured(self.shown.engine.history):
            timeline.measure_regeneration(self.shown.engine, due[0])

    def upload(self, name: str, size: int, start: int, data: str) -> None:
        if start == 0 or self._upload is None:
            self.drop_upload()
            self._upload = Upload(name, size)
        self._upload.append(start, data)

    def preview(self, pasted: bool, answers: Json) -> Json | None:
        """Preview the upload, or give the question that has to be answered first."""
        if self._upload is None:
            raise ValueError("There is nothing to preview. Drop the file again.")
        try:
            self._preview = what_if.preview(self.taxonomy, self._upload, pasted=pasted, answers=answers)
        except what_if.Question as question:
            return question.asked
        self.drop_upload()
        return None

    def commit(self) -> None:
        if self._preview is not None:
            self._preview.commit()

    def discard(self) -> None:
        self._preview = None

    def drop_upload(self) -> None:
        if self._upload is not None:
            self._upload.discard()
        self._upload = None


def _brought(step: Step, batch: Batch) -> bool:
    return step.part is not None and step.part.texts.equals(batch.texts)
