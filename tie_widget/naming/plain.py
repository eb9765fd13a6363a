"""A node's plain name: its best phrase, and one or two more where that one leaves documents out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ..tree.node import MIXED
from . import tuning
from .candidates import Candidate, Evidence

_STUB = 5  # letters by which two words count as the same


class PlainName(NamedTuple):
    phrases: Sequence[str]  # none, where a document's own text would say more
    mixed: bool = False  # whether they say little of most of the documents

    def __str__(self) -> str:
        listed = ", ".join(self.phrases)
        return MIXED + listed if self.mixed else listed


class Child(NamedTuple):
    size: int
    name: PlainName


def drafted(found: Evidence, *, broad: bool, short: bool) -> list[Candidate]:
    """The parts of a fresh name, or none where a document's own text would say more.

    `broad` says that the node has children, and `short` that the corpus's texts are short.
    """
    if not found.candidates:
        return []
    if found.candidates[0].documents.bit_count() < np.count_nonzero(found.lengths == 0):
        return []
    fewest = tuning.USUAL * len(found.rows)
    usual = [candidate for candidate in found.candidates if candidate.touched.bit_count() >= fewest]
    candidates = usual or found.candidates
    first, *later = _fuller(_covering(candidates), candidates, broad, short)
    parts = [first, *(part for part in later if not _is_anecdote(part, first, found))]
    if broad:
        return parts
    is_one_word = len(parts) == 1 and len(first.terms) == 1
    is_terse = len(found.rows) > 1 and found.lengths.mean() < tuning.TERSE
    # "Thanks" and "sure" name no topic, but short texts may have nothing else in common.
    is_polite = short and is_mixed(parts, found) and found.passed_over >= tuning.COVERING * len(found.rows)
    return [] if (is_one_word and is_terse) or is_polite else parts


def is_mixed(parts: Sequence[Candidate], found: Evidence) -> bool:
    """Whether so few documents have a word of these parts that they are mere examples."""
    return bool(parts) and _share((part.touched for part in parts), found) < tuning.MIXED_BELOW


def falls_short(parts: Sequence[Candidate], found: Evidence) -> bool:
    """Whether these parts say too little, or of too few documents, to name a broad node."""
    covered = _share((part.documents for part in parts), found)
    return bool(parts) and (parts[0].bland or covered < tuning.COVERING)


def joined(children: Sequence[Child], own: Sequence[str], keywords: Sequence[str]) -> PlainName:
    """A phrase from the name of each of the largest children, and then the node's `own` while there is room.

    A child's phrase must have a word of the node's `keywords`, or it is true of too few of its documents.
    """
    largest = sorted(children, key=lambda child: child.size, reverse=True)
    known = frozenset().union(*map(stubs, keywords))
    offers = [
        [phrase for phrase in child.name.phrases if not known.isdisjoint(stubs(phrase))]
        for child in largest
        if child.size >= tuning.SMALL_CHILD * largest[0].size and not child.name.mixed
    ]
    phrases: list[str] = []
    for offer in [*offers, *([phrase] for phrase in own)]:
        fresh = [phrase for phrase in offer if not any(repeats(phrase, other) for other in phrases)]
        phrases += fresh[:1]
    in_mixed = sum(child.size for child in children if child.name.mixed)
    is_mostly_mixed = 2 * in_mixed > sum(child.size for child in children)
    return PlainName(phrases[: tuning.MOST_PARTS], is_mostly_mixed)


def still_fits(phrases: Sequence[str], found: Evidence, draft: Sequence[str]) -> bool:
    """Whether a name of these phrases is nearly as good as the fresh `draft`."""

    def fit(phrase: str) -> float:
        """The share of the best score that it has, or that a candidate inside it has."""
        if phrase in draft:
            return 1 if phrase == draft[0] else tuning.STILL_RIGHT
        words = stubs(phrase)
        for candidate in found.candidates:
            if stubs(candidate.text) <= words:
                return candidate.score / found.candidates[0].score * len(stubs(candidate.text)) / len(words)
        return tuning.STILL_THERE if any(stubs(keyword) <= words for keyword in found.keywords) else 0

    fits = list(map(fit, phrases))
    return max(fits) >= tuning.STILL_RIGHT and min(fits) >= tuning.STILL_THERE


def _covering(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best candidate, and those that add most to it."""
    parts, covered = [candidates[0]], candidates[0].documents
    for needed in tuning.NEXT_PARTS:
        room = tuning.MOST_WORDS - sum(len(part.terms) for part in parts)
        best, to_beat = None, needed * parts[0].score
        for other in candidates[1:]:
            if other.score < to_beat:  # no gain is more than the score, and the rest score less
                break
            gain = _gain(other, covered)
            if (
                gain > to_beat
                and len(other.terms) <= room
                and not any(_overlap(other, part) for part in parts)
            ):
                best, to_beat = other, gain
        if best is None:
            break
        parts.append(best)
        covered |= best.documents
    return parts


