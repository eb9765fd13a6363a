"""Many files at once: either each is a document, or they are tables whose rows are."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import pandas as pd

from ..progress import track
from . import papers
from .archives import is_zip, unzip
from .batch import Columns
from .columns import distinct, folded, has_text, listed
from .files import (
    as_documents,
    file_id,
    is_document,
    named_in_errors,
    read_document,
    read_export,
    read_table,
    why_unread,
)
from .formats import COMPRESSIONS, format_of
from .sources import Source
from .tables import stacked

# Where a folder has both documents and tables, these say which is the corpus.
INDEX_ROWS = 2  # for each document: tables with no more than this only describe the documents
FEW_DOCUMENTS = 3  # beside longer tables, these are notes on them; with more, a small corpus would pass too
DOUBTFUL_ROWS = 10  # for each of more documents: past this, the user is asked

_ABOUT_THE_DATA = re.compile(r"read[ _-]?me|licen[cs]e|changelog|citation|codebook", re.IGNORECASE)
_SYSTEM_FILES = ("Thumbs.db", "desktop.ini", "__MACOSX", "_SUCCESS")

Content = TypeVar("Content")


def from_folder(folder: Path, wanted: Collection[str]) -> Source:
    """The files in a folder and below it, with their relative paths as ids."""
    return from_files({file_id(path.relative_to(folder)): path for path in _walk(folder)}, wanted)


def from_files(paths: dict[str, Path], wanted: Collection[str]) -> Source:
    """A document for each file, under the id given; or, if tables are the bulk of them, all their rows."""
    if paths and all(map(is_zip, paths)):
        return _from_zips(paths, wanted)
    with named_in_errors("the export"):
        if (export := read_export(paths)) is not None:
            return export
    document_paths, table_paths, unread = {}, {}, {}
    for name, path in paths.items():
        if not os.path.isfile(path):  # noqa: PTH113, since pathlib raises where there is no permission
            unread[name] = "it is a link to a folder, or something that cannot be opened"
        elif is_zip(name):
            unread[name] = "it is an archive among other files: pass it by itself"
        elif path.suffix.lower() in COMPRESSIONS and name.removesuffix(path.suffix) in paths:
            unread[name] = "its unpacked copy lies beside it"
        elif format_of(path.name) is None:
            unread[name] = "it is not a kind of file that can be read"
        elif is_document(path):
            document_paths[name] = path
        else:
            table_paths[name] = path

    tables = _read_each(table_paths, lambda path: read_table(path, wanted), unread)
    if table_paths and _tables_are_the_corpus(tables, document_paths, wanted):
        unread |= dict.fromkeys(document_paths, "it is one document among tables: pass it by itself")
        source = _together(tables, wanted) if tables else None
    else:
        for name, table in tables.items():
            unread[name] = f"it is a table (rows: {len(table):,}) among documents: pass it by itself"
        texts = _read_each(document_paths, read_document, unread)
        source = as_documents(texts, paths) if texts or not unread else None

    reasons = [(name, unread[name]) for name in paths if name in unread]
    if source is None:
        first_reasons = "; ".join(f"{name}: {why}" for name, why in reasons[:5])
        raise ValueError(f"None of the {len(reasons):,} files could be read. {first_reasons}.")
    return replace(source, unread=(*source.unread, *reasons))


def _from_zips(paths: dict[str, Path], wanted: Collection[str]) -> Source:
    """As the folder that they unpack to. Of several, each has a subfolder of its own name."""
    subfolders = distinct(path.name for path in paths.values()) if len(paths) > 1 else [""]
    with TemporaryDirectory(prefix="tie-widget-") as folder:
        for name, subfolder in zip(paths, subfolders, strict=True):
            with named_in_errors(name):
                unzip(paths[name], Path(folder, str(subfolder)))
        source = from_folder(Path(folder), wanted)
    return replace(source, files=tuple(path.resolve() for path in paths.values()))


def _walk(folder: Path) -> Iterator[Path]:
    """Everything but hidden files and Office's lock files, in an order that is the same on any system."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "~$")) or path.name in _SYSTEM_FILES:
            continue
        if path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK | os.X_OK):
            yield from _walk(path)
        else:
            yield path


