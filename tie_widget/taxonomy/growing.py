"""Fit a taxonomy, add batches to it, and place documents without adding them."""

from __future__ import annotations

import secrets
import time
import warnings
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np

from .. import distributed
from ..corpus.store import Part
from ..curate import building, corrections, intake
from ..curate.filing import file_documents
from ..evaluate.reference import load_reference
from ..naming.closing import close
from ..parallel import with_own_threads
from ..policies import Policy
from ..readers.batch import Batch
from ..readers.reading import read
from ..report.change import Change
from ..report.recording import record
from ..text import languages
from ..tree.history import History
from ..tree.log import Step
from ..tree.node import OUTSIDE, ROOT
from ..tree.placements import Placements
from ..tree.regions import Regions
from ..tree.tree import Tree
from .state import Fitted, State


class Growing(State):
    @with_own_threads
    def fit(
        self,
        docs: Any,
        y: Any = None,
        *,
        text: Any = None,
        id: Any = None,
        categories: Any = None,
        embeddings: Any = None,
    ) -> Self:
        """Build the tree, in place of any that there was.

        `docs` is an iterable of strings, a table, a file or a folder. `text` and `id` name columns, and
        are remembered for later batches. `categories` (columns from broad to narrow, or a value or path
        for each document) adopts an existing taxonomy instead of generating one. `embeddings` has a
        vector for each document.

        >>> from tie_widget import Taxonomy
        >>> texts = ["red apples", "ripe pears", "late trains"]
        >>> print(Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"]))
        All (3) #0
          Fruit (2) #1
          Rail (1) #2
        """
        generator, policy = self._generator(), self._policy()
        if y is not None:
            warnings.warn("fit ignores y. To adopt existing classes, pass them as categories=.", stacklevel=3)
        reference = None if self.reference is None else load_reference(self.reference)
        started = time.perf_counter()
        tree = Tree(_stop_words(self.stop_words), _seed(self.random_state))
        batch = read(distributed.sampled(docs, tree.seed), text=text, id=id, categories=categories)
        if not len(batch):
            unread = "".join(f" Could not read {file}: {why}." for file, why in batch.unread[:5])
            raise ValueError(f"There are no documents to fit.{unread}")
        intake.sift(tree, batch, "error")
        rows = self._receive(tree, batch, embeddings, len(batch) + batch.repeats, batch.name)
        building.plant(tree)
        rows = file_documents(tree, rows, batch.categories)
        placements = None
        if any(batch.categories or ()):
            placements = _evolved(tree, policy, rows)
        else:
            building.build(tree, generator, rows)
        step = Step("fit", close(tree, placements), batch.name, tree.corpus.parts[0], placements)
        step = replace(
            step, seconds=time.perf_counter() - started, skipped=batch.repeats, unread=batch.unread
        )
        step = record(step, tree, None, reference)
        step = replace(step, summary=(*step.summary, *batch.notes))

        if self.__sklearn_is_fitted__() and _corrected(self._history):
            warnings.warn(
                "fit starts afresh, and drops your corrections. regenerate() keeps them.", stacklevel=3
            )
        columns = batch.columns if batch.ids is not None else replace(batch.columns, integer_ids=True)
        self._become(Fitted(History((step,), 0, tree), columns, reference, step.key[:12]))
        return self

    def add(
        self,
        docs: Any,
        *,
        name: str | None = None,
        on_existing: intake.OnExisting = "error",
        text: Any = None,
        id: Any = None,
        categories: Any = None,
        embeddings: Any = None,
    ) -> Change:
        """Evolve the tree with one batch. If anything fails, nothing changes.

        A row whose id and text are here already is skipped. The same id with another text is an error,
        unless `on_existing` is "update" or "skip".

        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], id=["a", "b"])
        >>> change = tax.add(["late trains", "ripe apples"], id=["b", "c"])
        >>> change.added, change.skipped
        (1, 1)
        """
        return self._commit(*self._evolve(docs, name, on_existing, None, text, id, categories, embeddings))

    def partial_fit(self, docs: Any, y: Any = None, **options: Any) -> Self:
        """`add`, returning the taxonomy; or `fit`, the first time."""
        if not self.__sklearn_is_fitted__():
            options.pop("on_existing", None)
            name = options.pop("name", None)
            if name is not None:
                columns = {key: options.pop(key, None) for key in ("text", "id", "categories")}
                docs = read(distributed.sampled(docs, _seed(self.random_state)), **columns)
                docs = replace(docs, name=str(name))
            return self.fit(docs, y, **options)
        self.add(docs, **options)
        return self

    def predict(
        self, docs: Any, *, text: Any = None, id: Any = None, categories: Any = None, embeddings: Any = None
    ) -> np.ndarray:
        """The id of each document's closest node. Nothing changes, and ids and categories play no part.

        A Dask frame gives a lazy Dask Series.

        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.nodes["name"][tax.predict(["night trains"])].tolist()
        ['Rail']
        """
        remembered = replace(self._fitted.columns, id=None, categories=None)
        if distributed.is_dask(docs):
            return distributed.predict(self, docs, text, remembered, embeddings)
        batch, tree = read(docs, text=text, remembered=remembered), self._tree.fork()
        if batch.unread:
            warnings.warn(f"Could not read {', '.join(file for file, _ in batch.unread)}.", stacklevel=2)
        nodes = np.full(len(batch), tree.wordless or ROOT, np.int64)
        if len(batch):
            vectors = intake.embeddings_for(tree, batch, embeddings, len(batch), self._encoder())
            part = Part(
                batch.texts, [None] * len(batch), batch.metadata, vectors, tree.corpus.parts[-1].languages
            )
            rows = tree.receive([part], learn=False)
            if (worded := tree.wording.tokens.lengths(rows) > 0).any():
                nodes[worded] = self._policy().place(tree, rows[worded]).closest
        return nodes

    def fit_predict(self, docs: Any, y: Any = None, **options: Any) -> np.ndarray:
        """`fit`, returning each row's node. A row that repeats an earlier one gets that one's."""
        if distributed.is_dask(docs):
            return self.fit(docs, y, **options).predict(docs)
        batch = read(docs, **{key: options.pop(key, None) for key in ("text", "id", "categories")})
        labels = self.fit(batch, y, **options).labels_
        return labels if batch.stand_ins is None else labels[batch.stand_ins]

    @property
    def labels_(self) -> np.ndarray:
        """Each document's node, in order of arrival, as scikit-learn's clusterers give it."""
        return self._tree.placed[self._tree.rows()].astype(np.int64)

    def _has(self, docs: Any) -> bool:
        """Whether a batch has been added already, so that a queue passes over it."""
        return intake.already_added(self._tree, read(docs, remembered=self._fitted.columns))

    def _fit_afresh(self, step: int) -> Step:
        """What starting over would have given after a step, with all the work that a user's `fit` does."""
        tree = self._history.tree_at(step)
        rows, vectors = tree.rows(), tree.corpus.embeddings(slice(0, len(tree.corpus)))
        encoder = None if vectors is None else self._encoder()
        other = Growing(
            **self.get_params(deep=False) | {"reference": self._fitted.reference, "encoder": encoder}
        )
        given = vectors[rows] if vectors is not None and encoder is None else None
        return other.fit(tree.corpus.texts(rows).to_pylist(), embeddings=given)._history.steps[0]

    @with_own_threads
    def _evolve(
        self,
        docs: Any,
        name: str | None,
        on_existing: intake.OnExisting,
        instead: str | Policy | None,
        text: Any,
        id: Any,
        categories: Any,
        embeddings: Any,
    ) -> tuple[Step, Tree]:
        """The step that a batch would be, and the tree after it."""
        started, tree, policy = time.perf_counter(), self._tree.fork(), self._policy(instead)
        given = read(docs, text=text, id=id, categories=categories, remembered=self._fitted.columns)
        batch, replaced = intake.sift(tree, given, on_existing)
        name, total = given.name if name is None else str(name), len(given) + given.repeats
        step = Step(
            "add", (), name, policy=type(policy).__name__, skipped=total - len(batch), unread=given.unread
        )
        if len(batch):
            if batch.ids is None and intake.already_added(tree, batch):
                warnings.warn(
                    "This batch was added before. It has no ids, so it is added again: undo() takes it back.",
                    stacklevel=4,
                )
            rows = self._receive(tree, batch, embeddings, total, name)
            corrections.supersede(tree, replaced)
            rows = file_documents(tree, rows, batch.categories)
            step = replace(step, part=tree.corpus.parts[-1], placements=_evolved(tree, policy, rows))
        return self._closed(step, tree, started, tidy=policy.tidies_names), tree

    def _receive(
        self, tree: Tree, batch: Batch, embeddings: Any, rows_given: int, name: str | None
    ) -> np.ndarray:
        auto = self.language == "auto"
        if tree.corpus.parts:
            spoken = tree.corpus.parts[-1].languages
        else:
            spoken = () if auto else (languages.resolve(self.language),)
        vectors = intake.embeddings_for(
            tree, batch, embeddings, rows_given, self._encoder() if embeddings is None else None
        )
        part = Part(batch.texts, intake.ids_for(tree, batch), batch.metadata, vectors, spoken, name)
        return tree.receive([part], detect=auto)


