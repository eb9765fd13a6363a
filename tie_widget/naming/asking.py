"""Put topics to a namer, from the leaves upward, and check what it answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from threading import Lock

import numpy as np

from ..tree.node import ROOT, Node
from ..tree.tree import Tree
from . import tuning
from .candidates import Evidence
from .namer import Namer, Title, Topic
from .words import Words


def titled(
    tree: Tree, records: Mapping[int, Node], due: Mapping[int, Evidence], namer: Namer
) -> dict[int, Node]:
    """All the `records`, with the namer's titles on the nodes that are `due`."""
    records, reading = dict(records), Lock()
    if namer == Words():  # they have its titles already
        return records

    def topic(node: int) -> Topic:
        record = records[node]
        parent = record.parent or ROOT
        children = sorted(tree.topics(node), key=tree.size, reverse=True)
        keywords = tuple(dict.fromkeys([*record.phrases, *due[node].keywords]))[: tuning.LABELS]
        return Topic(
            node=node,
            size=tree.size(node),
            name=record.name,
            keywords=keywords,
            children=tuple(records[child].name for child in children),
            siblings=tuple(records[other].name for other in tree.topics(parent) if other != node),
            parent="" if parent == ROOT else records[parent].name,
            phrases=record.phrases,
            shared=tuple(keyword for keyword in keywords if keyword in due[node].labels),
            _documents=_Documents(tree, node, reading),
        )

    for level in _levels(tree, [node for node in due if tree.size(node)]):
        topics = [topic(node) for node in level]
        for asked, title in zip(topics, _answers(namer, topics), strict=True):
            if title is not None:
                records[asked.node] = _with_title(records[asked.node], title, asked)
    return records


def _with_title(record: Node, title: Title, topic: Topic) -> Node:
    name, description = " ".join(title.name.split()), " ".join(title.description.split())
    if not name:
        return record
    if not set(title.phrases) <= set(topic.keywords):
        raise ValueError(f"The phrases of a Title must be among its topic's keywords, not {title.phrases!r}.")
    record = replace(record, name=name, phrases=tuple(title.phrases) or record.phrases)
    if description:
        # A name without phrases rests on the quoted document, and must go when that does.
        record = replace(record, description=description, quoted=None if record.phrases else record.quoted)
    return record


def _levels(tree: Tree, nodes: Iterable[int]) -> list[list[int]]:
    """The nodes in groups, each node in a later group than any that is under it."""
    height: dict[int, int] = defaultdict(int)
    levels = defaultdict(list)
    for node in sorted(nodes, key=tree.depth, reverse=True):
        levels[height[node]].append(node)
        for above in tree.lineage(tree.nodes[node].parent):
            height[above] = max(height[above], height[node] + 1)
    return [levels[level] for level in sorted(levels)]


def _answers(namer: Namer, topics: list[Topic]) -> list[Title | None]:
    answers = list(namer.titles(topics))
    if len(answers) != len(topics):
        raise ValueError(f"The namer gave {len(answers)} titles for {len(topics)} topics.")
    for answer in answers:
        is_title = isinstance(answer, Title) and isinstance(answer.name, str)
        if answer is not None and not (is_title and isinstance(answer.description, str)):
            raise TypeError(f"A namer must answer with a Title of strings or with None, not {answer!r}.")
    return answers


@dataclass(frozen=True)
class _Documents:
    """A topic's documents. A namer may ask from many threads, and the tree is measured on demand."""

    tree: Tree
    node: int
    reading: Lock

    def typical(self, count: int) -> list[str]:
        with self.reading:
            rows = self.tree.stats.sample(self.node)
            (similarities,) = self.tree.stats.similarities([self.node], [rows])
        texts = self.tree.corpus.texts(rows[np.argsort(-similarities, kind="stable")]).to_pylist()
        return list(dict.fromkeys(texts))[:count]

    def sample(self, count: int) -> list[str]:
        return [self.tree.corpus.text(row) for row in self._rows()[:count]]

    def embeddings(self) -> np.ndarray | None:
        corpus = self.tree.corpus
        if corpus.parts[-1].embeddings is None:
            return None
        return np.vstack([corpus.embedding(row) for row in self._rows()])

    def _rows(self) -> list[int]:
        with self.reading:
            return self.tree.stats.sample(self.node).tolist()
