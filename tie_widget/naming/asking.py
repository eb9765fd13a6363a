"""Put topics to a namer, from the leaves upward, and check what it answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock

import numpy as np

from ..tree.node import ROOT, Node
from ..tree.tree import Tree
from .namer import Namer, Title, Topic


def titled(
    tree: Tree, records: Mapping[int, Node], keywords: Mapping[int, Sequence[str]], namer: Namer
) -> dict[int, Node]:
    """All the `records`, with the namer's titles on the nodes that `keywords` has."""
    records, reading = dict(records), Lock()

    def texts(node: int, count: int) -> list[str]:
        with reading:  # a namer may ask from many threads, and the tree's statistics are filled in on demand
            return _typical_texts(tree, node, count)

    def topic(node: int) -> Topic:
        record = records[node]
        parent = record.parent or ROOT
        children = sorted(tree.topics(node), key=tree.size, reverse=True)
        return Topic(
            node=node,
            size=tree.size(node),
            name=record.name,
            keywords=tuple(keywords[node]),
            children=tuple(records[child].name for child in children),
            siblings=tuple(records[other].name for other in tree.topics(parent) if other != node),
            parent="" if parent == ROOT else records[parent].name,
            _texts=partial(texts, node),
        )

    for level in _levels(tree, keywords):
        for node, title in zip(level, _answers(namer, [topic(node) for node in level]), strict=True):
            if title is not None and (name := " ".join(title.name.split())):
                name = _apart(tree, records, node, name)
                description = " ".join(title.description.split())
                records[node] = replace(records[node], name=name, description=description)
    return records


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


def _apart(tree: Tree, records: Mapping[int, Node], node: int, name: str) -> str:
    """The title, followed by the plain name if a sibling has the same title."""
    siblings = [other for other in tree.children[records[node].parent or ROOT] if other != node]
    if any(records[other].name.casefold() == name.casefold() for other in siblings):
        return f"{name}: {records[node].name}"
    return name


def _typical_texts(tree: Tree, node: int, count: int) -> list[str]:
    rows = tree.stats.sample(node)
    (similarities,) = tree.stats.similarities([node], [rows])
    texts = tree.corpus.texts(rows[np.argsort(-similarities, kind="stable")]).to_pylist()
    return list(dict.fromkeys(texts))[:count]
