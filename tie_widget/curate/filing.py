"""Documents whose place is not a policy's to decide: those with a category, and those without words."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..tree import operators
from ..tree.node import FILED, OUTSIDE, ROOT, Node
from ..tree.tree import Tree
from ..vectors.geometry import closest, grouped

MAX_LEVELS = 50
MAX_CATEGORIES = 10_000

Path = tuple[str, ...]


def file_documents(tree: Tree, rows: np.ndarray, categories: Sequence[Path] | None) -> np.ndarray:
    """Place these documents, and return the others."""
    if categories is not None:
        _by_category(tree, rows, categories)
    rows = rows[tree.placed[rows] == OUTSIDE]
    empty = tree.wording.tokens.lengths(rows) == 0
    if empty.any():
        node = tree.wordless or operators.create(tree, Node(ROOT, wordless=True))
        operators.merge_doc(tree, node, rows[empty], f"{empty.sum():,} with no usable words.")
    return rows[~empty]


def _by_category(tree: Tree, rows: np.ndarray, categories: Sequence[Path]) -> None:
    positions: dict[Path, list[int]] = {}
    for at, (path, node) in enumerate(zip(categories, tree.placed[rows].tolist(), strict=True)):
        if path and node == OUTSIDE:
            positions.setdefault(path, []).append(at)
    if len(positions) > MAX_CATEGORIES:
        raise ValueError(
            f"There are {len(positions):,} different categories, and the limit is {MAX_CATEGORIES:,}. "
            "Is categories= a column of ids or free text?"
        )
    known = {path: node for node, record in tree.nodes.items() for path in record.categories}
    for path, found in positions.items():
        if len(path) > MAX_LEVELS:
            raise ValueError(
                f"The category “{path[0]} › …” has {len(path):,} levels; the limit is {MAX_LEVELS}."
            )
        node, key = ROOT, Path()
        for name in path:
            key += (" ".join(name.casefold().split()),)
            if key not in known:
                known[key] = _category(tree, node, name, key)
            node = known[key]
        operators.mark(tree, "hold", rows[found], FILED)
        reason = f"came with the category “{' › '.join(path)}”."
        for home, some in _homes(tree, node, rows[found]):
            operators.merge_doc(tree, home, rows[found][some], f"{len(some):,} {reason}")


def _homes(tree: Tree, node: int, rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """The category itself; or, if the user has split all its documents into parts, the closest part."""
    parts = [
        child for child in tree.topics(node) if not tree.nodes[child].categories and len(tree.members[child])
    ]
    if len(tree.members[node]) or not parts:
        return grouped(np.full(len(rows), node))
    return grouped(np.array(parts)[closest(tree.vectors[rows], tree.stats.own(parts))[0]])


def _category(tree: Tree, parent: int, name: str, key: Path) -> int:
    """The node for a category that is new: one that the user gave this very name, or else a new one."""
    for child in tree.topics(parent):
        if (record := tree.nodes[child]).named and record.name.casefold() == name.casefold():
            operators.amend(tree, child, categories=(*record.categories, key), pinned=True)
            return child
    node = operators.create(tree, Node(parent, name, named=True, pinned=True, categories=(key,)))
    tree.log("insert_child", node, f"“{name}” is one of your categories.", [parent])
    operators.label_cluster(tree, node, "A new category.")
    return node
