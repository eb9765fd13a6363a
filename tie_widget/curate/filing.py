"""Documents whose place is not a policy's to decide: those with a category, and those without words."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..tree import operators
from ..tree.node import FILED, OUTSIDE, ROOT, CategoryKey, category_key
from ..tree.sentences import Case
from ..tree.tree import Tree
from ..vectors.geometry import closest, grouped

MAX_LEVELS = 50
MAX_CATEGORIES = 10_000

WITH_CATEGORY = Case("category", "{count:,} came with the category “{path}”.")
NEW_CATEGORY = Case("new category", "“{name}” is one of your categories.")
UNLABELLED_CATEGORY = Case("unlabelled category", "A new category.")
USABLE_NOW = Case("usable now", "{count:,} can be read with the new settings, and are closest to this topic.")

Path = tuple[str, ...]


def file_documents(tree: Tree, rows: np.ndarray, categories: Sequence[Path] | None) -> np.ndarray:
    """Place these documents, and return the others."""
    if categories is not None:
        _by_category(tree, rows, categories)
    rows = rows[tree.placed[rows] == OUTSIDE]
    usable = tree.usable(rows)
    if not usable.all():
        operators.merge_wordless(tree, rows[~usable])
    return rows[usable]


def refile(tree: Tree) -> None:
    """Under other settings, some documents have no usable words any more, and some have got them."""
    rows, wordless = tree.rows(), tree.wordless
    usable, set_aside = tree.usable(rows), tree.placed[rows] == wordless
    if len(silenced := rows[~usable & ~set_aside & tree.movable(rows)]):
        operators.merge_wordless(tree, silenced)
    if len(readable := rows[usable & set_aside]):
        for node, at in _closest(tree, tree.holders() or [ROOT], readable):
            operators.move_doc(tree, node, readable[at], USABLE_NOW.given(count=len(at)))
    operators.prune(tree, "The new settings left it so.")


def category_nodes(tree: Tree) -> dict[CategoryKey, int]:
    return {key: node for node, record in tree.nodes.items() for key in record.categories}


def _by_category(tree: Tree, rows: np.ndarray, categories: Sequence[Path]) -> None:
    positions: dict[Path, list[int]] = {}
    for position, (path, node) in enumerate(zip(categories, tree.placed[rows].tolist(), strict=True)):
        if path and node == OUTSIDE:
            positions.setdefault(path, []).append(position)
    if len(positions) > MAX_CATEGORIES:
        raise ValueError(
            f"There are {len(positions):,} different categories, and the limit is {MAX_CATEGORIES:,}. "
            "Is categories= a column of ids or free text?"
        )
    known = category_nodes(tree)
    for path, found in positions.items():
        for home, at in _homes(tree, _category(tree, path, known), rows[found]):
            reason = WITH_CATEGORY.given(count=len(at), path=" › ".join(path))
            operators.merge_doc(tree, home, rows[found][at], reason, hold=FILED)


def _category(tree: Tree, path: Path, known: dict[CategoryKey, int]) -> int:
    """The node for a path. The levels that are not `known` are made, and become known."""
    if len(path) > MAX_LEVELS:
        raise ValueError(f"The category “{path[0]} › …” has {len(path):,} levels; the limit is {MAX_LEVELS}.")
    node = ROOT
    for level, name in enumerate(path, 1):
        key = category_key(path[:level])
        if key not in known:
            known[key] = operators.insert_category(tree, node, name, key, NEW_CATEGORY.given(name=name))
            if not tree.nodes[known[key]].labelled:
                operators.label_cluster(tree, known[key], UNLABELLED_CATEGORY.given())
        node = known[key]
    return node


def _homes(tree: Tree, node: int, rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """The category itself; or, if the user has split all its documents into parts, the closest part."""
    parts = [
        child for child in tree.topics(node) if not tree.nodes[child].categories and len(tree.members[child])
    ]
    if len(tree.members[node]) or not parts:
        return grouped(np.full(len(rows), node))
    return _closest(tree, parts, rows)


def _closest(tree: Tree, nodes: list[int], rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    best, _ = closest(tree.vectors[rows], tree.stats.own(nodes))
    return grouped(np.array(nodes)[best])
