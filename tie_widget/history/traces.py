"""What only removed documents had: words, categories, and the names of batches."""

import re
from functools import cached_property
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc

from ..corpus.store import Part
from ..readers.cells import spell
from ..tree.log import Step
from ..tree.node import OUTSIDE, Node
from ..tree.tree import Tree
from .categories import lapsed
from .history import History

_LETTER = r"[^\s!-/:-@\[-`{-~“”‘’›…]"  # not \w, which leaves out the vowel signs of many scripts
WORD = re.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*")
_TEXTS_AT_ONCE = 2_000
_NAMED_BY_DATA: WeakKeyDictionary[Step, bool] = WeakKeyDictionary()  # an open explorer asks at every change


class Words:
    """Tells which words only a tree's removed documents have, in any letter case."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._others: dict[str, bool] = {}

    def in_text(self, text: str) -> set[str]:
        """Those among the words of a name, a label or a description, in lower case."""
        return {word for word in WORD.findall(text.lower()) if self._is_trace(word)}

    def in_prose(self, text: str) -> set[str]:
        """The same for a sentence of the log, whose function words and numbers are its own."""
        return self.in_text(" ".join(word for word in WORD.findall(text.lower()) if word in self._content))

    def in_node(self, record: Node) -> set[str]:
        """Those in what we call a node. The user's own name is hers to choose, and a quotation has a row."""
        ours = [*record.labels, *record.phrases]
        if not (record.named or record.wordless or record.parent is None):
            ours.append(record.name)
        if record.quoted is None:
            ours.append(record.description)
        return self.in_text(" ".join(ours))

    def _is_trace(self, word: str) -> bool:
        if word in self._content:
            return self._content[word]
        if "-" in word:
            return any(map(self._is_trace, word.split("-")))
        if word not in self._others:  # a stop word, a number, or a word that a namer brought
            removed = np.flatnonzero(self._tree.placed == OUTSIDE)
            self._others[word] = not self._occurs(word, self._tree.rows()) and self._occurs(word, removed)
        return self._others[word]

    def _occurs(self, word: str, rows: np.ndarray) -> bool:
        runs = (rows[start : start + _TEXTS_AT_ONCE] for start in range(0, len(rows), _TEXTS_AT_ONCE))
        matches = (pc.match_substring(self._tree.corpus.texts(run), word, ignore_case=True) for run in runs)
        return any(pc.any(found).as_py() for found in matches)

    @cached_property
    def _content(self) -> dict[str, bool]:
        """Every content word, and whether it is a trace."""
        lower = [word.lower() for word in self._tree.wording.vocabulary.words.keys()]  # noqa: SIM118
        return dict.fromkeys(lower, True) | dict.fromkeys(compress(lower, words_in_use(self._tree)), False)


def words_in_use(tree: Tree) -> np.ndarray:
    """For each word of the vocabulary, whether a document in the tree has it."""
    used = np.zeros(len(tree.wording.vocabulary.words), bool)
    used[tree.wording.tokens[tree.rows()].indices] = True
    return used


def surviving(history: History) -> np.ndarray:
    """For each row, whether it has not been removed. The rows of undone batches have not."""
    undone = sum(map(len, history.parts)) - len(history.tree.corpus)
    return np.concatenate([history.tree.placed != OUTSIDE, np.ones(undone, bool)])


def categories(history: History) -> set[str]:
    """The names of the categories that only removed documents had."""
    operations = [operation for step in history.steps for operation in step.operations]
    in_use = {record.name for node, record in history.tree.nodes.items() if history.tree.size(node)}
    return set(lapsed(operations, surviving(history)).values()) - in_use


def is_named_by_data(step: Step) -> bool:
    """Whether a batch is named after its documents' id or metadata, as `batches` names them."""
    if step.name is None or step.part is None:
        return False
    if step not in _NAMED_BY_DATA:
        _NAMED_BY_DATA[step] = step.name in _spelt_values(step.part)
    return _NAMED_BY_DATA[step]


def _spelt_values(part: Part) -> set[str]:
    values = {spell(id) for id in part.ids}
    for header, column in part.metadata.items():
        cells = {spell(cell).strip() for cell in column}
        values |= cells | {f"{header} {cell}" for cell in cells}
    return values
