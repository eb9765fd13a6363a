"""The public face of the package. Its work is done by the engine."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from . import distributed
from .curate.intake import OnExisting
from .engine import Draft, Engine, Settings, coding, requests, saving
from .engine.cues import TopicNames, Words, as_text
from .engine.finding import NodeName, find_earlier_step, find_node, find_step
from .engine.state import State
from .engine.teaching import NewTopic
from .engine.window import Window
from .evaluate.reference import ReferenceSource
from .generators import Generator
from .history.history import History
from .io import exports
from .io.guard import check_not_a_source
from .io.reports import write_report
from .naming import NamerOption
from .policies import Policy
from .preview import Preview
from .readers.batch import Batch, Columns
from .readers.reading import read
from .report import news, tables
from .report.advice import advice
from .report.briefing import Request, briefing
from .report.change import Change, Changes
from .report.diff import diff
from .report.errors import ErrorReport
from .report.trends import trends
from .tree.node import ROOT
from .tree.search import search, search_by_meaning
from .trends import findings
from .trends.periods import periods
from .trends.shares import as_shares, counts
from .vectors.encoders import EncoderSource

if TYPE_CHECKING:
    from .view.comparison import Comparison
    from .view.explorer import Explorer
    from .view.plots import Plots

_FIRST_FIT = Lock()  # an unfitted taxonomy has no engine yet, and so no lock of its own


class Taxonomy(ClusterMixin, BaseEstimator):
    """A labelled topic tree that evolves batch by batch.

    `fit` builds the tree and `add` evolves it. `nodes`, `documents` and `explore` show it. `rename`,
    `merge`, `split`, `move`, `assign` and `pin` correct it, and later batches respect that. Every change
    is a step that `undo` takes back, and a call that fails changes nothing.

    Parameters
    ----------
    generator : {"auto", "average", "complete", "single", "bisecting"} or Generator, default="auto"
        How `fit` and `regenerate` build the tree. See `tie_widget.generators`.
    policy : {"tie+", "tie", "tmardc", "ccmardc", "ccfica", "shc", "eshc", "ica"} or Policy, default="tie+"
        How `add` evolves it. See `tie_widget.policies`.
    namer : {"auto", "words", "meaning"}, Namer or function, default="auto"
        How topics get their names. "auto" is "meaning" with an encoder, and else "words". A function takes
        a `Topic` and returns a name. See `tie_widget.namers`.
    main_topics : int, optional
        How many topics the first level has, from 2 to 100, your own included. By default the corpus decides,
        up to 12. `policy="tie+"` keeps it so through every batch; the published policies do not.
    language : str, default="auto"
        A language's name or code, which picks the stop words and the stemmer.
    stop_words : list of str, optional
        More words to ignore, in all their forms.
    encoder : str, path or object with `encode`, optional
        A model's name such as "all-MiniLM-L6-v2", or its folder. Documents are then grouped by meaning.
    reference : path or list of paths, optional
        A taxonomy to score each step against: a SKOS file, or paths such as "Science/Physics".
    random_state : int or None, default=0
        The same seed and input give the same tree.

    Notes
    -----
    An option that is changed after `fit`, as by `set_params`, takes effect with the next `add` or
    `regenerate`, and your corrections stay. Another encoder needs `regenerate`.

    Examples
    --------
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "old trains"]
    >>> tax = Taxonomy().fit(texts)
    >>> change = tax.add(["jazz piano", "jazz guitar", "jazz drums"])
    >>> sorted(labels[0] for labels in tax.nodes["labels"][1:])
    ['apples', 'jazz', 'trains']
    """

    def __init__(
        self,
        *,
        generator: str | Generator = "auto",
        policy: str | Policy = "tie+",
        namer: NamerOption = "auto",
        main_topics: int | None = None,
        language: str = "auto",
        stop_words: Collection[str] | None = None,
        encoder: EncoderSource | None = None,
        reference: ReferenceSource | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.generator = generator
        self.policy = policy
        self.namer = namer
        self.main_topics = main_topics
        self.language = language
        self.stop_words = stop_words
        self.encoder = encoder
        self.reference = reference
        self.random_state = random_state

    # Building and evolving

    def fit(
        self,
        docs: Any,
        y: Any = None,
        *,
        name: str | None = None,
        text: Any = None,
        id: Any = None,
        categories: Any = None,
        embeddings: Any = None,
        topics: TopicNames | None = None,
    ) -> Self:
        """Build the tree, in place of any that there was.

        Parameters
        ----------
        docs : list of str, table, file or folder
            The documents. A bare string is a path. Of a Dask frame, a sample is taken.
        y : ignored
            To adopt existing classes, pass them as `categories`.
        name : str, optional
            What the history calls this first batch.
        text : column name or list of them, optional
            Where a table has its texts. By default, the one column that holds sentences.
        id : column name or a value for each document, optional
            By default, documents are numbered from 0.
        categories : column names from broad to narrow, or a value or path for each document, optional
            A taxonomy to adopt instead of generating one. Rows without a category are routed.
        embeddings : array of shape (n_documents, n_dimensions), optional
            Vectors that you have already. Later batches then need them too.
        topics : list of names, or dict of names and a few words on each, optional
            Categories to sort the documents into, where you have no labelled rows.

        Returns
        -------
        self
            It remembers the columns of `text`, `id` and `categories` for later batches.

        Examples
        --------
        >>> texts = ["red apples", "ripe pears", "late trains"]
        >>> print(Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"]))
        All (3) #0
          Fruit (2) #1
          Rail (1) #2
        """
        if y is not None:
            warnings.warn("fit ignores y. To adopt existing classes, pass them as categories=.", stacklevel=2)
        settings = Settings.of(self.get_params(deep=False))
        docs = distributed.sampled(docs, settings.setup().seed)
        fitted = Engine.fit(
            settings,
            lambda: _named(read(docs, text=text, id=id, categories=categories), name),
            embeddings,
            topics,
        )
        if self.__sklearn_is_fitted__():
            self.engine.start_over(fitted)
        else:
            self._engine = fitted
        return self

    def add(
        self,
        docs: Any,
        *,
        name: str | None = None,
        on_existing: OnExisting = "error",
        text: Any = None,
        id: Any = None,
        categories: Any = None,
        embeddings: Any = None,
    ) -> Change:
        """Evolve the tree with one batch.

        Parameters
        ----------
        docs : list of str, table, file or folder
            The batch. A row whose id and text are here already is skipped.
        name : str, optional
            What the history calls the batch. `at`, `restore` and `diff` take it too.
        on_existing : {"error", "update", "skip"}, default="error"
            What to do with a known id that comes with another text. "update" takes the new version,
            also where only its metadata or its category is new.
        text, id, categories, embeddings : optional
            As for `fit`, whose columns are the default. A row with a category goes there.

        Returns
        -------
        Change
            It prints as a summary, and has each operator with its reason.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], id=["a", "b"])
        >>> change = tax.add(["late trains", "ripe apples"], id=["b", "c"])
        >>> change.added, change.skipped
        (1, 1)
        """
        engine = self._configured()
        with engine.lock:
            draft = engine.draft_batch(
                lambda: _named(engine.read(docs, text=text, id=id, categories=categories), name),
                embeddings,
                on_existing,
            )
            return engine.commit(draft)

    def preview(
        self,
        docs: Any,
        *,
        policy: str | Policy | None = None,
        name: str | None = None,
        on_existing: OnExisting = "error",
        text: Any = None,
        id: Any = None,
        categories: Any = None,
        embeddings: Any = None,
    ) -> Preview:
        """Work out what `add` would do, without doing it.

        Parameters
        ----------
        docs : list of str, table, file or folder
            The batch.
        policy : str or Policy, optional
            Another policy, for this batch only.
        name, on_existing, text, id, categories, embeddings : optional
            As for `add`.

        Returns
        -------
        Preview
            A `Change` with `explore()`, `commit()`, and the `taxonomy` that it would give.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> what_if = tax.preview(["ripe apples"])
        >>> len(tax.documents), what_if.commit().n_documents
        (2, 3)
        """
        engine = self._configured()
        with engine.lock:
            history = engine.history
            draft = engine.draft_batch(
                lambda: _named(engine.read(docs, text=text, id=id, categories=categories), name),
                embeddings,
                on_existing,
                policy,
            )
        return self._preview_of(draft, history)

    def partial_fit(self, docs: Any, y: Any = None, **options: Any) -> Self:
        """Call `fit` the first time, and `add` after that.

        Parameters
        ----------
        docs : list of str, table, file or folder
            The batch.
        y : ignored
        **options
            As for `add`.

        Returns
        -------
        self

        Examples
        --------
        >>> tax = Taxonomy().partial_fit(["red apples", "late trains"]).partial_fit(["ripe apples"])
        >>> [change.kind for change in tax.history]
        ['fit', 'add']
        """
        if not self.__sklearn_is_fitted__():
            with _FIRST_FIT:
                if not self.__sklearn_is_fitted__():  # or another thread has just fitted it
                    options.pop("on_existing", None)
                    return self.fit(docs, y, **options)
        self.add(docs, **options)
        return self

    def predict(
        self, docs: Any, *, text: Any = None, id: Any = None, categories: Any = None, embeddings: Any = None
    ) -> np.ndarray:
        """Find each document's closest node in the tree as it stands. Nothing changes.

        Parameters
        ----------
        docs : list of str, table, file, folder or Dask frame
            The documents to place.
        text, embeddings : optional
            As for `add`.
        id, categories : ignored
            They are taken so that the arguments of `add` serve here too.

        Returns
        -------
        array of int
            A node id for each document: the root's, 0, for one that is like no topic. A Dask frame gives
            a lazy Dask Series.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.nodes["name"][tax.predict(["night trains"])].tolist()
        ['Rail']
        """
        engine = self._configured()
        if distributed.is_dask(docs):
            return distributed.predict(self, docs, text, self._text_columns(), embeddings)
        return engine.predict(self._to_code(docs, text), embeddings)

    def fit_predict(self, docs: Any, y: Any = None, **options: Any) -> np.ndarray:
        """Call `fit`, and give each row's node.

        Parameters
        ----------
        docs : list of str, table, file, folder or Dask frame
            The documents.
        y : ignored
        **options
            As for `fit`.

        Returns
        -------
        array of int
            A node id for each row. A row that repeats an earlier one gets that one's.

        Examples
        --------
        >>> Taxonomy().fit_predict(["red apples", "late trains"], categories=["Fruit", "Rail"]).tolist()
        [1, 2]
        """
        if distributed.is_dask(docs):
            return self.fit(docs, y, **options).predict(docs)
        batch = read(docs, **{key: options.pop(key, None) for key in ("text", "id", "categories")})
        _check_one_for_each(docs, batch)
        labels = self.fit(batch, y, **options).labels_
        return labels if batch.stand_ins is None else labels[batch.stand_ins]

    def remove(
        self,
        ids: Hashable | Iterable[Hashable] | None = None,
        *,
        before: Any = None,
        by: Hashable | None = None,
        keep_labelled: bool = False,
    ) -> Change:
        """Take documents out: those that you name, or all from before a batch or a date.

        Nothing that is saved, exported or sent afterwards has their text, id or metadata, or a word that
        only they had. In the running program, `undo` still brings them back.

        Parameters
        ----------
        ids : id or list of ids, optional
            The documents, as in the index of `documents`.
        before : int, str or date, optional
            The first batch to stay, by its name or its number in `documents`. With `by`, the first date to
            stay, such as "2025-03" or 2020.
        by : column name, optional
            A column of `metadata` with dates or years. Documents without one stay.
        keep_labelled : bool, default=False
            With `before`: whether those stay that came with a category, or that you assigned.

        Returns
        -------
        Change
            If no document is that old, nothing changes.

        Examples
        --------
        >>> opened = ["2025-01-05", "2025-02-20", "2025-03-01"]
        >>> tax = Taxonomy().fit({"text": ["red apples", "late trains", "old boats"], "opened": opened})
        >>> tax.remove(2).n_documents, tax.remove(before="2025-02", by="opened").n_documents
        (2, 1)
        """
        if ids is None and before is not None:
            return self._configured().remove_old(Window(before=before, by=by, keep_labelled=keep_labelled))
        if ids is None or before is not None or by is not None or keep_labelled:
            raise ValueError("remove takes either ids, or before= with any of by= and keep_labelled=.")
        return self._configured().correct(requests.remove, _listed(ids))

    def keep_latest(
        self,
        documents: int | None = None,
        *,
        batches: int | None = None,
        days: int | None = None,
        by: Hashable | None = None,
        keep_labelled: bool = False,
    ) -> Change:
        """Slide a window: `remove` all but the latest documents. `forget_history` then frees their memory.

        Parameters
        ----------
        documents, batches, days : int, optional
            The window's size, in one of the three. Days count back from the latest date in `by`, that day
            included. A date in the future is not taken for the latest.
        by : column name, optional
            A column of `metadata` with dates. Documents without one stay. By default, arrival decides.
        keep_labelled : bool, default=False
            Whether those stay too that came with a category, or that you assigned. `classify` learns from
            them, and a category goes with the last.

        Returns
        -------
        Change
            If all the documents are inside the window, nothing changes.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> changes = tax.add(["ripe apples"]), tax.keep_latest(2)
        >>> tax.documents["text"].to_dict()
        {1: 'late trains', 2: 'ripe apples'}
        """
        sizes = {"documents": documents, "batches": batches, "days": days}
        if sum(size is not None for size in sizes.values()) != 1:
            raise ValueError("keep_latest takes one of documents=, batches= and days=.")
        for unit, size in sizes.items():
            _check_count(unit, size)
        return self._configured().remove_old(Window(None, documents, batches, days, by, keep_labelled))

    def regenerate(self) -> Change:
        """Build the tree afresh with the present options, keeping your corrections.

        Returns
        -------
        Change
            Nodes that match earlier ones keep their ids.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "ripe apples", "late trains"])
        >>> change = tax.set_params(stop_words=["apples"]).regenerate()
        >>> "apples" in tax.nodes["labels"].sum()
        False
        """
        return self._configured().regenerate()

    # Reading

    @property
    def nodes(self) -> pd.DataFrame:
        """The topics, as a fresh table.

        Returns
        -------
        DataFrame
            By node id, where the root is 0: `parent`, `name`, `labels` (its keywords), `path`, `depth`,
            `size` (the documents at or under it), `cohesion`, `deviation`, `pinned` and `description`.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.nodes["name"].to_dict()
        {0: 'All', 1: 'Fruit', 2: 'Rail'}
        """
        return tables.nodes(self.engine.tree)

    @property
    def documents(self) -> pd.DataFrame:
        """The documents in order of arrival, as a fresh table.

        Returns
        -------
        DataFrame
            By document id: `text`, `node`, `batch` (0 is the fit), and `similarity` to the node when it
            was placed there.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], id=["a", "b"], categories=["Fruit", "Rail"])
        >>> tax.documents["node"].to_dict()
        {'a': 1, 'b': 2}
        """
        tree = self.engine.tree
        return tables.documents(tree, tree.rows())

    @property
    def metadata(self) -> pd.DataFrame:
        """The other columns that the documents came with, as a fresh table.

        Returns
        -------
        DataFrame
            By document id.

        Examples
        --------
        >>> tax = Taxonomy().fit({"text": ["red apples", "late trains"], "year": [2024, 2025]})
        >>> tax.metadata["year"].tolist()
        [2024, 2025]
        """
        tree = self.engine.tree
        return tables.metadata(tree, tree.rows())

    @property
    def labels_(self) -> np.ndarray:
        """Each document's node, as scikit-learn's clusterers give it.

        Returns
        -------
        array of int
            In order of arrival.

        Examples
        --------
        >>> Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).labels_.tolist()
        [1, 2]
        """
        tree = self.engine.tree
        return tree.placed[tree.rows()].astype(np.int64)

    @property
    def uid(self) -> str:
        """A short string that names this taxonomy for life, as in the URIs of a SKOS export.

        Returns
        -------
        str
            The same fit gives the same one.

        Examples
        --------
        >>> Taxonomy().fit(["red apples"]).uid == Taxonomy().fit(["red apples"]).uid
        True
        """
        return self.engine.state.uid

    def get_documents(self, node: NodeName | None = None) -> pd.DataFrame:
        """Get the documents at or under a node.

        Parameters
        ----------
        node : int or str, optional
            Its id, or a name or path that no other has. By default, the root.

        Returns
        -------
        DataFrame
            The columns of `documents`, the topic's name at each level (`level_1`, `level_2`…), and the
            metadata.

        Examples
        --------
        >>> texts = ["red apples", "ripe pears", "late trains"]
        >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"])
        >>> tax.get_documents("Fruit")["text"].tolist()
        ['red apples', 'ripe pears']
        """
        tree = self.engine.tree
        return tables.documents_with_topics(tree, tree.rows(ROOT if node is None else find_node(tree, node)))

    def counts(
        self, by: Hashable | None = None, *, every: str | None = None, shares: bool = False
    ) -> pd.DataFrame:
        """Count each topic's documents by batch, by period, or by the values of a column.

        Parameters
        ----------
        by : column name, optional
            A column of `metadata`. By default, the batch.
        every : {"day", "week", "month", "quarter", "year"}, optional
            The period that dates are grouped by. By default, a column of over 60 different dates is grouped
            by the shortest that makes at most 60.
        shares : bool, default=False
            Whether to give each count as a share of its column's documents.

        Returns
        -------
        DataFrame
            A row for each node id, and a column for each value.

        Examples
        --------
        >>> tickets = {"text": ["red apples", "late trains"], "opened": ["2025-01-05", "2025-01-20"]}
        >>> Taxonomy().fit(tickets).counts("opened", every="month").loc[0].to_dict()
        {Period('2025-01', 'M'): 2}
        """
        tree = self.engine.tree
        table = counts(tree, periods(tree, by, every))
        return as_shares(table) if shares else table

    def document_shares(self, depth: int = 1) -> pd.DataFrame:
        """Give each long document's shares of the topics, where the taxonomy holds its `passages`.

        Parameters
        ----------
        depth : int, default=1
            The level of the topics. 1 is the main topics.

        Returns
        -------
        DataFrame
            A row for each document, and a column for each topic, under its path. A cell is the share of the
            document's passages that are in the topic, so each row adds up to 1.

        Examples
        --------
        >>> from tie_widget import passages
        >>> cut = passages({"diary": "Red apples. Ripe pears. Late trains.", "note": "Slow trams."}, size=12)
        >>> Taxonomy().fit(cut, categories=["Fruit", "Fruit", "Rail", "Rail"]).document_shares().round(2)
        topic     Fruit  Rail
        document
        diary      0.67  0.33
        note       0.00  1.00
        """
        _check_count("depth", depth)
        return tables.document_shares(self.engine.tree, depth)

    def trends(
        self,
        by: Hashable | None = None,
        *,
        every: str | None = None,
        of: Any = None,
        against: Any = None,
        alpha: float = findings.LEVEL,
    ) -> pd.DataFrame:
        """Find the topics that are really new, rising or falling in the last batch or period.

        It goes by shares, and counts all periods by today's tree. Copies of a text count once. A change is
        told once, at the level where it happens.

        Parameters
        ----------
        by : column name, optional
            A column of dates, or of groups to compare, such as customers. By default, the batch.
        every : {"day", "week", "month", "quarter", "year"}, optional
            The period that dates are grouped by, as for `counts`.
        of : value or list of values, optional
            The batch, period or group to look at, such as "2025-03". By default, the last.
        against : value or list of values, optional
            What to compare it with. By default all that came before; for a group, all the rest.
        alpha : float, default=0.05
            Where nothing has changed, the chance that any topic at all is said to have.

        Returns
        -------
        DataFrame
            By node id, the news first: `name`; `verdict` (new, rising, falling or steady); the `count` and
            what was `expected`; the `share`, with a 95% interval from `low` to `high`, and the `usual` one;
            `p`, corrected for all the tests; the `distinct` documents; a `note`, such as "too few to tell";
            `path`; `of`; and `examples` from the period, with their `example_ids`. `attrs["summary"]` says
            it in words.

        Warns
        -----
        UserWarning
            If either side has under 10 different documents. Nothing is tested then.

        Examples
        --------
        >>> kinds = "red green ripe sweet sour small large fresh dried baked sliced wild".split()
        >>> fruit = [f"{kind} {name}" for kind in kinds for name in ("apples", "pears", "plums")]
        >>> tax = Taxonomy().fit(fruit[:24], categories=["Fruit"] * 24)
        >>> rail = [f"{kind} trains" for kind in "late night slow fast steam cargo crowded toy".split()]
        >>> change = tax.add(fruit[24:] + rail, categories=["Fruit"] * 12 + ["Rail"] * 8)
        >>> tax.trends()[["name", "verdict", "count"]].values.tolist()
        [['Rail', 'new', 8], ['Fruit', 'steady', 12]]
        """
        tree = self.engine.tree
        comparison = findings.compare(tree, periods(tree, by, every).sides(of, against), alpha)
        if not comparison.tested:
            sides = comparison.sides
            warnings.warn(
                f"{news.TOO_FEW.given()} There are {len(sides.rows):,} in {sides.name}, and "
                f"{len(sides.others):,} to compare them with. Choose others with by=, every= or of=.",
                stacklevel=2,
            )
        return trends(tree, comparison)

    def diff(self, since: int | str | None = None) -> pd.DataFrame:
        """List the topics that differ from an earlier step, with the real news first.

        Parameters
        ----------
        since : int or str, optional
            A step's number in `history`, or a batch's name. By default, the last step but one.

        Returns
        -------
        DataFrame
            By node id. `verdict` is that of `trends`, on the documents that have arrived since. `change` is
            what became of the node: new, grown or shrunk, by documents that came or went; formed, regrouped,
            renamed, moved or gone, by reorganisation; or the same. Then `name`, `old_name`, `path`,
            `size_before`, `size` and `growth`; the documents that `arrived`, were `removed`, `moved_in` and
            `moved_out`; and `examples` with their `example_ids`.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> change = tax.add(["night trains"])
        >>> tax.diff()[["verdict", "change", "name", "arrived", "moved_in"]].values.tolist()
        [['steady', 'grown', 'Rail', 1, 0]]
        """
        history = self.engine.history
        position = find_earlier_step(history, since)
        return diff(history.tree_at(position), history.tree, news.arrivals(history, position))

    def search(
        self, query: str, *, limit: int | None = 20, by: Literal["words", "meaning"] = "words"
    ) -> pd.DataFrame:
        """Find documents by their words, in any form, or by their meaning.

        Parameters
        ----------
        query : str
            Some words. Documents with all of them come first.
        limit : int or None, default=20
            The most to give; None for all.
        by : {"words", "meaning"}, default="words"
            "meaning" needs an encoder. It ranks all the documents by the cosine of their embeddings.

        Returns
        -------
        DataFrame
            By document id, the best first: `text`, `node`, the node's `name`, and `score`.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.search("train")["name"].tolist()
        ['Rail']
        """
        tree = self.engine.tree
        if by not in ("words", "meaning"):
            raise ValueError(f'by must be "words" or "meaning", not {by!r}.')
        if by == "meaning" and query.strip():
            best = search_by_meaning(tree, self._configured().embedding(query))
        else:
            best = search(tree, query)
        found = tables.documents(tree, best.rows[:limit])[["text", "node"]]
        return found.assign(name=[tree.nodes[node].name for node in found["node"]], score=best.scores[:limit])

    def outline(self, depth: int | None = None) -> str:
        """Write the tree as indented text. `print(tax)` shows all of it.

        Parameters
        ----------
        depth : int, optional
            How many levels to show. By default, all.

        Returns
        -------
        str
            A line for each topic, the largest first, with its size and its id.

        Examples
        --------
        >>> paths = [("Food", "Fruit"), ("Travel", "Rail")]
        >>> print(Taxonomy().fit(["red apples", "late trains"], categories=paths).outline(depth=1))
        All (2) #0
          Food (1) #1
          Travel (1) #3
        """
        return tables.outline(self.engine.tree, depth)

    def explore(self, queue: Iterable[Any] | None = None, *, view: str | None = None) -> Explorer:
        """Open the widget.

        Parameters
        ----------
        queue : list of batches, optional
            Batches for its Play button to add, one at a time. `tie_widget.batches` cuts a corpus into some.
        view : {"sunburst", "tree", "outline"}, optional
            The picture to open on. By default the sunburst, or the outline where the widget is narrow.

        Returns
        -------
        Explorer
            It is drawn when it is the last line of a cell, and follows every later change.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> explorer = tax.explore(queue=[["ripe apples"], ["night trains"]])
        >>> explorer.selected_node = "Rail"
        >>> explorer.selected_documents
        [1]
        """
        from .view.explorer import Explorer

        self._configured()
        return Explorer(self, queue, view=view)

    @property
    def plot(self) -> Plots:
        """Plotly figures for reports.

        Returns
        -------
        Plots
            It has the methods `sunburst`, `tree`, `r_qt`, `growth`, `trends` and `errors`.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.plot.sunburst().data[0].labels
        ('All', 'Fruit', 'Rail')
        """
        from .view.plots import Plots

        return Plots(self._configured())

    # Corrections

    def rename(self, node: NodeName, name: str) -> Change:
        """Name a node. No batch renames or dissolves it afterwards, or takes its documents away.

        Parameters
        ----------
        node : int or str
            Its id, or a name or path that no other has.
        name : str
            Any text.

        Returns
        -------
        Change

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.rename("Rail", "Trains")
        Renamed “Rail” to “Trains”.
        """
        return self._configured().correct(requests.rename, node, name)

    def name_topics(
        self,
        names: Mapping[NodeName, str] | None = None,
        *,
        namer: NamerOption | None = None,
        nodes: NodeName | Iterable[NodeName] | None = None,
        only_failed: bool = False,
    ) -> Change:
        """Name many topics in one step: from a dict, or afresh by a namer.

        Unlike `rename`, it holds no node or document in place, so the tree evolves just as it would have.
        No namer replaces a name of yours. If a topic that you named here is later merged away, or comes to
        hold other kinds of documents, that step's `Change` says so.

        Parameters
        ----------
        names : dict or Series, optional
            Your own names, by each node's id, name or path. Without it, a namer is asked.
        namer : {"auto", "words", "meaning"}, Namer or function, optional
            For this step only. By default, the taxonomy's own.
        nodes : int, str or list of them, optional
            The topics to ask about. By default, all.
        only_failed : bool, default=False
            Ask only about the topics for which a namer's last answer failed.

        Returns
        -------
        Change
            It says how many answers failed, and why. Those topics keep the names that they had.

        Examples
        --------
        >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "old trains"]
        >>> tax = Taxonomy().fit(texts)
        >>> tax.name_topics(namer=lambda topic: topic.name.upper())
        Gave 2 topics a new name.
        >>> tax.name_topics({tax.labels_[0]: "Fruit"})
        Gave 1 topic a new name.
        """
        if names is not None:
            if namer is not None or nodes is not None or only_failed:
                raise ValueError("Give either names, or namer=, nodes= and only_failed=; not both.")
            return self._configured().give_names(names)
        if nodes is not None:
            nodes = [nodes] if isinstance(nodes, str) or not isinstance(nodes, Iterable) else list(nodes)
        return self._configured().name_afresh(namer, nodes, only_failed)

    def merge(self, nodes: Iterable[NodeName]) -> Change:
        """Make several nodes one, which is pinned. One that you named survives, or else the largest.

        Parameters
        ----------
        nodes : list of int or str
            Two or more, by id, name or path.

        Returns
        -------
        Change

        Examples
        --------
        >>> texts = ["red apples", "ripe pears", "late trains"]
        >>> tax = Taxonomy().fit(texts, categories=["Apples", "Pears", "Rail"])
        >>> tax.merge(["Apples", "Pears"])
        Merged “Pears” into “Apples”.
        """
        if isinstance(nodes, NodeName):
            raise ValueError("merge takes a list of two or more nodes.")
        return self._configured().correct(requests.merge, list(nodes))

    def split(self, node: NodeName, *, into: int = 2) -> Change:
        """Divide a node, and pin the parts.

        A leaf's documents go to new subtopics. An inner node's subtopics are shared between it and new
        siblings.

        Parameters
        ----------
        node : int or str
            Its id, or a name or path that no other has.
        into : int, default=2
            How many parts.

        Returns
        -------
        Change

        Examples
        --------
        >>> texts = ["red apples", "ripe apples", "soft pears", "sweet pears"]
        >>> Taxonomy().fit(texts, categories=["Fruit"] * 4).split("Fruit")
        Split “Fruit” into topics of 2 and 2 documents.
        """
        return self._configured().correct(requests.split, node, into)

    def move(self, node: NodeName, under: NodeName) -> Change:
        """Put a node, with all that is under it, under another. Both are pinned.

        Parameters
        ----------
        node, under : int or str
            The node and its new parent, by id, name or path. Under the root, 0, it is a main topic.

        Returns
        -------
        Change

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "fresh bread"], categories=["Fruit", "Food"])
        >>> tax.move("Fruit", under="Food")
        Moved “Fruit” under “Food”.
        """
        return self._configured().correct(requests.move, node, under)

    def assign(self, ids: Hashable | Iterable[Hashable], node: NodeName) -> Change:
        """Put documents in a node, where they stay.

        Parameters
        ----------
        ids : id or list of ids
            The documents, as in the index of `documents`.
        node : int or str
            Its id, or a name or path that no other has.

        Returns
        -------
        Change

        Examples
        --------
        >>> texts = ["red apples", "late trains", "apples on trains"]
        >>> Taxonomy().fit(texts, categories=["Fruit", "Rail", "Rail"]).assign(2, "Fruit")
        Assigned 1 document to “Fruit”.
        """
        return self._configured().correct(requests.assign, _listed(ids), node)

    def pin(self, node: NodeName) -> Change:
        """Keep a node and the documents now in it. It still takes new ones, and may get subtopics.

        Parameters
        ----------
        node : int or str
            Its id, or a name or path that no other has.

        Returns
        -------
        Change

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "ripe apples", "late trains"] * 2)
        >>> change = tax.pin(1)
        >>> tax.nodes.query("pinned").index.tolist()
        [1]
        """
        return self._configured().correct(requests.pin, node)

    def unpin(self, node: NodeName) -> Change:
        """Let later batches reshape a node again. Your name for it stays, and so do assigned documents.

        Parameters
        ----------
        node : int or str
            Its id, or a name or path that no other has.

        Returns
        -------
        Change

        Examples
        --------
        >>> Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).unpin("Rail")
        Unpinned “Rail”: later batches may reshape it.
        """
        return self._configured().correct(requests.unpin, node)

    # Coding

    def classify(
        self, docs: Any, *, depth: int | None = None, text: Any = None, embeddings: Any = None
    ) -> pd.DataFrame:
        """Code documents by your categories, and say how sure that is. Nothing changes.

        It learns from the documents that came with a category or that you assigned, helped by the others.
        In a tree without categories, the topics stand in for them.

        Parameters
        ----------
        docs : list of str, table, file, folder or Dask frame
            The documents to code.
        depth : int, optional
            The level to code at: 1 gives the broad categories. By default, the narrowest.
        text, embeddings : optional
            As for `add`.

        Returns
        -------
        DataFrame
            A row for each document, with the index of a table that has one: its `node`; the name of its
            likeliest `category`; the `confidence`, which is the probability that this is right for a document
            of the kind that you labelled; the `runner_up`; and `fits`, which is false for a document like
            none of the categories. A Dask frame gives a lazy Dask frame.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> coded = tax.classify(["night trains", "jazz piano"])
        >>> coded.loc[0, "category"], coded["fits"].tolist()
        ('Rail', [True, False])
        """
        engine = self._configured()
        _check_count("depth", depth)
        if distributed.is_dask(docs):
            return distributed.classify(self, docs, text, self._text_columns(), embeddings, depth)
        batch = self._to_code(docs, text)
        coded = engine.classify(batch, embeddings, depth)
        if isinstance(docs, pd.DataFrame | pd.Series) and len(docs) == len(coded):
            return coded.set_axis(docs.index)
        return coded if batch.ids is None else coded.set_axis(pd.Index(batch.ids, name="id"))

    def error_report(
        self,
        docs: Any = None,
        *,
        depth: int | None = None,
        text: Any = None,
        categories: Any = None,
        embeddings: Any = None,
    ) -> ErrorReport:
        """Measure how often `classify` is wrong.

        Parameters
        ----------
        docs : list of str, table, file or folder, optional
            Labelled documents that the taxonomy has not learnt from. By default, your own labels are
            cross-validated in ten folds.
        depth : int, optional
            As for `classify`.
        text, categories, embeddings : optional
            As for `add`.

        Returns
        -------
        ErrorReport
            It prints as a few sentences, and has the tables `categories`, `confusions` and `checking`.
            `plot.errors` draws it.

        Examples
        --------
        >>> texts = ["red apples", "ripe apples", "late trains", "night trains"]
        >>> Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail", "Rail"]).error_report()
        100% right (95% interval 51% to 100%) on 4 labelled documents, each coded without its own label.
        """
        engine = self._configured()
        _check_count("depth", depth)
        if docs is None:
            if any(option is not None for option in (text, categories, embeddings)):
                raise ValueError("text=, categories= and embeddings= describe docs, and none were given.")
            return coding.cross_validate(engine.tree, depth)
        remembered = replace(engine.state.columns, id=None)
        return engine.check(
            read(docs, text=text, categories=categories, remembered=remembered), embeddings, depth
        )

    def least_sure(self, limit: int | None = 20) -> pd.DataFrame:
        """List the documents whose category is most in doubt. To `assign` those teaches the most.

        One that stands for several doubtful ones comes before an oddity, and the list is varied.

        Parameters
        ----------
        limit : int or None, default=20
            The most to give; None for all. They are taken from the latest 20,000 that you have not labelled.

        Returns
        -------
        DataFrame
            By document id, in the order to answer them: `text`, and the columns of `classify`.

        Examples
        --------
        >>> texts = ["red apples", "late trains", "ripe apples", "apples on trains"]
        >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Rail", None, None])
        >>> tax.least_sure(1)["text"].tolist()
        ['apples on trains']
        """
        _check_count("limit", limit)
        tree = self.engine.tree
        rows, decisions = coding.least_sure(tree, limit)
        texts = tables.documents(tree, rows)[["text"]]
        return texts.join(coding.table(tree, decisions).set_axis(texts.index))

    def preview_followers(self, node: NodeName | None = None) -> Preview:
        """Work out which documents would now follow those that you assigned, without moving them.

        Parameters
        ----------
        node : int or str, optional
            Only those that would come to this node, or under it. By default, all.

        Returns
        -------
        Preview
            Its `moves` lists them, and `commit()` moves them. None that you filed or assigned is among them.

        Examples
        --------
        >>> texts = ["red apples", "late trains", "apple crates sent", "apple crates sent today"]
        >>> tax = Taxonomy().fit(texts, categories=["Fruit", "Rail", None, None])
        >>> change = tax.assign(2, "Rail")
        >>> tax.preview_followers().moves[["text", "to"]].values.tolist()
        [['apple crates sent today', 'Rail']]
        """
        engine = self._configured()
        with engine.lock:
            return self._preview_of(engine.draft_followers(node), engine.history)

    def preview_topic(
        self,
        name: str,
        *,
        ids: Hashable | Iterable[Hashable] = (),
        search: str | None = None,
        words: Words | None = None,
        under: NodeName = ROOT,
        gather: bool = True,
    ) -> Preview:
        """Work out what a topic of your own would gather, without making it.

        The topic is one of your categories: it is pinned, later batches fill it, and `classify` gives it.
        No document that you filed or assigned elsewhere is taken, unless it is in `ids`.

        Parameters
        ----------
        name : str
            Any text. With no `ids`, `search` or `words`, the name alone describes the topic.
        ids : id or list of ids, optional
            Documents that belong in it. They are assigned to it.
        search : str, optional
            The documents that have all these words belong in it.
        words : str or list of str, optional
            A few words on its subject. They count for later batches too, so it may start empty.
        under : int or str, default=0
            Its parent, under which it gathers. By default it is a main topic.
        gather : bool, default=True
            Whether it also takes in the documents that are like those.

        Returns
        -------
        Preview
            Its `moves` lists the documents, and `commit()` makes the topic.

        Examples
        --------
        >>> texts = ["red apples", "ripe apples", "late trains", "old trains", "late boats", "old boats"]
        >>> Taxonomy().fit(texts).preview_topic("Sea", search="boat").moves["text"].tolist()
        ['late boats', 'old boats']
        """
        asked = NewTopic(name, _listed(ids), search, None if words is None else as_text(words), under, gather)
        engine = self._configured()
        with engine.lock:
            return self._preview_of(engine.draft_topic(asked), engine.history)

    def make_topic(
        self,
        name: str,
        *,
        ids: Hashable | Iterable[Hashable] = (),
        search: str | None = None,
        words: Words | None = None,
        under: NodeName = ROOT,
        gather: bool = True,
    ) -> Change:
        """Make a topic of your own, from some documents, a search or a few words.

        Parameters
        ----------
        name, ids, search, words, under, gather
            As for `preview_topic`, which shows first what it would gather.

        Returns
        -------
        Change

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "ripe apples", "late trains", "old trains"])
        >>> change = tax.make_topic("Music", words="jazz, piano")
        >>> tax.classify(["a grand piano"])["category"].tolist()
        ['Music']
        """
        with self.engine.lock:
            return self.preview_topic(
                name, ids=ids, search=search, words=words, under=under, gather=gather
            ).commit()

    # History

    @property
    def history(self) -> Changes:
        """Every change that stands, in order.

        Returns
        -------
        list of Change
            Step 0 is the fit, until `forget_history`. The list prints as a line for each.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> change = tax.add(["ripe apples"])
        >>> [change.kind for change in tax.history]
        ['fit', 'add']
        """
        history = self.engine.history
        return Changes(self.engine.change(step, at, history) for at, step in enumerate(history.done))

    def undo(self) -> Change:
        """Take back the last change. All is then exactly as it was before.

        Returns
        -------
        Change
            The change that was taken back.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> change = tax.add(["ripe apples"], name="Monday")
        >>> tax.undo().name, len(tax.documents)
        ('Monday', 2)
        """
        with self.engine.lock:
            history = self.engine.history
            if history.position == 0 and history.first:
                raise ValueError(f"There is nothing to undo: the steps before {history.first} are forgotten.")
            if history.position == 0:
                raise ValueError("There is nothing to undo: the taxonomy is as it was fitted.")
            self.engine.restore(history.position - 1)
        return self.engine.change(history.last, history.position, history)

    def redo(self) -> Change:
        """Make the last undone change again. Any new change discards what could be redone.

        Returns
        -------
        Change
            The change that was made again.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> changes = tax.add(["ripe apples"]), tax.undo()
        >>> tax.redo().n_documents
        3
        """
        with self.engine.lock:
            if not self.engine.history.undone:
                raise ValueError("There is nothing to redo.")
            self.engine.restore(self.engine.history.position + 1)
            history = self.engine.history
        return self.engine.change(history.last, history.position, history)

    def restore(self, step: int | str) -> Self:
        """Undo or redo until the taxonomy is as it was after a step.

        Parameters
        ----------
        step : int or str
            Its number in `history`, from the end if negative; or its batch's name.

        Returns
        -------
        self

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> changes = tax.add(["ripe apples"]), tax.add(["night trains"])
        >>> len(tax.restore(0).documents)
        2
        """
        with self.engine.lock:
            self.engine.restore(find_step(self.engine.history, step))
        return self

    def at(self, step: int | str) -> Self:
        """Get an independent taxonomy, as this one was after a step.

        Parameters
        ----------
        step : int or str
            Its number in `history`, from the end if negative; or its batch's name.

        Returns
        -------
        Taxonomy
            Changing either leaves the other as it is.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> change = tax.add(["ripe apples"])
        >>> len(tax.at(0).documents), len(tax.documents)
        (2, 3)
        """
        history = self.engine.history
        return self._with(history.at(find_step(history, step)))

    def forget_history(self, before: int | str = -1) -> Self:
        """Free the earlier steps, and the documents that were removed in them. This cannot be undone.

        The tree and your corrections stay, and documents, nodes, batches and steps keep their numbers.

        Parameters
        ----------
        before : int or str, default=-1
            The earliest step that `undo` can still go back to: its number, from the end if negative; or its
            batch's name. By default, the present one. If there is no earlier step, nothing happens.

        Returns
        -------
        self

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"])
        >>> changes = tax.add(["ripe apples"]), tax.keep_latest(2), tax.add(["night trains"])
        >>> [change.step for change in tax.forget_history(before=-2).history]
        [2, 3]
        """
        self.engine.forget(before)
        return self

    # Saving and exporting

    def save(self, path: str | PathLike[str], *, history: bool = True, overwrite: bool = False) -> None:
        """Write one file to go on from later, all of it or none. Removed documents are left out.

        Parameters
        ----------
        path : str or path
            By custom it ends in ".tie".
        history : bool, default=True
            False leaves out the earlier steps.
        overwrite : bool, default=False
            Whether to replace a file that holds work which this taxonomy never saw.

        Examples
        --------
        >>> Taxonomy().fit(["red apples", "late trains"]).save("week.tie")
        >>> Taxonomy.load("week.tie").documents["text"].tolist()
        ['red apples', 'late trains']
        """
        saving.save(self._configured(), Path(path).expanduser(), history=history, overwrite=overwrite)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        encoder: EncoderSource | None = None,
        policy: str | Policy | None = None,
        generator: str | Generator | None = None,
        namer: NamerOption | None = None,
    ) -> Self:
        """Open a saved taxonomy. No code in the file is run.

        Parameters
        ----------
        path : str or path
            A file that `save` wrote, with this release or an earlier one.
        encoder, policy, generator, namer : optional
            In place of the saved option. A file cannot hold an object of your own, so pass it back here.

        Returns
        -------
        Taxonomy
            With its documents, corrections and history.

        Examples
        --------
        >>> Taxonomy().fit(["red apples", "late trains"]).save("week.tie")
        >>> Taxonomy.load("week.tie", policy="tie").add(["ripe apples"]).n_documents
        3
        """
        given = {"encoder": encoder, "policy": policy, "generator": generator, "namer": namer}
        engine = saving.load(Path(path).expanduser(), given)
        taxonomy = cls(**engine.settings.options)
        taxonomy._engine = engine
        return taxonomy

    def export(
        self,
        path: str | PathLike[str],
        *,
        node: NodeName | None = None,
        texts: bool = True,
        metadata: exports.ColumnChoice | None = None,
        history: bool = True,
        since: int | str | None = None,
        base_uri: str | None = None,
        overwrite: bool = False,
    ) -> PathLike[str]:
        """Write the taxonomy for other programs, or for people without Python.

        Parameters
        ----------
        path : str or path
            Its suffix picks the format. ".html" is the explorer in one file; ".xlsx" and ".csv" have a
            row for each document; ".json" and ".md" are the tree; ".ttl" and ".rdf" are SKOS;
            ".ris" has the documents as papers, for a reference manager.
        node : int or str, optional
            The one topic whose documents go into ".ris" or ".csv": its id, name or path.
        texts : bool, default=True
            False leaves out the documents' texts, and all quotations from them.
        metadata : bool or list of column names, optional
            Which of your other columns go in. By default all do, and in ".html" none.
        history : bool, default=True
            False leaves out the earlier steps of ".html", and the News and Changes sheets of ".xlsx".
        since : int or str, optional
            The step or batch that those two sheets compare with, as for `diff`.
        base_uri : str, optional
            What the concepts' URIs begin with in SKOS. By default, "urn:tie-widget:" and `uid`.
        overwrite : bool, default=False
            Whether to replace a file that the documents came from. Any other file is replaced.

        Returns
        -------
        path
            That of ".html" prints what the page holds.

        Examples
        --------
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.export("topics.csv", texts=False).read_text("utf-8-sig").splitlines()[0]
        'id,node,level_1,batch,similarity'
        """
        state, path = self.engine.state, Path(path)
        if not overwrite:
            _check_replaceable(path, state)
        if node is not None:
            exports.check_takes_a_node(path)
        if path.suffix.lower() in (".html", ".htm"):
            from .view.page import write_page

            metadata = False if metadata is None else metadata
            return write_page(state.history, path, texts=texts, metadata=metadata, history=history)
        contents = exports.Contents(
            node=ROOT if node is None else find_node(state.history.tree, node),
            texts=texts,
            metadata=True if metadata is None else metadata,
            since=find_earlier_step(state.history, since) if history else None,
            base_uri=f"urn:tie-widget:{state.uid}" if base_uri is None else base_uri,
        )
        exports.export(state.history, path, contents)
        return path

    def report(
        self,
        path: str | PathLike[str],
        by: Hashable | None = None,
        *,
        every: str | None = None,
        of: Any = None,
        against: Any = None,
        alpha: float = findings.LEVEL,
        title: str | None = None,
        depth: int | None = 2,
        texts: bool = True,
        cite: str | Iterable[Hashable] = (),
        overwrite: bool = False,
    ) -> Path:
        """Write a report to send: what is new, rising and falling, and then the outline with its shares.

        Parameters
        ----------
        path : str or path
            It ends in ".html", for a page that prints well, or in ".md".
        by, every, of, against, alpha : optional
            What is compared, as for `trends`. After a single fit and without `by`, there is only the outline.
        title : str, optional
            By default it names the batch or period.
        depth : int or None, default=2
            How many levels the outline has; None for all.
        texts : bool, default=True
            False leaves out all quotations from the documents.
        cite : column name or list of them, optional
            To list each topic's most typical documents, as for a literature review: ["authors", "year"].
            Besides `metadata`, the column of ids and the first of `text` serve.
        overwrite : bool, default=False
            Whether to replace a file that the documents came from. Any other file is replaced.

        Returns
        -------
        Path

        Examples
        --------
        >>> papers = {"text": ["red apples", "late trains"], "year": [2024, 2025]}
        >>> tax = Taxonomy().fit(papers, categories=["Fruit", "Rail"])
        >>> print(tax.report("review.md", cite=["text", "year"]).read_text("utf-8"))
        <!-- tie-report -->
        # Topics
        2 documents in 2 topics, as of step 0 (fit).
        ## Outline
        - **Fruit** (1, 50%)...
          1. red apples. 2024.
        - **Rail** (1, 50%)...
          1. late trains. 2025.
        """
        state, path = self.engine.state, Path(path).expanduser()
        if not overwrite:
            _check_replaceable(path, state)
        columns = [cite] if isinstance(cite, str) else list(cite)
        request = Request(by, every, of, against, alpha, title, depth, texts, columns)
        write_report(briefing(state.history, state.columns, request), path)
        return path

    # The engine, and what Python, scikit-learn and Jupyter ask

    @property
    def engine(self) -> Engine:
        """The state behind this taxonomy, which the explorer reads. It may change between releases.

        Returns
        -------
        Engine
            Its `tree` is what a policy is given.

        Examples
        --------
        >>> Taxonomy().fit(["red apples", "late trains"]).engine.tree.size()
        2
        """
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("This taxonomy has no documents yet. Call fit first, or partial_fit.")
        return self._engine

    def _configured(self) -> Engine:
        self.engine.configure(self.get_params(deep=False))
        return self.engine

    def _preview_of(self, draft: Draft, history: History) -> Preview:
        after = history.then(draft.step, draft.tree) if draft.step.operations else history
        return Preview(self, history.tree, draft, self._with(after))

    def _to_code(self, docs: Any, text: Any) -> Batch:
        batch = read(docs, text=text, remembered=self._text_columns())
        _check_one_for_each(docs, batch)
        if batch.unread:
            warnings.warn(f"Could not read {', '.join(file for file, _ in batch.unread)}.", stacklevel=3)
        return batch

    def _text_columns(self) -> Columns:
        return replace(self.engine.state.columns, id=None, categories=None)

    def _with(self, history: History) -> Self:
        other = copy.copy(self)
        other._engine = self.engine.branch(history)
        return other

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        if self.__sklearn_is_fitted__():
            other._engine = self.engine.branch(self.engine.history)
        return other

    def __sklearn_is_fitted__(self) -> bool:
        return "_engine" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.one_d_array = tags.input_tags.string = tags.input_tags.dict = True
        tags.input_tags.allow_nan = True  # a missing text is kept
        return tags

    def __str__(self) -> str:
        return self.outline() if self.__sklearn_is_fitted__() else repr(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """In a notebook: what the last change did, and the top of the tree."""
        if not self.__sklearn_is_fitted__():
            return {"text/plain": repr(self)}
        history = self.engine.history
        top = self.outline(2 if len(history.tree.nodes) > 40 else None)
        said = news.with_news(history.last.summary, history) + advice(history, self.engine.settings.generator)
        return {"text/plain": "\n".join([*said, "", top])}

    @property
    def _repr_html_(self) -> Any:
        raise AttributeError("scikit-learn's diagram would hide the outline.")


def compare(a: Taxonomy | Preview, b: Taxonomy | Preview) -> Comparison:
    """Show two taxonomies or previews side by side.

    Parameters
    ----------
    a, b : Taxonomy or Preview
        Documents that are selected in one light the topics that hold them in the other.

    Returns
    -------
    Comparison
        A widget, whose explorers are `left` and `right`.

    Examples
    --------
    >>> texts = ["red apples", "ripe pears", "late trains"]
    >>> both = compare(Taxonomy().fit(texts, categories=["Fruit", "Fruit", "Rail"]), Taxonomy().fit(texts))
    >>> both.left.selected_node = "Fruit"
    >>> both.right.selected_documents
    [0, 1]
    """
    from .view.comparison import Comparison

    return Comparison(a, b)


def _check_replaceable(path: Path, state: State) -> None:
    tree = state.history.tree
    check_not_a_source(path, state.sources, tree.corpus.texts(tree.rows()))


def _named(batch: Batch, name: object) -> Batch:
    return batch if name is None else replace(batch, name=str(name))


def _check_one_for_each(docs: Any, batch: Batch) -> None:
    """Answers are matched to a list of files by position, so none may be passed over."""
    if batch.unread and pd.api.types.is_list_like(docs) and not isinstance(docs, Batch):
        file, why = batch.unread[0]
        raise ValueError(f"Could not read {file}: {why}. Leave it out, so that each file has its answer.")


def _listed(ids: Hashable | Iterable[Hashable]) -> list[Hashable]:
    given = list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
    if any(isinstance(id, bool | np.bool_) for id in given):
        raise ValueError(
            "These are true and false, not document ids. For a mask, pass documents.index[mask]."
        )
    return given


def _check_count(option: str, value: object) -> None:
    if value is not None and (
        isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1
    ):
        raise ValueError(f"{option} must be a whole number, 1 or more, or None; not {value!r}.")
