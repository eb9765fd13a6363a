"""What only removed documents had: words, categories, and the names of batches."""

import re
from collections.abc import Iterator
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc

from ..corpus.index import Index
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
        return set(filter(self._is_unused, WORD.findall(text.lower())))

    def in_node(self, record: Node) -> set[str]:
        """Those in what we call a node. The user's own name is hers to choose, and a quotation has a row."""
        ours = [*record.labels, *record.phrases]
        if not (record.named or record.wordless or record.parent is None):
            ours.append(record.name)
        if record.quoted is None:
            ours.append(record.description)
        return self.in_text(" ".join(ours))

    def _is_trace(self, word: str) -> bool:
        if self._is_unused(word.lower()):
            return True
        if any(case in self._known for case in _cases(word)):
            return False
        if "-" in word:
            return any(map(self._is_trace, word.split("-")))
        # A stop word, a number, or a word that a namer brought. The smaller side may settle it.
        live, removed = self._sides
        if len(removed) < len(live):
            return self._occurs(word, removed) and not self._occurs(word, live)
        return not self._occurs(word, live) and self._occurs(word, removed)

    def _is_unused(self, word: str) -> bool:
        return word in self._doubtful and word in self._unused

    def _occurs(self, word: str, rows: np.ndarray) -> bool:
        runs = (rows[start : start + _TEXTS_AT_ONCE] for start in range(0, len(rows), _TEXTS_AT_ONCE))
        matches = (pc.match_substring(self._tree.corpus.texts(run), word, ignore_case=True) for run in runs)
        return any(pc.any(found).as_py() for found in matches)

    @cached_property
    def _sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows in the tree, and the removed ones."""
        return self._tree.rows(), np.flatnonzero(self._tree.placed == OUTSIDE)

    @cached_property
    def _known(self) -> Index[str]:
        return self._tree.wording.vocabulary.words

    @cached_property
    def _doubtful(self) -> set[str]:
        """The removed documents' words, less those that their first user or an early document vouches for.

        It is seldom one of these that is asked about, and then the whole corpus need not be gone through.
        """
        wording = self._tree.wording
        live, removed = self._sides
        words = np.flatnonzero(wording.tokens.columns_in(removed))
        firsts = np.unique(wording.words_known.searchsorted(words, side="right") - 1)
        witnesses = np.union1d(live[:_WITNESSES], firsts[self._tree.placed[firsts] != OUTSIDE])
        vouched = wording.tokens.columns_in(witnesses)
        return {self._known[word].lower() for word in words[~vouched[words]].tolist()}

    @cached_property
    def _unused(self) -> set[str]:
        """The content words that no document in the tree has in any letter case, in lower case."""
        vocabulary, used = self._tree.wording.vocabulary, words_in_use(self._tree)
        unused = {vocabulary.words[word].lower() for word in np.flatnonzero(~used).tolist()}
        # Another case has the same term, unless it was first read in another language or is as in "LLMs".
        akin = np.flatnonzero(np.isin(vocabulary.term_of, vocabulary.term_of[~used])).tolist()
        akin += vocabulary.words.find(case for word in unused for case in _cases(word))
        return unused - {vocabulary.words[word].lower() for word in akin if word >= 0 and used[word]}


def _cases(word: str) -> Iterator[str]:
    yield word
    yield from (word.lower(), word.capitalize(), word.upper(), word[:-1].upper() + word[-1:])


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
