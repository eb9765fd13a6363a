"""Decide which of a batch's documents are new, and which are new versions of old ones."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..corpus.store import Corpus, Part
from ..readers import papers
from ..readers.batch import AdvisedError, Batch
from ..readers.cells import spell
from ..readers.columns import folded
from ..tree.node import ASSIGNED, OUTSIDE, category_key
from ..tree.tree import NO_ROWS, Tree
from .filing import category_nodes

OnExisting = Literal["error", "update", "skip"]
MAX_DOCUMENTS = 5_000_000


class ChangedTextError(AdvisedError):
    """Some of a batch's ids are known, with other texts."""


@dataclass(frozen=True, eq=False)
class Intake:
    batch: Batch  # the documents to add
    replaced: np.ndarray = field(default_factory=NO_ROWS.copy)  # the rows of the old versions of some
    staying: np.ndarray = field(default_factory=NO_ROWS.copy)  # those whose new version keeps their place
    outdated: int = 0  # skipped rows that came with other metadata or another category


def sift(tree: Tree, batch: Batch, on_existing: OnExisting) -> Intake:
    if on_existing not in ("error", "update", "skip"):
        raise ValueError(f'on_existing must be "error", "update" or "skip", not {on_existing!r}.')
    check_size(len(tree.corpus) + len(batch))
    batch = _with_known_headers(tree, _with_known_papers_ids(tree, batch))
    if batch.ids is None:
        return Intake(batch)
    rows = rows_of(tree, batch.ids)
    new, known = np.flatnonzero(rows < 0), np.flatnonzero(rows >= 0)
    if not len(known):
        return Intake(batch)
    old = rows[known]
    other_text = pc.not_equal(tree.corpus.texts(old), batch.texts.take(known)).to_numpy()
    # Two databases seldom agree on every letter of one paper.
    if other_text.any() and on_existing == "error" and not papers.are_papers(batch):
        raise ChangedTextError(
            f"Already here with another text: {listed(batch.ids[at] for at in known[other_text])}.",
            'Pass on_existing="update" to replace the old text, or on_existing="skip" to keep it.',
        )
    if on_existing == "skip":
        return Intake(batch.take(new))

    metadata = _joint_metadata(tree, batch)
    other_cells = _differences(metadata[batch.metadata.columns], old, known + len(tree.corpus))
    other_category = _elsewhere(tree, batch, known, old, other_cells)
    changed = other_text | other_category | other_cells.any(axis=1).to_numpy(bool)
    if on_existing == "error":
        return Intake(batch.take(new), outdated=int(changed.sum()))

    # A document is placed anew for a new text, unless the user assigned it; and always for a new category.
    stays = changed & ~other_category & (~other_text | (tree.hold[old] == ASSIGNED))
    batch = _with_earlier_columns(batch, metadata, rows, len(tree.corpus))
    return Intake(batch.take(np.union1d(new, known[changed])), old[changed], old[stays])


def _with_known_papers_ids(tree: Tree, batch: Batch) -> Batch:
    if not papers.are_papers(batch):
        return batch
    rows, corpus = tree.rows(), tree.corpus
    known = Batch(corpus.texts(rows), corpus.ids(rows), corpus.metadata.take(rows))
    return replace(batch, ids=papers.ids_beside(known, batch))


def check_size(documents: int) -> None:
    if documents > MAX_DOCUMENTS:
        raise ValueError(
            f"A taxonomy holds at most {MAX_DOCUMENTS:,} documents, and this would make {documents:,}. "
            "Fit a sample and predict the rest."
        )


def rows_of(tree: Tree, ids: Iterable[Hashable]) -> np.ndarray:
    """The row of each id's document, or -1 if none is in the tree."""
    rows = np.array(tree.corpus.index.find(ids), np.int32)
    known = np.flatnonzero(rows >= 0)
    rows[known[tree.placed[rows[known]] == OUTSIDE]] = -1
    return rows


