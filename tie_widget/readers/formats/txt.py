"""Plain text: one document in a folder, and by itself a document on each line, or a table.

Literature searches and the archives of mailing lists are often saved under this suffix too.
"""

import re
from collections.abc import Collection
from pathlib import Path

from ..decoding import text_of
from ..sources import Source
from . import mail, prose, references
from .delimited import is_table, read_delimited

SUFFIXES = (".txt",)

read_document = prose.read_document


def read_table(path: Path, wanted: Collection[str]) -> Source | list[str]:
    if mail.is_mailbox(path):
        return mail.read_table(path, wanted)
    if references.holds_references(path):
        return references.read_table(path, wanted)
    text = text_of(path)
    if is_table(text, wanted):
        return read_delimited(text, wanted)
    return [line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()]
