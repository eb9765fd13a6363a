"""TIE as published: Irfan, Khan, Rajpoot and Qamar (2018), doi:10.1631/FITEE.1700517."""

import zlib
from dataclasses import dataclass

import numpy as np

from ..tree import operators
from ..tree.node import ROOT
from ..tree.placements import CLOSE, FAR, WITHIN, Placements
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE, cosine_blocks, group_sums, lengths
from .policy import Policy


@dataclass(frozen=True)
class Case:
    """A row of the paper's table: its name, and its operators in order, each with what it acts on."""

    name: str
    operators: tuple[tuple[str, str], ...]


def decide(deteriorated: bool, far: bool, close: bool, within: bool) -> Case:
    """The case for a node, from whether its cohesion would fall and which of its lists hold documents.

    >>> decide(deteriorated=True, far=False, close=False, within=True).name
    'sub-level restructuring'
    """
    if not deteriorated:
        return Case("simple merge", (("merge_doc", "all"),))
    sibling = (("insert_sibling", "far"), ("label_cluster", "new"))
    merge = (("merge_doc", "rest"),)
    recentre = (("alter_centroid", "node"), ("alter_label", "node"))
    parent = (("alter_label", "parent"),)
    if far:
        between = merge + recentre if close else merge if within else ()
        return Case("super-level restructuring", sibling + between + parent)
    if close:
        return Case("relabelling", merge + recentre + parent)
    return Case(
        "sub-level restructuring",
        (("insert_child", "rest"), ("label_cluster", "new"), ("alter_label", "node")),
    )


@dataclass(frozen=True)
class Tie(Policy):
    """Each document goes to the closest node, inner ones included; each node then follows `decide`.

    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> change = Taxonomy(policy=Tie()).fit(texts).add(["apples, pears, plums and cherries"])
    >>> change.operations["operator"].tolist()
    ['insert_sibling', 'label_cluster', 'alter_label']
    """

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        nodes = sorted(node for node, record in tree.nodes.items() if not record.wordless)
        clusters = tree.stats.snapshots(nodes)
        first_level = [nodes.index(node) for node in tree.topics(ROOT)] or [0]
        best, similarity = np.zeros(len(rows), int), np.zeros(len(rows), np.float32)
        for run, block in cosine_blocks(tree.vectors[rows], clusters):
            top = block.max(axis=1)
            best[run], similarity[run] = block.argmax(axis=1), top.clip(0, 1)
            tied = block >= top[:, None] - TOLERANCE
            unsure = np.flatnonzero((tied.sum(axis=1) > 1) | (top <= 0))
            for at, text in zip(unsure, tree.corpus.texts(rows[run][unsure]).to_pylist(), strict=True):
                # "At random" is a hash of the seed and the text, so that copies stay together.
                options = np.flatnonzero(tied[at]).tolist() if top[at] > 0 else first_level
                best[run][at] = options[zlib.crc32(f"{tree.seed} {text}".encode()) % len(options)]
        cohesion, deviation = np.array([(cluster.cohesion, cluster.deviation) for cluster in clusters])[
            best
        ].T
        return Placements(rows, np.array(nodes)[best], similarity, cohesion, deviation)

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        for node in [node for node, record in tree.nodes.items() if record.centred is None]:
            operators.amend(tree, node, centred=tree.corpus.starts[-2] or None)
        placements = self.place(tree, rows)
        nodes, group = np.unique(placements.closest, return_inverse=True)
        branches = [tree.stats.branch(node) for node in nodes.tolist()]
        together = group_sums(tree.vectors[rows], group, len(nodes)) + [branch.total for branch in branches]
        trials = lengths(together) / (np.bincount(group) + [branch.size for branch in branches])
        standing = placements.standing
        for (node, at), trial in zip(placements.by_node(), trials.tolist(), strict=True):
            figures = placements.cohesion[at[0]], placements.deviation[at[0]], trial
            reorganise(tree, node, rows[at], standing[at], *figures)
        return placements


def reorganise(
    tree: Tree,
    node: int,
    rows: np.ndarray,
    standing: np.ndarray,
    cohesion: float,
    deviation: float,
    trial: float,
) -> None:
    """Apply one node's case. `trial` is its cohesion over its old and new documents together."""
    far, within, close = (int((standing == kind).sum()) for kind in (FAR, WITHIN, CLOSE))
    deteriorated = trial < cohesion - TOLERANCE
    case = decide(deteriorated, far > 0, close > 0, within > 0)
    documents = {"all": rows, "far": rows[standing == FAR], "rest": rows[standing != FAR]}
    # As many digits as show a difference, unless it is one of rounding.
    digits = next((at for at in range(3, 6) if round(cohesion, at) != round(trial, at)), 3)
    trial, digits = (cohesion, 3) if abs(trial - cohesion) <= TOLERANCE else (trial, digits)
    why = (
        f"{case.name.capitalize()}: {far} far, {within} within and {close} close "
        f"(μ {cohesion:.3f} ± σ {deviation:.3f}), and with them cohesion "
        f"{'would fall' if deteriorated else 'would hold'}, {cohesion:.{digits}f} → {trial:.{digits}f}."
    )
    effects = {
        ("merge_doc", "all"): "All of them join the node, whose stored centroid, μ and σ stay.",
        ("merge_doc", "rest"): "Those that are not far join the node.",
        ("insert_sibling", "far"): "The far ones form a node beside it.",
        ("insert_child", "rest"): "None is far or close, so they form a node under it.",
        ("label_cluster", "new"): "The new node needs labels.",
        ("alter_centroid", "node"): "Close documents shift its centroid, which is taken afresh.",
        ("alter_label", "node"): "Its documents changed, so its labels are taken afresh.",
        ("alter_label", "parent"): "A child changed, so the parent's labels are taken afresh.",
    }
    parent = tree.nodes[node].parent
    targets = {"node": node, "parent": ROOT if parent is None else parent}
    for operator, subject in case.operators:
        act, reason = getattr(operators, operator), f"{why} {effects[operator, subject]}"
        if subject in documents:
            targets["new"] = act(tree, node, documents[subject], reason)
        else:
            act(tree, targets[subject], reason)
