"""Whether names and descriptions are true of the documents that are there now."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa

from ..text.languages import stop_words
from ..text.tokens import tokenize
from ..tree.node import OUTSIDE
from ..tree.tree import Tree
from .sample import Sample

EMPTY_NAME = "(no documents)"


def stale(tree: Tree, nodes: Iterable[int]) -> list[int]:
    """Those of the nodes whose name or description is no longer true, in order of id.

    A name is true while each of its words is in the documents that naming reads: a few at random from the
    node and from each node under it. So a word that none of its documents has is always noticed.
    """
    nodes = sorted(nodes)
    true = true_phrases(tree, nodes)

    def is_stale(node: int) -> bool:
        record = tree.nodes[node]
        if not quotation_holds(tree, node):
            return True
        if record.named:
            return False
        if record.name.startswith(EMPTY_NAME):
            return tree.size(node) > 0
        return any(phrase not in true[node] for phrase in record.phrases)

    return list(filter(is_stale, nodes))


def quotation_holds(tree: Tree, node: int) -> bool:
    """Whether the document that a node quotes, if it quotes any, is still at or under it."""
    row = tree.nodes[node].quoted
    return row is None or (tree.placed[row] != OUTSIDE and node in tree.lineage(int(tree.placed[row])))


def true_phrases(tree: Tree, nodes: Iterable[int]) -> dict[int, list[str]]:
    """For each node, the phrases of its name whose words its documents still have."""
    phrases = {node: () if tree.nodes[node].named else tree.nodes[node].phrases for node in nodes}
    spellings = _spellings(tree, {phrase for own in phrases.values() for phrase in own})
    read = _words_read(tree, [node for node, own in phrases.items() if own])

    def found_in(node: int, words: np.ndarray) -> list[str]:
        return [phrase for phrase in phrases[node] if _has_all(words, spellings[phrase])]

    true = {node: found_in(node, read[node]) if phrases[node] else [] for node in phrases}
    # A broad node may have a phrase from a child's name, which its own few documents lack.
    doubtful = [node for node in phrases if len(true[node]) < len(phrases[node]) and tree.children[node]]
    read |= _words_read(
        tree, list({below for node in doubtful for below in tree.subtree(node)} - read.keys())
    )
    for node in doubtful:
        true[node] = found_in(node, np.concatenate([read[below] for below in tree.subtree(node)]))
    return true


def _words_read(tree: Tree, nodes: list[int]) -> dict[int, np.ndarray]:
    if not nodes:
        return {}
    sample = Sample.of(tree, nodes)
    return {node: sample.words[own] for node, own in zip(nodes, sample.stretches(), strict=True)}


def _has_all(read: np.ndarray, words: list[list[int]]) -> bool:
    return all(any(number in read for number in numbers) for numbers in words)


def _spellings(tree: Tree, phrases: Iterable[str]) -> dict[str, list[list[int]]]:
    """For each content word of each phrase, its numbers in the vocabulary: it may have lost its capitals."""
    find, function_words = tree.wording.vocabulary.words.find, stop_words(tree.corpus.parts[-1].languages)

    @cache
    def numbers(word: str) -> list[int]:
        return [number for number in find((word, word.capitalize(), word.upper())) if number >= 0]

    def without_links(words: list[str]) -> list[str]:
        """Not the "of" in "source of funds"."""
        inner = [word for word in words[1:-1] if numbers(word) and word.lower() not in function_words]
        return [words[0], *inner, words[-1]] if len(words) > 2 else words

    def split(phrase: str) -> list[str]:
        pieces = ([piece] if numbers(piece) else piece.split("-") for piece in phrase.split())
        return list(chain.from_iterable(pieces))

    words = {phrase: without_links(split(phrase)) for phrase in phrases}
    # Tokenizing takes longer, and only an elision or a script without spaces needs it.
    unknown = [phrase for phrase, own in words.items() if not all(map(numbers, own))]
    words |= zip(unknown, map(without_links, _tokenized(unknown)), strict=True)
    return {phrase: list(map(numbers, own)) for phrase, own in words.items()}


def _tokenized(phrases: list[str]) -> list[list[str]]:
    if not phrases:
        return []
    tokens = tokenize(pa.array(phrases, pa.large_string()))
    words = [tokens.words[number] for number in tokens.by_text.indices.tolist()]
    return [list(filter(None, words[start:end])) for start, end in pairwise(tokens.by_text.indptr.tolist())]
