"""One file, read by the format that its suffix names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from .archives import uncompressed
from .cells import spell
from .formats import COMPRESSIONS, Format, every_format, format_of, formats
from .formats.mail import is_mailbox
from .formats.references import holds_references
from .limits import MAX_DOCUMENT_BYTES, MAX_MARKUP_BYTES, MAX_TABLE_BYTES, check_size
from .sources import Source, as_column, in_memory

SUFFIXES = (*formats(), *COMPRESSIONS, ".zip")


def from_file(path: Path, wanted: Collection[str]) -> Source:
    """A file that was given by itself. `wanted` holds the folded names of the columns that were asked for."""
    name = file_id(Path(path.name))
    with named_in_errors(name):
        if (export := read_export({name: path})) is not None:
            return export
        if format_for(path).read_table:
            return read_table(path, wanted)
        return as_documents({name: read_document(path)}, {name: path})


@contextmanager
def named_in_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (ImportError, MemoryError, PermissionError):
        raise
    except Exception as error:  # each parser has errors of its own
        raise ValueError(f"Cannot read {name}: {why_unread(error)}.") from error


def format_for(path: Path) -> Format:
    if (format := format_of(path.name)) is None:
        raise ValueError(f"its name ends in none of {', '.join(formats())} or .zip")
    return format


def is_document(path: Path) -> bool:
    """Whether a file in a folder is one document. A .txt file may be a literature search or a mailbox."""
    if format_for(path).read_document is None:
        return False
    return not _is_txt_that(lambda plain: holds_references(plain) or is_mailbox(plain), path)


def is_search(path: Path) -> bool:
    """Whether a file is a literature search. Under the suffix .txt, only its content tells."""
    return format_of(path.name) is formats()[".ris"] or _is_txt_that(holds_references, path)


def _is_txt_that(passes: Callable[[Path], bool], path: Path) -> bool:
    if format_of(path.name) is not formats()[".txt"]:
        return False
    try:
        with uncompressed(path, MAX_TABLE_BYTES) as plain:
            return passes(plain)
    except Exception:  # reading it will say why
        return False


def read_export(paths: dict[str, Path]) -> Source | None:
    """The documents of a service's export, if that is what these files are."""
    exports = (format.read_export(paths) for format in every_format() if format.read_export)
    return next((export for export in exports if export is not None), None)


def read_table(path: Path, wanted: Collection[str]) -> Source:
    """The rows of a file whose format holds many documents."""
    read = format_for(path).read_table
    assert read is not None
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_TABLE_BYTES / 1e9:g} GB. Pass it as a Dask frame")
    with uncompressed(path, MAX_TABLE_BYTES) as plain:
        return replace(in_memory(read(plain, wanted)), files=(path.resolve(),))


def read_document(path: Path) -> str:
    """The text of a file whose format holds one document."""
    read = format_for(path).read_document
    assert read is not None
    check_size(path.stat().st_size, MAX_MARKUP_BYTES)
    with uncompressed(path, MAX_MARKUP_BYTES) as plain:
        text = read(plain)
    text = re.sub(r"\r\n?", "\n", text).rstrip().lstrip(" \t\n")  # a blank first page counts
    check_size(len(text.encode(errors="replace")), MAX_DOCUMENT_BYTES)
    return text


def as_documents(texts: dict[str, str], paths: dict[str, Path]) -> Source:
    """The texts of some files, by id, with what is known of those files."""
    folders = [name.rpartition("/")[0] or None for name in texts]
    seconds = [int(paths[name].stat().st_mtime) for name in texts]
    return Source(
        pd.DataFrame({"folder": folders, "modified": pd.to_datetime(seconds, unit="s")}),
        texts=as_column(texts.values()),
        ids=as_column(texts.keys()),
        files=tuple(paths[name].resolve() for name in texts),
    )


def file_id(path: Path) -> str:
    """The same on every system, though Windows turns the slashes and macOS takes accents apart."""
    return unicodedata.normalize("NFC", spell(path.as_posix()))


def why_unread(error: Exception) -> str:
    """What a reader's error means to the user, as the end of a sentence."""
    message = str(error).rstrip(".")
    if type(error) in (ValueError, TypeError):  # ours, and not a library's subclass
        return message
    if isinstance(error, PermissionError):
        return "there is no permission to open it"
    return f"it is damaged, locked with a password, or not what its name says ({message:.200})"
