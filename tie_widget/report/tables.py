"""A tree's nodes and documents as DataFrames, and its outline as text."""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from ..tree.node import OUTSIDE, ROOT
from ..tree.tree import Tree

SEPARATOR = " › "


def paths(tree: Tree) -> dict[int, tuple[str, ...]]:
    """Each node's names from the first level down. The root has none."""
    found: dict[int, tuple[str, ...]] = {ROOT: ()}
    for node in tree.subtree():
        found.update((child, (*found[node], tree.nodes[child].name)) for child in tree.children[node])
    return found


def nodes(tree: Tree) -> pd.DataFrame:
    ids, stats, names = sorted(tree.nodes), tree.stats, paths(tree)
    records = [tree.nodes[node] for node in ids]
    stats.branch(ROOT)  # measures all that has changed in one go
    columns = {
        "parent": pd.array([record.parent for record in records], "Int64"),
        "name": [record.name for record in records],
        "labels": [list(record.labels) for record in records],
        "path": [SEPARATOR.join(names[node]) for node in ids],
        "depth": np.array([len(names[node]) for node in ids]),
        "size": np.array([stats.size(node) for node in ids]),
        "cohesion": np.array([stats.branch(node).cohesion for node in ids]),
        "deviation": np.array(stats.deviations(ids)),
        "pinned": np.array([record.pinned for record in records]),
        "description": [record.description for record in records],
    }
    return pd.DataFrame(columns, index=pd.Index(ids, name="node"))


def documents(tree: Tree, rows: np.ndarray) -> pd.DataFrame:
    columns = {
        "text": tree.corpus.texts(rows).to_pandas().array,
        "node": tree.placed[rows].astype(np.int64),
        "batch": tree.corpus.batch_of(rows),
        "similarity": tree.similarity[rows].astype(float),
    }
    return pd.DataFrame(columns, index=pd.Index(tree.corpus.ids(rows), name="id"))


def moves(before: Tree, after: Tree) -> pd.DataFrame:
    """The documents that both trees have, in different nodes."""
    rows = before.rows()
    rows = rows[(after.placed[rows] != before.placed[rows]) & (after.placed[rows] != OUTSIDE)]
    table = documents(after, rows)[["text", "node"]]
    table.insert(1, "from", [before.nodes[node].name for node in before.placed[rows].tolist()])
    table.insert(2, "to", [after.nodes[node].name for node in table["node"]])
    return table


def metadata(tree: Tree, rows: np.ndarray) -> pd.DataFrame:
    return _metadata(tree).take(rows).set_axis(pd.Index(tree.corpus.ids(rows), name="id"))


def metadata_columns(tree: Tree) -> list[Hashable]:
    """The user's columns, less those that only removed documents had a value in."""
    if not tree.has_removed:
        return list(dict.fromkeys(name for part in tree.corpus.parts for name in part.metadata.columns))
    filled = tree.corpus.metadata.notna()
    return filled.columns[filled.take(tree.rows()).any() | ~filled.any()].tolist()


def _metadata(tree: Tree) -> pd.DataFrame:
    return tree.corpus.metadata[metadata_columns(tree)] if tree.has_removed else tree.corpus.metadata


def documents_with_topics(tree: Tree, rows: np.ndarray) -> pd.DataFrame:
    """The text, the topic's name at each level, and the metadata. Our column names give way to the user's."""
    table, names = documents(tree, rows), paths(tree)
    homes, home = np.unique(table["node"], return_inverse=True)
    depth = max((len(names[node]) for node in homes.tolist()), default=0)
    padded = [names[node] + (None,) * (depth - len(names[node])) for node in homes.tolist()]
    levels = (
        pd.DataFrame(padded, columns=[f"level_{level + 1}" for level in range(depth)])
        .take(home)
        .set_axis(table.index)
    )
    ours = pd.concat([table[["text", "node"]], levels, table[["batch", "similarity"]]], axis=1)
    theirs = _metadata(tree).take(rows).set_axis(table.index)
    return pd.concat([ours.rename(columns={name: f"tie_{name}" for name in theirs.columns}), theirs], axis=1)


def document_shares(tree: Tree, depth: int) -> pd.DataFrame:
    """For each document, the share of its passages under each topic at `depth`, or in a leaf above that."""
    rows = tree.rows()
    origins = metadata(tree, rows).filter(["document", "page", "passage"])
    if "document" not in origins or origins["document"].isna().all():
        raise ValueError("These documents are no passages. Fit tie_widget.passages(docs) to have some.")
    if "passage" in origins and (twice := origins.duplicated() & origins["passage"].notna()).any():
        raise ValueError(
            f"The passages of more than one document came as {origins['document'][twice].tolist()[0]!r}. "
            "Give the documents ids of their own, with passages(docs, id=...), and add each once."
        )
    names = {
        node: SEPARATOR.join(path[:depth]) or tree.nodes[ROOT].name for node, path in paths(tree).items()
    }
    homes = origins.assign(topic=[names[node] for node in tree.placed[rows].tolist()])
    counts = homes.groupby(["document", "topic"], sort=False).size().unstack(fill_value=0)
    in_outline = dict.fromkeys(names[node] for node, _ in largest_first(tree, depth))
    return counts.div(counts.sum(axis=1), axis=0)[[name for name in in_outline if name in counts]]


def outline(tree: Tree, depth: int | None = None) -> str:
    """A line for each node down to `depth`, the largest sibling first, with its size and id."""
    return "\n".join(
        f"{'  ' * level}{tree.nodes[node].name} ({tree.size(node):,}) #{node}"
        for node, level in largest_first(tree, depth)
    )


def largest_first(tree: Tree, depth: int | None) -> Iterator[tuple[int, int]]:
    """Each node down to `depth` with its level, directly before those under it."""
    pending = [(ROOT, 0)]
    while pending:
        node, level = pending.pop()
        yield node, level
        if depth is None or level < depth:
            children = sorted(tree.children[node], key=lambda child: (tree.size(child), -child))
            pending += [(child, level + 1) for child in children]
