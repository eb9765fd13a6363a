"""A namer that chooses among a topic's own phrases by what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from ..text import grammar
from ..tree.node import MIXED
from ..vectors.encoders import Encoder, EncoderSource, load_encoder
from . import tuning
from .namer import Title, Topic
from .plain import repeats

MODEL = "all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Meaning:
    """Lead each name with the keyword that is nearest in meaning to the whole topic: `namer="meaning"`.

    That finds "cryptography" and "motorcycle" where the commonest words are "Clipper" and "bike". The plain
    name's phrases follow it, since a confident wrong title is worse than keywords. Only a phrase or a
    subject that a broad topic's children share stands alone.

    Parameters
    ----------
    encoder : str, path or object with a method encode(texts), optional
        As for `Taxonomy`, but used for names alone. By default all-MiniLM-L6-v2, which needs the
        `semantic` extra and is downloaded once. It reads the keywords, and the openings of a few documents
        of each topic.
    stored : bool, default=False
        Whether the taxonomy's embeddings are this encoder's. They are then used, and no document is encoded.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> Taxonomy(namer=Meaning()).namer
    Meaning(encoder=None, stored=False)
    """

    encoder: EncoderSource | None = None
    stored: bool = False
    # Topics share keywords and documents with those above them, and with themselves a batch later.
    _known: dict[str, np.ndarray] = field(default_factory=dict, init=False, repr=False, compare=False)

    def titles(self, topics: Sequence[Topic], /) -> list[Title | None]:
        """A title of each topic's keywords; None for one that is mixed, or called by a document's text."""
        if len(self._known) > tuning.REMEMBERED:
            self._known.clear()
        worded = [topic for topic in topics if _has_subject(topic)]
        # All in one call, which an encoder can spread over its batches or threads.
        openings = [] if self.stored else [text for topic in worded for text in _openings(topic)]
        self._vectors([*(keyword for topic in worded for keyword in topic.keywords), *openings])
        return [self._title(topic) if _has_subject(topic) else None for topic in topics]

    def _title(self, topic: Topic) -> Title:
        place = int(self._merits(topic).argmax())
        first = topic.keywords[place]
        phrases = [first] if _stands_alone(topic, place) else _followed(first, topic.phrases)
        return Title(", ".join(phrases), phrases=tuple(phrases))

    def _merits(self, topic: Topic) -> np.ndarray:
        """How near each keyword is to the documents and to the other keywords, and how evenly."""
        keywords, documents = self._vectors(topic.keywords), self._documents(topic)
        of_keywords = np.arange(1, len(keywords) + 1) ** -0.5 @ keywords  # the first ones count for more
        near = keywords @ _unit(_unit(documents.mean(axis=0)) + _unit(of_keywords))
        uneven = (keywords @ documents.T).std(axis=1)
        return near - tuning.UNEVEN * uneven + np.array(list(map(_bonus, topic.keywords)))

    def _documents(self, topic: Topic) -> np.ndarray:
        stored = topic.embeddings() if self.stored else None
        return self._vectors(_openings(topic)) if stored is None else _unit(stored)

    def _vectors(self, texts: Sequence[str]) -> np.ndarray:
        found = {text: self._known.get(text) for text in texts}
        if new := [text for text, vector in found.items() if vector is None]:
            encoded = dict(zip(new, _unit(self._encoder.encode(new)), strict=True))
            self._known.update(encoded)
            found.update(encoded)
        return np.array([found[text] for text in texts])

    @cached_property
    def _encoder(self) -> Encoder:
        return _default_encoder() if self.encoder is None else load_encoder(self.encoder)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy remembers no texts: some may be of documents that have been removed."""
        return type(self), (self.encoder, self.stored)


def _has_subject(topic: Topic) -> bool:
    return bool(topic.phrases) and not topic.name.startswith(MIXED)


def _bonus(keyword: str) -> float:
    """What a keyword's form adds to its cosine."""
    if grammar.is_subject(keyword):
        return tuning.FOR_SUBJECT
    return tuning.FOR_PHRASE if " " in keyword else 0


def _stands_alone(topic: Topic, place: int) -> bool:
    """Whether a keyword may be a broad topic's whole title. An ordinary word, such as "index", may not."""
    keyword = topic.keywords[place]
    if not topic.children or keyword not in topic.shared:
        return False
    if " " in keyword:
        return place == 0  # the counts of words chose it too
    return grammar.is_subject(keyword) and place < tuning.SUBJECT_AMONG


def _openings(topic: Topic) -> list[str]:
    sample = topic.sample(tuning.ENCODED_OF_BROAD if topic.children else tuning.ENCODED_OF_LEAF)
    return [text[: tuning.ENCODED_CHARACTERS] for text in sample]


def _followed(first: str, plain: Sequence[str]) -> list[str]:
    """The keyword, then as much of the plain name as adds to it. A fuller phrase of that takes its place."""
    fuller = (phrase for phrase in plain if repeats(phrase, first) and phrase.count(" ") > first.count(" "))
    phrases = [next(fuller, first)]
    for phrase in plain:
        has_room = len(phrases) < 2 or len(" ".join([*phrases, phrase]).split()) <= tuning.TITLE_WORDS
        if has_room and not any(repeats(phrase, other) for other in phrases):
            phrases.append(phrase)
    return phrases[: tuning.MOST_PARTS]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


@cache
def _default_encoder() -> Encoder:
    return load_encoder(MODEL)
