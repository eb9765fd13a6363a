"""The order of the work. Each repair has a file of its own."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

import numpy as np

from ...coding.categories import has_categories
from ...generate.shape import MAX_CHILDREN, leaf_share, node_budget
from ...tree import operators
from ...tree.node import OUTSIDE, ROOT
from ...tree.placements import Placements
from ...tree.regions import Regions
from ...tree.sentences import Case
from ...tree.tree import Tree
from ..policy import Policy
from . import tuning
from .anchoring import anchored
from .emerging import Topic, insert_topics, new_topics
from .leaves import merge_alike, split_for_main_topics, split_outgrown
from .levels import regroup
from .main_topics import is_miscounted
from .moves import move_misplaced
from .novelty import unweighed_share

OUTDATED_WEIGHTS = Case(
    "outdated weights", "Terms were weighed on {counted:,} documents, and {since:,} have come since."
)
NEW_WORDS = Case(
    "new words",
    "Terms were weighed on {counted:,} documents, and words that they lack are now {share:.0%} of the text.",
)
RESIZED = Case("resized", "It had {labelled:,} documents when last labelled, and now has {size:,}.")
CLOSEST = Case(
    "closest", "{close} close, {within} within and {far} far (μ {cohesion:.2f} ± σ {deviation:.2f})."
)
LIKE_NO_TOPIC = Case("like no topic", "{count} like no topic.")


@dataclass(frozen=True)
class TiePlus(Policy):
    """The default policy: TIE, with the repairs that keep a long stream as good as a rebuild.

    For every batch:

    1. Each document goes to the leaf with the most similar centroid, where it is close, within or far.
    2. Those that are not close are pooled with earlier far ones, and clustered. A group becomes a node if
       it is large enough and its documents are more like each other than like their leaves. It goes
       beside its closest leaf, or at the top if it is like no other.
    3. The other documents are merged into their leaves.

    Where the user has categories, their labels first decide each document's category, and the rest happens
    inside it. Only a group that is foreign to them all opens a topic outside.

    From time to time a review repairs the parts of the tree that got documents, and leaves the rest alone:

    4. Leaves that have outgrown their share are split, and those that are alike are merged.
    5. Documents that clearly fit another leaf better move there.
    6. Main topics are parted or joined, and leaves change their main topic, where that is clearly better.
       The levels between are grouped afresh, with a bonus for what is together now.

    In a sliding window, growth means turnover: the documents that have come, against those that were there.

    A batch costs in proportion to its own size. A review costs in proportion to the corpus, and comes that
    much more rarely as it grows.

    Parameters
    ----------
    review : float, default=0.15
        The growth of the corpus after which a review comes: 0.15 is 15%, and 0 is every batch. More
        reviews keep the tree closer to a rebuild; fewer are quicker, and keep it steadier.
    reweigh : float, default=0.5
        The growth after which the terms are weighed afresh, which makes every vector anew and brings a
        review. 0 is every batch. It comes sooner if documents bring many new words, as another language does.
    relabel : float, default=0.75
        The growth of a node after which its labels are checked, or the shrinking that would undo as much.
        0 is any change. A name is checked whenever documents leave, whatever this is.

    References
    ----------
    The two steps, the three lists and the operators are those of Irfan, Khan, Rajpoot and Qamar (2018),
    "TIE algorithm: a layer over clustering-based taxonomy generation for handling an evolving data",
    doi:10.1631/FITEE.1700517. The pool and the review are ours.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "night trains"]
    >>> change = Taxonomy(policy=TiePlus()).fit(texts).add(["jazz piano", "jazz guitar", "jazz drums"])
    >>> change.operations["operator"].tolist()
    ['reweigh', 'insert_child', 'label_cluster']
    """

    review: float = 0.15
    reweigh: float = 0.5
    relabel: float = 0.75

    tidies_names: ClassVar[bool] = True
    codes_by_labels: ClassVar[bool] = True

    def __post_init__(self) -> None:
        for name in ("review", "reweigh", "relabel"):
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
                raise ValueError(
                    f"TiePlus's {name} must be a number, 0 or more, such as 0.15 for 15%; not {value!r}."
                )

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        """Put the batch in the tree, and review the tree if that is due. See `Policy.evolve`."""
        batch_start = tree.corpus.starts[-2]
        is_due, since = self._schedule(tree)
        if self._reweigh_if_due(tree):
            is_due = True

        waiting_since = 0 if is_due else batch_start - tuning.WINDOW
        if has_categories(tree):
            placements, topics = anchored(tree, rows, waiting_since)
        else:
            placements = self.place(tree, rows)
            topics = new_topics(tree, placements, waiting_since)
        _merge_the_rest(tree, placements, topics)
        insert_topics(tree, topics)
        operators.prune(tree, "Its documents have left for new topics.")

        if is_due:
            _review(tree, since)
        elif topics and _out_of_shape(tree):
            _review(tree, batch_start)
        elif is_miscounted(tree) or _may_be_a_new_field(tree, topics):
            split_for_main_topics(tree)
            regroup(tree, batch_start)
        self._check_labels(tree)
        return placements

    def _schedule(self, tree: Tree) -> tuple[bool, int]:
        """Whether this batch brings a review, and the row from which a review takes documents as new.

        Reviews are counted from the last weighing, so that the policy needs no memory of its own. They go
        by the documents that were there then and by those that have come and stayed, never by removed ones.
        """
        batch_start, live = tree.corpus.starts[-2], _live_rows(tree)
        since = min(batch_start, int(live[int(len(live) / (1 + tuning.NEW_FOR))]))
        growth = 1 + self.review
        weighed, arrived = max(len(tree.basis), 1), live[live >= tree.basis.rows]
        if growth == 1 or not len(arrived):
            return True, since
        earlier = int(arrived.searchsorted(batch_start))
        reviews_before = int(math.log((weighed + earlier) / weighed, growth))
        reviews_now = int(math.log((weighed + len(arrived)) / weighed, growth))
        reviewed = min(math.ceil(weighed * growth**reviews_before) - weighed, earlier)
        return reviews_now > reviews_before, min(since, int(arrived[reviewed]))

    def _reweigh_if_due(self, tree: Tree) -> bool:
        counted = len(tree.basis)
        arrived = np.count_nonzero(_live_rows(tree) >= tree.basis.rows)
        if arrived >= self.reweigh * counted:
            reason = OUTDATED_WEIGHTS.given(counted=counted, since=arrived)
        elif (unweighed := unweighed_share(tree)) >= self.reweigh * tuning.UNWEIGHED:
            reason = NEW_WORDS.given(counted=counted, share=unweighed)
        else:
            return False
        operators.reweigh(tree, reason, arriving=len(tree.corpus) - tree.corpus.starts[-2])
        return True

    def _check_labels(self, tree: Tree) -> None:
        for node, record in list(tree.nodes.items()):
            size = tree.size(node)
            if record.name and abs(size - record.labelled) > self.relabel * min(size, record.labelled):
                operators.alter_label(tree, node, RESIZED.given(labelled=record.labelled, size=size))


def _live_rows(tree: Tree) -> np.ndarray:
    """The documents in the tree and in the batch."""
    is_live = tree.placed != OUTSIDE
    is_live[tree.corpus.starts[-2] :] = True
    return np.flatnonzero(is_live)


def _review(tree: Tree, since: int) -> None:
    """Repair the parts of the tree that got documents from row `since` on."""
    split_outgrown(tree, since)
    merge_alike(tree, since)
    move_misplaced(tree, since)
    operators.prune(tree, "Its documents have all found closer topics.")
    split_for_main_topics(tree)
    regroup(tree, since)


def _merge_the_rest(tree: Tree, placements: Placements, topics: list[Topic]) -> None:
    """Put the documents that are in no new topic in their closest nodes."""
    is_left = np.ones(len(placements.rows), bool)
    if topics:
        is_left = ~np.isin(placements.rows, np.concatenate([topic.rows for topic in topics]))
    standing = placements.standing
    for node, at in placements.by_node():
        at = at[is_left[at]]
        if not len(at):
            continue
        far, within, close = np.bincount(standing[at], minlength=3).tolist()
        if node == ROOT and tree.topics(ROOT):
            reason = LIKE_NO_TOPIC.given(count=len(at))
        else:
            cohesion, deviation = placements.cohesion[at[0]], placements.deviation[at[0]]
            reason = CLOSEST.given(
                close=close, within=within, far=far, cohesion=cohesion, deviation=deviation
            )
        if far:
            reason = reason.then("Far ones with too little company for a topic wait here.")
        operators.merge_doc(tree, node, placements.rows[at], reason)


def _may_be_a_new_field(tree: Tree, topics: list[Topic]) -> bool:
    """Until the leaves are regrouped, each of its topics lies wherever a few shared words have drawn it."""
    documents = sum(len(topic.rows) for topic in topics if not topic.strange)
    is_large = documents >= leaf_share(tree.worded, short=tree.space.short)
    return is_large or sum(topic.strange for topic in topics) > 1


def _out_of_shape(tree: Tree) -> bool:
    """Whether nodes that are not the user's break the readable shape. `is_miscounted` sees to the top."""
    protected = Regions(tree).protected
    for node in tree.nodes:
        children = tree.topics(node)
        if node != ROOT and len(set(children) - protected) > MAX_CHILDREN:
            return True
        if len(children) == 1 and (node == ROOT or node not in protected):
            return True
    return len(tree.nodes) - len(protected) >= node_budget(tree.worded)