def _read_each(
    paths: dict[str, Path], read: Callable[[Path], Content], unread: dict[str, str]
) -> dict[str, Content]:
    """What `read` gives for each file. A file that fails goes into `unread`, and does not stop the rest."""
    contents = {}
    for name, path in track(paths.items(), "Reading files"):
        try:
            contents[name] = read(path)
        except (ImportError, MemoryError):
            raise
        except Exception as error:  # each parser has errors of its own
            unread[name] = why_unread(error)
    return contents


def _tables_are_the_corpus(
    tables: dict[str, Source], document_paths: dict[str, Path], wanted: Collection[str]
) -> bool:
    documents = len([path for path in document_paths.values() if not _ABOUT_THE_DATA.match(path.name)])
    if documents == 0:
        return True
    with_text = [table for table in map(_as_table, tables.values()) if has_text(table)]
    if wanted and any(set(wanted) <= set(map(folded, table)) for table in with_text):
        return True
    rows = sum(map(len, with_text))
    if rows <= INDEX_ROWS * documents:
        return False
    if documents <= FEW_DOCUMENTS:
        return True
    if rows <= DOUBTFUL_ROWS * documents:
        return False
    raise ValueError(
        f"There are both {documents:,} files that are documents, and tables with {rows:,} rows of text. "
        "Pass only those that you mean, as in "
        f'Path(folder).rglob("*{Path(next(iter(tables))).suffix}") for the tables.'
    )


def _as_table(source: Source) -> pd.DataFrame:
    if source.texts is None:
        return source.table
    table = pd.DataFrame({"text": source.texts.array})
    return table if source.ids is None else table.assign(key=source.ids.array)


def _together(sources: dict[str, Source], wanted: Collection[str]) -> Source:
    """All the rows. Of a literature search and other tables, whichever has more; and each paper once."""
    if not any(source.usual == papers.USUAL for source in sources.values()):
        return _all_rows(sources, wanted)
    converted = {name: papers.as_papers(source) for name, source in sources.items()}
    searches = {name: source for name, source in converted.items() if source.usual == papers.USUAL}
    others = {name: source for name, source in sources.items() if name not in searches}
    if sum(map(len, others.values())) > sum(map(len, searches.values())):
        whole = _all_rows(others, wanted)
        unread = [(name, "it lists papers among other tables: pass it by itself") for name in searches]
    else:
        whole = papers.once_each(_all_rows(searches, wanted), "these files")
        unread = [(name, "it is another table among lists of papers: pass it by itself") for name in others]
    return replace(whole, unread=(*whole.unread, *unread))


def _all_rows(sources: dict[str, Source], wanted: Collection[str]) -> Source:
    """The tables as one, with a column that names each row's file."""
    first_spelt: dict[str, Hashable] = {}
    tables = []
    for source in sources.values():
        table = _as_table(source)
        headers = [first_spelt.setdefault(folded(header), header) for header in table.columns]
        # One table may have both "Body" and "body", and they stay two columns.
        tables.append(table.set_axis(headers, axis=1) if len(set(headers)) == len(headers) else table)
    whole = stacked(tables)
    if "file" not in whole:
        whole["file"] = pd.Index(sources).repeat([len(table) for table in tables])
    notes = [note for source in sources.values() for note in source.notes]
    usuals = {source.usual for source in sources.values() if len(source)}
    return Source(
        whole,
        usual=usuals.pop() if len(usuals) == 1 else Columns(),
        unread=tuple(item for source in sources.values() for item in source.unread),
        notes=(*dict.fromkeys(notes), *_lacking(dict(zip(sources, tables, strict=True)), whole, wanted)),
        files=tuple(path for source in sources.values() for path in source.files),
    )


def _lacking(tables: dict[str, pd.DataFrame], whole: pd.DataFrame, wanted: Collection[str]) -> Iterator[str]:
    """A note on each wanted column that only some of the files have."""
    for header in whole:
        if folded(header) in wanted:
            names = [name for name, table in tables.items() if len(table) and header not in table]
            if names:
                yield f"There is no column {header!r} in {listed(names, 5)}, so those rows lack it."
