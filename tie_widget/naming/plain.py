"""A node's name: two or three labels that tell it from its siblings and do not repeat its parent."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..text.vocabulary import Vocabulary
from .candidates import Candidates

CONSIDERED = 14  # candidates
# A name stays while its best part scores this share of the best candidate, and each other part that one.
STILL_RIGHT, STILL_THERE = 0.12, 0.01


class Sense(NamedTuple):
    """What a label says, roughly enough that "matrix" is "matrices" and "RL" is "reinforcement learning"."""

    words: frozenset[str]
    marks: frozenset[str]  # the words, and a phrase's initials
    stubs: frozenset[str]  # the marks, and each word cut shorter still: "pitcher" is "pitching"

    def within(self, marks: frozenset[str]) -> bool:
        return self.words <= marks or not (self.marks - self.words).isdisjoint(marks)

    def overlaps(self, other: "Sense") -> bool:
        return not (self.stubs.isdisjoint(other.marks) and self.marks.isdisjoint(other.stubs))


def senses(vocabulary: Vocabulary) -> Callable[[str], Sense]:
    @cache
    def root(word: str) -> str:
        (number,) = vocabulary.words.find([word])
        term = word.lower() if number < 0 else vocabulary.terms[vocabulary.term_of[number]]
        return term[:-1] if term.endswith(("ix", "ex", "ic")) and len(term) == 6 else term[:6]

    @cache
    def sense(label: str) -> Sense:
        words = [word for word in label.replace("-", " ").split() if len(word) > 1] or [label]
        roots = marks = frozenset(map(root, words))
        if len(words) > 1:
            marks |= {"".join([word[0] for word in words]).lower()}
        return Sense(roots, marks, marks.union([root[:5] for root in roots]))

    return sense


def name_parts(
    found: Candidates,
    old: Sequence[str],
    parent: Sequence[str],
    siblings: Iterable[Sequence[str]],
    children: Iterable[Sequence[str]],
    sense: Callable[[str], Sense],
) -> list[str]:
    """The parts of the old name while they fit; else labels that between them cover the node's leaves."""
    if not found.texts:
        return []
    rooted = np.sqrt(found.presence)
    scores = (found.shares @ rooted) ** 2 * found.telling
    order = np.argsort(-scores, kind="stable")
    ranked, top = (
        dict(zip([found.texts[at] for at in order.tolist()], scores[order].tolist(), strict=True)),
        order[:CONSIDERED],
    )
    texts, scores, rooted = [found.texts[at] for at in top.tolist()], scores[top].tolist(), rooted[:, top]
    meant = [sense(text) for text in texts]
    above = frozenset().union(*(sense(part).marks for part in parent))
    novelty = [0.02 if it.within(above) else 1 if above.isdisjoint(it.words) else 0.7 for it in meant]
    best = max(*(score * new for score, new in zip(scores, novelty, strict=True)), 1e-12)

    def fit(part: str) -> float:
        """The score of the best candidate that has a word of this part, while the node has all its words."""
        words = sense(part).words
        if part not in ranked and words.difference(*(sense(text).words for text in ranked)):
            return 0
        return next((score for text, score in ranked.items() if words & sense(text).words), 0) / best

    fits = {part: fit(part) for part in old}
    own = [share for part, share in fits.items() if part not in parent]
    if own and max(own) >= STILL_RIGHT and min(fits.values()) >= STILL_THERE:
        return list(fits)
    kept = {sense(part).words for part, share in fits.items() if share >= STILL_RIGHT}
    beside = {sense(part).words for sibling in siblings for part in sibling}
    below = {part for child in children for part in child}
    liking = [
        2 if it.words in kept else 0.3 if it.words in beside else 0.7 if text in below else 1
        for text, it in zip(texts, meant, strict=True)
    ]
    telling = found.telling[top] * novelty * liking

    chosen: list[int] = []
    covered = np.ones((len(rooted), 1))
    while len(chosen) < 3:
        # Diminishing returns within a leaf send the next label to the leaves that have none yet.
        gain = (found.shares @ (rooted / covered)) ** 2 * telling
        at = int(gain.argmax())
        long = sum(len(meant[label].words) for label in [*chosen, at]) > 5
        if gain[at] <= 0 or (len(chosen) == 2 and (long or scores[at] * novelty[at] < 0.25 * best)):
            break
        if chosen and novelty[at] < 0.1:
            break
        chosen.append(at)
        covered += 1.5 * rooted[:, at, None] ** 2 / max(found.shares @ rooted[:, at] ** 2, 1e-12)
        telling *= [not it.overlaps(meant[at]) for it in meant]
    return [texts[at] for at in chosen]
