"""Passages that say nothing of a document's topic. They stay in its text and out of its words.

A regular expression over whole texts would take as long as cutting them into words. So their bytes are
first searched for the few places where boilerplate can be, and only those are matched.
"""

import numpy as np
import pyarrow as pa

from .mail import mail
from .notices import notices


def without_boilerplate(texts: pa.Array) -> pa.Array:
    """The texts, with spaces in place of publishers' notices and the trappings of mail.

    >>> texts = pa.array(["Re: bees dance. © 2020 Elsevier Ltd. All rights reserved."])
    >>> without_boilerplate(texts)[0].as_py().strip()
    'bees dance.'
    """
    texts = texts.cast(pa.large_string())
    if not len(texts):
        return texts
    _, offset_buffer, data_buffer = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64, count=texts.offset + len(texts) + 1)[texts.offset :]
    if offsets[0] == offsets[-1]:
        return texts
    data = np.frombuffer(data_buffer, np.uint8)[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    spans = np.vstack([mail(data, offsets), np.fromiter(notices(texts, data, offsets), (np.int64, 2))])
    if not len(spans):
        return texts
    blanked = data.copy()
    blanked[_positions(spans)] = ord(" ")
    return pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(blanked))


def _positions(spans: np.ndarray) -> np.ndarray:
    """Every position inside these pairs of start and end."""
    starts, ends = spans.T
    lengths = ends - starts
    covered_before = np.cumsum(lengths) - lengths
    return np.arange(lengths.sum()) + np.repeat(starts - covered_before, lengths)
