"""Score a finished step, and write it up for the history."""

import hashlib
import zlib
from dataclasses import replace

import numpy as np
import pandas as pd

from ..corpus.store import Part
from ..evaluate.drift import with_drift
from ..evaluate.lexical import reference_scores
from ..evaluate.reference import Reference
from ..history.history import History
from ..tree.edits import Create
from ..tree.log import Step
from ..tree.tree import Tree
from .summary import summary


def scored(step: Step, tree: Tree, history: History | None, reference: Reference | None) -> Step:
    """The step with its quality, drift, summary and key. `history` leads up to it."""
    before, last = (history.tree, history.last) if history else (None, None)
    known = before.nodes | tree.nodes if before else tree.nodes
    subjects = (operation.node for operation in step.operations)
    step = replace(
        step,
        quality=_quality(tree, reference),
        size=tree.size(),
        nodes=len(tree.nodes),
        names={node: known[node].name for node in subjects if node in known},
        key=_key(step, last.key if last else str(tree.setup.seed)),
    )
    step = with_drift(step, last)
    return replace(step, summary=summary(step, before, tree))


def _quality(tree: Tree, reference: Reference | None) -> dict[str, float]:
    quality = {"cohesion": tree.stats.held_out_cohesion()}
    if reference is not None:
        parents = {node: record.parent for node, record in tree.nodes.items()}
        labels = {node: record.labels for node, record in tree.nodes.items()}
        quality |= reference_scores(parents, labels, reference, languages=tree.corpus.parts[-1].languages)
    return quality


def _key(step: Step, previous: str) -> str:
    """The same work gives the same key, so that a notebook that is run again may save over its own file.

    Our names for topics play no part, since a language model never gives the same ones twice.
    """
    digest = hashlib.blake2b(repr((previous, step.kind, step.name, step.request)).encode(), digest_size=12)
    if step.part is not None:
        digest.update(_fingerprint(step.part))
    for operation in step.operations:
        categories = [edit.record.categories for edit in operation.edits if isinstance(edit, Create)]
        digest.update(f"{operation.operator} {operation.node} {operation.others} {categories}".encode())
        digest.update(operation.rows.tobytes())
    return digest.hexdigest()


def _fingerprint(part: Part) -> bytes:
    _, offsets, data = part.texts.buffers()
    first, last = np.frombuffer(offsets, np.int64)[[part.texts.offset, part.texts.offset + len(part)]]
    pieces = [repr((zlib.crc32(data[first:last] if data else b""), part.ids)).encode()]
    for name, column in part.metadata.items():
        cells = column.map(repr) if column.dtype == object else column
        pieces += [repr(name).encode(), pd.util.hash_pandas_object(cells, index=False).to_numpy().tobytes()]
    return b"".join(pieces)
