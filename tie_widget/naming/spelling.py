"""Write runs of content words as people would, and judge how well each reads as a name."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..text import grammar
from ..text.grammar import Role
from ..text.tokens import HYPHENED
from ..tree.tree import Tree
from . import tuning
from .bridging import gap
from .counting import Runs
from .sample import LONGEST_RUN, Sample


class Spelt(NamedTuple):
    """An entry for each run."""

    texts: np.ndarray
    roles: np.ndarray  # a column for each word
    merits: np.ndarray  # the factor on its score; 0 if it is no name


def spelt(tree: Tree, sample: Sample, runs: Runs) -> Spelt:
    """`runs` has each node's best first."""
    language = tree.corpus.parts[-1].languages[0]
    english = language == "english"
    inside = np.arange(LONGEST_RUN) < runs.length[:, None]
    words, roles, merits = _words(
        tree, np.where(inside, sample.words_from(runs.first_use), -1), runs, language
    )

    links = sample.links_from(runs.first_use)[:, 1:]
    gaps = np.where(links & HYPHENED, "-", " ").astype(object)
    gaps[~inside[:, 1:]] = ""
    parted = sample.parted(runs.first_use, runs.length)
    bridged = np.asarray(parted.any(axis=1))
    merits = merits.sum(axis=1) / runs.length * _fitnesses(roles, bridged)

    rank = np.arange(len(runs.node)) - runs.node.searchsorted(runs.node)
    merits[bridged & (rank >= tuning.BRIDGES)] = 0
    at, place = np.nonzero(parted & (merits > 0)[:, None])
    found = _looked_up(tree, sample, runs.first_use[at] + place, runs.last_use[at] + place, english)
    merits[at[[between is None for between in found]]] = 0
    gaps[at, place] = [between or "" for between in found]

    texts = words[:, 0] + gaps[:, 0] + words[:, 1] + gaps[:, 1] + words[:, 2]
    if english:
        merits[list(map(grammar.is_subject, texts))] *= tuning.SUBJECT
    return Spelt(texts, roles, merits)


def _words(tree: Tree, numbers: np.ndarray, runs: Runs, language: str) -> Spelt:
    """The same for each word of each run. Where `numbers` has -1 there is none."""
    known = tree.wording.vocabulary.words
    distinct, which = np.unique(numbers * 2 + runs.settled[:, None], return_inverse=True)
    texts = []
    for number, settled in (divmod(key, 2) for key in distinct.tolist()):
        word = known[number] if number >= 0 else ""
        if not word.islower() and _may_be_common(word, bool(settled), language):
            is_common = (
                grammar.is_common(word) if language == "english" else known.find([word.lower()]) != [-1]
            )
            word = word.lower() if is_common else word
        texts.append(word)
    judged = np.array([_judged(word, language) for word in texts]).reshape(-1, 2)
    which = which.reshape(numbers.shape)
    return Spelt(np.array(texts, object)[which], judged[:, 0].astype(int)[which], judged[:, 1][which])


def _may_be_common(word: str, settled: bool, language: str) -> bool:
    """Whether a word's capitals may come from a title, the start of a sentence, or shouting.

    `settled` says that the topic's documents nearly always write it this way, as they do "AIDS" or "Windows".
    """
    if word.isupper():
        return len(word) > (4 if settled or language != "english" else 3)
    if language == "german" or not word[1:].islower():
        return False
    return not settled or grammar.role(word, language) == Role.VERB


@lru_cache(2**16)
def _judged(word: str, language: str) -> tuple[int, float]:
    """A word's role, and the factor for its length and its capital."""
    if not word:
        return Role.NONE.value, 0.0
    letters = min(max(len(word), tuning.FEWEST_LETTERS), tuning.MOST_LETTERS)
    proper = tuning.PROPER if language == "english" and word.istitle() else 1
    return grammar.role(word, language).value, letters**tuning.LETTERS * proper


def _looked_up(
    tree: Tree, sample: Sample, first_use: np.ndarray, last_use: np.ndarray, english: bool
) -> list[str | None]:
    """What goes between the word at each of these places and the next, going by two of its uses."""
    known = tree.wording.vocabulary.words
    pairs = sample.words_from(first_use)[:, :2].tolist()
    shown_in = sample.rows_at(np.column_stack([first_use, last_use])).tolist()
    return [
        gap(known[first], known[second], map(tree.corpus.text, rows), english)
        for (first, second), rows in zip(pairs, shown_in, strict=True)
    ]


def _fitnesses(roles: np.ndarray, bridged: np.ndarray) -> np.ndarray:
    """Each run's `fitness`. There are few patterns of roles, and each is judged once."""
    patterns = np.ravel_multi_index((*roles.T, bridged), (len(Role),) * LONGEST_RUN + (2,))
    _, examples, which = np.unique(patterns, return_index=True, return_inverse=True)
    judged = [
        fitness([Role(role) for role in own if role != Role.NONE], is_bridged)
        for own, is_bridged in zip(roles[examples].tolist(), bridged[examples].tolist(), strict=True)
    ]
    return np.array(judged)[which]


def fitness(roles: list[Role], bridged: bool) -> float:
    """From 1 for a noun or a noun phrase to 0 for what must not be a name.

    `bridged` says that function words part the words, as in "card was declined".

    >>> fitness([Role.ADJECTIVE, Role.NOUN], False), fitness([Role.NOUN, Role.VERB], False)
    (1.0, 0.0)
    """
    first, last = roles[0], roles[-1]
    if len(roles) == 1:
        return tuning.ALONE.get(first, 0.0)
    if Role.OTHER in roles or Role.FILLER in roles or first == Role.PARTICLE or set(roles) == {Role.GENERIC}:
        return 0.0
    if last in (Role.ADJECTIVE, Role.VERB, Role.MODIFIER) or (last == Role.PARTICIPLE and not bridged):
        return 0.0
    marks = math.prod(tuning.IN_PHRASE.get(role, 1.0) for role in set(roles))
    return marks * (tuning.BRIDGED if bridged else 1.0)
