"""The words and phrases that could label a node, each with the evidence for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..parallel import map_in_threads
from ..text import grammar
from ..tree.cluster import Cluster
from ..tree.node import ROOT
from ..tree.statistics import Branch
from ..tree.tree import Tree
from ..vectors.space import COLUMNS
from .phrases import TERMS, Spellings, spellings

CANDIDATES = 36
LEAF_SAMPLE, INNER_SAMPLE = 2_000, 4_000  # words that are read to spell a node's terms
LONG = 6_000  # words in a document that is read only if its node has no shorter one


@dataclass(frozen=True, slots=True)
class Candidates:
    """A node's candidates, heaviest first."""

    texts: list[str]
    terms: list[int]  # each one's terms, as bits
    telling: np.ndarray  # how well each reads, and tells the node from the rest
    presence: (
        np.ndarray
    )  # leaves × candidates: its weight in each leaf under the node, where the heaviest has 1
    shares: np.ndarray  # each leaf's share of the node's documents
    peculiar: list[bool]  # whether it belongs to one child rather than to the node


def candidates(tree: Tree, nodes: Sequence[int]) -> list[Candidates]:
    columns, weight, distinct = np.zeros((len(nodes), TERMS + 1), int), *np.zeros((2, len(nodes), TERMS + 1))
    terms = [_heaviest(tree, node) for node in nodes]
    for at, (node, own) in enumerate(zip(nodes, terms, strict=True)):
        places = at, slice(1, len(own) + 1)
        columns[places] = own
        weight[places], distinct[places] = _weights(tree, node, own)
    found = _spelt(tree, terms, [_sample(tree, node) for node in nodes])

    # A phrase weighs what it accounts for of each of its terms.
    weights = (found.shares * weight[found.node[:, None], found.places]).sum(axis=1)
    order = np.lexsort((-weights, found.node))
    order = order[np.arange(len(order)) - found.node.searchsorted(found.node) < CANDIDATES]
    found, weights = found.take(order), weights[order]
    words, reads = _written(tree, found)
    found, weights, words, reads = (
        found.take(reads > 0),
        weights[reads > 0],
        words[reads > 0],
        reads[reads > 0],
    )
    telling = (found.shares * distinct[found.node[:, None], found.places]).sum(axis=1) / weights
    # A name should hold for many of a leaf's documents, not very well for a few. Few words hold for
    # much of a broad node, and those are bland.
    telling *= (
        reads
        * found.coverage.clip(max=0.6)
        ** np.where([bool(tree.children[node]) for node in nodes], 0.25, 0.75)[found.node]
        * np.where(found.places[:, 1] > 0, 1.4, 1)
        * np.where(found.fragment | _inside_longer(found), 0.15, 1)
    )
    gaps = np.array(["", " ", "-"], object)[(found.places[:, 1:] > 0) * (1 + found.hyphens)]
    texts = (words[:, 0] + gaps[:, 0] + words[:, 1] + gaps[:, 1] + words[:, 2]).tolist()
    bits = np.bitwise_or.reduce(np.uint64(1) << found.places.astype(np.uint64), axis=1) >> np.uint64(1)

    result, bounds = [], found.node.searchsorted(np.arange(len(nodes) + 1)).tolist()
    for at, node in enumerate(nodes):
        run = slice(bounds[at], bounds[at + 1])
        below = _by_child(tree, node, columns[at][found.places[run]], found.shares[run], weights[run])
        result.append(Candidates(texts[run], bits[run].tolist(), telling[run], *below))
    return result


def _heaviest(tree: Tree, node: int) -> np.ndarray:
    branch, root = tree.stats.branch(node), tree.stats.branch(ROOT)
    total = branch.total[:COLUMNS]
    if tree.children[node] and 2 * branch.size < root.size:
        # A broad node's heaviest terms are the whole corpus's, and would only be pruned.
        total = total - root.total[:COLUMNS] * np.float32(0.8 * branch.size / root.size)
    columns = (total > max(total.max() * 0.05, 0)).nonzero()[0]
    if len(columns) > TERMS:
        heavy = total[columns]
        columns = columns[heavy >= np.partition(heavy, -TERMS)[-TERMS]]
    return columns[:TERMS]


