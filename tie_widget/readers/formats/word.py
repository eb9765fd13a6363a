"""Word documents, ordinary or strict: the body, with its tables, text boxes and tracked insertions.

python-docx opens no strict file, and its paragraphs miss tables, text boxes and insertions.
"""

import zipfile
from pathlib import Path
from typing import Any

from ..limits import MAX_MARKUP_BYTES, check_size

SUFFIXES = (".docx",)

# Tags are matched in any namespace, since a strict file has its own.
_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "sym": " ", "noBreakHyphen": "-"}
_TEXT_BOX = "{*}txbxContent"  # after which the outer paragraph goes on
_COPIES = ("{*}Fallback", "{*}moveFrom")  # text that is also somewhere else
_FORMULA = "{*}oMath"  # whose letters are no words


def read_document(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), MAX_MARKUP_BYTES)
        parts = _xml(archive, "_rels/.rels")
        [main] = [part.get("Target") for part in parts if part.get("Type", "").endswith("/officeDocument")]
        body = _xml(archive, main.lstrip("/")).find("{*}body")
    if body is None:
        raise ValueError("it is not a Word document")
    for unread in list(body.iter(*_COPIES, _FORMULA)):
        unread.clear()
    for box in list(body.iter(_TEXT_BOX)):
        box.append(box.makeelement("br"))
    pieces = []
    for element in body.iter("{*}t", *(f"{{*}}{mark}" for mark in _MARKS)):
        tag = element.tag.rpartition("}")[2]
        pieces.append(_MARKS.get(tag) or element.text or "")
    return "".join(pieces)


def _xml(archive: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
