"""Code documents without taking them in, and measure how often that is right."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..coding import tuning
from ..coding.asking import most_telling
from ..coding.categories import category_of, has_categories, is_labelled, topic_rows
from ..coding.codebook import codebook_of, in_runs
from ..coding.deciding import Decisions, by_labels, by_topics, categories_at, placed_by_labels
from ..corpus.store import Part
from ..curate.filing import category_nodes
from ..parallel import map_in_threads, with_own_threads
from ..policies import Policy
from ..readers.batch import Batch
from ..report import tables
from ..report.errors import ErrorReport
from ..tree.node import FILED, OUTSIDE, ROOT, category_key
from ..tree.tree import Tree
from ..vectors.geometry import grouped


class Reading:
    """A batch's documents, as the last rows of a fork that is then dropped."""

    def __init__(self, tree: Tree, batch: Batch, embeddings: np.ndarray | None) -> None:
        self.tree, self.fork, self.count = tree, tree.fork(), len(batch)
        self.rows = np.zeros(0, np.int32)  # those that are usable
        if len(batch):
            part = Part(
                batch.texts, [None] * len(batch), batch.metadata, embeddings, tree.corpus.parts[-1].languages
            )
            rows = self.fork.receive(part, learn=False)
            self.rows = rows[self.fork.usable(rows)]
        self.positions = self.rows - len(tree.corpus)

    def unplaced(self) -> np.ndarray:
        """A node for each document, which is right for those without usable words."""
        return np.full(self.count, self.tree.wordless or ROOT, np.int64)


def predict(reading: Reading, policy: Policy) -> np.ndarray:
    """Each document's node: the root for one that is like no topic."""
    nodes = reading.unplaced()
    if not len(reading.rows):
        return nodes
    if policy.codes_by_labels and has_categories(reading.tree):
        nodes[reading.positions], _ = placed_by_labels(reading.fork, codebook_of(reading.tree), reading.rows)
    else:
        nodes[reading.positions] = _closest_unless_strange(reading, policy)
    return nodes


def classify(reading: Reading, policy: Policy, depth: int | None) -> Decisions:
    decisions = Decisions.none(reading.unplaced())
    if len(reading.rows):
        by_policy = not codebook_of(reading.tree).has_categories
        nodes = _closest_unless_strange(reading, policy) if by_policy else reading.fork.placed[reading.rows]
        decisions.fill(reading.positions, _decide(reading.tree, reading.fork, reading.rows, nodes, depth))
    return decisions


def second_opinion(tree: Tree, rows: np.ndarray) -> Decisions:
    """How the tree's own documents would be coded now."""
    if not len(rows):
        return Decisions.none(rows)
    return _decide(tree, tree, rows, tree.placed[rows], None)


def unlabelled(tree: Tree) -> np.ndarray:
    rows = topic_rows(tree)
    return rows[~is_labelled(tree, rows)]


@with_own_threads
def least_sure(tree: Tree, limit: int | None, without: Sequence[int] = ()) -> tuple[np.ndarray, Decisions]:
    """The unlabelled rows on which an answer would teach the most, and their decisions."""
    rows = np.setdiff1d(unlabelled(tree), np.array(without, np.int32))[-tuning.MOST_RANKED :]
    rows = rows[~tree.corpus.texts(rows).to_pandas().duplicated().to_numpy()]  # one answer serves for copies
    decisions = second_opinion(tree, rows)
    doubt = np.where(decisions.category == OUTSIDE, 0, 1 - np.abs(decisions.lead))
    compared, rest = np.split(np.argsort(-doubt, kind="stable"), [tuning.MOST_COMPARED])
    if len(compared):
        similarities = codebook_of(tree).similarities(tree, rows[compared])
        compared = compared[most_telling(doubt[compared], similarities, limit or len(compared))]
    order = np.concatenate([compared, rest])[:limit]
    return rows[order], decisions[order]


def table(tree: Tree, decisions: Decisions) -> pd.DataFrame:
    names = category_names(tree)
    columns = {
        "node": decisions.node,
        "category": names.reindex(decisions.category).array,
        "confidence": decisions.confidence,
        "runner_up": names.reindex(decisions.runner_up).array,
        "fits": decisions.fits,
    }
    return pd.DataFrame(columns)


def category_names(tree: Tree) -> pd.Series:
    """By node, for those that documents can be coded as. Where two have one name, it is their path."""
    category, paths = category_of(tree), tables.paths(tree)
    nodes = [node for node in tree.nodes if category[node] == node]
    if not codebook_of(tree).has_categories:
        nodes = list(tree.nodes)
    names = pd.Series({node: tree.nodes[node].name for node in nodes})
    return names.mask(
        names.duplicated(keep=False), names.index.map(lambda node: tables.SEPARATOR.join(paths[node]))
    )


@with_own_threads
def cross_validate(tree: Tree, depth: int | None) -> ErrorReport:
    codebook = codebook_of(tree)
    lesson = codebook.lesson
    is_tested = is_labelled(tree, lesson.examples) & lesson.is_category[lesson.answers]
    if not is_tested.any():
        raise ValueError(
            "No document has a category from you, so there is nothing to check against. Fit with "
            "categories=, assign some documents to categories, or pass a labelled table."
        )
    rows = np.sort(lesson.examples[is_tested])
    # People assign the documents that were wrong or doubtful, which are no fair sample.
    is_filed, assigned = tree.hold[rows] == FILED, 0
    if is_filed.sum() >= tuning.LEAST_PROBES:
        rows, assigned = rows[is_filed], int((~is_filed).sum())
    decisions = _decide(tree, tree, rows, tree.placed[rows], depth)
    labels = categories_at(tree, category_of(tree)[tree.placed[rows]], depth)
    outcomes = _outcomes(tree, labels, decisions).set_axis(pd.Index(tree.corpus.ids(rows), name="id"))
    outcomes.insert(0, "text", tree.corpus.texts(rows).to_pandas().array)
    return ErrorReport(outcomes, cross_validated=True, assigned=assigned)


