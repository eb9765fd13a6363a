"""A fitted taxonomy's state, and the one way in which that state changes."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import RLock
from typing import Any

import numpy as np
import pandas as pd

from ..curate.corrections import checked_name
from ..curate.intake import OnExisting, already_added
from ..history.forgetting import from_step, without_removed
from ..history.history import History
from ..naming import NamerOption, resolve
from ..naming.chat import Chat
from ..parallel import with_own_threads
from ..policies import Policy
from ..readers.batch import Batch
from ..readers.reading import read
from ..report.change import Change
from ..report.errors import ErrorReport
from ..tree.log import Step
from ..tree.regions import Regions
from ..tree.tree import Tree
from . import coding, growing, requests, teaching
from .closing import Work
from .cues import TopicNames, described
from .draft import Draft
from .embedding import Embedder
from .finding import NodeName, find_cut
from .settings import Settings, chosen_policy
from .state import State
from .window import Window

Reader = Callable[[], Batch]  # reading is part of a step's time


class Engine:
    """`Taxonomy` hands its work to this, and the view, the exports and the experiments read from it.

    A step is drafted on a fork and then committed by one assignment. `lock` is held from the one to the
    other, so threads that change one taxonomy take turns. Those that only read need no lock.
    """

    def __init__(self, state: State, settings: Settings, embedder: Embedder | None = None) -> None:
        self.state, self.settings = state, settings
        self.lock = RLock()
        self._embedder = embedder or Embedder()
        self._observers: list[weakref.WeakMethod[Callable[[], object]]] = []

    @classmethod
    @with_own_threads
    def fit(
        cls, settings: Settings, reader: Reader, embeddings: object = None, topics: TopicNames | None = None
    ) -> Engine:
        named = {} if topics is None else described(topics)
        work, embedder, batch = Work(settings, None), Embedder(), reader()
        draft = growing.fit(work, embedder, batch, embeddings, named)
        columns = batch.columns if batch.ids is not None else replace(batch.columns, integer_ids=True)
        history = History((draft.step,), 0, draft.tree)
        return cls(
            State(history, columns, uid=draft.step.key[:12], sources=draft.sources), settings, embedder
        )

    # Reading

    @property
    def history(self) -> History:
        return self.state.history

    @property
    def tree(self) -> Tree:
        return self.state.history.tree

    def read(self, docs: Any, **columns: Any) -> Batch:
        """A later batch, by the columns that the fit read unless others are named."""
        return read(docs, remembered=self.state.columns, **columns)

    def has(self, batch: Batch) -> bool:
        """Whether a batch has been added already, so that a queue passes over it."""
        return already_added(self.tree, batch)

    @with_own_threads
    def predict(self, batch: Batch, embeddings: object) -> np.ndarray:
        return coding.predict(self._reading(batch, embeddings), self.settings.policy)

    @with_own_threads
    def classify(self, batch: Batch, embeddings: object, depth: int | None) -> pd.DataFrame:
        reading = self._reading(batch, embeddings)
        return coding.table(reading.tree, coding.classify(reading, self.settings.policy, depth))

    @with_own_threads
    def check(self, batch: Batch, embeddings: object, depth: int | None) -> ErrorReport:
        reading = self._reading(batch, embeddings)
        return coding.check(reading, batch, self.settings.policy, depth)

    def _reading(self, batch: Batch, embeddings: object) -> coding.Reading:
        tree, vectors = self.tree, None
        if len(batch):
            given = len(batch) + batch.repeats
            # An encoder that was set after a fit on words counts only from the next rebuild.
            encoder = None if tree.corpus.parts[0].embeddings is None else self.settings.encoder
            vectors = self._embedder.for_batch(tree, batch, embeddings, given, encoder)
        return coding.Reading(tree, batch, vectors)

    def embedding(self, query: str) -> np.ndarray:
        """A query's place among the documents' embeddings."""
        if self.settings.encoder is None:
            raise ValueError(
                'Searching by meaning needs an encoder. Fit with encoder="all-MiniLM-L6-v2", or set it and '
                "call regenerate()."
            )
        vectors = self._embedder.for_batch(self.tree, read([query]), None, 1, self.settings.encoder)
        return np.asarray(vectors)[0]

    def fit_afresh(self, position: int) -> Step:
        """What starting over would have given after a step, with all the work that a user's `fit` does.

        Only a namer of the user's own is not asked, since its answers may be paid for.
        """
        tree = self.history.tree_at(position)
        rows, stored = tree.rows(), tree.corpus.embeddings(slice(0, len(tree.corpus)))
        options = dict(self.settings.options)
        if stored is None:
            options["encoder"] = None
        if not isinstance(options["namer"], str):
            options["namer"] = "words"
        given = stored[rows] if stored is not None and options["encoder"] is None else None
        texts = tree.corpus.texts(rows).to_pylist()
        return Engine.fit(Settings.of(options, self.settings), lambda: read(texts), given).history.last

    def change(self, step: Step, position: int | None, history: History) -> Change:
        """A step as the user sees it."""
        return Change(step, position, history, self.settings.generator)

    def branch(self, history: History) -> Engine:
        """An independent engine with this history. They share only what never changes."""
        return Engine(self.state.with_history(history), self.settings, self._embedder)

    def observe(self, callback: Callable[[], object]) -> None:
        """Call a bound method after every change, for as long as its object lives."""
        self._observers.append(weakref.WeakMethod(callback))

    # Changing

    def configure(self, options: Mapping[str, Any]) -> None:
        """Take the options as they are now. The next batch or rebuild applies those that have changed."""
        self.settings = Settings.of(options, self.settings)

    @with_own_threads
    def draft_batch(
        self, reader: Reader, embeddings: object, on_existing: OnExisting, policy: str | Policy | None = None
    ) -> Draft:
        work = Work(self.settings, self.history)
        policy = self.settings.policy if policy is None else chosen_policy(policy)
        return growing.add(work, self._embedder, reader(), embeddings, policy=policy, on_existing=on_existing)

    @with_own_threads
    def draft_topic(self, asked: teaching.NewTopic) -> Draft:
        request = requests.Request(self.settings, self.history, "make_topic", [asked])
        teaching.make_topic(request, self._embedder, asked)
        return request.draft()

    @with_own_threads
    def draft_followers(self, node: NodeName | None) -> Draft:
        request = requests.Request(self.settings, self.history, "follow", [node])
        teaching.follow(request, node)
        return request.draft()

    @with_own_threads
    def correct(self, correction: Callable[..., None], *arguments: Any) -> Change:
        """Carry out one of `requests`."""
        with self.lock:
            request = requests.Request(self.settings, self.history, correction.__name__, arguments)
            correction(request, *arguments)
            return self.commit(request.draft())

    @with_own_threads
    def remove_old(self, window: Window) -> Change:
        with self.lock:
            request = requests.Request(self.settings, self.history, "remove", [window])
            requests.remove_old(request, window)
            return self.commit(request.draft())

    @with_own_threads
    def regenerate(self) -> Change:
        with self.lock:
            request = requests.Request(self.settings, self.history, "regenerate", [self.settings.generator])
            requests.regenerate(request, self._embedder)
            return self.commit(request.draft())

    @with_own_threads
    def give_names(self, names: Mapping[NodeName, str]) -> Change:
        if not isinstance(names, Mapping | pd.Series):
            raise TypeError("names must be a dict of nodes and their names. A namer goes in namer=.")
        checked = [(node, checked_name(name)) for node, name in names.items()]
        with self.lock:
            request = requests.Request(self.settings, self.history, "name_topics", checked)
            requests.give_names(request, checked)
            return self.commit(request.draft())

    @with_own_threads
    def name_afresh(
        self, option: NamerOption | None, nodes: list[NodeName] | None, only_failed: bool
    ) -> Change:
        namer = self.settings.namer if option is None else resolve(option, self.settings.encoder)
        # Another object's repr may hold its address, which would differ when a notebook is run again.
        known_as = repr(namer) if isinstance(namer, Chat) else type(namer).__qualname__
        with self.lock:
            request = requests.Request(
                self.settings, self.history, "name_topics", [known_as, nodes, only_failed]
            )
            requests.name_afresh(request, namer, nodes, only_failed)
            return self.commit(request.draft())

    def commit(self, draft: Draft) -> Change:
        """Make a draft the next step, unless it changes nothing."""
        with self.lock:
            if self.history.last is not draft.upon:
                raise ValueError(
                    "The taxonomy has changed since this preview was made. Preview the batch again."
                )
            if not draft.step.operations:
                return self.change(draft.step, None, self.history)
            history = self.history.then(draft.step, draft.tree)
            self._become(
                replace(self.state.with_history(history), sources=self.state.sources | draft.sources)
            )
            return self.change(draft.step, history.position, history)

    def restore(self, position: int) -> None:
        with self.lock:
            self._become(self.state.with_history(self.history.at(position)))

    @with_own_threads
    def forget(self, before: int | str) -> None:
        with self.lock:
            history = from_step(self.history, find_cut(self.history, before))
            if history is not self.history:
                self._become(replace(self.state, history=history, seen=self.state.keys))

    def start_over(self, fitted: Engine) -> None:
        """Take the state of a new fit, so that open explorers follow it."""
        with self.lock:
            if self._is_corrected():
                warnings.warn(
                    "fit starts afresh, and drops your corrections. regenerate() keeps them.", stacklevel=3
                )
            self.settings, self._embedder = fitted.settings, fitted._embedder
            self._become(fitted.state)

    def _is_corrected(self) -> bool:
        by_hand = any(
            step.kind not in ("fit", "add", "regenerate", "reconfigure") for step in self.history.done
        )
        return by_hand or any(not self.tree.nodes[node].categories for node in Regions(self.tree).protected)

    def _become(self, state: State) -> None:
        self.state = state
        for observer in list(self._observers):
            if (callback := observer()) is not None:
                callback()

    # Copies

    def __deepcopy__(self, memo: object) -> Engine:
        return self.branch(self.history)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle is written or sent, so it has no removed document. Open explorers stay behind."""
        state = self.state
        return Engine, (replace(state, history=without_removed(state.history)), self.settings)
