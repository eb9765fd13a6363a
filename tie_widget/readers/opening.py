"""Whatever is passed as `docs`, as a `Source`: a path, an open file, a list of paths, or data in memory."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from .archives import is_zip
from .columns import folded
from .files import file_id, from_file, is_search
from .folders import from_files, from_folder
from .formats import format_of
from .sources import Source, in_memory


def source_of(docs: Any, names: Iterable[Any] = ()) -> Source:
    """`docs` as a table. In a file, the `names` of columns help to find the header."""
    if isinstance(docs, Source):
        return docs
    wanted = {folded(name) for name in names if isinstance(name, str)}
    if isinstance(docs, str | os.PathLike):
        return from_path(docs, wanted)
    if isinstance(docs, io.IOBase):
        return _from_open_file(docs, wanted)
    source = in_memory(docs)
    if source.texts is None or source.texts.empty:
        return source
    if all(isinstance(path, os.PathLike) or _names_a_search(path) for path in source.texts):
        return from_files({file_id(Path(path)): Path(path) for path in source.texts}, wanted)
    _warn_if_a_files_name(source.texts.iloc[0])
    return source


def from_path(given: str | os.PathLike[str], wanted: Collection[str]) -> Source:
    """A file or a folder. `wanted` holds the folded names of the columns that the caller will ask for."""
    # pathlib would raise errors of its own for a string that is really a document.
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if not os.fspath(given) or not os.path.exists(path):  # noqa: PTH110
        message = f"There is no file or folder {os.fspath(given)!r:.200}."
        if isinstance(given, str):
            message += " A string is read as a path: put a single document in a list."
        raise FileNotFoundError(message)
    if path.is_dir():
        return from_folder(path, wanted)
    return from_files({path.name: path}, wanted) if is_zip(path.name) else from_file(path, wanted)


def _from_open_file(file: io.IOBase, wanted: Collection[str]) -> Source:
    """As its path would be read, if that names a format. Otherwise each line is a document."""
    name = getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike):
        return in_memory(file)
    path = Path(name)
    if format_of(path.name) is None and not is_zip(path.name):
        return replace(in_memory(file), files=(path.resolve(),))
    if not file.closed and not _is_at(path, file):
        raise ValueError(
            f"The open file {path.name} is not on the disk under that name; it may be inside an archive. "
            "Save it and pass its path, or read it with pandas and pass the table."
        )
    return from_path(path, wanted)


def _is_at(path: Path, file: io.IOBase) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:
        return False


def _names_a_search(text: Any) -> bool:
    """Whether a string is the path of a literature search, which nobody means as a document."""
    return isinstance(text, str) and os.path.isfile(text) and is_search(Path(text))  # noqa: PTH113, as above


def _warn_if_a_files_name(text: Any) -> None:
    if isinstance(text, str) and os.path.isfile(text) and format_of(text):  # noqa: PTH113, as above
        warnings.warn(
            f"Strings in a list are read as documents, and {text!r} looks like a file's name. "
            "To read the files, pass their folder, or a list of pathlib.Path objects.",
            stacklevel=5,
        )
