"""A history to show to others: its names and sentences have nothing that only removed documents had."""

import re
from dataclasses import fields, replace
from functools import cache

from ..tree.edits import Amend, Create, Delete, Edit, NodeEdit, amendment, edit_records
from ..tree.log import Operation, Step
from ..tree.node import Node
from ..tree.sentences import Sentence
from ..tree.tree import Tree
from . import traces
from .history import History, brought

GAP = "…"  # in place of a word
REMOVED = "(removed)"  # in place of the name of a category or a batch
_FIELDS = [field.name for field in fields(Node)]


def censored(history: History) -> History:
    """The same steps and rows. The removed documents themselves are still in it: see `without_removed`."""
    if not history.tree.has_removed:
        return history
    censor = _Censor(history)
    steps = tuple(map(censor.step, history.steps, batch_names(history)))
    return History(steps, history.position, censor.tree(history.tree))


def batch_names(history: History) -> list[str | None]:
    """Each step's name, unless that is an id or a value of metadata that only removed documents had."""
    if not history.tree.has_removed:
        return [step.name for step in history.steps]
    survives = traces.surviving(history)
    names, start = [], len(survives) - sum(map(len, brought(history.steps)))
    for step in history.steps:
        end = start + len(step.part or ())
        names.append(None if traces.names_a_batch(step, survives[start:end]) else step.name)
        start = end
    return names


def censored_tree(history: History) -> Tree:
    """Only the present tree of the same."""
    return _Censor(history).tree(history.tree) if history.tree.has_removed else history.tree


class _Censor:
    """`step` must be given each of the history's steps in turn."""

    def __init__(self, history: History) -> None:
        self._words = traces.Words(history.tree)
        self._categories = traces.categories(history)
        self._survives = traces.surviving(history)
        self._records: dict[int, Node] = {}  # as they really were, after the last edit seen
        self._found: set[str] = set()  # in the names so far
        self._node = cache(self._censored_node)

    def tree(self, tree: Tree) -> Tree:
        shown = tree.fork()
        for node, record in tree.nodes.items():
            shown.apply(_difference(node, record, self._node(record)))
        return shown

    def step(self, step: Step, name: str | None) -> Step:
        edits = [tuple(map(self._edit, operation.edits)) for operation in step.operations]
        step = replace(
            step,
            operations=tuple(map(self._operation, step.operations, edits)),
            summary=tuple(map(self._sentence, step.summary)),
            names={node: self._prose(name) for node, name in step.names.items()},
        )
        return step if name == step.name else _nameless(step)

    def _operation(self, operation: Operation, edits: tuple[Edit, ...]) -> Operation:
        return replace(operation, reason=self._sentence(operation.reason), edits=edits)

    def _edit(self, edit: Edit) -> Edit:
        if not isinstance(edit, NodeEdit):
            return edit
        if isinstance(edit, Create | Delete):
            edit_records(self._records, edit)
            return replace(edit, record=self._node(edit.record))
        before = self._records[edit.node]
        edit_records(self._records, edit)
        return _difference(edit.node, self._node(before), self._node(self._records[edit.node]))

    def _censored_node(self, record: Node) -> Node:
        if record.named and record.name in self._categories:
            record = replace(record, name=REMOVED)
        if record.quoted is not None and not self._survives[record.quoted]:
            record = replace(record, description="", quoted=None)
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
        for name in self._categories:
            if name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", REMOVED, text)
        self._found |= self._words.in_prose(text)
        return _with_gaps(text, self._found)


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
