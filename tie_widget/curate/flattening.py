"""A tree without its past: no earlier steps, and no trace of removed documents."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..corpus.store import Part
from ..naming.closing import close
from ..tree import operators
from ..tree.log import NodeEdit, Operation, Reweigh
from ..tree.node import OUTSIDE, ROOT, Node
from ..tree.tree import NO_ROWS, Tree
from ..vectors.space import Basis


def flattened(tree: Tree) -> tuple[Tree, tuple[Operation, ...]]:
    """The same nodes and documents, and the operations that make them from nothing."""
    live, corpus = tree.rows(), tree.corpus
    flat, whole = Tree(tree.stop_words, tree.seed), len(live) == len(corpus)
    if whole:
        flat.corpus, flat.wording = corpus, tree.wording
        flat.make_room()
    else:
        kept = np.split(tree.placed != OUTSIDE, corpus.starts[1:-1])
        flat.replay(
            [_only(part, np.flatnonzero(mask)) for part, mask in zip(corpus.parts, kept, strict=True)], ()
        )

    def renumbered(row: int) -> int:
        return int(live.searchsorted(row))

    flat.edit(Reweigh(flat.basis, Basis(renumbered(tree.basis.rows) or len(live), NO_ROWS)))
    flat.forgotten, stale = tree.forgotten + len(corpus) - len(live), []
    for node in tree.subtree():
        if not whole and not any(_is_needed(tree, below) for below in tree.subtree(node)):
            continue
        record = replace(old := tree.nodes[node], centred=old.centred and (renumbered(old.centred) or None))
        scrubbed = record if whole else _scrubbed(flat, record)
        flat.edit(NodeEdit(node, None, scrubbed))
        stale += [node] * (scrubbed != record)
    rows = np.arange(len(live), dtype=np.int32)
    operators.put(flat, rows, tree.placed[live])
    operators.mark(flat, "hold", rows, tree.hold[live])
    operators.mark(flat, "similarity", rows, tree.similarity[live])
    flat.log("generate", ROOT, "The taxonomy as it was saved, without its history.")
    made, flat.next_id = flat.finish(), tree.next_id
    for node in stale:
        operators.alter_label(flat, node, "It was labelled by documents that are gone.")
    return flat, made + close(flat)


def _is_needed(tree: Tree, node: int) -> bool:
    """A category that only removed documents had is a trace of them, unless the user has renamed it."""
    record = tree.nodes[node]
    from_data = any(" ".join(record.name.casefold().split()) == path[-1] for path in record.categories)
    return len(tree.members[node]) > 0 or not from_data


def _only(part: Part, rows: np.ndarray) -> Part:
    metadata = part.metadata.take(rows).reset_index(drop=True) if len(rows) else pd.DataFrame()
    for at, (_, column) in enumerate(metadata.items()):
        if isinstance(column.dtype, pd.CategoricalDtype):
            metadata.isetitem(at, column.cat.remove_unused_categories().array)
    embeddings = None if part.embeddings is None else part.embeddings[rows]
    ids = [part.ids[row] for row in rows.tolist()]
    return replace(part, texts=part.texts.take(rows), ids=ids, metadata=metadata, embeddings=embeddings)


def _scrubbed(tree: Tree, node: Node) -> Node:
    """Without the labels, and the name unless it is the user's, whose words no document has any more."""

    def attested(text: str) -> bool:
        find = tree.wording.vocabulary.words.find
        return all(
            find([word]) != [-1] or -1 not in find(word.split("-")) for word in text.replace(",", "").split()
        )

    keeps_name = node.named or node.wordless or node.parent is None or attested(node.name)
    phrases = tuple(filter(attested, node.phrases)) if keeps_name else ()
    return replace(
        node,
        name=node.name if keeps_name else "",
        phrases=phrases,
        labels=tuple(filter(attested, node.labels)),
    )
