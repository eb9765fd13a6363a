"""Cut long documents into passages, each short enough to be about one topic."""

from __future__ import annotations

import hashlib
import math
import re
import warnings
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from .columns import distinct
from .pages import PAGE_BREAK
from .reading import read
from .sources import FILES, ID, TEXT

SIZE = 1_500  # characters, about an abstract: longer passages mix topics, and shorter ones have few words
RUN_ON = 400  # characters of the next page that may end a sentence: more blur which page a passage is on

COLUMNS = ("id", "text", "document", "page", "passage")

_STOP = r"""[.!?…؟।۔։።]["'”’»)\]]*"""
_SENTENCE_END = re.compile(rf"{_STOP}\s+(?![\sa-z])|[。！？][」』”）]*\s*")
# Where to cut, the best first: a paragraph, a line that ends a sentence, a sentence, a line and a word.
_BREAKS = (
    re.compile(r"\n[ \t\r]*\n\s*"),
    re.compile(rf"(?:{_STOP}|[。！？])[ \t\r]*\n\s*(?![\sa-z])"),
    _SENTENCE_END,
    re.compile(r"\n\s*"),
    re.compile(r"\s+"),
)


def passages(docs: Any, *, size: int = SIZE, text: Any = None, id: Any = None) -> pd.DataFrame:
    """Cut long documents into passages, so that each document can be in several topics.

    Cuts fall between pages and paragraphs, or else between sentences. No word is lost or repeated.

    Parameters
    ----------
    docs : list of str, table, file or folder
        Anything that `Taxonomy.fit` takes.
    size : int, default=1500
        The most characters that a passage has.
    text, id : optional
        As for `Taxonomy.fit`.

    Returns
    -------
    DataFrame
        A row for each passage, which `fit` and `add` take as it is. Its `id`, such as
        "report.pdf, p. 3, passage 2", is the same next time. Beside its `text` are its `document`'s id, the
        `page` that it begins on (if any document has pages), its number as a `passage` of that page or
        document, and the document's metadata.

    See Also
    --------
    Taxonomy.document_shares : How much of each document is about each topic.

    Examples
    --------
    >>> from tie_widget import passages
    >>> passages({"diary": "The pears are ripe. We picked them.\\n\\nThe train was late."}, size=40)
                     id                                 text document  passage
    0  diary, passage 1  The pears are ripe. We picked them.    diary        1
    1  diary, passage 2                  The train was late.    diary        2
    """
    if not isinstance(size, int | np.integer) or size < 1:
        raise ValueError(f"size= is a number of characters, 1 or more, not {size!r}.")
    batch = read(docs, text=text, id=id)
    for said in (*batch.notes, *(f"{name} was not read: {why}." for name, why in batch.unread)):
        warnings.warn(said, stacklevel=2)

    rows, origins = [], []
    for origin, whole in enumerate(batch.texts.to_pylist()):
        document = origin if batch.ids is None else batch.ids[origin]
        # The next list is numbered from 0 again, and its passages must not be taken for these.
        name = f"document {origin} ({_digest(whole)})" if batch.ids is None else str(document)
        own = list(_rows(whole, size, name, document))
        rows += own
        origins += [origin] * len(own)

    table = pd.DataFrame(rows, columns=COLUMNS).astype({"page": "Int64"})
    if table["page"].isna().all():
        del table["page"]
    theirs = batch.metadata.take(origins).reset_index(drop=True)
    table = pd.concat([table, theirs], axis=1).set_axis(distinct([*table, *theirs]), axis=1)
    table.attrs = {TEXT: ("text",), ID: "id", FILES: tuple(map(str, batch.files))}
    return table


def _rows(whole: str, size: int, name: str, document: Hashable) -> Iterator[tuple[Any, ...]]:
    """The `COLUMNS` of one document's passages. A blank document keeps one, so that it is still counted."""
    has_pages = PAGE_BREAK in whole or name.lower().endswith(".pdf")
    pages = [cut(page, size) for page in _pages(whole)]
    for page, pieces in enumerate(pages if any(pages) else [[""]], 1):
        place = f"{name}, p. {page}" if has_pages else name
        for number, piece in enumerate(pieces, 1):
            yield f"{place}, passage {number}", piece, document, page if has_pages else None, number


def _pages(whole: str) -> list[str]:
    """Each page, with the end of its last sentence if that runs on to the next."""
    pages = [page.strip() for page in whole.split(PAGE_BREAK)]
    for number in range(1, len(pages)):
        before, page = pages[number - 1], pages[number]
        if before and page[:1].islower() and (end := _SENTENCE_END.search(f"{page[:RUN_ON]}\n")):
            pages[number - 1] = f"{before}\n{page[: end.end()]}"
            pages[number] = page[end.end() :]
    return pages


def cut(text: str, size: int) -> list[str]:
    """Pieces of at most `size` characters, as even as the breaks in the text allow."""
    pieces, start = [], 0
    while (left := len(text) - start) > size:
        even = left // math.ceil(left / size)
        end = start + _best_break(text[start : start + size + 1], even)
        pieces.append(text[start:end].strip())
        start = end
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]


def _best_break(text: str, wanted: int) -> int:
    """Where the next piece begins: at the best kind of break, the nearest to the `wanted` place."""
    for pattern in _BREAKS:
        # The last character is one too many for the piece, unless it is a space.
        found = (one.end() for one in pattern.finditer(text, wanted // 3))
        if places := [place for place in found if place < len(text) or text[-1].isspace()]:
            return min(places, key=lambda place: abs(place - wanted))
    return wanted


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
