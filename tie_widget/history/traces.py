"""What only removed documents had: words, categories, and the names of batches."""

import re
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc

from ..corpus.store import Part
from ..readers.cells import spell
from ..text.vocabulary import Vocabulary
from ..tree.log import Step
from ..tree.node import MIXED, OUTSIDE, Node
from ..tree.tree import Tree
from .categories import lapsed
from .history import History

_LETTER = r"[^\s!-/:-@\[-`{-~“”‘’›…]"  # not \w, which leaves out the vowel signs of many scripts
WORD = re.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*")
_TEXTS_AT_ONCE = 2_000
_WITNESSES = 10_000  # documents that are looked through before all are. They have most words of any name
_NAMED_BY_DATA: WeakKeyDictionary[Step, bool] = WeakKeyDictionary()  # an open explorer asks at every change


class Words:
    """Tells which words only a tree's removed documents have, in any letter case."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._judged: set[str] = set()
        self._traces: set[str] = set()  # among those

    def in_text(self, text: str) -> set[str]:
        """Those among the words of a name, a label or a description, in lower case."""
        words = set(WORD.findall(text))
        for word in words - self._judged:
            if self._is_trace(word):
                self._traces.add(word)
        self._judged |= words
        return {word.lower() for word in words & self._traces}

    def in_prose(self, text: str) -> set[str]:
        """The same for a sentence of the log, whose function words and numbers are its own."""
        return self.in_text(" ".join(word for word in WORD.findall(text) if self._numbers(word)))

    def in_node(self, record: Node) -> set[str]:
        """Those in what we call a node. The user's own name is hers to choose, and a quotation has a row."""
        ours = [*record.labels, *record.phrases]
        if not (record.named or record.wordless or record.parent is None):
            ours.append(record.name.removeprefix(MIXED))
        if record.quoted is None:
            ours.append(record.description)
        return self.in_text(" ".join(ours))

    def _is_trace(self, word: str) -> bool:
        if numbers := self._numbers(word):
            return all(self._doubtful[number] for number in numbers) and not self._is_used(word, numbers)
        if "-" in word:
            return any(map(self._is_trace, word.split("-")))
        # A stop word, a number, or a word that a namer brought. The smaller side may settle it.
        live, removed = self._sides
        if len(removed) < len(live):
            return self._occurs(word, removed) and not self._occurs(word, live)
        return not self._occurs(word, live) and self._occurs(word, removed)

    def _numbers(self, word: str) -> list[int]:
        """A content word's places in the vocabulary, as it is written and in the usual letter cases."""
        cases = word, word.lower(), word.capitalize(), word.upper()
        return [number for number in self._vocabulary.words.find(cases) if number >= 0]

    def _is_used(self, word: str, numbers: list[int]) -> bool:
        """In any letter case, even an odd one such as "GaAs", which has the same term."""
        words, term_of = self._vocabulary.words, self._vocabulary.term_of
        akin = np.flatnonzero(np.isin(term_of, term_of[numbers]) & self._used)
        return any(words[number].lower() == word.lower() for number in akin.tolist())

    def _occurs(self, word: str, rows: np.ndarray) -> bool:
        runs = (rows[start : start + _TEXTS_AT_ONCE] for start in range(0, len(rows), _TEXTS_AT_ONCE))
        matches = (pc.match_substring(self._tree.corpus.texts(run), word, ignore_case=True) for run in runs)
        return any(pc.any(found).as_py() for found in matches)

    @cached_property
    def _sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows in the tree, and the removed ones."""
        return self._tree.rows(), np.flatnonzero(self._tree.placed == OUTSIDE)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return self._tree.wording.vocabulary

    @cached_property
    def _doubtful(self) -> np.ndarray:
        """For each word, whether removed documents have it, and neither its first user nor an early one.

        It is seldom one of these that is asked about, and then the whole corpus need not be gone through.
        """
        wording = self._tree.wording
        live, removed = self._sides
        suspects = wording.tokens.columns_in(removed)
        firsts = np.unique(wording.words_known.searchsorted(np.flatnonzero(suspects), side="right") - 1)
        witnesses = np.union1d(live[:_WITNESSES], firsts[self._tree.placed[firsts] != OUTSIDE])
        return suspects & ~wording.tokens.columns_in(witnesses)

    @cached_property
    def _used(self) -> np.ndarray:
        return words_in_use(self._tree)


def words_in_use(tree: Tree) -> np.ndarray:
    """For each word of the vocabulary, whether a document in the tree has it."""
    return tree.wording.tokens.columns_in(tree.rows())[: len(tree.wording.vocabulary.words)]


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
