"""Count and score the runs of one to three telling terms in each node's sample, for many nodes at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..tree.node import ROOT
from ..tree.tree import Tree
from . import tuning
from .sample import LONGEST_RUN, Sample


class Runs(NamedTuple):
    """A table with a row for each distinct run of terms in each node. Its spellings count together."""

    node: np.ndarray  # a position among the sample's nodes
    length: np.ndarray
    first_use: np.ndarray  # where in the sample its commonest spelling first starts
    last_use: np.ndarray
    settled: np.ndarray  # whether it is nearly always spelt that way, so that its capitals can be trusted
    documents: np.ndarray  # a bit for each of the node's sampled documents that has it
    touched: np.ndarray  # the same for those that have any of its words
    weight: np.ndarray  # as much of its terms' weights in the centroid as it accounts for
    score: np.ndarray  # how well it tells what the node is about, by the counts alone

    def take(self, which: np.ndarray) -> "Runs":
        return Runs(*(column[which] for column in self))


@dataclass(frozen=True)
class _Words:
    """What is known of each word of the sample, in the node for which it was read."""

    term: np.ndarray
    node: np.ndarray
    bit: np.ndarray  # its document's
    goes_on: np.ndarray  # whether the next word is in the same document
    weight: np.ndarray  # in the centroid
    telling: np.ndarray  # the weight, less where other nodes have the term too; 1 for the node's best


def shortlist(tree: Tree, sample: Sample) -> Runs:
    """Each node's best runs, node by node and the best first. Function words may lie between their words."""
    found = _runs(tree, sample)
    order = np.lexsort((-found.score, found.node))
    node = found.node[order]
    rank = np.arange(len(node)) - node.searchsorted(node)
    return found.take(order[rank < tuning.SHORTLIST])


def _runs(tree: Tree, sample: Sample) -> Runs:
    words, short = _weighed(tree, sample), tree.space.short
    counted = words.telling >= (tuning.LIGHTEST_IN_SHORT_TEXTS if short else tuning.LIGHTEST)
    sampled = np.diff(sample.first_document)
    is_broad = np.array([bool(tree.children[node]) for node in sample.nodes])

    # These three have an entry for each use of a run. Each round lengthens the runs by a word.
    start = np.flatnonzero(counted)
    run = spelling = words.node[start]
    uses_of_term, documents_of_term = np.ones(len(counted), np.float32), np.zeros(len(counted), np.uint64)
    tables = []
    for length in range(1, LONGEST_RUN + 1):
        end = start + length - 1
        run, spelling = _numbered(run, words.term[end]), _numbered(spelling, sample.words[end])
        uses = np.bincount(run)
        documents = np.zeros(len(uses), np.uint64)
        np.bitwise_or.at(documents, run, words.bit[start])
        if length == 1:
            uses_of_term[start] = uses[run]
            documents_of_term[start] = documents[run]
        else:
            spelling = _numbered(spelling, sample.links[end])

        first, last, alike = _commonest(run, spelling)
        node, span = words.node[start[first]], start[first, None] + np.arange(length)
        shares = uses[:, None] / uses_of_term[span]
        count_openings = length == 1 or not short  # a request may well open with its topic's phrase
        score = (
            (words.telling[span] * shares**tuning.SHARE).sum(axis=1)
            * (np.bitwise_count(documents) / sampled[node]) ** tuning.COVERAGE
            * _freedom(words, run, start, end, count_openings) ** tuning.FREEDOM
            * _balance(np.bitwise_count(documents_of_term[span]), is_broad[node])
            * _for_length(length, is_broad[node], short)
        )
        table = Runs(
            node=node,
            length=np.full(len(uses), length),
            first_use=start[first],
            last_use=start[last],
            settled=(alike > 3) & (alike > 0.75 * uses),
            documents=documents,
            touched=np.bitwise_or.reduce(documents_of_term[span], axis=1),
            weight=(words.weight[span] * shares).sum(axis=1),
            score=score,
        )
        # A phrase must be in two documents, or twice in one where there are hardly more.
        recurs = np.where(sampled[node] > 2, np.bitwise_count(documents), uses) > 1
        tables.append(table if length == 1 else table.take(recurs))

        following = np.minimum(end + 1, len(counted) - 1)
        is_another_term = words.term[following] != words.term[end]
        longer = recurs[run] & words.goes_on[end] & counted[following] & is_another_term
        start, run, spelling = start[longer], run[longer], spelling[longer]
    return Runs(*map(np.concatenate, zip(*tables, strict=True)))


