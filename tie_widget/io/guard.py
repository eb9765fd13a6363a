"""Keep an export from replacing the very documents that the taxonomy was built from."""

import hashlib
import json
import os
import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..readers.cells import mended
from ..readers.decoding import text_of

OPENING = 200  # characters of each document that are looked for: more is slower, and hardly surer
PHRASE = 40  # characters of each phrase that are compared: fewer match by chance, more miss joined columns
EVIDENCE = 40  # characters of documents that mark a file: with fewer, a stray "yes" or "thanks" would

_OUR_HEADING = 100_000  # bytes; a page's styles come before its mark
_OUR_MARKS = {
    ".csv": rb"\A\xef\xbb\xbf(tie_)?id,((tie_)?text,)?(tie_)?node,[^\n]*batch,(tie_)?similarity\b",
    ".json": rb'\A\{\n  "id": \d+,\n  "name": .*,\n  "labels": \[',
    ".md": rb"\A# .*\n\nDocuments: [\d,]+\. Topics: [\d,]+\.\n|\A<!-- tie-report -->",
    ".html": rb'<main class="tie-(page|report)">',
    ".ris": rb"\ATY  - \w+\r\n(?:(?!ER)\w\w  - [^\n]*\n)*KW  - Topic: [^\n]*\nER  - \r\n",
    ".ttl": rb'skos:note "Documents: \d+"',
    ".rdf": rb"<skos:note>Documents: \d+<",
}
_OUR_SHEETS = ["Topics", "Documents"]
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+("?)')


def file_digest(path: str | os.PathLike[str]) -> str:
    """Stands for a file's place, however it is spelt, without giving away the names of the user's folders."""
    place = os.path.normcase(Path(path).expanduser().resolve())
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:16]


def check_not_a_source(path: str | os.PathLike[str], sources: frozenset[str], texts: pa.ChunkedArray) -> None:
    """Raise FileExistsError if writing to `path` would destroy the user's documents.

    `sources` has the `file_digest` of each file that the taxonomy read. A file that the user read by other
    means is known by holding some of the `texts`.
    """
    target = Path(path).expanduser()
    if not target.is_file() or target.stat().st_size == 0:
        return
    advice = "and an export would replace it. Export under another name, or pass overwrite=True."
    if file_digest(target) in sources:
        raise FileExistsError(f"{path} is a file that this taxonomy was read from, {advice}")
    if not _is_our_export(target) and _holds_documents(target, texts):
        raise FileExistsError(f"{path} holds this taxonomy's documents, {advice}")


def _is_our_export(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return _is_our_workbook(path)
    if suffix not in _OUR_MARKS:
        return False
    with path.open("rb") as file:
        return re.search(_OUR_MARKS[suffix], file.read(_OUR_HEADING)) is not None


def _is_our_workbook(path: Path) -> bool:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if book.sheet_names[: len(_OUR_SHEETS)] != _OUR_SHEETS:
                return False
            header = book.get_sheet_by_index(0, load_merged_cells=False).to_python(nrows=1)
    except CalamineError:
        return False
    return bool(header) and {"parent", "labels", "cohesion"} <= set(header[0])


def _holds_documents(path: Path, texts: pa.ChunkedArray) -> bool:
    """Whether the file has most of the opening phrases of some documents.

    Phrases are compared, not cells, so it does not matter how the file was parsed, quoted or filtered.
    """
    in_file, _ = _phrases(pa.array(_strings_in(path), pa.large_string()))
    openings = pc.unique(pc.utf8_slice_codeunits(texts, 0, OPENING))
    phrases, owners = _phrases(openings)
    lengths = pc.utf8_length(phrases).to_numpy()
    is_shared = pc.is_in(phrases, value_set=in_file).to_numpy(zero_copy_only=False)
    total = np.bincount(owners, weights=lengths)
    shared = np.bincount(owners, weights=np.where(is_shared, lengths, 0))
    held = total[shared > total / 2].sum()
    return bool(held > min(EVIDENCE, total.sum() / 2))


def _phrases(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """What lies between punctuation marks, and the position of the text that each phrase is from."""
    pieces = pc.split_pattern_regex(texts, "[[:punct:][:cntrl:]]+")
    phrases = pc.utf8_slice_codeunits(pc.utf8_trim_whitespace(pieces.flatten()), 0, PHRASE)
    return pc.utf8_lower(phrases).cast(pa.large_string()), pc.list_parent_indices(pieces).to_numpy()


def _strings_in(path: Path) -> list[str]:
    """All the text in a file, in pieces. There is none in a file that cannot be made sense of."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if path.suffix.lower() == ".xlsx":
            with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
                sheets = [
                    book.get_sheet_by_name(name, load_merged_cells=False).to_python()
                    for name in book.sheet_names
                ]
            return [cell for sheet in sheets for row in sheet for cell in row if isinstance(cell, str)]
        text = text_of(path)
    except (CalamineError, ValueError):
        return []
    if path.suffix.lower() == ".json":
        return [
            mended(json.loads(found[0], strict=False)) for found in _JSON_STRING.finditer(text) if found[1]
        ]
    return text.split("\n")
