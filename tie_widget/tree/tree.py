"""The state of a taxonomy: its documents, its nodes, and which is where. Only edits change it."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
import pyarrow as pa

from ..corpus.ragged import Ragged
from ..corpus.store import Corpus, Part
from ..text.wording import Wording
from ..vectors.geometry import grouped
from ..vectors.space import Basis, Space
from .log import Edit, Mark, Move, NodeEdit, Operation, Reweigh, Step, reverse
from .node import ASSIGNED, FILED, OUTSIDE, ROOT, Node
from .statistics import Memo, Statistics

NO_ROWS = np.zeros(0, np.int32)


class Tree:
    """Work happens on a `fork`, which replaces the original only once the work is whole."""

    def __init__(self, stop_words: frozenset[str] = frozenset(), seed: int = 0) -> None:
        self.stop_words, self.seed = stop_words, seed
        self.corpus = Corpus()
        self.wording = Wording()
        self.basis = Basis(0, NO_ROWS)
        self.nodes: dict[int, Node] = {}
        self.children: dict[int, tuple[int, ...]] = {}  # in order of id
        self.members: dict[int, np.ndarray] = {}  # the rows at each node itself, ascending
        self.placed = NO_ROWS  # by row: its node
        self.similarity = np.zeros(0, np.float32)  # by row: to its node, when it was placed
        self.hold = np.zeros(0, np.int8)  # by row: FREE, FILED or ASSIGNED
        self.next_id = ROOT
        self.forgotten = 0  # documents that a file without history left out, whose ids are not given again
        self.operations: list[Operation] = []  # of the step under way
        self._pending: list[Edit] = []
        self._space: Space | None = None
        self._memo = Memo()

    def fork(self) -> Tree:
        """An independent tree that shares all the documents, vectors and statistics."""
        other = copy.copy(self)
        other.nodes, other.children, other.members = dict(self.nodes), dict(self.children), dict(self.members)
        other.placed, other.similarity, other.hold = (
            self.placed.copy(),
            self.similarity.copy(),
            self.hold.copy(),
        )
        other.operations, other._pending, other._memo = [], [], self._memo.copy()
        return other

    # Reading

    @property
    def space(self) -> Space:
        if self._space is None:
            self._space = Space.weigh(self.corpus, self.wording, self.basis)
        self._space = self._space.extended(self.corpus, self.wording)
        return self._space

    @property
    def vectors(self) -> Ragged:
        """`vectors[rows]` is a sparse matrix of unit vectors."""
        return self.space.vectors

    @property
    def stats(self) -> Statistics:
        return Statistics(self, self._memo)

    @property
    def wordless(self) -> int | None:
        """The node for documents without usable words, if there is one."""
        return next((node for node in self.children[ROOT] if self.nodes[node].wordless), None)

    @property
    def worded(self) -> int:
        """How many documents the topics hold."""
        return sum(map(self.size, self.topics(ROOT))) + len(self.members[ROOT])

    def topics(self, node: int) -> list[int]:
        """A node's children, other than the node for documents without usable words."""
        return [child for child in self.children[node] if node != ROOT or not self.nodes[child].wordless]

    def subtree(self, node: int = ROOT) -> list[int]:
        """The node and all under it, parents before children."""
        found = [node]
        for above in found:
            found.extend(self.children[above])
        return found

    def lineage(self, node: int | None) -> Iterator[int]:
        """The node, its parent, and so on to the root."""
        while node is not None:
            yield node
            node = self.nodes[node].parent

    def depth(self, node: int) -> int:
        return sum(1 for _ in self.lineage(node)) - 1

    def holders(self) -> list[int]:
        """The topics that hold documents themselves, in order of id: mostly the leaves."""
        return sorted(
            node for node, rows in self.members.items() if len(rows) and not self.nodes[node].wordless
        )

    def rows(self, node: int = ROOT) -> np.ndarray:
        """The documents at or under a node, ascending."""
        if node == ROOT:
            return np.flatnonzero(self.placed != OUTSIDE).astype(np.int32)
        return np.sort(np.concatenate([self.members[below] for below in self.subtree(node)]))

    def size(self, node: int = ROOT) -> int:
        return self._memo.sizes.get(node) or self.stats.size(node)

    def movable(self, rows: np.ndarray) -> np.ndarray:
        """Which of these documents the user's corrections leave a policy free to move."""
        hold = self.hold[rows]
        free = hold != ASSIGNED
        filed = np.flatnonzero(hold == FILED)
        free[filed] = ~np.isin(
            self.placed[rows[filed]], [at for at, node in self.nodes.items() if node.keeps]
        )
        return free

    def random(self, *salt: int) -> np.random.Generator:
        """Random numbers that follow from the seed and the number of rows, so that a replay repeats them."""
        return np.random.default_rng([self.seed, len(self.corpus), *salt])

    # Documents arrive outside the tree, and operators then place them

    def receive(self, parts: Iterable[Part], *, detect: bool = False, learn: bool = True) -> np.ndarray:
        """Append parts, all in the same languages, and return their rows.

        With `detect`, a part's languages grow by those found in it. Without `learn`, words that the
        corpus has not seen are ignored, so that no document's vector depends on its batch.
        """
        parts, start, terms = list(parts), len(self.corpus), len(self.wording.vocabulary.terms)
        space = None if learn else self.space
        texts = pa.concat_arrays([part.texts for part in parts]) if len(parts) > 1 else parts[0].texts
        self.wording, languages = self.wording.extended(
            texts, parts[0].languages, self.stop_words, detect=detect
        )
        for part in parts:
            self.corpus = self.corpus.extended(replace(part, languages=languages))
        if space is not None:
            self._space = space.extended(self.corpus, self.wording, terms=terms)
        self.make_room()
        return np.arange(start, len(self.corpus), dtype=np.int32)

    def make_room(self) -> None:
        more = len(self.corpus) - len(self.placed)
        self.placed = np.concatenate([self.placed, np.full(more, OUTSIDE, np.int32)])
        self.similarity = np.concatenate([self.similarity, np.zeros(more, np.float32)])
        self.hold = np.concatenate([self.hold, np.zeros(more, np.int8)])

    def replay(self, parts: Iterable[Part], steps: Iterable[Step]) -> None:
        """Take steps again from the log, with the documents that they brought."""
        for _, alike in groupby(parts, key=lambda part: part.languages):
            self.receive(alike)
        for step in steps:
            for edit in step.edits():
                self.apply(edit)

    def forget(self, parts: int) -> None:
        """Keep only the first so many parts. The rows of the others must be outside the tree."""
        self.corpus = self.corpus.head(parts)
        rows = len(self.corpus)
        self.wording = self.wording.head(rows)
        self._space = self._space and self._space.head(rows)
        self.placed, self.similarity, self.hold = self.placed[:rows], self.similarity[:rows], self.hold[:rows]

    # Editing

    def edit(self, edit: Edit) -> None:
        """Apply an edit, to be logged with the next operation."""
        self.apply(edit)
        self._pending.append(edit)

    def log(self, operator: str, node: int, reason: str, others: Iterable[int] = ()) -> None:
        """Close the edits made since the last operation into a new one."""
        self.operations.append(Operation(operator, node, reason, tuple(others), tuple(self._pending)))
        self._pending = []

    def finish(self) -> tuple[Operation, ...]:
        """Hand over the step's operations. Bookkeeping edits at the end join the last one."""
        operations, self.operations = self.operations, []
        if self._pending:
            operations[-1] = replace(operations[-1], edits=(*operations[-1].edits, *self._pending))
            self._pending = []
        return tuple(operations)

    def apply(self, edit: Edit) -> None:
        match edit:
            case NodeEdit():
                self._set_node(edit)
            case Move():
                self._move(edit)
            case Mark():
                getattr(self, edit.array)[edit.rows] = edit.after
            case Reweigh():
                self.basis, self._space, self._memo = edit.after, None, Memo()

    def revert(self, edit: Edit) -> None:
        self.apply(reverse(edit))
        if isinstance(edit, NodeEdit) and edit.before is None:
            self.next_id = edit.node

    def _set_node(self, edit: NodeEdit) -> None:
        node, before, after = edit.node, edit.before, edit.after
        if before and after and before.parent == after.parent:
            self.nodes[node] = after
            return
        if before and before.parent is not None:
            self._stale(before.parent, self.rows(node))
            self.children[before.parent] = tuple(
                child for child in self.children[before.parent] if child != node
            )
        if after is None:
            del self.nodes[node], self.children[node], self.members[node]
            self._memo.drop(node)
            return
        if before is None:
            self.children[node], self.members[node] = (), NO_ROWS
            self.next_id = max(self.next_id, node + 1)
        self.nodes[node] = after
        if after.parent is not None:
            self.children[after.parent] = tuple(sorted((*self.children[after.parent], node)))
            self._stale(after.parent, self.rows(node))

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
            self._stale(node, edit.rows)

    def _stale(self, node: int, rows: np.ndarray) -> None:
        """These rows came or went under a node: forget what was measured of it and its ancestors."""
        self._memo.stale(self.lineage(node), rows)
