"""Word documents: the body, with its tables, text boxes and tracked insertions."""

import zipfile
from pathlib import Path

from ..limits import MAX_MARKUP_BYTES, check_size
from . import import_extra

SUFFIXES = (".docx",)

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT = f"{_WORD}t"
_MARKS = {
    f"{_WORD}p": "\n",
    f"{_WORD}br": "\n",
    f"{_WORD}cr": "\n",
    f"{_WORD}tab": " ",
    f"{_WORD}ptab": " ",
    f"{_WORD}noBreakHyphen": "-",
}
_PARAGRAPHS_WITHIN = f"{_WORD}txbxContent"  # a text box, after which the outer paragraph goes on
# Text that is also somewhere else.
_COPIES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{_WORD}moveFrom")


def read_document(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), MAX_MARKUP_BYTES)
    body = import_extra("docx", "Word").Document(str(path)).element.body
    for copy in list(body.iter(*_COPIES)):
        copy.clear()
    for box in list(body.iter(_PARAGRAPHS_WITHIN)):
        box.append(box.makeelement(f"{_WORD}br"))
    # The library's `paragraphs` would miss tables, text boxes and tracked insertions.
    pieces = []
    for element in body.iter(_TEXT, *_MARKS):
        if element.tag == _TEXT:
            pieces.append(element.text or "")
        else:
            pieces.append(_MARKS[element.tag])
    return "".join(pieces)