def check(reading: Reading, batch: Batch, policy: Policy, depth: int | None) -> ErrorReport:
    """Against the categories that a batch came with."""
    tree = reading.tree
    if not any(batch.categories or ()):
        raise ValueError("These documents have no categories to check against. Name them with categories=.")
    if not codebook_of(tree).has_categories:
        raise ValueError(
            "This taxonomy has no categories. Fit it with categories= or topics=, or make a topic."
        )
    paths = batch.categories or []
    rows = tree.rows()
    learnt = tree.corpus.texts(rows[is_labelled(tree, rows)]).combine_chunks()
    was_learnt = pc.is_in(batch.texts, learnt).to_numpy(zero_copy_only=False)
    has_label = np.array([bool(path) for path in paths])
    if not len(tested := np.flatnonzero(has_label & ~was_learnt)):
        raise ValueError(
            "The taxonomy has learnt from all these documents, so they cannot test it. "
            "error_report() with no documents cross-validates."
        )
    paths = [paths[at] for at in tested.tolist()]
    labels = _labels(tree, paths, depth)
    outcomes = _outcomes(tree, labels, classify(reading, policy, depth)[tested])
    unknown = pd.Series([tables.SEPARATOR.join(path[:depth]) for path in paths])
    outcomes["label"] = outcomes["label"].fillna(unknown)
    outcomes.insert(0, "text", batch.texts.take(tested).to_pandas().array)
    outcomes.index = pd.Index(tested if batch.ids is None else [batch.ids[at] for at in tested], name="id")
    return ErrorReport(
        outcomes,
        cross_validated=False,
        learnt=int((has_label & was_learnt).sum()),
        unknown=int((labels == OUTSIDE).sum()),
    )


def _labels(tree: Tree, paths: list[tuple[str, ...]], depth: int | None) -> np.ndarray:
    """The category that each path means, as a batch would file it or as `classify` names it; or OUTSIDE."""
    known = {category_key([name]): node for node, name in category_names(tree).items()} | category_nodes(tree)
    node_of = {}
    for path in set(paths):
        node = known.get(category_key(path), known.get(category_key(path[:depth])))
        node_of[path] = OUTSIDE if node is None else categories_at(tree, np.array([node]), depth)[0]
    return np.array([node_of[path] for path in paths])


def _outcomes(tree: Tree, labels: np.ndarray, decisions: Decisions) -> pd.DataFrame:
    """A document that is labelled with a broad category is rightly coded as any category within that."""
    coded = decisions.category.copy()
    for category, at in grouped(decisions.category):
        if category != OUTSIDE:
            is_within = at[np.isin(labels[at], list(tree.lineage(category)))]
            coded[is_within] = labels[is_within]
    outcomes = table(tree, replace(decisions, category=coded))[["category", "confidence"]]
    outcomes.insert(0, "label", category_names(tree).reindex(labels).array)
    return outcomes.assign(right=(coded == labels) & (labels != OUTSIDE))


def _decide(tree: Tree, fork: Tree, rows: np.ndarray, nodes: np.ndarray, depth: int | None) -> Decisions:
    """By the codebook of `tree`, for rows of `fork`. `nodes` count only where there are no categories."""
    codebook, decisions = codebook_of(tree), Decisions.none(nodes.clip(min=ROOT))
    for at in in_runs(np.arange(len(rows) if len(codebook.lesson.codes) else 0)):
        verdicts = codebook.judge(fork, rows[at])
        if codebook.has_categories:
            decisions.fill(at, by_labels(fork, codebook, rows[at], verdicts, depth))
        else:
            decisions.fill(at, by_topics(fork, codebook, nodes[at], verdicts, depth))
    return decisions


def _closest_unless_strange(reading: Reading, policy: Policy) -> np.ndarray:
    """Only those that fit their node poorly are compared with the tree's documents, which is slow."""
    tree, fork, rows = reading.tree, reading.fork, reading.rows
    placements = policy.place(fork, rows)
    nodes = placements.closest.astype(np.int64)
    if not (holders := tree.holders()):
        return nodes
    usual = np.concatenate([cluster.held_out for cluster in tree.stats.own(holders)])
    fit = placements.similarity * np.sqrt(_share_of_known_words(reading))
    doubted = np.flatnonzero((fit < np.quantile(usual, tuning.SURELY_AT_HOME)) & (nodes != ROOT))
    if len(doubted):
        is_strange = partial(codebook_of(tree).is_strange, fork)
        answers = map_in_threads(is_strange, list(in_runs(rows[doubted])))
        nodes[doubted[np.concatenate(answers)]] = ROOT
    return nodes


def _share_of_known_words(reading: Reading) -> np.ndarray:
    """The others are not in a document's vector, which makes it seem more like its node than it is."""
    wording = reading.fork.wording
    tokens = wording.tokens[reading.rows]
    is_new = wording.vocabulary.term_of >= len(reading.tree.wording.vocabulary.terms)
    new_words = np.diff(np.flatnonzero(is_new[tokens.indices]).searchsorted(tokens.indptr))
    return 1 - new_words / np.diff(tokens.indptr).clip(min=1)
