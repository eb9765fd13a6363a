"""Files and folders, by suffix."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..progress import track
from .cells import spell
from .columns import folded
from .decoding import text_of
from .delimited import is_table, read_delimited
from .documents import READERS, read_document
from .records import read_json
from .sheets import read_workbook
from .sources import Source, as_column, from_arrow, in_memory

MAX_TABLE_BYTES = 4_000_000_000

_DELIMITED = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".json", ".jsonl", ".ndjson")
_PARQUET = (".parquet", ".pq")
_TABLES = (*_DELIMITED, *_WORKBOOKS, *_JSON, *_PARQUET)
SUFFIXES = (*_TABLES, *READERS)


def from_path(given: str | os.PathLike[str], wanted: Collection[str]) -> Source:
    """A file or a folder. `wanted` holds the folded names of the columns that the caller will ask for."""
    # pathlib would raise errors of its own for a string that is really a document.
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if not os.fspath(given) or not os.path.exists(path):  # noqa: PTH110
        advice = (
            " A string is read as a path: put a single document in a list." if isinstance(given, str) else ""
        )
        raise FileNotFoundError(f"There is no file or folder {os.fspath(given)!r:.200}.{advice}")
    if path.is_dir():
        return from_files({file_id(file.relative_to(path)): file for file in _walk(path)}, wanted)
    name = file_id(Path(path.name))
    with _naming(name):
        if path.suffix.lower() not in SUFFIXES:
            raise ValueError(f"its name ends in none of {', '.join(SUFFIXES)}")
        if path.suffix.lower() in (*_TABLES, ".txt"):
            source = _table(path, wanted)
        else:
            source = _documents({name: read_document(path)}, {name: path})
    return replace(source, files=(path.resolve(),))


def from_files(files: dict[str, Path], wanted: Collection[str]) -> Source:
    """A document for each file, under the id given. Where there are only tables, all their rows."""
    tables = {name: path for name, path in files.items() if path.suffix.lower() in _TABLES}
    only_tables = tables and not any(path.suffix.lower() in READERS for path in files.values())
    texts, parts, unread = {}, {}, []
    for name, path in track(files.items(), "Reading files"):
        try:
            if not path.is_file():
                raise ValueError("it is a link to a folder, or something that cannot be opened")
            if only_tables and name in tables:
                parts[name] = _table(path, wanted)
            elif path.suffix.lower() in READERS:
                texts[name] = read_document(path)
            else:
                raise ValueError(
                    "it is a table: pass it by itself"
                    if name in tables
                    else "it is not a kind of file that can be read"
                )
        except (ImportError, MemoryError):
            raise
        except (
            Exception
        ) as error:  # each parser has errors of its own, and one bad file must not stop the rest
            unread.append((name, _why(error)))
    if unread and not (texts or parts):
        reasons = "; ".join(f"{name}: {why}" for name, why in unread[:5])
        raise ValueError(f"None of the {len(unread):,} files could be read. {reasons}.")
    source = _stacked(parts) if parts else _documents(texts, files)
    read = tuple(files[name].resolve() for name in parts or texts)
    return replace(source, unread=(*source.unread, *unread), files=read)


def file_id(path: Path) -> str:
    """The same on every system, though Windows turns the slashes and macOS takes accents apart."""
    return unicodedata.normalize("NFC", spell(path.as_posix()))


def _walk(folder: Path) -> Iterator[Path]:
    """Everything but hidden files and Office's lock files, in an order that is the same on any system."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "~$")) or path.name in (
            "Thumbs.db",
            "desktop.ini",
            "__MACOSX",
            "_SUCCESS",
        ):
            continue
        if path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK | os.X_OK):
            yield from _walk(path)
        else:
            yield path


def _documents(texts: dict[str, str], files: dict[str, Path]) -> Source:
    table = pd.DataFrame(
        {
            "folder": [name.rpartition("/")[0] or None for name in texts],
            "modified": pd.to_datetime([int(files[name].stat().st_mtime) for name in texts], unit="s"),
        }
    )
    return Source(table, as_column(texts.values()), as_column(texts.keys()))


def _stacked(parts: dict[str, Source]) -> Source:
    tables = [
        part.table if part.texts is None else part.texts.to_frame("text").reset_index(drop=True)
        for part in parts.values()
    ]
    headers: dict[str, Hashable] = {}  # as first spelt
    tables = [table.rename(columns=lambda name: headers.setdefault(folded(name), name)) for table in tables]
    table = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
    if "file" not in table:
        table["file"] = pd.Index(parts).repeat([len(table) for table in tables])
    return Source(table, unread=tuple(item for part in parts.values() for item in part.unread))


def _table(path: Path, wanted: Collection[str]) -> Source:
    suffix, size = path.suffix.lower(), path.stat().st_size
    if size > MAX_TABLE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_TABLE_BYTES / 1e9:g} GB. Pass it as a Dask frame")
    if suffix in _PARQUET:
        import pyarrow.parquet as pq

        with pq.ParquetFile(path) as file:
            return Source(from_arrow(file.read()))
    if suffix in _WORKBOOKS:
        table, others = read_workbook(path, wanted)
        return Source(
            table, unread=tuple((f"{path.name}, sheet {name}", "only one sheet is read") for name in others)
        )
    text = text_of(path)
    if suffix in _JSON:
        return in_memory(read_json(text, wanted, lines=suffix != ".json"))
    if suffix in _DELIMITED or is_table(text, wanted):
        return Source(read_delimited(text, wanted))
    return in_memory([line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()])


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (ImportError, MemoryError, PermissionError):
        raise
    except Exception as error:
        raise ValueError(f"Cannot read {name}: {_why(error)}.") from error


def _why(error: Exception) -> str:
    if type(error) in (ValueError, TypeError):
        return str(error).rstrip(".")
    if isinstance(error, PermissionError):
        return "there is no permission to open it"
    return f"it is damaged, locked with a password, or not what its name says ({str(error).rstrip('.'):.200})"
