"""What the views need of a taxonomy and a preview, which lie a layer above them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, Protocol

from ..engine import Engine
from ..report.change import Change

Json = dict[str, Any]  # shaped as js/src/protocol.ts says


class Question(Exception):
    """A command needs an answer under `key`. `choices` has each one's label, the likeliest first."""

    def __init__(self, key: str, text: str, choices: dict[str, str]) -> None:
        self.asked = {"key": key, "text": text, "choices": list(choices.items())}


class Source(Protocol):
    """A view reads the engine, and changes a taxonomy only as a user would, by its public methods."""

    @property
    def engine(self) -> Engine: ...
    def add(self, docs: Any, *, on_existing: Any = "error") -> Change: ...
    def preview(self, docs: Any, *, name: str | None = None, on_existing: Any = "error") -> Proposal: ...
    def preview_followers(self) -> Proposal: ...
    def preview_topic(self, name: str, *, ids: Iterable[Hashable], search: str | None) -> Proposal: ...
    def at(self, step: int) -> Source: ...
    def restore(self, step: int) -> Source: ...
    def split(self, node: int) -> Change: ...
    def assign(self, ids: Iterable[Hashable], node: int) -> Change: ...


class Proposal(Protocol):
    @property
    def base(self) -> Source: ...
    @property
    def taxonomy(self) -> Source: ...
    def commit(self) -> Change: ...


def is_pending(preview: Proposal) -> bool:
    """Whether a preview shows a step that its taxonomy has not taken."""
    return preview.taxonomy.engine.history.last not in preview.base.engine.history.done