def _is_anecdote(part: Candidate, first: Candidate, found: Evidence) -> bool:
    """Whether a later part misleads. A reader takes it as true of many documents, or as a second subject."""
    is_true_of_many = _share([part.documents], found) >= tuning.MANY
    is_second_subject = _share([part.documents & ~first.documents], found) >= tuning.SECOND_SUBJECT
    return not (is_true_of_many or is_second_subject)


def _share(documents: Iterable[int], found: Evidence) -> float:
    """Of the sampled documents, how many are in any of these sets of bits."""
    return reduce(or_, documents, 0).bit_count() / max(len(found.rows), 1)


def _overlap(one: Candidate, other: Candidate) -> bool:
    return not set(one.terms).isdisjoint(other.terms) or repeats(one.text, other.text)


def _gain(candidate: Candidate, covered: int) -> float:
    new = (candidate.documents & ~covered).bit_count() / candidate.documents.bit_count()
    gain = candidate.score * (new + tuning.AGAIN * (1 - new))
    return gain * tuning.BLAND if candidate.bland else gain


def _fuller(
    parts: list[Candidate], candidates: Iterable[Candidate], broad: bool, short: bool
) -> list[Candidate]:
    """With phrases in place of the parts that they hold: "flight, book" becomes "book flight"."""
    least_score = tuning.FULLER_SCORE_IN_SHORT_TEXTS if short else tuning.FULLER_SCORE
    least_share = tuning.FULLER_DOCUMENTS_IF_BROAD if broad else tuning.FULLER_DOCUMENTS
    for phrase in (candidate for candidate in candidates if len(candidate.terms) > 1):
        terms = set(phrase.terms)
        inside = [part for part in parts if terms > set(part.terms)]
        if not inside:
            continue
        others = [part for part in parts if part not in inside]
        rarest = min((part.documents for part in inside), key=int.bit_count)
        is_usual = phrase.documents.bit_count() >= least_share * rarest.bit_count()
        is_good = len(inside) > 1 or phrase.score >= least_score * inside[0].score
        if is_usual and is_good and not any(_overlap(part, phrase) for part in others):
            # It answers for the documents of what it replaces, or each longer phrase could be rarer still.
            others.insert(parts.index(inside[0]), phrase._replace(documents=rarest))
            parts = others
    return parts


def repeats(one: str, other: str) -> bool:
    """Whether two phrases share a word, so roughly that "RL" repeats "reinforcement learning".

    >>> repeats("pitcher", "pitching staff"), repeats("LLMs", "large language models"), repeats("car", "card")
    (True, True, False)
    """
    return not _marks(one).isdisjoint(_marks(other))


@lru_cache(2**14)
def stubs(name: str) -> frozenset[str]:
    """What a name says, without its order, its capitals and the endings of its words."""
    return frozenset(word.removesuffix("s")[:_STUB] for word in _words(name))


@lru_cache(2**14)
def _marks(phrase: str) -> frozenset[str]:
    words = _words(phrase)
    return stubs(phrase) | {"".join(word[0] for word in words)} if len(words) > 1 else stubs(phrase)


def _words(name: str) -> list[str]:
    return name.casefold().replace("-", " ").replace(",", " ").split()