def _weights(tree: Tree, node: int, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The terms' weights in the centroid; and these, less where the parent or the corpus has them too."""
    stats = tree.stats
    branch = stats.branch(node)
    total, elsewhere = branch.total[columns], np.zeros(len(columns), np.float32)
    for above in {tree.nodes[node].parent or ROOT, ROOT} - {node}:
        wider = stats.branch(above)
        elsewhere = np.maximum(elsewhere, (wider.total[columns] - total) / max(wider.size - branch.size, 1))
    weight = total / max(branch.size, 1)
    return weight, weight * (weight / (weight + 4 * elsewhere)) ** 2


def _sample(tree: Tree, node: int) -> np.ndarray:
    rows = tree.stats.sample(node)
    lengths = tree.wording.tokens.lengths(rows)
    short = lengths <= LONG
    if not short.any():
        return rows[np.argsort(lengths, kind="stable")[:2]]
    wanted = INNER_SAMPLE if tree.children[node] else LEAF_SAMPLE
    return rows[short][: max(wanted // 200, lengths[short].cumsum().searchsorted(wanted))]


def _spelt(tree: Tree, terms: list[np.ndarray], samples: list[np.ndarray]) -> Spellings:
    step = min(max(-(-len(terms) // 2), 32), 128)
    starts = range(0, len(terms), step)
    runs = map_in_threads(lambda at: spellings(tree, terms[at : at + step], samples[at : at + step]), starts)
    runs = [run._replace(node=run.node + start) for run, start in zip(runs, starts, strict=True)]
    return Spellings(*map(np.concatenate, zip(*runs, strict=True)))


def _written(tree: Tree, found: Spellings) -> tuple[np.ndarray, np.ndarray]:
    """Each spelling's three words, "" for none, and how well it reads as a label."""
    vocabulary, english = tree.wording.vocabulary.words, tree.corpus.parts[-1].languages[0] == "english"
    numbers, which = np.unique(found.words, return_inverse=True)
    which = which.reshape(found.words.shape)
    written = [vocabulary[number] if number >= 0 else "" for number in numbers.tolist()]
    # Capitals on common words may come from titles and from the starts of sentences.
    lower = [word.lower() for word in written]
    plain = [
        low
        if at >= 0 and (word[1:].islower() or len(word) > 4) and (not english or grammar.is_common(low))
        else word
        for low, word, at in zip(lower, written, vocabulary.find(lower), strict=True)
    ]
    written = [
        word if word[1:].islower() else low for word, low in zip(written, plain, strict=True)
    ]  # no shouting
    proper = np.array([word.istitle() for word in plain])[which].any(axis=1)
    words = np.array([plain, written], object)[(found.settled | proper)[:, None].astype(int), which]
    cryptic = np.array([grammar.is_cryptic(word) for word in written])[which].any(axis=1)
    return words, grammar.fitness(np.array([grammar.role(word, english) for word in written], int)[which]) / (
        1 + 2 * cryptic
    )


def _inside_longer(found: Spellings) -> np.ndarray:
    """Which nearly always sit inside one longer candidate, as "holes" and "large language" may."""
    first, second, third = found.places.astype(np.int64).T
    keys, inside = found.node << 18 | first << 12 | second << 6 | third, np.zeros(len(first), bool)
    order, longer = np.argsort(keys), np.flatnonzero(second)
    prefixes, suffixes = first << 12 | (second << 6) * (third > 0), second << 12 | third << 6
    for part, share in (prefixes, found.shares[:, 0]), (suffixes, found.shares[:, 1]):
        wanted = (found.node << 18 | part)[longer]
        at = order[keys.searchsorted(wanted, sorter=order).clip(max=len(keys) - 1)]
        inside[at[(keys[at] == wanted) & (share[longer] >= 0.75 * found.shares[at, 0])]] = True
    return inside


def _by_child(
    tree: Tree, node: int, columns: np.ndarray, shares: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, list[bool]]:
    children = [tree.stats.branch(child) for child in tree.topics(node)]
    if len(children) < 2 or not len(weights):
        return weights[None] / weights.max(initial=1e-12), np.ones(1), [False] * len(weights)
    leaves = tree.stats.own([below for below in tree.subtree(node) if len(tree.members[below])] or [node])
    totals, sizes = _totals(children, columns, shares)
    whole = totals.sum(axis=0)
    peculiar = (totals / sizes > 5 * (whole - totals) / (sizes.sum() - sizes)) & (totals > 0.6 * whole)
    totals, sizes = _totals(leaves, columns, shares)
    presence = totals / sizes
    return presence / max(presence.max(), 1e-12), sizes[:, 0] / sizes.sum(), peculiar.any(axis=0).tolist()


def _totals(
    parts: Sequence[Branch | Cluster], columns: np.ndarray, shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    totals = np.einsum("pck,ck->pc", np.array([part.total.take(columns) for part in parts]), shares)
    return totals, np.array([[max(part.size, 1)] for part in parts])
