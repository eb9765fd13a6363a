"""Names and sentences to show to others, with nothing in them that only removed documents had."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import cache

from ..tree.edits import Amend, Create, Delete, Edit, NodeEdit, amendment, edit_records
from ..tree.log import Step
from ..tree.node import Node
from ..tree.sentences import Sentence
from ..tree.tree import Tree
from . import traces
from .history import History, brought

GAP = "…"  # in place of a word
REMOVED = "(removed)"  # in place of the name of a category or a batch
_FIELDS = [field.name for field in fields(Node)]


class Censor:
    """Goes by what has been removed at a history's position, whichever of its steps it is then shown.

    The removed documents' rows stay: `forgetting.without_removed` takes those out.
    """

    def __init__(self, history: History) -> None:
        self._idle = not history.tree.has_removed
        self._words = traces.Words(history.tree)
        self._categories = set() if self._idle else traces.categories(history)
        self._survives = traces.surviving(history)
        self._names = dict(zip((step.key for step in history.steps), batch_names(history), strict=True))
        self._present = {record.name for record in history.tree.nodes.values()}
        self._quotations: set[str] = set()  # the names so far that were a removed document's own text
        self._found: set[str] = set()  # in the names so far
        self._node = cache(self._censored_node)

    def node(self, record: Node) -> Node:
        return record if self._idle else self._node(record)

    def nodes(self, records: Mapping[int, Node]) -> dict[int, Node]:
        return {node: self.node(record) for node, record in records.items()}

    def tree(self, tree: Tree) -> Tree:
        changed = {node: shown for node, shown in self.nodes(tree.nodes).items() if shown != tree.nodes[node]}
        if changed:
            tree = tree.fork()
        for node, shown in changed.items():
            tree.apply(_difference(node, tree.nodes[node], shown))
        return tree

    def steps(self, steps: Sequence[Step], before: Mapping[int, Node]) -> list[Step]:
        """Consecutive steps. `before` has the nodes as they really were before the first."""
        if self._idle:
            return list(steps)
        records = dict(before)
        for record in records.values():  # the steps' sentences may name any of them
            self._found |= self._words.in_node(record)
        return [self._step(step, records) for step in steps]

    def _step(self, step: Step, records: dict[int, Node]) -> Step:
        edits = [
            tuple(self._edit(edit, records) for edit in operation.edits) for operation in step.operations
        ]
        shown = replace(
            step,
            operations=tuple(
                replace(operation, reason=self._sentence(operation.reason), edits=its_edits)
                for operation, its_edits in zip(step.operations, edits, strict=True)
            ),
            summary=tuple(map(self._sentence, step.summary)),
            names={node: self._prose(name) for node, name in step.names.items()},
        )
        return shown if self._names[step.key] == step.name else _nameless(shown)

    def _edit(self, edit: Edit, records: dict[int, Node]) -> Edit:
        if not isinstance(edit, NodeEdit):
            return edit
        if isinstance(edit, Create | Delete):
            edit_records(records, edit)
            return replace(edit, record=self.node(edit.record))
        before = records[edit.node]
        edit_records(records, edit)
        return _difference(edit.node, self.node(before), self.node(records[edit.node]))

    def _censored_node(self, record: Node) -> Node:
        if record.named and record.name in self._categories:
            record = replace(record, name=REMOVED)
        if record.quoted is not None and not self._survives[record.quoted]:
            if not (record.phrases or record.named or record.name in self._present):
                self._quotations.add(record.name)
            record = replace(record, description="", quoted=None)
        if record.name in self._quotations and not record.named:
            record = replace(record, name=REMOVED)
        if not (found := self._words.in_node(record)):
            return record
        self._found |= found
        return replace(
            record,
            name=record.name if record.named else _with_gaps(record.name, found),
            labels=tuple(label for label in record.labels if _with_gaps(label, found) == label),
            phrases=tuple(_with_gaps(phrase, found) for phrase in record.phrases),
            description=_with_gaps(record.description, found),
        )

    def _sentence(self, sentence: Sentence) -> Sentence:
        texts = {key: self._prose(text) for key, text in sentence.figures.items() if isinstance(text, str)}
        return replace(sentence, figures={**sentence.figures, **texts}) if texts else sentence

    def _prose(self, text: str) -> str:
        for name in self._quotations:
            text = REMOVED if text == name else text.replace(f"“{name}”", f"“{REMOVED}”")
        for name in self._categories:
            if name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", REMOVED, text)
        self._found |= self._words.in_prose(text)
        return _with_gaps(text, self._found)


def censored_tree(history: History, position: int | None = None) -> Tree:
    """The tree to show, after a step or else as it is now."""
    return Censor(history).tree(history.tree if position is None else history.tree_at(position))


def with_censored_tree(history: History) -> History:
    """For charts of the present tree over time. The steps' own names and sentences are not censored."""
    return replace(history, tree=censored_tree(history))


def batch_names(history: History) -> list[str | None]:
    """Each step's name, unless that is an id or a value of metadata that only removed documents had."""
    if not history.tree.has_removed:
        return [step.name for step in history.steps]
    survives = traces.surviving(history)
    names, start = [], len(survives) - sum(map(len, brought(history.steps)))
    for step in history.steps:
        end = start + len(step.part or ())
        all_gone = not survives[start:end].any()
        names.append(None if all_gone and traces.is_named_by_data(step) else step.name)
        start = end
    return names


def _with_gaps(text: str, words: set[str]) -> str:
    return traces.WORD.sub(lambda match: GAP if match[0].lower() in words else match[0], text)


def _difference(node: int, before: Node, after: Node) -> Amend:
    return amendment(node, before, {field: getattr(after, field) for field in _FIELDS})


def _nameless(step: Step) -> Step:
    """A batch without its name, which the headline has too."""
    headline, *rest = step.summary
    figures = {
        key: text.replace(str(step.name), REMOVED) if isinstance(text, str) else text
        for key, text in headline.figures.items()
    }
    return replace(step, name=None, summary=(replace(headline, figures=figures), *rest))
