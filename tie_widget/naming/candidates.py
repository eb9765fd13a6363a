"""What a node's documents offer: the words and phrases that could name it, the best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..parallel import map_in_threads
from ..text.grammar import Role
from ..tree.node import ROOT
from ..tree.tree import Tree
from . import tuning
from .counting import Runs, shortlist
from .pruning import own_labels
from .sample import Sample
from .spelling import spelt

NODES_AT_ONCE = 128  # bounds the memory


class Candidate(NamedTuple):
    text: str
    terms: tuple[int, ...]
    score: float  # how well it would do as the name
    documents: int  # a bit for each of the sampled documents that has it
    touched: int  # the same for those that have any of its words
    bland: bool  # whether all its words are vague or generic


@dataclass(frozen=True)
class Evidence:
    """What was found in one node's sample."""

    keywords: list[str]  # the best first
    candidates: list[Candidate]  # the first of those, with what is known of them
    labels: list[str]  # those that belong to the node rather than to a child, the heaviest first
    rows: np.ndarray  # the sampled documents
    lengths: np.ndarray  # how many content words were read of each
    passed_over: int  # how many documents have the commonest run that may not be a name


def evidence(tree: Tree, nodes: Sequence[int]) -> dict[int, Evidence]:
    """For each node, its candidates and the documents in which they were counted."""
    samples = [Sample.of(tree, nodes[at : at + NODES_AT_ONCE]) for at in range(0, len(nodes), NODES_AT_ONCE)]
    for node in (ROOT, *nodes):  # measured here, so that the threads only read
        tree.stats.branch(node)
    found: dict[int, Evidence] = {}
    for sample, runs in zip(samples, map_in_threads(partial(shortlist, tree), samples), strict=True):
        found |= _by_node(tree, sample, runs)
    return found


def _by_node(tree: Tree, sample: Sample, runs: Runs) -> dict[int, Evidence]:
    texts, roles, merits = spelt(tree, sample, runs)
    scores = runs.score * merits
    passed_over = np.zeros(len(sample.nodes), int)
    np.maximum.at(passed_over, runs.node[merits == 0], np.bitwise_count(runs.documents[merits == 0]))
    order = np.lexsort((-scores, runs.node))
    order = order[scores[order] > 0]
    runs, texts, roles, scores = runs.take(order), texts[order], roles[order], scores[order]

    is_label = own_labels(tree, sample, runs) & (roles != Role.GENERIC).all(axis=1)
    bland = np.asarray(np.isin(roles, (Role.VAGUE, Role.GENERIC, Role.NONE)).all(axis=1))
    terms = tree.wording.vocabulary.term_of[sample.words_from(runs.first_use)]
    lengths, bounds = np.diff(sample.first_word), runs.node.searchsorted(np.arange(len(sample.nodes) + 1))

    found = {}
    for at, node in enumerate(sample.nodes):
        own = slice(bounds[at], bounds[at + 1])
        columns = (texts, terms, runs.length, scores, runs.documents, runs.touched, bland)
        best = zip(*(column[own][: tuning.CONSIDERED].tolist() for column in columns), strict=True)
        heaviest = np.argsort(-runs.weight[own], kind="stable")
        documents = slice(sample.first_document[at], sample.first_document[at + 1])
        found[node] = Evidence(
            keywords=texts[own].tolist(),
            candidates=[Candidate(text, tuple(terms[:length]), *rest) for text, terms, length, *rest in best],
            labels=texts[own][heaviest[is_label[own][heaviest]]].tolist(),
            rows=sample.rows[documents],
            lengths=lengths[documents],
            passed_over=int(passed_over[at]),
        )
    return found