def _evolved(tree: Tree, policy: Policy, rows: np.ndarray) -> Placements | None:
    if not len(rows):
        return None
    placements = policy.evolve(tree, rows)
    if left := np.count_nonzero(tree.placed[rows] == OUTSIDE):
        raise RuntimeError(
            f"{type(policy).__name__}.evolve left {left:,} of {len(rows):,} documents unplaced."
        )
    if not isinstance(placements, Placements):
        raise TypeError(f"{type(policy).__name__}.evolve must return the Placements that it went by.")
    return placements


def _corrected(history: History) -> bool:
    by_hand = any(step.kind not in ("fit", "add", "regenerate") for step in history.done)
    tree = history.tree
    return by_hand or any(not tree.nodes[node].categories for node in Regions(tree).protected)


def _stop_words(words: Iterable[str] | None) -> frozenset[str]:
    if isinstance(words, str):
        raise ValueError(
            f"stop_words takes a list of words, such as [{words!r}]. For a language, use language=."
        )
    return frozenset(piece for word in (() if words is None else words) for piece in word.lower().split())


def _seed(random_state: int | None) -> int:
    if random_state is None:
        return secrets.randbits(32)
    if not isinstance(random_state, Integral) or random_state < 0:
        raise ValueError(f"random_state must be a whole number from 0, or None; not {random_state!r}.")
    return int(random_state)