def rows_in(tree: Tree, corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """For some rows of another corpus, the tree's row with the same id and the same text, or -1.

    The id is not enough: two previews give their different documents the same fresh ids.
    """
    found = rows_of(tree, corpus.ids(rows))
    known = np.flatnonzero(found >= 0)
    differs = pc.not_equal(tree.corpus.texts(found[known]), corpus.texts(rows[known])).to_numpy()
    found[known[differs]] = -1
    return found


def already_added(tree: Tree, batch: Batch) -> bool:
    """Whether the tree has had all of a batch's ids, removed ones too; or, without ids, this very batch."""
    if batch.ids is not None:
        return -1 not in tree.corpus.index.find(batch.ids)
    corpus = tree.corpus
    return any(
        part.texts.equals(batch.texts) and (tree.placed[start : start + len(part)] != OUTSIDE).any()
        for part, start in zip(corpus.parts, corpus.starts, strict=False)
        if len(part) == len(batch)
    )


def ids_for(tree: Tree, batch: Batch) -> list[Hashable]:
    """The batch's own ids, or numbers that no document has had."""
    if batch.ids is not None:
        return batch.ids
    index, start = tree.corpus.index, len(tree.corpus) + tree.forgotten
    fresh: list[Hashable] = list(range(start, start + len(batch)))
    if start and max(index.find(fresh)) >= 0:
        return list(islice((number for number in count(start) if index.find([number]) == [-1]), len(batch)))
    return fresh


def listed(ids: Iterable[Hashable]) -> str:
    every = list(ids)
    noun = "id" if len(every) == 1 else "ids"
    more = f" and {len(every) - 5:,} more" if len(every) > 5 else ""
    return f"{noun} {', '.join(map(repr, every[:5]))}{more}"


def _with_known_headers(tree: Tree, batch: Batch) -> Batch:
    """A header that differs from an earlier one only in letter case or spacing is that one."""
    if batch.metadata.columns.empty:
        return batch
    known = dict.fromkeys(header for part in tree.corpus.parts for header in part.metadata.columns)
    spelt = {folded(header): header for header in known}
    headers = [own if own in known else spelt.get(folded(own), own) for own in batch.metadata.columns]
    if len(set(headers)) < len(headers):  # the batch has both spellings, so they are two columns
        return batch
    return replace(batch, metadata=batch.metadata.set_axis(headers, axis=1))


def _joint_metadata(tree: Tree, batch: Batch) -> pd.DataFrame:
    """The corpus's metadata with the batch's below it, so that a column has one type for both."""
    return tree.corpus.extended(Part(batch.texts, batch.ids or [], batch.metadata, None, ())).metadata


def _differences(metadata: pd.DataFrame, old: np.ndarray, new: np.ndarray) -> pd.DataFrame:
    """For each pair of rows and each column, whether they differ."""
    differs = pd.DataFrame(False, index=range(len(old)), columns=metadata.columns)
    for name, column in metadata.items():
        before, after = (column.take(rows).reset_index(drop=True) for rows in (old, new))
        if not before.equals(after):
            same = [_plain(one) == _plain(other) for one, other in zip(before, after, strict=True)]
            differs[name] = ~np.array(same, bool)
    return differs


def _plain(cell: Any) -> str:
    """A cell as text, the same whichever kind of file it has been through."""
    return spell(cell.tolist() if isinstance(cell, np.ndarray) else cell)


def _elsewhere(
    tree: Tree, batch: Batch, known: np.ndarray, old: np.ndarray, other_cells: pd.DataFrame
) -> np.ndarray:
    """Which known documents come with a category that they are not under.

    One that the user has assigned elsewhere does not count while its category's columns are as they were.
    """
    if batch.categories is None:
        return np.zeros(len(known), bool)
    paths = [batch.categories[at] for at in known.tolist()]
    nodes = category_nodes(tree)
    node_of = {path: nodes.get(category_key(path), OUTSIDE) for path in set(paths)}
    homes = tree.placed[old].tolist()
    elsewhere = np.array(
        [
            bool(path) and node_of[path] not in tree.lineage(home)
            for path, home in zip(paths, homes, strict=True)
        ]
    )
    if columns := [
        name for name in other_cells if folded(name) in map(folded, batch.columns.categories or ())
    ]:
        elsewhere &= (tree.hold[old] != ASSIGNED) | other_cells[columns].any(axis=1).to_numpy(bool)
    return elsewhere


def _with_earlier_columns(batch: Batch, metadata: pd.DataFrame, rows: np.ndarray, start: int) -> Batch:
    """A new version keeps the old one's cells in the columns that its batch lacks."""
    lacking = metadata.drop(columns=batch.metadata.columns)
    earlier = lacking.take(np.where(rows >= 0, rows, start + np.arange(len(rows)))).reset_index(drop=True)
    return replace(batch, metadata=pd.concat([batch.metadata, earlier.dropna(axis=1, how="all")], axis=1))
