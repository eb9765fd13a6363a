"""The state of a taxonomy: its documents, its nodes, and which is where. Only edits change it."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

import numpy as np
import pyarrow as pa

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus, Part
from ..text.wording import Wording
from ..vectors.geometry import grouped
from ..vectors.space import Basis, Space, usable
from .edits import Amend, Create, Delete, Edit, Mark, Move, Reconfigure, Reread, Reweigh, reverse
from .hierarchy import NO_ROWS, Hierarchy
from .log import Operation
from .node import ASSIGNED, FILED, HELD, OUTSIDE, ROOT
from .setup import Reading, Setup
from .statistics import Memo, Statistics

__all__ = ["NO_ROWS", "Tree"]


class Tree(Hierarchy):
    """What a policy reads, and changes through `operators`.

    A document is its `row`, its number in order of arrival, and a node is its id. Work happens on a
    `fork`, which replaces the original only once the work is whole. Words, vectors and statistics follow
    from the rest, and are worked out when they are first asked for. `fork`, `receive`, `append`, `truncate`,
    `adopt`, `apply`, `build` and `revert` are the engine's: a policy calls none of them.

    Attributes
    ----------
    nodes, children, members : dict by node id
        Each node's record (a `tie_widget.tree.node.Node`), its children's ids, and the rows at the node
        itself.
    placed : array by row
        Each document's node, or -1 before it is placed and after it is removed.
    corpus : Corpus
        `corpus.texts(rows)` and `corpus.ids(rows)` give the documents.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
    >>> [(tree.nodes[node].name, tree.rows(node).tolist()) for node in tree.holders()]
    [('Fruit', [0]), ('Rail', [1])]
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.corpus = Corpus()
        self.basis = Basis(0, NO_ROWS)
        self.similarity = np.zeros(0, np.float32)  # by row: to its node, when it was placed
        self.hold = np.zeros(0, np.int8)  # by row: FREE, FILED, ASSIGNED or HELD
        self.next_id = ROOT
        self.forgotten = 0  # removed documents that have lost their rows; their numbers are not given again
        self.operations: list[Operation] = []  # of the step under way
        self.pending: list[Edit] = []  # of the operation under way
        self._wording = Wording()
        self._space: Space | None = None
        self._memo = Memo()

    def fork(self) -> Tree:
        """An independent tree that shares all the documents, vectors and statistics."""
        other = copy.copy(self)
        other.nodes, other.children, other.members = dict(self.nodes), dict(self.children), dict(self.members)
        other.placed = self.placed.copy()
        other.similarity = self.similarity.copy()
        other.hold = self.hold.copy()
        other.operations, other.pending = [], []
        other._memo = self._memo.copy()
        return other

    def without_figures(self) -> Tree:
        """The same tree, to keep for long: its vectors and statistics are worked out again if need be."""
        other = copy.copy(self)
        other._drop_vectors()
        return other

    # Reading

    @property
    def wording(self) -> Wording:
        """Every document's content words."""
        wording, corpus = self._wording, self.corpus
        if len(wording.tokens) < len(corpus):
            unread = corpus.parts[corpus.starts.index(len(wording.tokens)) :]
            for languages, alike in groupby(unread, key=lambda part: part.languages):
                texts = pa.concat_arrays([part.texts for part in alike])
                wording, _ = wording.extended(texts, languages, self.setup.stop_words)
            self._wording = wording
        return wording

    @property
    def space(self) -> Space:
        """The terms' weights, and the vectors made with them."""
        space = self._space or Space.weigh(self.corpus, self.wording, self.basis)
        self._space = space = space.extended(self.corpus, self.wording)
        return space

    @property
    def vectors(self) -> Ragged:
        """`vectors[rows]` is a sparse matrix of unit vectors, so that a dot product is a cosine.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> vectors = tree.vectors[tree.rows()]
        >>> (vectors @ vectors.T).toarray().round().tolist()
        [[1.0, 0.0], [0.0, 1.0]]
        """
        return self.space.vectors

    @property
    def stats(self) -> Statistics:
        """The nodes' figures, which are always current.

        `stats.own(nodes)` has, for the documents at each node itself, their `size`, the `total` of their
        vectors, their `cohesion` and `deviation`, and the `similarities` of each. `stats.branch(node)` has
        the first three for all the documents at or under a node.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> [cluster.size for cluster in tree.stats.own([1, 2])], round(tree.stats.branch(0).cohesion, 2)
        ([1, 1], 0.71)
        """
        return Statistics(self, lambda: self.vectors, self._memo)

    @property
    def worded(self) -> int:
        """How many documents the topics hold: all but those without usable words.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.worded
        2
        """
        return self.stats.worded()

    @property
    def has_removed(self) -> bool:
        """Whether any document has been removed or replaced."""
        return self.size() < len(self.corpus)

    def size(self, node: int = ROOT) -> int:
        """How many documents are at or under a node.

        Parameters
        ----------
        node : int, default 0
            By default the root.

        Returns
        -------
        int

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.size(), tree.size(1)
        (2, 1)
        """
        return self._memo.sizes.get(node) or self.stats.size(node)

    def usable(self, rows: np.ndarray) -> np.ndarray:
        """Which of these documents have something to be placed by: a content word, or a meaning."""
        return usable(self.corpus, self.wording, rows)

    def movable(self, rows: np.ndarray) -> np.ndarray:
        """Which documents the user's corrections and categories leave a policy free to move.

        Parameters
        ----------
        rows : array of int

        Returns
        -------
        array of bool

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.movable(tree.rows()).tolist()
        [False, False]
        """
        hold = self.hold[rows]
        free = hold != ASSIGNED
        filed = np.flatnonzero((hold == FILED) | (hold == HELD))
        keepers = [node for node, record in self.nodes.items() if record.keeps]
        free[filed] = ~np.isin(self.placed[rows[filed]], keepers)
        return free

    def random(self, *salt: int) -> np.random.Generator:
        """Random numbers that follow from the seed and the number of rows, so that a replay repeats them.

        Parameters
        ----------
        *salt : int
            Give others for other numbers within one step, such as a node's id.

        Returns
        -------
        numpy.random.Generator

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> tree.random(1).random() == tree.random(1).random() != tree.random(2).random()
        True
        """
        return np.random.default_rng([self.setup.seed, len(self.corpus) + self.forgotten, *salt])

    # Documents arrive outside the tree, and operators then place them

    def receive(self, part: Part, *, detect: bool = False, learn: bool = True) -> np.ndarray:
        """Append a part, read its words, and return its rows.

        With `detect`, its languages grow by those found in it. Without `learn`, words that the corpus
        has not seen are ignored, so that no document's vector depends on its batch.
        """
        start, known = len(self.corpus), self.wording
        space = None if learn else self.space
        self._wording, languages = known.extended(
            part.texts, part.languages, self.setup.stop_words, detect=detect
        )
        self.append([replace(part, languages=languages)])
        if space is not None:
            self._space = space.extended(self.corpus, self.wording, terms=len(known.vocabulary.terms))
        return np.arange(start, len(self.corpus), dtype=np.int32)

    def append(self, parts: Iterable[Part]) -> None:
        """Append parts whose languages are settled, as those in the log are."""
        self.corpus = self.corpus.extended(*parts)
        more = len(self.corpus) - len(self.placed)
        self.placed = np.concatenate([self.placed, np.full(more, OUTSIDE, np.int32)])
        self.similarity = np.concatenate([self.similarity, np.zeros(more, np.float32)])
        self.hold = np.concatenate([self.hold, np.zeros(more, np.int8)])

    def truncate(self, parts: int) -> None:
        """Keep only the first so many parts. The rows of the others must be outside the tree."""
        self.corpus = self.corpus.head(parts)
        rows = len(self.corpus)
        if len(self._wording.tokens) > rows:
            self._wording = self._wording.head(rows)
        self._space = self._space and self._space.head(rows)
        self.placed, self.similarity, self.hold = self.placed[:rows], self.similarity[:rows], self.hold[:rows]

    def adopt(self, wording: Wording, space: Space | None = None) -> None:
        """Take words and vectors that were worked out elsewhere for these very documents."""
        self._wording, self._space = wording, space

    # Editing, which is for the operators and for replaying their log

    def apply(self, edit: Edit) -> None:
        """Make an edit, without logging it."""
        match edit:
            case Create():
                self._create(edit)
            case Delete():
                self._delete(edit.node)
            case Amend():
                self._amend(edit)
            case Move():
                self._move(edit)
            case Mark():
                getattr(self, edit.array)[edit.rows] = edit.after
            case Reweigh():
                self.basis = edit.after
                self._drop_vectors()
            case Reconfigure():
                self.setup = edit.after
                if edit.before.stop_words != edit.after.stop_words:
                    self._drop_words()
            case Reread():
                self._reread(edit.after)

    def build(self, edits: Iterable[Edit]) -> None:
        """Make all the edits of a log on a new tree. Its nodes get their members once, at the end."""
        for edit in edits:
            if isinstance(edit, Move):
                self.placed[edit.rows] = edit.after
            else:
                self.apply(edit)
        for node, rows in grouped(self.placed):
            if node != OUTSIDE:
                self.members[node] = rows.astype(np.int32)

    def revert(self, edit: Edit) -> None:
        """Take an edit back. The id of a node that it made is free again."""
        self.apply(reverse(edit))
        if isinstance(edit, Create):
            self.next_id = edit.node

    def _create(self, edit: Create) -> None:
        node = edit.node
        self.nodes[node], self.children[node], self.members[node] = edit.record, (), NO_ROWS
        self.next_id = max(self.next_id, node + 1)
        self._attach(node)

    def _delete(self, node: int) -> None:
        self._detach(node)
        del self.nodes[node], self.children[node], self.members[node]
        self._memo.drop(node)

    def _amend(self, edit: Amend) -> None:
        moves = "parent" in edit.after
        if moves:
            self._detach(edit.node)
        self.nodes[edit.node] = replace(self.nodes[edit.node], **edit.after)
        if moves:
            self._attach(edit.node)

    def _attach(self, node: int) -> None:
        if (parent := self.nodes[node].parent) is not None:
            self.children[parent] = tuple(sorted((*self.children[parent], node)))
            self._memo.expire(self.lineage(parent), self.rows(node))

    def _detach(self, node: int) -> None:
        if (parent := self.nodes[node].parent) is not None:
            self._memo.expire(self.lineage(parent), self.rows(node))
            self.children[parent] = tuple(child for child in self.children[parent] if child != node)

    def _move(self, edit: Move) -> None:
        self.placed[edit.rows] = edit.after
        sources, targets = set(edit.before.tolist()) - {OUTSIDE}, set(edit.after.tolist()) - {OUTSIDE}
        for node in sources:
            rows = self.members[node]
            self.members[node] = rows[self.placed[rows] == node]
        arrived = edit.before != edit.after
        for node, at in grouped(edit.after):
            if node != OUTSIDE:
                self.members[node] = np.sort(np.concatenate([self.members[node], edit.rows[at][arrived[at]]]))
        for node in sources | targets:
            self._memo.own.pop(node, None)
            self._memo.expire(self.lineage(node), edit.rows)

    def _reread(self, readings: tuple[Reading, ...]) -> None:
        parts = list(self.corpus.parts)
        for at, reading in enumerate(readings):
            parts[at] = replace(parts[at], languages=reading.languages, embeddings=reading.embeddings)
        self.corpus = replace(self.corpus, parts=tuple(parts))
        self._drop_words()

    def _drop_words(self) -> None:
        self._wording = Wording()
        self._drop_vectors()

    def _drop_vectors(self) -> None:
        self._space, self._memo = None, Memo()
