"""Close a step: the bookkeeping and the labels that follow from its operators, and then its measures."""

import time
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import naming
from ..curate import removing, titling
from ..history import categories, traces
from ..history.history import History
from ..io.guard import file_digest
from ..naming.interview import Interview
from ..report.recording import scored
from ..tree import operators
from ..tree.edits import Amend, Create, Delete, Move
from ..tree.log import Operation, Operator, Step
from ..tree.node import OUTSIDE
from ..tree.placements import Placements
from ..tree.sentences import Case, Sentence
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from ..vectors.space import Basis
from .draft import Draft
from .settings import Settings

CLASH_ROUNDS = 3  # a new name may clash with a child's in turn
BASIS_LEFT = 0.4  # under half, so that in a window tie+ weighs first, and reviews the tree as it does so

_CALLER_OF_FIT = 6  # frames from a warning here to the user's line

UNLABELLED = Case("unlabelled", "A new node of {size:,} documents.")
CLASHING = Case("clashing name", "Its name no longer tells it from its parent or a sibling.")
STALE = Case("stale", "Documents that its name or description came from have left.")
TRACE = Case("removed words", "It was labelled in the words of documents that are gone.")
UNANSWERED = Case(
    "unanswered",
    "The namer gave no title for {count:#topic}: {causes}. name_topics(only_failed=True) asks again.",
)
BASIS_GONE = Case("basis gone", "Terms were weighed on {counted:,} documents, of which {left:,} are left.")


class Work:
    """A step under way, on a tree of its own. `history` leads up to it."""

    def __init__(self, settings: Settings, history: History | None) -> None:
        self.started = time.perf_counter()
        self.settings, self.history = settings, history
        self.tree = history.tree.fork() if history else Tree(settings.setup())
        self.interview = Interview(settings.namer, self.tree)
        self.notes: list[Sentence] = []  # for the end of the summary

    def close(self, step: Step, *, tidy_names: bool = True, files: Iterable[Path] = ()) -> Draft:
        """With `tidy_names`, a name that has come to clash with its parent's or a sibling's is changed."""
        tree = self.tree
        if tree.operations:
            step = replace(step, operations=self._operations(step.placements, tidy_names))
        if failures := self.interview.failures:
            self.notes.append(_unanswered(failures))
            if self.history is None:  # `fit` returns no Change that would say so
                warnings.warn(str(self.notes[-1]), stacklevel=_CALLER_OF_FIT)
        tree.stats.own(tree.holders())  # part of the work, though only the score has asked for it so far
        step = replace(step, seconds=time.perf_counter() - self.started)
        step = scored(step, tree, self.history, self.settings.reference)
        step = replace(step, summary=(*step.summary, *self.notes))
        sources = frozenset(map(file_digest, [*files, *self.settings.files]))
        return Draft(step, tree, self.history.last if self.history else None, sources)

    def _operations(self, placements: Placements | None, tidy_names: bool) -> tuple[Operation, ...]:
        tree = self.tree
        removes = any(operation.operator == Operator.REMOVE_DOC for operation in tree.operations)
        if removes and self.history is not None:
            _drop_lapsed_categories(tree, self.history)
        _reweigh_if_basis_gone(tree)
        if self.history is not None:
            _ask_after_turnover(tree, self.history.tree.basis)
        _note_similarities(tree, placements)
        _ask_for_first_labels(tree)
        if self.history is not None:
            self.notes += titling.check_given_names(tree, self.history.tree)
        _ask_for_true_names(tree)
        operations = self._label_and_finish()
        if removes:
            _ask_to_drop_traces(tree)
            operations += self._label_and_finish()
        latest = operations
        for _ in range(CLASH_ROUNDS if tidy_names else 0):
            _ask_to_settle_clashes(tree, latest)
            latest = self._label_and_finish()
            operations += latest
        return operations

    def _label_and_finish(self) -> tuple[Operation, ...]:
        """Work out the labels that the operations so far asked for, and take those from the tree."""
        if waiting := operators.awaiting_labels(self.tree):
            operators.give_labels(self.tree, self.interview.labelled(waiting))
        return operators.finish(self.tree)


def _unanswered(failures: Mapping[int, str]) -> Sentence:
    counts = Counter(failures.values())
    causes = [why if len(counts) == 1 else f"{why} ({count:,})" for why, count in counts.items()]
    return UNANSWERED.given(count=len(failures), causes="; ".join(causes))


def _drop_lapsed_categories(tree: Tree, history: History) -> None:
    earlier = [operation for step in history.done for operation in step.operations]
    removing.drop_categories(tree, categories.lapsed(earlier + tree.operations, tree.placed != OUTSIDE))


