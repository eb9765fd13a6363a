"""One step's questions to a namer that may fail: a language model, or the user's own code."""

import logging
import re
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from ..history import traces
from ..progress import track
from ..tree.node import Node
from ..tree.tree import Tree
from .function import Function
from .labels import labelled
from .meaning import Meaning
from .namer import Namer, Title, Topic
from .words import Words

LONGEST_NAME, LONGEST_DESCRIPTION = 100, 400  # characters
SHORTEST_QUOTATION = 20  # letters. A shorter text may turn up in a description by chance
# After so many outages in a row, the step asks no more. Higher outlasts a hiccup, and waits longer in vain.
OUTAGES = 4
SLOW = 5.0  # seconds. An error that took so long counts as an outage, whatever its class

# Control characters, lone surrogates, and the marks that hide text or reverse its direction.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
_RELIABLE = (Words, Meaning)  # these choose among the documents' own words, and need no checks
_DOING = "Naming topics"

Ask = Callable[[Topic], object]


class NoAnswerError(Exception):
    """A topic got no title. The message goes in the log, so it has no key, address or text in it."""


class OutageError(NoAnswerError, ConnectionError):
    """The same, for a cause that the next topic is likely to meet too."""


@runtime_checkable
class Concurrent(Protocol):
    """A namer that takes one topic at a time, in several threads."""

    @property
    def concurrency(self) -> int: ...
    def title(self, topic: Topic, /) -> Title: ...


@dataclass(frozen=True)
class _Failure:
    why: str


_NOT_ASKED = _Failure(f"not asked, after {OUTAGES} failures in a row")

_Answer = Title | _Failure | None


class Interview:
    """Stands in for a namer. It tells it nothing of removed documents, never fails, and gives clean text.

    `failures` has the topics that got no answer, each with why.
    """

    def __init__(self, namer: Namer, tree: Tree) -> None:
        self._namer, self._tree = namer, tree
        self._outages = 0
        self._given_up = False
        self._answered: dict[int, _Answer] = {}

    @property
    def failures(self) -> dict[int, str]:
        return {node: answer.why for node, answer in self._answered.items() if isinstance(answer, _Failure)}

    def labelled(self, nodes: Iterable[int], *, afresh: bool = False) -> dict[int, Node]:
        """As `labels.labelled`, with a mark on each node that got no answer."""
        namer = self._namer if isinstance(self._namer, _RELIABLE) else self
        records, failures = labelled(self._tree, nodes, namer, afresh=afresh), self.failures
        for node in records.keys() & self._answered.keys():
            records[node] = replace(records[node], unanswered=node in failures)
            if records[node].description and records[node].quoted is None:
                records[node] = replace(records[node], quoted=self._quoted(node, records[node].description))
        return records

    def _quoted(self, node: int, description: str) -> int | None:
        """The document that a namer's description repeats, if any. It must not outlast that document."""
        rows, said = self._tree.stats.sample(node), _letters(description)  # all that a namer can have seen
        for row, text in zip(rows.tolist(), self._tree.corpus.texts(rows).to_pylist(), strict=True):
            written = _letters(text)
            if said in written or (len(written) >= SHORTEST_QUOTATION and written in said):
                return row
        return None

    def titles(self, topics: Sequence[Topic], /) -> list[Title | None]:
        answers = self._answers(self._without_traces(topics))
        self._answered.update(zip((topic.node for topic in topics), answers, strict=True))
        return [answer if isinstance(answer, Title) else None for answer in answers]

    def _answers(self, topics: Sequence[Topic]) -> list[_Answer]:
        namer = self._namer
        if isinstance(namer, Function):
            return [self._answer(namer.function, topic) for topic in track(topics, _DOING)]
        if isinstance(namer, Concurrent):
            return self._in_threads(namer, topics)
        try:
            answers = list(namer.titles(topics))
        except Exception as error:
            return [_failure(error)] * len(topics)
        if len(answers) != len(topics):
            return [_Failure("the namer gave too few or too many titles")] * len(topics)
        return list(map(_checked, answers, topics))

    def _in_threads(self, namer: Concurrent, topics: Sequence[Topic]) -> list[_Answer]:
        pool = ThreadPoolExecutor(namer.concurrency)
        try:
            calls = [pool.submit(self._answer, namer.title, topic) for topic in topics]
            for _ in zip(track(calls, _DOING), as_completed(calls), strict=True):
                if self._given_up:
                    break
            return [call.result() if call.done() else _NOT_ASKED for call in calls]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the server either

    def _answer(self, ask: Ask, topic: Topic) -> _Answer:
        if self._given_up:
            return _NOT_ASKED
        started = time.monotonic()
        try:
            answer = ask(topic)
        except Exception as error:
            was_slow = time.monotonic() - started > SLOW and not isinstance(error, NoAnswerError)
            self._outages = self._outages + 1 if was_slow or isinstance(error, OSError) else 0
            if self._outages >= OUTAGES:
                self._given_up = True
            return _failure(error)
        self._outages = 0
        return _checked(answer, topic)

    def _without_traces(self, topics: Sequence[Topic]) -> Sequence[Topic]:
        """The names around a topic may date from before a removal, or be an emptied category's."""
        tree = self._tree
        if not tree.has_removed:
            return topics
        words = traces.Words(tree)
        in_use = {record.name for node, record in tree.nodes.items() if tree.size(node)}
        emptied = {record.name for record in tree.nodes.values()} - in_use

        def may_tell(name: str) -> bool:
            return name not in emptied and not words.in_text(name)

        return [
            replace(
                topic,
                children=tuple(filter(may_tell, topic.children)),
                siblings=tuple(filter(may_tell, topic.siblings)),
                parent=topic.parent if may_tell(topic.parent) else "",
            )
            for topic in topics
        ]


def _printable(text: str) -> str:
    """The text on one line, without characters that control how it is shown."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def _checked(answer: object, topic: Topic) -> _Answer:
    if answer is None:
        return None
    title = Title(answer) if isinstance(answer, str) else answer
    if not (isinstance(title, Title) and isinstance(title.name, str) and isinstance(title.description, str)):
        return _Failure("the answer was not text")
    if not (
        isinstance(title.phrases, Sequence) and all(phrase in topic.keywords for phrase in title.phrases)
    ):
        return _Failure("the answer's phrases were not among the topic's keywords")
    name, description = _printable(title.name), _printable(title.description)
    if not any(map(str.isalnum, name)):
        return _Failure("the answer was empty")
    if len(name) > LONGEST_NAME:
        return _Failure("the answer was too long for a title")
    return replace(
        title, name=name, description=description if len(description) <= LONGEST_DESCRIPTION else ""
    )


def _failure(error: Exception) -> _Failure:
    """Another's message may hold a key or a document, so only its class is kept."""
    if isinstance(error, NoAnswerError):
        return _Failure(str(error))
    logging.getLogger("tie_widget").info("The namer failed.", exc_info=error)
    return _Failure(f"the namer raised {type(error).__name__}")


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())
