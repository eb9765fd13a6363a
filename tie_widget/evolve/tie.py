"""TIE as published: Irfan, Khan, Rajpoot and Qamar (2018), doi:10.1631/FITEE.1700517."""

import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..tree import operators
from ..tree.log import OPENING, Operator
from ..tree.node import ROOT
from ..tree.placements import CLOSE, FAR, WITHIN, Placements
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import TOLERANCE, cosine_blocks, group_sums, lengths
from .policy import Policy


class Act(NamedTuple):
    operator: Operator
    subject: Literal["all", "far", "rest", "node", "new", "parent"]  # some of the documents, or a node
    effect: str


MERGE_ALL = Act(Operator.MERGE_DOC, "all", "All of them join the node, whose stored centroid, μ and σ stay.")
MERGE_REST = Act(Operator.MERGE_DOC, "rest", "Those that are not far join the node.")
NEW_SIBLING = Act(Operator.INSERT_SIBLING, "far", "The far ones form a node beside it.")
NEW_CHILD = Act(Operator.INSERT_CHILD, "rest", "None is far or close, so they form a node under it.")
LABEL_NEW = Act(Operator.LABEL_CLUSTER, "new", "The new node needs labels.")
RECENTRE = Act(Operator.ALTER_CENTROID, "node", "Close documents shift its centroid, which is taken afresh.")
RELABEL = Act(Operator.ALTER_LABEL, "node", "Its documents changed, so its labels are taken afresh.")
RELABEL_PARENT = Act(
    Operator.ALTER_LABEL, "parent", "A child changed, so the parent's labels are taken afresh."
)


def _case(name: str, verdict: str) -> Case:
    return Case(
        name,
        f"{name.capitalize()}: {{far}} far, {{within}} within and {{close}} close "
        f"(μ {{cohesion:.3f}} ± σ {{deviation:.3f}}), and with them cohesion would {verdict}, "
        "{cohesion:.{digits}f} → {trial:.{digits}f}.",
    )


SIMPLE_MERGE = _case("simple merge", "hold")
SUPER_LEVEL = _case("super-level restructuring", "fall")
RELABELLING = _case("relabelling", "fall")
SUB_LEVEL = _case("sub-level restructuring", "fall")


class Row(NamedTuple):
    """A row of the paper's table."""

    case: Case
    acts: tuple[Act, ...]


def decide(deteriorated: bool, far: bool, close: bool, within: bool) -> Row:
    """What a node does, from whether its cohesion would fall and which of its lists hold documents.

    >>> decide(deteriorated=True, far=False, close=False, within=True).case.name
    'sub-level restructuring'
    """
    if not deteriorated:
        return Row(SIMPLE_MERGE, (MERGE_ALL,))
    if far and close:
        return Row(SUPER_LEVEL, (NEW_SIBLING, LABEL_NEW, MERGE_REST, RECENTRE, RELABEL, RELABEL_PARENT))
    if far and within:
        return Row(SUPER_LEVEL, (NEW_SIBLING, LABEL_NEW, MERGE_REST, RELABEL_PARENT))
    if far:
        return Row(SUPER_LEVEL, (NEW_SIBLING, LABEL_NEW, RELABEL_PARENT))
    if close:
        return Row(RELABELLING, (MERGE_REST, RECENTRE, RELABEL, RELABEL_PARENT))
    return Row(SUB_LEVEL, (NEW_CHILD, LABEL_NEW, RELABEL))


