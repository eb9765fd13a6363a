"""A taxonomy's settings and state, and the one way in which that state changes."""

from __future__ import annotations

import copy
import time
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, Self, TypeVar

from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from .. import generators, policies
from ..evaluate.reference import Reference, ReferenceSource
from ..naming.closing import close
from ..readers.batch import Columns
from ..report.change import Change
from ..report.recording import record
from ..report.tables import SEPARATOR, paths
from ..tree.history import History
from ..tree.log import Step
from ..tree.tree import Tree
from ..vectors.encoders import Encoder, EncoderSource, load_encoder

Kind = TypeVar("Kind")
NodeName = int | str


class MissingNodeError(ValueError):
    """No node has the id or name."""


@dataclass(frozen=True)
class Fitted:
    """All that a fitted taxonomy is. It is replaced whole, so a failure never leaves it half changed."""

    history: History
    columns: Columns
    reference: Reference | None
    uid: str
    seen: frozenset[str] = field(default_factory=frozenset)  # the keys of steps that left the history


class State(BaseEstimator):
    _loaded: tuple[EncoderSource, Encoder] | None = None  # the encoder option, and the model that it names

    def __init__(
        self,
        *,
        generator: str | generators.Generator = "auto",
        policy: str | policies.Policy = "tie+",
        language: str = "auto",
        stop_words: Iterable[str] | None = None,
        encoder: EncoderSource | None = None,
        reference: ReferenceSource | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.generator = generator
        self.policy = policy
        self.language = language
        self.stop_words = stop_words
        self.encoder = encoder
        self.reference = reference
        self.random_state = random_state

    def __sklearn_is_fitted__(self) -> bool:
        return "_state" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        """Open explorers and a loaded model stay with the original."""
        return {name: value for name, value in vars(self).items() if name not in ("_observers", "_loaded")}

    @property
    def uid(self) -> str:
        """A short string that names this taxonomy for life. The same fit gives the same one."""
        return self._fitted.uid

    @property
    def _fitted(self) -> Fitted:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("This taxonomy has no documents yet. Call fit first, or partial_fit.")
        return self._state

    @property
    def _history(self) -> History:
        return self._fitted.history

    @property
    def _tree(self) -> Tree:
        return self._fitted.history.tree

    def _observe(self, callback: Callable[[], object]) -> None:
        """Call a bound method after every change, for as long as its object lives."""
        self.__dict__.setdefault("_observers", []).append(weakref.WeakMethod(callback))

    def _become(self, state: Fitted) -> None:
        self._state = state
        for observer in list(vars(self).get("_observers", ())):
            if (callback := observer()) is not None:
                callback()

    def _go(self, history: History) -> None:
        state = self._fitted
        discarded = {step.key for step in state.history.steps[state.history.position + 1 :]}
        self._become(
            replace(state, history=history, seen=state.seen | discarded if discarded else state.seen)
        )

    def _branch(self, history: History) -> Self:
        """An independent taxonomy with this history. They share only what never changes."""
        other = copy.copy(self)
        other._state = replace(self._fitted, history=history)
        other._loaded = self._loaded
        return other

    def _closed(self, draft: Step, tree: Tree, started: float, *, tidy: bool) -> Step:
        """Finish the work on a fork, and score it."""
        step = replace(draft, operations=close(tree, draft.placements, tidy=tidy))
        tree.stats.own(tree.holders())  # part of the work, though only the score has asked for it so far
        step = replace(step, seconds=time.perf_counter() - started)
        return record(step, tree, self._history, self._fitted.reference)

    def _commit(self, step: Step, tree: Tree) -> Change:
        if not step.operations:
            return Change(step, None, self._tree.corpus)
        history = self._history.then(step, tree)
        self._go(history)
        return Change(step, history.position, tree.corpus)

    def _node(self, node: NodeName) -> int:
        """The id of the node with this id, name or path."""
        tree = self._tree
        if isinstance(node, Integral) and not isinstance(node, bool) and int(node) in tree.nodes:
            return int(node)
        if not isinstance(node, str):
            raise MissingNodeError(
                f"There is no node with the id {node}. See `nodes` for those that there are."
            )
        every = {at: (tree.nodes[at].name, SEPARATOR.join(path)) for at, path in paths(tree).items()}
        found = [at for at, names in every.items() if node in names] or [
            at for at, names in every.items() if node.strip().casefold() in map(str.casefold, names)
        ]
        if len(found) > 1:
            options = "; ".join(f"{at} ({every[at][1]})" for at in found)
            raise ValueError(f"The name {node!r} is ambiguous. Use one of these ids: {options}.")
        if not found:
            near = [
                f"{name!r} ({at})" for at, (name, _) in every.items() if node.casefold() in name.casefold()
            ]
            raise MissingNodeError(
                f"No node is named {node!r}." + f" Did you mean {', '.join(near[:5])}?" * bool(near)
            )
        return found[0]

    def _encoder(self) -> Encoder | None:
        if self.encoder is None:
            return None
        loaded = self._loaded
        if loaded is None or loaded[0] is not self.encoder:
            loaded = self._loaded = self.encoder, load_encoder(self.encoder)
        return loaded[1]

    def _generator(self) -> generators.Generator:
        return _chosen("generator", self.generator, generators.NAMED, generators.Generator)

    def _policy(self, instead: str | policies.Policy | None = None) -> policies.Policy:
        return _chosen("policy", self.policy if instead is None else instead, policies.NAMED, policies.Policy)


def _chosen(option: str, choice: str | Kind, named: Mapping[str, Kind], kind: Any) -> Kind:
    chosen = named.get(choice.lower()) if isinstance(choice, str) else choice
    if chosen is None or isinstance(chosen, type) or not isinstance(chosen, kind):
        raise ValueError(
            f"{option} must be one of {', '.join(map(repr, named))}, or an instance of "
            f"{kind.__name__} such as {next(iter(named.values()))!r}; not {choice!r}."
        )
    return chosen
