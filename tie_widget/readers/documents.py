"""The text of a file that is one document."""

from __future__ import annotations

import importlib
import re
import zipfile
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path
from types import ModuleType

from .cells import MAX_DOCUMENT_BYTES
from .decoding import text_of

_MAX_MARKUP_BYTES = 10 * MAX_DOCUMENT_BYTES  # of a file, or of what a DOCX unpacks to
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


def read_document(path: Path) -> str:
    """Raises an error that says why, if the file gives no text."""
    reader = READERS[path.suffix.lower()]
    _within(path.stat().st_size, MAX_DOCUMENT_BYTES if reader is text_of else _MAX_MARKUP_BYTES)
    text = re.sub(r"\r\n?", "\n", reader(path)).strip()
    _within(len(text.encode()), MAX_DOCUMENT_BYTES)
    return text


def _within(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"it holds {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB")


def _extra(module: str, kind: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f'Reading {kind} files needs the "files" extra. In the project\'s folder: pip install ".[files]"'
        ) from error


def _pdf(path: Path) -> str:
    with _extra("pypdfium2", "PDF").PdfDocument(path) as pdf:
        pages = []
        for page in pdf:
            pages.append(page.get_textpage().get_text_range())
            page.close()
    # PDFium marks a hyphen at the end of a line, and has already joined the two lines.
    text = re.sub("[\x02\ufffe]", "", "\n\n".join(pages))
    if not re.search(r"[^\W\d_]", text):
        raise ValueError("it has no text, and may be a scan that needs OCR")
    return text


def _docx(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        _within(sum(part.file_size for part in archive.infolist()), _MAX_MARKUP_BYTES)
    body = _extra("docx", "Word").Document(str(path)).element.body
    for copy in list(body.iter(_FALLBACK, f"{_WORD}moveFrom")):  # text that is also somewhere else
        copy.getparent().remove(copy)
    # `paragraphs` would miss tables, text boxes and tracked insertions.
    marks = {f"{_WORD}p": "\n", f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
    return "".join(marks.get(part.tag) or part.text or "" for part in body.iter(f"{_WORD}t", *marks))


class _Page(HTMLParser):
    """What a reader of the page sees, less the site's navigation."""

    UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "nav"})
    INLINE = re.compile("a|abbr|b|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strong|su[bp]|tt|u|wbr")

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unseen = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, -1)

    def _edge(self, tag: str, depth: int) -> None:
        if tag in self.UNSEEN:
            self.unseen = max(0, self.unseen + depth)
        elif not self.INLINE.fullmatch(tag):
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.parts.append(re.sub(r"\s+", " ", data))


def _html(path: Path) -> str:
    page = _Page()
    page.feed(text_of(path))
    page.close()
    return "\n".join(words for line in "".join(page.parts).split("\n") if (words := " ".join(line.split())))


READERS: dict[str, Callable[[Path], str]] = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".rst"), text_of),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    ".docx": _docx,
    ".pdf": _pdf,
}