def _weighed(tree: Tree, sample: Sample) -> _Words:
    vocabulary, corpus = tree.wording.vocabulary, tree.stats.branch(ROOT)
    columns = tree.space.columns(vocabulary, sample.words)
    everywhere = np.maximum(corpus.total.take(columns), 1e-9)
    weight, telling = np.zeros((2, len(columns)), np.float32)
    for node, own in zip(sample.nodes, sample.stretches(), strict=True):
        branch = tree.stats.branch(node)
        weight[own] = branch.total.take(columns[own])
        precision = weight[own] / everywhere[own] - tuning.CHANCE * branch.size / max(corpus.size, 1)
        tells = weight[own] * np.maximum(precision, 0) ** tuning.PRECISION
        telling[own] = tells / tells.max(initial=1e-9)

    lengths = np.diff(sample.first_word)
    node_of = np.repeat(np.arange(len(sample.nodes)), np.diff(sample.first_document))
    place = np.arange(len(sample.rows)) - sample.first_document[node_of]
    goes_on = np.ones(len(columns), bool)
    goes_on[sample.first_word[1:][lengths > 0] - 1] = False
    return _Words(
        term=vocabulary.term_of.take(sample.words),
        node=node_of.repeat(lengths),
        bit=(np.uint64(1) << place.astype(np.uint64)).repeat(lengths),
        goes_on=goes_on,
        weight=weight,
        telling=telling,
    )


def _freedom(
    words: _Words, run: np.ndarray, start: np.ndarray, end: np.ndarray, count_openings: bool
) -> np.ndarray:
    """The share of each run's uses that do not merely repeat its commonest neighbour on one side.

    It is low for a piece of a longer phrase, such as "holes", and for the words of a passage that documents
    copy from each other: a signature, a quotation, or the subject line that each post of a thread opens with.
    """
    uses = np.bincount(run)
    repeats = np.zeros(len(uses), int)
    opens = ~words.goes_on[start - 1]
    for neighbour, exists in (start - 1, ~opens), (end + 1, words.goes_on[end]):
        pair = _numbered(run[exists], words.term[neighbour[exists]])
        np.maximum.at(repeats, run[exists], np.bincount(pair)[pair] - 1)
    if count_openings:
        repeats = np.maximum(repeats, np.bincount(run[opens], minlength=len(uses)) - 1)
    return 1 - repeats / uses


def _balance(documents: np.ndarray, is_broad: np.ndarray) -> np.ndarray:
    """From the documents that have each word of each run: low where one word is a mere example.

    Of requests to spell this or that, a few say "spell antipathy". That is no name for them all.
    """
    rarest = documents.min(axis=1) / documents.max(axis=1)
    enough = np.where(is_broad, tuning.BALANCED_IF_BROAD, tuning.BALANCED)
    return np.minimum(rarest / enough, 1) ** tuning.BALANCE


def _for_length(length: int, is_broad: np.ndarray, short: bool) -> np.ndarray | float:
    """The factor on runs of this length."""
    if short:
        return tuning.LENGTH_IN_SHORT_TEXTS[length - 1]
    return tuning.LENGTH[length - 1] * np.where(is_broad & (length > 1), tuning.BROAD_PHRASE, 1)


def _commonest(run: np.ndarray, spelling: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each run: the first and the last use of its commonest spelling, and that spelling's count."""
    runs = run.max(initial=-1) + 1
    alike, most = np.bincount(spelling)[spelling], np.zeros(runs, int)
    np.maximum.at(most, run, alike)
    usual = np.flatnonzero(alike == most[run])
    first, last = np.full(runs, len(run)), np.zeros(runs, int)
    np.minimum.at(first, run[usual], usual)
    np.maximum.at(last, run[usual], usual)
    return first, last, most


def _numbered(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A number for each distinct pair of numbers, counted from 0."""
    return pd.factorize(first * (int(second.max(initial=0)) + 1) + second)[0]
