"""The user's corrections. Each checks what it is asked, and does nothing if that already holds."""

from collections.abc import Sequence

import numpy as np

from ..generate.halving import bisect
from ..generate.kinship import kinship
from ..readers.cells import mended
from ..tree import operators
from ..tree.node import ASSIGNED, FILED, FREE, OUTSIDE, ROOT, Node
from ..tree.tree import Tree
from ..vectors.geometry import grouped
from .filing import MAX_LEVELS


def rename(tree: Tree, node: int, name: str) -> None:
    if not isinstance(name, str) or not (name := mended(name).strip()):
        raise ValueError("A name must be some text.")
    old = tree.nodes[node]
    if (old.name, old.named) != (name, True):
        operators.amend(tree, node, name=name, named=True)
        if node != ROOT and not old.wordless:
            _file(tree, node)
        tree.log("rename", node, f"Renamed “{old.name}” to “{name}”.")


def pin(tree: Tree, node: int) -> None:
    if not tree.nodes[_topic(tree, node, "pinned")].pinned:
        _pin(tree, node)
        tree.log(
            "pin",
            node,
            f"Pinned “{tree.nodes[node].name}”: no batch will dissolve it, split it or take its documents.",
        )


def unpin(tree: Tree, node: int) -> None:
    if tree.nodes[node].pinned:
        operators.amend(tree, node, pinned=False)
        tree.log("unpin", node, f"Unpinned “{tree.nodes[node].name}”: later batches may reshape it.")


def merge(tree: Tree, nodes: Sequence[int]) -> None:
    """The highest of the nodes, or of those the largest, takes the others in, and is pinned."""
    nodes = [_topic(tree, node, "merged") for node in dict.fromkeys(nodes)]
    if len(nodes) < 2:
        return
    tops = [node for node in nodes if not set(nodes) & set(tree.lineage(tree.nodes[node].parent))]
    stays = max(tops, key=lambda node: (tree.nodes[node].named, tree.size(node)))
    others = sorted(set(nodes) - {stays}, key=lambda node: (-tree.depth(node), node))
    names = ", ".join(f"“{tree.nodes[node].name}”" for node in others)
    left = [tree.nodes[node].parent for node in others]
    operators.merge_clusters(tree, stays, others, f"Merged {names} into “{tree.nodes[stays].name}”.")
    _pin(tree, stays)
    _tidy(tree, [stays, *left])


def split(tree: Tree, node: int, into: int) -> None:
    """A leaf's documents go into new children. An inner node's children part into it and a new sibling."""
    if into < 2:
        raise ValueError(f"A node is split into 2 or more parts, not {into}.")
    if node != ROOT or tree.topics(ROOT):
        _topic(tree, node, "split")
    rows = tree.members[node]
    rows = rows[(tree.hold[rows] != ASSIGNED) & (tree.wording.tokens.lengths(rows) > 0)]
    if len(tree.topics(node)) > 1 and 2 * len(rows) < tree.size(node):
        if into != 2:
            raise ValueError(f"“{tree.nodes[node].name}” has subtopics, which can only be parted in two.")
        made = _part_children(tree, node)
    else:
        groups = _groups(tree, rows, into)
        if not groups.any():
            raise ValueError(
                f"“{tree.nodes[node].name}” cannot be split: its unassigned documents are all alike."
            )
        parts = [rows[at] for _, at in grouped(groups)]
        sizes = " and ".join(f"{len(part):,}" for part in parts)
        made = operators.split_cluster(
            tree, node, parts, node, f"Split “{tree.nodes[node].name}” into topics of {sizes} documents."
        )
    for part in {node, *made} - {ROOT}:
        _pin(tree, part)
    _tidy(tree, [node])


def move(tree: Tree, node: int, under: int) -> None:
    """Both ends are pinned, so that no batch parts them again."""
    _topic(tree, node, "moved")
    if tree.nodes[under].wordless:
        raise ValueError("Nothing can go under the node for documents without usable words.")
    if node in tree.lineage(under):
        raise ValueError(
            f"“{tree.nodes[node].name}” cannot move under “{tree.nodes[under].name}”, which is "
            f"{'itself' if node == under else 'under it'}: that would make a cycle."
        )
    if (left := tree.nodes[node].parent) == under:
        return
    operators.move_cluster(
        tree, node, under, f"Moved “{tree.nodes[node].name}” under “{tree.nodes[under].name}”."
    )
    if max(map(tree.depth, tree.subtree(node))) > MAX_LEVELS:
        raise ValueError(f"The tree would be more than {MAX_LEVELS} levels deep.")
    for end in {node, under} - {ROOT}:
        _pin(tree, end)
    _tidy(tree, [node, under, left])