def _reweigh_if_basis_gone(tree: Tree) -> None:
    """Weights say little once most of their documents are gone, and a saved file could not repeat them."""
    left = _left_of(tree.basis, tree)
    if tree.size() and left < BASIS_LEFT * max(len(tree.basis), 1):
        operators.reweigh(tree, BASIS_GONE.given(counted=len(tree.basis), left=left))


def _ask_after_turnover(tree: Tree, earlier: Basis) -> None:
    """In a window a node keeps its size while its documents change. Each weighing then checks all labels."""
    if tree.basis is earlier or (left := _left_of(earlier, tree)) >= removing.SHRUNK * len(earlier):
        return
    asked = operators.awaiting_labels(tree)
    for node in [node for node, record in tree.nodes.items() if record.name and node not in asked]:
        operators.alter_label(tree, node, BASIS_GONE.given(counted=len(earlier), left=left))


def _left_of(basis: Basis, tree: Tree) -> int:
    return int(np.count_nonzero(tree.placed[: basis.rows] != OUTSIDE))


def _note_similarities(tree: Tree, placements: Placements | None) -> None:
    """A document that joined its closest node keeps the similarity that it was placed by."""
    moved = np.zeros(len(tree.corpus), bool)
    for operation in tree.operations:
        moved[operation.rows] = True
    if placements is not None:
        joined = tree.placed[placements.rows] == placements.closest
        operators.note_similarities(tree, placements.rows[joined], placements.similarity[joined])
        moved[placements.rows[joined]] = False
    rows = np.flatnonzero(moved & (tree.placed != OUTSIDE)).astype(np.int32)
    operators.note_similarities(tree, rows, _similarities(tree, rows))


def _similarities(tree: Tree, rows: np.ndarray) -> np.ndarray:
    """Each document's cosine to its node's centroid."""
    found, at_node = np.zeros(len(rows), np.float32), dict(grouped(tree.placed[rows]))
    leaves = [node for node in at_node if not tree.children[node]]
    for node, cluster in zip(leaves, tree.stats.own(leaves), strict=True):
        found[at_node[node]] = cluster.similarities[tree.members[node].searchsorted(rows[at_node[node]])]
    inner = [node for node in at_node if tree.children[node]]
    measured = tree.stats.similarities(inner, [rows[at_node[node]] for node in inner])
    for node, similarities in zip(inner, measured, strict=True):
        found[at_node[node]] = similarities
    return found


def _ask_for_first_labels(tree: Tree) -> None:
    asked = operators.awaiting_labels(tree)
    for node in [node for node, record in tree.nodes.items() if not record.name and node not in asked]:
        operators.label_cluster(tree, node, UNLABELLED.given(size=tree.size(node)))


def _ask_for_true_names(tree: Tree) -> None:
    """Under every policy and correction: only a node that lost documents, or had none, can be misnamed."""
    changed: set[int | None] = set()
    for edit in (edit for operation in tree.operations for edit in operation.edits):
        if isinstance(edit, Move):
            changed.update(edit.before.tolist())
        elif isinstance(edit, Amend):
            changed.add(edit.before.get("parent"))
        elif isinstance(edit, Delete):
            changed.add(edit.record.parent)
    suspects = {above for node in changed if node in tree.nodes for above in tree.lineage(node)}
    suspects |= {node for node, record in tree.nodes.items() if not record.labelled and tree.size(node)}
    for node in naming.stale(tree, suspects - operators.awaiting_labels(tree).keys()):
        operators.alter_label(tree, node, STALE.given())


def _ask_to_drop_traces(tree: Tree) -> None:
    """A name holds while it roughly fits, and a node may have words of documents that left it long ago."""
    words = traces.Words(tree)
    for node, record in list(tree.nodes.items()):
        quotes_removed = record.quoted is not None and tree.placed[record.quoted] == OUTSIDE
        if quotes_removed or words.in_node(record):
            in_name = bool(words.in_node(replace(record, labels=())))
            operators.alter_label(tree, node, TRACE.given(), rename=in_name)


def _ask_to_settle_clashes(tree: Tree, operations: Sequence[Operation]) -> None:
    changed = {
        edit.node
        for operation in operations
        for edit in operation.edits
        if isinstance(edit, Create) or (isinstance(edit, Amend) and edit.after.keys() & {"name", "parent"})
    }
    near = {other for node in changed & tree.nodes.keys() for other in (node, *tree.children[node])}
    for node in sorted(node for node in near if naming.clashes(tree, node)):
        operators.alter_label(tree, node, CLASHING.given())
