"""PDF files that have text in them, read by PDFium."""

import re
from contextlib import closing
from pathlib import Path
from threading import Lock

from . import import_extra

SUFFIXES = (".pdf",)

_PDFIUM = Lock()  # it crashes if two threads call it at once, even for different files


def read_document(path: Path) -> str:
    # PDFium marks a hyphen at the end of a line, and has already joined the two lines.
    text = re.sub("[\x02\ufffe]", "", "\n\n".join(_pages(path)))
    if not re.search(r"[^\W\d_]", text):
        raise ValueError("it has no text, and may be a scan that needs OCR")
    return text


def _pages(path: Path) -> list[str]:
    """Each page's text. Whatever stayed open here, the garbage collector would close without the lock."""
    pages = []
    with _PDFIUM, import_extra("pypdfium2", "PDF").PdfDocument(path) as pdf:
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as text:
                pages.append(text.get_text_range())
    return pages
