"""Markdown and the like, which are read as they were typed."""

from pathlib import Path

from ..decoding import text_of
from ..limits import MAX_DOCUMENT_BYTES, check_size

SUFFIXES = (".md", ".markdown", ".rst", ".text")


def read_document(path: Path) -> str:
    check_size(path.stat().st_size, MAX_DOCUMENT_BYTES)
    return text_of(path)