def assign(tree: Tree, rows: np.ndarray, node: int) -> None:
    if tree.nodes[node].wordless:
        raise ValueError("Documents cannot be assigned to the node for those without usable words.")
    rows = rows[(tree.placed[rows] != node) | (tree.hold[rows] != ASSIGNED)]
    if len(rows):
        left = set(tree.placed[rows].tolist())
        operators.mark(tree, "hold", rows, ASSIGNED)
        operators.move_doc(
            tree,
            node,
            rows,
            f"Assigned {len(rows):,} document{'s' * (len(rows) > 1)} to “{tree.nodes[node].name}”.",
        )
        _tidy(tree, [node, *left])


def remove(tree: Tree, rows: np.ndarray, reason: str = "removed by hand") -> None:
    """Every label above the documents is taken afresh, so that none goes on showing their words."""
    left = set(tree.placed[rows].tolist())
    for node, at in grouped(tree.placed[rows]):
        operators.mark(tree, "hold", rows[at], FREE)
        operators.put(tree, rows[at], OUTSIDE)
        tree.log("remove_doc", node, f"{len(at):,} {reason}.")
    _tidy(tree, [above for node in left for above in tree.lineage(node)])


def supersede(tree: Tree, old: np.ndarray) -> None:
    """Remove documents whose new texts have arrived. One that the user assigned stays where she put it."""
    if not len(old):
        return
    assigned = old[tree.hold[old] == ASSIGNED]
    heirs = np.array(tree.corpus.index.find(tree.corpus.ids(assigned)), np.int32)
    for node, at in grouped(tree.placed[assigned]):
        operators.mark(tree, "hold", heirs[at], ASSIGNED)
        operators.merge_doc(
            tree, node, heirs[at], f"{len(at):,} with a new text, which had been assigned here."
        )
    remove(tree, old, "replaced by a new text")


def _topic(tree: Tree, node: int, done: str) -> int:
    if node == ROOT or tree.nodes[node].wordless:
        what = "The root" if node == ROOT else "The node for documents without usable words"
        raise ValueError(f"{what} cannot be {done}.")
    return node


def _pin(tree: Tree, node: int) -> None:
    operators.amend(tree, node, pinned=True)
    _file(tree, node)


def _file(tree: Tree, node: int) -> None:
    rows = tree.members[node]
    operators.mark(tree, "hold", rows[tree.hold[rows] == FREE], FILED)


def _groups(tree: Tree, rows: np.ndarray, count: int) -> np.ndarray:
    """Halve the largest group that can be, until there are so many."""
    groups, whole, rng = np.zeros(len(rows), int), set[int](), tree.random()
    while len(sizes := np.bincount(groups)) < count and len(whole) < len(sizes):
        largest = next(group for group in np.argsort(-sizes, kind="stable").tolist() if group not in whole)
        at = np.flatnonzero(groups == largest)
        if (leaving := bisect(tree.vectors[rows[at]], rng, trials=8)).any():
            groups[at[leaving]] = len(sizes)
        else:
            whole.add(largest)
    return groups


def _part_children(tree: Tree, node: int) -> list[int]:
    children, parent = tree.topics(node), tree.nodes[node].parent
    branches = [tree.stats.branch(child) for child in children]
    sizes = np.array([branch.size + 1 for branch in branches])
    related = kinship([branch.total for branch in branches], sizes)
    one, other = divmod(int((related + 2 * np.eye(len(children))).argmin()), len(children))
    leaving = related[one] > related[other]
    leaving[one], leaving[other] = True, False
    leaving = leaving if 2 * sizes[leaving].sum() <= sizes.sum() else ~leaving
    movers = np.array(children)[leaving].tolist()
    new = movers[0] if len(movers) == 1 else operators.create(tree, Node(parent))
    for child in movers:
        operators.amend(tree, child, parent=parent if child == new else new)
    tree.log(
        "split_cluster",
        node,
        f"Split “{tree.nodes[node].name}”: {len(movers)} of its {len(children)} children are now beside it.",
        [new],
    )
    return [new]


def _tidy(tree: Tree, changed: Sequence[int | None]) -> None:
    operators.prune(tree, "A correction left it so.")
    for node in sorted(node for node in tree.nodes.keys() & set(changed) if node is not None):
        operators.alter_label(tree, node, "Its documents or its place changed.")
