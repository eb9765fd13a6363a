"""Spell a node's heaviest terms as its own documents do: as whole words, and as the phrases they form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..text.tokens import HYPHENED, JOINED
from ..tree.tree import Tree
from ..vectors.space import COLUMNS

TERMS = 63  # per node; with 0 for none, a term's place among them fits six bits
SHARE = 0.25  # of one of its terms' occurrences, which a phrase must account for


class Spellings(NamedTuple):
    """One entry for each way to spell some terms of some node, ordered by node."""

    node: np.ndarray  # a position among the nodes asked for
    places: np.ndarray  # three columns: each term's place, from 1, among the node's terms; then zeros
    words: np.ndarray  # three columns: the commonest spelling's words; then -1
    shares: np.ndarray  # three columns: how much of each term's use this accounts for
    hyphens: np.ndarray  # two columns: whether a hyphen joins each word to the next
    coverage: np.ndarray  # the share of the documents read that have it
    settled: np.ndarray  # whether it is spelt that way often enough for its capitals to be trusted
    fragment: np.ndarray  # whether it is mostly a part of something hyphenated, as "informed" may be

    def take(self, which: np.ndarray) -> "Spellings":
        return Spellings(*(column[which] for column in self))


def spellings(tree: Tree, terms: Sequence[np.ndarray], samples: Sequence[np.ndarray]) -> Spellings:
    """`terms` holds each node's columns, and `samples` some of its documents."""
    tokens = tree.wording.tokens[np.concatenate(samples)]
    sizes = np.array([len(rows) for rows in samples])
    node_of = np.repeat(np.arange(len(samples), dtype=np.int32), sizes)
    place_of = np.zeros((len(terms), COLUMNS), np.int8)
    for row, columns in zip(place_of, terms, strict=True):
        row[columns] = np.arange(1, len(columns) + 1)
    cells = np.repeat(node_of * COLUMNS, np.diff(tokens.indptr))
    cells += tree.space.columns(tree.wording.vocabulary, tokens.indices)
    places = place_of.ravel().take(cells)

    at = np.flatnonzero(places != 0)
    node, place, word = (cells[at] // COLUMNS).astype(np.int64), places[at], tokens.indices[at]
    links = np.append(tokens.data, np.int8(0))
    before, after = links[at] & HYPHENED > 0, links[at + 1] & HYPHENED > 0
    follows = np.append(
        (np.diff(at) == 1) & (links[at[1:]] & JOINED > 0) & (np.diff(place) != 0), [False, False]
    )
    document = np.repeat(np.arange(len(node_of)), np.diff(np.searchsorted(at, tokens.indptr)))
    starts = [np.arange(len(at)), np.flatnonzero(follows), np.flatnonzero(follows[:-1] & follows[1:])]

    found: list[Spellings] = []
    uses = np.ones((len(terms), TERMS + 1))
    for length, start in enumerate(starts, 1):
        key, variant = node[start], np.zeros(len(start), np.int64)
        for offset in range(length):
            key = key << 6 | place[start + offset]
            variant = variant * 7919 + word[start + offset]
        loose = before[start] | after[start + length - 1]
        example, count, modal, documents, fragments = _commonest(key, variant % 32749, document[start], loose)
        first = start[example]
        if length == 1:
            uses[node[first], place[first]] = count
        inside = np.arange(3) < length
        span = np.minimum(first[:, None] + np.arange(3), len(at) - 1)
        shares = inside * count[:, None] / uses[node[first, None], place[span]]
        common = (documents > 1) | (sizes[node[first]] < 3)
        keep = (length == 1) | (common & (count > 1) & (shares.max(axis=1) >= SHARE))
        words = np.where(inside, word[span], -1)
        every = Spellings(
            node[first],
            place[span] * inside,
            words,
            shares,
            before[span[:, 1:]],
            documents / sizes[node[first]],
            (modal > 3) & (2 * modal > count),
            fragments > 0.6 * count,
        )
        found.append(every.take(keep))
    joined = Spellings(*map(np.concatenate, zip(*found, strict=True)))
    return joined.take(np.argsort(joined.node, kind="stable"))


def _commonest(
    key: np.ndarray, variant: np.ndarray, document: np.ndarray, flag: np.ndarray
) -> tuple[np.ndarray, ...]:
    """For each key: a position of its commonest variant, its count, that variant's count, about how many
    documents have it, and how often it is flagged."""
    if not len(key):
        return key, key, key, key, key
    # One plain sort, with the position in the low bits, is several times as fast as an argsort.
    bits = len(key).bit_length()
    packed = np.sort((key << 15 | variant) << bits | np.arange(len(key)))
    position, both = packed & (2**bits - 1), packed >> bits
    variants = np.flatnonzero(np.diff(both, prepend=-1) != 0)
    counts = np.diff(variants, append=len(key))
    keys = np.flatnonzero(np.diff(both[variants] >> 15, prepend=-1) != 0)
    best = np.maximum.reduceat(counts << bits | (2**bits - 1 - variants), keys)
    groups, fresh = variants[keys], np.diff(document[position], prepend=-1) != 0
    fresh[groups] = True
    documents, flagged = (np.add.reduceat(marks, groups, dtype=int) for marks in (fresh, flag[position]))
    example = position[2**bits - 1 - (best & (2**bits - 1))]
    return example, np.add.reduceat(counts, keys), best >> bits, documents, flagged