@dataclass(frozen=True)
class Tie(Policy):
    """The TIE algorithm as published: `policy="tie"`.

    1. Each new document goes to the node, inner ones included, whose centroid is most similar. There it is
       far (under μ − σ), close (over μ + σ) or within, where μ and σ are the mean and the deviation of the
       node's own documents' similarities.
    2. If the node's cohesion holds with the newcomers, they simply join it. If it would fall, far ones form
       a sibling, and close ones join and shift the centroid. If all are within, they form a child.

    Nothing ever merges, so on a long stream the tree shatters. `TiePlus` repairs that.

    References
    ----------
    Irfan, Khan, Rajpoot and Qamar (2018). TIE algorithm: a layer over clustering-based taxonomy generation
    for handling an evolving data. doi:10.1631/FITEE.1700517

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> change = Taxonomy(policy=Tie()).fit(texts).add(["apples, pears, plums and cherries"])
    >>> change.operations["operator"].tolist()
    ['insert_sibling', 'label_cluster', 'alter_label']
    """

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        nodes = sorted(node for node, record in tree.nodes.items() if not record.wordless)
        clusters = tree.stats.snapshots(nodes)
        # `best` and `first_level` are positions in `nodes`.
        first_level = [nodes.index(node) for node in tree.topics(ROOT) or [ROOT]]
        best = np.zeros(len(rows), int)
        similarity = np.zeros(len(rows), np.float32)
        for run, cosines in cosine_blocks(tree.vectors[rows], clusters):
            best[run] = _most_similar(tree, rows[run], cosines, first_level)
            similarity[run] = cosines.max(axis=1).clip(0, 1)
        cohesion = np.array([cluster.cohesion for cluster in clusters])[best]
        deviation = np.array([cluster.deviation for cluster in clusters])[best]
        return Placements(rows, np.array(nodes)[best], similarity, cohesion, deviation)

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        operators.snapshot_centroids(tree)
        placements = self.place(tree, rows)
        standing = placements.standing
        trials = _trial_cohesions(tree, placements)
        for (node, at), trial in zip(placements.by_node(), trials, strict=True):
            cohesion, deviation = placements.cohesion[at[0]], placements.deviation[at[0]]
            reorganise(tree, node, rows[at], standing[at], cohesion, deviation, trial)
        return placements


def _most_similar(tree: Tree, rows: np.ndarray, cosines: np.ndarray, first_level: list[int]) -> np.ndarray:
    """Each document's best column. A tie is settled at random, as is a document that is like nothing."""
    best, top = cosines.argmax(axis=1), cosines.max(axis=1)
    tied = cosines >= top[:, None] - TOLERANCE
    unsure = np.flatnonzero((tied.sum(axis=1) > 1) | (top <= 0))
    for at, text in zip(unsure, tree.corpus.texts(rows[unsure]).to_pylist(), strict=True):
        options = np.flatnonzero(tied[at]).tolist() if top[at] > 0 else first_level
        # "At random" is a hash of the seed and the text, so that copies stay together.
        best[at] = options[zlib.crc32(f"{tree.setup.seed} {text}".encode()) % len(options)]
    return best


def _trial_cohesions(tree: Tree, placements: Placements) -> list[float]:
    """For each closest node, in order of id, its cohesion over its old and new documents together."""
    nodes, group = np.unique(placements.closest, return_inverse=True)
    old = [tree.stats.branch(node) for node in nodes.tolist()]
    sums = group_sums(tree.vectors[placements.rows], group, len(nodes)) + [branch.total for branch in old]
    sizes = np.bincount(group) + [branch.size for branch in old]
    return (lengths(sums) / sizes).tolist()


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
    row = decide(deteriorated, far > 0, close > 0, within > 0)
    if abs(trial - cohesion) <= TOLERANCE:
        trial = cohesion  # a difference of rounding is not shown
    finding = row.case.given(
        far=far,
        within=within,
        close=close,
        cohesion=cohesion,
        deviation=deviation,
        trial=trial,
        digits=_digits_that_differ(cohesion, trial),
    )

    documents = {"all": rows, "far": rows[standing == FAR], "rest": rows[standing != FAR]}
    nodes = {"node": node, "parent": tree.nodes[node].parent or ROOT}
    for operator, subject, effect in row.acts:
        act = getattr(operators, operator)
        if operator in OPENING:
            nodes["new"] = act(tree, node, documents[subject], finding.then(effect))
        elif subject in documents:
            act(tree, node, documents[subject], finding.then(effect))
        else:
            act(tree, nodes[subject], finding.then(effect))


def _digits_that_differ(one: float, other: float) -> int:
    """How many decimals to show: three, or up to five if it takes that to tell the two apart."""
    return next((digits for digits in (3, 4, 5) if round(one, digits) != round(other, digits)), 3)
