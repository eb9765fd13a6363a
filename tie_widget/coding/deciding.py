"""From a codebook's scores to each document's category and node."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ..tree.node import OUTSIDE, ROOT
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE, closest, grouped
from .categories import category_of
from .codebook import Codebook, Verdicts, in_runs, summed


@dataclass(frozen=True, eq=False)
class Decisions:
    """One entry for each document. The categories are node ids, or OUTSIDE where there is none."""

    node: np.ndarray
    category: np.ndarray
    confidence: np.ndarray
    runner_up: np.ndarray
    lead: np.ndarray  # how far the category's probability is from that of its nearest rival
    fits: np.ndarray

    @classmethod
    def none(cls, nodes: np.ndarray) -> Decisions:
        """For documents of which nothing can be said but where they go."""
        return cls(
            node=nodes.astype(np.int64),
            category=np.full(len(nodes), OUTSIDE),
            confidence=np.zeros(len(nodes)),
            runner_up=np.full(len(nodes), OUTSIDE),
            lead=np.zeros(len(nodes)),
            fits=np.zeros(len(nodes), bool),
        )

    def __getitem__(self, chosen: np.ndarray) -> Decisions:
        return Decisions(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def fill(self, positions: np.ndarray, others: Decisions) -> None:
        for field in fields(self):
            getattr(self, field.name)[positions] = getattr(others, field.name)


def by_labels(
    tree: Tree, codebook: Codebook, rows: np.ndarray, verdicts: Verdicts, depth: int | None
) -> Decisions:
    """The likeliest of the user's categories. The node is inside it, unless a topic outside is likelier."""
    lesson = codebook.lesson
    probabilities = codebook.probabilities(verdicts.scores)
    group_of = np.where(lesson.is_category, categories_at(tree, lesson.codes, depth), OUTSIDE)
    groups, by_group = summed(probabilities, group_of)
    best = by_group.argmax(axis=1)
    category, probability = groups[best], by_group.max(axis=1)

    is_candidate = group_of == category[:, None]
    outside = probabilities[:, ~lesson.is_category].max(axis=1, initial=0)
    goes_outside = outside > probabilities[:, lesson.is_category].max(axis=1)
    is_candidate[goes_outside] = ~lesson.is_category
    codes = lesson.codes[np.where(is_candidate, probabilities, -1).argmax(axis=1)]
    nodes = np.where(verdicts.strange, ROOT, homes(tree, rows, codes))

    runner_up, its_probability = _runner_up(groups, by_group, category)
    is_scored = verdicts.scores.max(axis=1) > TOLERANCE
    return Decisions(
        node=_nodes_at(tree, nodes, depth),
        category=np.where(is_scored, category, OUTSIDE),
        confidence=np.where(is_scored, codebook.confidence(probability, group_of), 0),
        runner_up=np.where(is_scored, runner_up, OUTSIDE),
        lead=np.abs(probability - np.maximum(its_probability, outside)),
        fits=verdicts.familiar & ~goes_outside,
    )


def by_topics(
    tree: Tree, codebook: Codebook, nodes: np.ndarray, verdicts: Verdicts, depth: int | None
) -> Decisions:
    """For a tree without categories: the topics that the documents were placed in, and how likely each is."""
    codes, nodes = codebook.lesson.codes, _nodes_at(tree, nodes, depth)
    probabilities = codebook.probabilities(verdicts.scores)
    probability, fits = np.zeros(len(nodes)), nodes != ROOT
    for node, at in grouped(nodes):
        is_under = np.isin(codes, tree.subtree(node))
        probability[at] = probabilities[at][:, is_under].sum(axis=1)
    group_of = _nodes_at(tree, codes, depth)
    runner_up, its_probability = _runner_up(*summed(probabilities, group_of), nodes)
    return Decisions(
        node=nodes,
        category=np.where(fits, nodes, OUTSIDE),
        confidence=np.where(fits, codebook.confidence(probability, group_of), 0),
        runner_up=np.where(fits, runner_up, OUTSIDE),
        lead=probability - its_probability,
        fits=fits,
    )


def homes(tree: Tree, rows: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Each row's closest node within its code. All the topics outside the categories count as one code."""
    category, holders = category_of(tree), np.array(tree.holders(), int)
    holders = holders[holders != ROOT]
    found = codes.copy()
    for region, at in grouped(category[codes]):
        nodes = holders[category[holders] == region]
        if len(nodes) == 1:
            found[at] = nodes[0]
        elif len(nodes):
            found[at] = nodes[closest(tree.vectors[rows[at]], tree.stats.own(nodes.tolist()))[0]]
    return found


def categories_at(tree: Tree, categories: np.ndarray, depth: int | None) -> np.ndarray:
    """For each category, the lowest one above it that is no deeper than `depth`; or else the highest."""
    category = category_of(tree)

    def lifted(node: int) -> int:
        chain = [above for above in tree.lineage(node) if category[above] == above] or [node]
        return _first_within(tree, chain, depth)

    return np.array([lifted(node) for node in categories.tolist()], int)


def _nodes_at(tree: Tree, nodes: np.ndarray, depth: int | None) -> np.ndarray:
    lifted = nodes.astype(np.int64)
    for node, at in grouped(nodes):
        lifted[at] = _first_within(tree, list(tree.lineage(node)), depth)
    return lifted


def _first_within(tree: Tree, chain: Sequence[int], depth: int | None) -> int:
    return next((node for node in chain if depth is None or tree.depth(node) <= depth), chain[-1])


def _runner_up(groups: np.ndarray, by_group: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest group other than the chosen one, or OUTSIDE; and its probability."""
    others = np.where(groups == chosen[:, None], -1, by_group)
    probability = others.max(axis=1)
    return np.where(probability >= 0, groups[others.argmax(axis=1)], OUTSIDE), probability.clip(min=0)


def placed_by_labels(tree: Tree, codebook: Codebook, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Only each row's node, and whether it is familiar. That takes no probabilities, and so far less time."""
    nodes, familiar = np.full(len(rows), ROOT), np.zeros(len(rows), bool)
    for at in in_runs(np.arange(len(rows) if len(codebook.lesson.codes) else 0)):
        verdicts = codebook.judge(tree, rows[at])
        codes = codebook.lesson.codes[verdicts.scores.argmax(axis=1)]
        nodes[at] = np.where(verdicts.strange, ROOT, homes(tree, rows[at], codes))
        familiar[at] = verdicts.familiar
    return nodes, familiar
