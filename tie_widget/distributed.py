"""Dask frames: a tree is built from a sample of one, and its rows are placed on the workers."""

from __future__ import annotations

import copy
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .readers.batch import Columns
from .readers.reading import read
from .readers.roles import check_text_named
from .readers.sources import Source, in_memory

SAMPLE = 100_000  # rows: more show smaller topics, and take more time and memory
HEAD = 200  # rows from which the column of texts is guessed


def is_dask(docs: Any) -> bool:
    """Whether this is a Dask DataFrame or Series. Asking does not import Dask."""
    return hasattr(docs, "map_partitions") and hasattr(docs, "_meta")


def sampled(docs: Any, seed: int) -> Any:
    """What `fit` builds from: a sample of a Dask frame, and anything else whole."""
    return sample(docs, SAMPLE, random_state=seed) if is_dask(docs) else docs


def sample(frame: Any, size: int = SAMPLE, *, random_state: int = 0) -> Source:
    """Draw a random sample of a Dask frame's rows, for `fit`.

    `fit` takes a sample of the default size by itself. Which rows are drawn does not depend on how the frame
    is partitioned. It is read twice: to count, and to pick.

    Parameters
    ----------
    frame : Dask DataFrame or Series
    size : int, default 100,000
        How many rows. A frame with no more than that is taken whole.
    random_state : int, default 0
        The same seed draws the same rows.

    Returns
    -------
    Source
        The rows in their order, to pass to `fit`, whose summary then says that they are a sample.

    Examples
    --------
    >>> import dask.dataframe as dd
    >>> from tie_widget import Taxonomy
    >>> table = pd.DataFrame({"text": ["red apples", "late trains", "loud drums", "green pears"]})
    >>> frame = dd.from_pandas(table, npartitions=2)
    >>> len(Taxonomy().fit(sample(frame, 3)).documents)
    3
    """
    import dask

    if not isinstance(size, int | np.integer) or size < 1:
        raise ValueError(f"A sample's size is a number of documents, 1 or more, not {size!r}.")
    partitions = frame.to_delayed()
    lengths = dask.compute(*[dask.delayed(len)(partition) for partition in partitions])
    total = sum(lengths)
    if total <= size:
        return in_memory(frame)
    rows = np.sort(np.random.default_rng(random_state).choice(total, size, replace=False))
    picks, start = [], 0
    for partition, length in zip(partitions, lengths, strict=True):
        first, last = np.searchsorted(rows, [start, start + length])
        if last > first:
            picks.append(partition.take(rows[first:last] - start))
        start += length
    note = f"These are a random sample of the Dask frame's {total:,} rows. predict(frame) places them all."
    return replace(in_memory(pd.concat(dask.compute(*picks))), notes=(note,))


def predict(model: Any, frame: Any, text: Any, remembered: Columns, embeddings: Any) -> Any:
    """A lazy Series of each row's node, by the model as it is now, with the frame's index and partitions."""
    frame, text = _texts_only(frame, text, remembered, embeddings)
    return frame.map_partitions(_placed, _shipped(model), text, meta=("node", "int64"))


def classify(
    model: Any, frame: Any, text: Any, remembered: Columns, embeddings: Any, depth: int | None
) -> Any:
    """The same for `classify`: a lazy frame."""
    frame, text = _texts_only(frame, text, remembered, embeddings)
    no_rows = model.classify([]).set_axis(frame._meta.index)
    return frame.map_partitions(_classified, _shipped(model), text, depth, meta=no_rows)


def _texts_only(frame: Any, text: Any, remembered: Columns, embeddings: Any) -> tuple[Any, Any]:
    if embeddings is not None:
        raise ValueError(
            "embeddings= cannot go with a Dask frame. Fit with encoder=, which runs on the workers."
        )
    if frame.ndim == 2:
        if text is None and len(frame.columns) > 1:
            text = remembered.text
        text = _text_columns(frame, text)
        frame = frame[text]
    else:
        check_text_named(text, own=[frame.name])
    return frame, text


def _text_columns(frame: Any, text: Any) -> list[Any]:
    """Settled once and here, so that a mistake shows at once and every partition reads the same."""
    if text is None and len(frame.columns) == 1:
        return list(frame.columns)
    rows = frame._meta
    if text is None:
        heads = (partition.head(HEAD).compute() for partition in frame.to_delayed())
        rows = next((head for head in heads if len(head)), rows)
    names = read(rows, text=text).columns.text or ()
    return [column for name in names for column in frame.columns if str(column) == name]


def _shipped(model: Any) -> Any:
    """The model as one piece of data that all the tasks share.

    It lies in the graph, and so travels with each computation. Scattered to the workers beforehand, it would
    be lost when they restart.
    """
    import dask

    return dask.delayed(_Frozen(copy.copy(model)), traverse=False)


class _Frozen:
    """Keeps Dask from looking inside the model, or hashing it."""

    def __init__(self, taxonomy: Any) -> None:
        self.taxonomy = taxonomy


def _placed(partition: pd.DataFrame | pd.Series, model: _Frozen, text: Any) -> pd.Series:
    return pd.Series(model.taxonomy.predict(partition, text=text), partition.index, name="node")


def _classified(
    partition: pd.DataFrame | pd.Series, model: _Frozen, text: Any, depth: int | None
) -> pd.DataFrame:
    return model.taxonomy.classify(partition, text=text, depth=depth)
