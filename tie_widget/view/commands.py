"""What the browser may ask to be done to a taxonomy, with one explorer's queue and preview."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..report.advice import ADVISED_AFTER, rebuild_advised
from . import timeline, what_if
from .doubts import doubts
from .queue import Queue, repeated
from .source import Json, Proposal, Question, Source, is_pending
from .upload import Upload

# The commands that the browser may give: the taxonomy's own methods, and those of `Commands`.
DIRECT = ("undo", "redo", "rename", "move", "merge", "pin", "unpin")
OURS = (
    *("play", "restore", "split", "assign", "doubts", "measure_regeneration"),
    *("upload", "preview", "withdraw", "preview_followers", "preview_topic", "commit", "discard"),
)


class Commands:
    def __init__(self, taxonomy: Source, queue: Iterable[Any] | None, preview: Proposal | None) -> None:
        self.taxonomy, self._preview = taxonomy, preview
        self._queue = Queue(taxonomy, queue)
        self._upload: Upload | None = None
        self._replaced: Proposal | None = None  # the preview to go back to, if the user cancels

    @property
    def shown(self) -> Source:
        """The taxonomy, or what it would be while a preview is open."""
        if self._preview is not None and not is_pending(self._preview):
            self._preview = None
        return self.taxonomy if self._preview is None else self._preview.taxonomy

    def steps(self) -> Json:
        """The timeline on show, with what the queue and the real taxonomy add to it."""
        history, waiting = self.taxonomy.engine.history, self._queue.waiting(self.shown.engine)
        # An undone batch that waits again is on the timeline already, and dropping it loses nothing.
        again = repeated(history.undone, waiting)
        titles = dict(zip(history.steps, timeline.titles(history), strict=True))
        lost = [step for step in history.undone if step not in again]
        queue = [batch.name for batch in waiting if batch not in again.values()]
        shown = self.shown.engine
        is_due = shown.history.last.kind in ADVISED_AFTER  # a correction does not wait for a trial
        advised = is_due and rebuild_advised(shown.history, shown.settings.generator)
        return timeline.timeline(shown.history, queue, advised=advised) | {
            "next": (waiting[0].name or f"Batch {history.tree.corpus.next_batch}") if waiting else None,
            "atStake": {
                "steps": [titles[step] for step in lost],
                "documents": sum(len(step.part or ()) for step in lost),
            },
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
        try:
            return getattr(self, name)(**ask)
        except Question as question:
            return question.asked

    def restore(self, step: int) -> None:
        """The browser counts from the first step that is remembered."""
        self.taxonomy.restore(self.taxonomy.engine.history.first + step)

    def play(self, answer: str | None = None) -> None:
        self._queue.play(answer)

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

    def preview(self, pasted: bool, answers: Json) -> None:
        """Preview the upload, or raise the `Question` that has to be answered first."""
        self._replaced = self._preview
        if self._upload is None:
            raise ValueError("There is nothing to preview. Drop the file again.")
        replaces = self.shown is not self.taxonomy and not self._preview_is_stale()
        shown = self.shown.engine.history if replaces else None
        self._preview = what_if.preview(
            self.taxonomy, self._upload, pasted=pasted, answers=answers, shown=shown
        )
        self.drop_upload()

    def withdraw(self) -> None:
        """Take back the last `preview`: the user cancelled while Python was working on it."""
        self._preview = self._replaced
        self.drop_upload()

    def commit(self) -> None:
        if self._preview is not None:
            self._preview.commit()

    def discard(self) -> None:
        self._preview = None

    def drop_upload(self) -> None:
        if self._upload is not None:
            self._upload.discard()
        self._upload = None
