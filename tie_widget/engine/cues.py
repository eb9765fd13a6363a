"""The words that the user describes topics in, and their embeddings."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ..curate.corrections import checked_name
from ..curate.topics import Cue
from ..readers.reading import read
from ..tree import operators
from ..tree.node import category_key
from ..tree.tree import Tree
from ..vectors.encoders import Encoder
from ..vectors.geometry import unit
from .embedding import Embedder

Words = str | Iterable[str]
TopicNames = Iterable[str] | Mapping[str, Words]


def described(topics: TopicNames) -> dict[str, str]:
    """Each topic's name, with its words or none."""
    if isinstance(topics, str | pd.DataFrame) or not isinstance(topics, Iterable):
        raise TypeError(
            'topics must be a list of names, or a dict such as {"Refunds": "money back, return"}.'
        )
    pairs = topics.items() if isinstance(topics, Mapping) else [(name, "") for name in topics]
    named = [(checked_name(name), as_text(words)) for name, words in pairs]
    if not named:
        raise ValueError("topics is empty. Leave it out to have the topics found.")
    if len({category_key([name]) for name, _ in named}) < len(named):
        raise ValueError("Two of the topics have the same name.")
    return dict(named)


def as_text(words: Words) -> str:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not all(isinstance(word, str) for word in listed):
        raise TypeError(f"A topic's words must be some text, or a list of words; not {words!r}.")
    return ", ".join(map(str, listed))


def cues(tree: Tree, embedder: Embedder, encoder: Encoder | None, topics: Mapping[str, str]) -> list[Cue]:
    """A topic's name counts as one of its words."""
    batch = read([f"{name}: {words}" if words else name for name, words in topics.items()])
    texts = batch.texts.to_pylist()
    if encoder is None and not tree.setup.encoded:
        return [Cue(text, None) for text in texts]
    return list(map(Cue, texts, np.asarray(embedder.for_batch(tree, batch, None, len(batch), encoder))))


def encode_afresh(tree: Tree, encoder: Encoder | None) -> None:
    """The documents have got other embeddings, or lost theirs, and the topics' words must follow."""
    for node, record in list(tree.nodes.items()):
        if record.cue:
            embedding = None if encoder is None else unit(encoder.encode([record.cue]))[0]
            operators.describe(tree, node, record.cue, embedding)
