"""Generate a tree, for the first time or again."""

import numpy as np

from ..evolve.plus.main_topics import users_main_topics
from ..generate.first_level import with_main_topics
from ..generate.generator import Generator
from ..generate.shape import MAX_DEPTH, leaf_budget
from ..tree import operators
from ..tree.matching import match
from ..tree.node import ROOT
from ..tree.outline import Outline
from ..tree.regions import Regions
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import unit

BUILT = Case("built", "{documents:,} documents were clustered into {topics:,} topics.")
REBUILT = Case(
    "rebuilt", "{documents:,} documents were clustered afresh; {matched:,} of {nodes:,} nodes kept their ids."
)
WEIGHED = Case("weighed afresh", "Terms are weighed afresh, on {documents:,} documents.")
REHOUSED = Case("rehoused", "The main topics are full, and this is the most similar one ({similarity:.2f}).")
IN_A_NEW_TREE = Case("in a new tree", "The tree was rebuilt.")


def build(tree: Tree, generator: Generator, rows: np.ndarray) -> None:
    """Generate the first tree, under a bare root."""
    outline = Outline([-1], np.zeros(0, int))
    if len(rows):
        outline = _outline(tree, generator, rows, leaf_budget(len(rows), short=tree.space.short), ROOT)
    reason = BUILT.given(documents=len(rows), topics=len(np.unique(outline.placed)))
    operators.generate(tree, outline, rows, {0: ROOT}, reason)


def rebuild(tree: Tree, generator: Generator) -> None:
    """Generate each region afresh. A protected node keeps its documents, and is rebuilt inside."""
    operators.reweigh(tree, WEIGHED.given(documents=tree.size()))
    protected, documents = Regions(tree).protected, tree.worded
    may_move = sorted(protected - set(users_main_topics(tree)), key=lambda node: (-tree.depth(node), node))
    anchors = [node for node in tree.subtree() if node == ROOT or (node in protected and tree.topics(node))]
    for anchor in anchors:
        free, kept = _region(tree, anchor, protected)
        rows = np.sort(np.concatenate([tree.members[node] for node in free]))
        rows = rows[tree.movable(rows)]
        if len(rows) and (anchor == ROOT or len(free) > 1):
            leaves = max(1, leaf_budget(documents, short=tree.space.short) * len(rows) // documents)
            _replace(tree, _outline(tree, generator, rows, leaves, anchor), rows, free, kept)
    operators.prune(tree, "The rebuild left it so.")
    if tree.setup.main_topics is not None:
        _house(tree, may_move)
    operators.refresh_centroids(tree)
    for node in [node for node, record in tree.nodes.items() if record.name]:
        operators.alter_label(tree, node, IN_A_NEW_TREE.given())


def _house(tree: Tree, kept: list[int]) -> None:
    """While there are too many main topics, put one of these under the most similar of the others."""
    homeless = [node for node in kept if node in tree.topics(ROOT)]
    for node in homeless:
        mains = sorted(set(tree.topics(ROOT)) - set(homeless) - set(users_main_topics(tree)))
        if not mains or len(tree.topics(ROOT)) <= (tree.setup.main_topics or 0):
            return
        directions = unit(np.array([tree.stats.branch(each).total for each in [node, *mains]]))
        similarities = directions[1:] @ directions[0]
        closest = mains[similarities.argmax()]
        reason = REHOUSED.given(similarity=similarities.max())
        if tree.topics(closest):
            operators.move_cluster(tree, node, closest, reason)
        else:
            operators.insert_parent(tree, [closest, node], ROOT, reason)


def _region(tree: Tree, anchor: int, protected: set[int]) -> tuple[list[int], list[int]]:
    """The anchor and the nodes under it that are free to go, parents first; and the protected at its edge."""
    free, kept = [anchor], []
    for node in free:
        for child in tree.topics(node):
            if child in protected:
                kept.append(child)
            else:
                free.append(child)
    return free, kept


def _outline(tree: Tree, generator: Generator, rows: np.ndarray, leaves: int, anchor: int) -> Outline:
    rng = np.random.default_rng(tree.setup.seed)
    vectors = tree.vectors[rows]
    outline = generator.generate(vectors, leaves, max(MAX_DEPTH - tree.depth(anchor), 1), rng)
    parents, placed = list(outline.parents), np.asarray(outline.placed)
    ordered = all(0 <= parent < at for at, parent in enumerate(parents) if at)
    if not ordered or placed.shape != rows.shape or not 0 <= placed.min() <= placed.max() < len(parents):
        raise ValueError(
            f"{generator!r} returned a bad Outline: parents must come before their children, and "
            f"each of the {len(rows):,} documents must be placed in one of its nodes."
        )
    outline = Outline([int(parent) for parent in parents], placed)
    if anchor != ROOT or tree.setup.main_topics is None:
        return outline
    mains = set(tree.topics(ROOT))
    kept = mains & Regions(tree).protected
    count = max(tree.setup.main_topics - len(kept), 1)
    if kept:  # a few strays beside them are not cut up to fill the list
        count = min(count, max(leaves, len(mains - kept)))
    return with_main_topics(outline, vectors, count, rng)


def _replace(tree: Tree, outline: Outline, rows: np.ndarray, free: list[int], kept: list[int]) -> None:
    if len(outline.parents) == 1 and kept:  # the documents are a topic beside the kept ones, not above them
        outline = Outline([-1, 0], outline.placed + 1)
    matched = match(tree, free, tree.placed[rows], outline, np.ones(len(rows)))
    reason = REBUILT.given(documents=len(rows), matched=len(matched) - 1, nodes=len(free) - 1)
    operators.generate(tree, outline, rows, matched, reason, replaced=free, kept=kept)
