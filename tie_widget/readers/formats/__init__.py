"""The kinds of file that can be read. Each module in this folder is one, and is found by being here.

A module has `SUFFIXES`, such as `(".csv", ".tsv")`, and one of these functions:

`read_document(path) -> str`
    The text of a file that is one document.
`read_table(path, wanted)`
    The documents of a file that holds many, as anything that `fit` takes in memory: a DataFrame, a list of
    records or a list of strings. `wanted` has the names, in lower case, of the columns that the user asked
    for, in case they help to find the header. To add notes to the summary, return a `Source`.
`read_export(paths) -> Source | None`
    The documents of a service's export, whose files only make sense together; or None if `paths`, the files
    of a folder by their ids, are not one.

With the first two, a file is a table when given alone, and a document in a folder. For a file that cannot be
read, raise a ValueError that goes on from "Cannot read notes.xyz: ". Import heavy libraries where used.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}  # each with the module that opens it

_READERS = ("read_document", "read_table", "read_export")


@dataclass(frozen=True)
class Format:
    """What one module of this folder can do."""

    module: str
    suffixes: tuple[str, ...]
    read_document: Callable[[Path], str] | None
    read_table: Callable[[Path, Collection[str]], Any] | None
    read_export: Callable[[Mapping[str, Path]], Any] | None


@cache
def every_format() -> list[Format]:
    found = []
    for _, name, _ in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{name}")
        suffixes = getattr(module, "SUFFIXES", None)
        readers = {reader: getattr(module, reader, None) for reader in _READERS}
        if not isinstance(suffixes, tuple | list) or not any(readers.values()):
            raise TypeError(f"formats/{name}.py needs a tuple of SUFFIXES, and read_document or read_table.")
        found.append(Format(name, tuple(map(str.lower, suffixes)), **readers))
    return found


@cache
def formats() -> dict[str, Format]:
    """Every format by its suffixes, in alphabetical order."""
    found: dict[str, Format] = {}
    for format in every_format():
        for suffix in format.suffixes:
            if suffix in found:
                raise TypeError(
                    f"Both formats/{found[suffix].module}.py and {format.module}.py read {suffix}."
                )
            found[suffix] = format
    return dict(sorted(found.items()))


def format_of(name: str) -> Format | None:
    """The format that reads a file of this name, compressed or not, if there is one."""
    path = Path(name.lower())
    if path.suffix in COMPRESSIONS:
        path = Path(path.stem)
    return formats().get(".mbox" if path.name == "mbox" else path.suffix)  # Apple Mail writes Inbox.mbox/mbox


def import_extra(module: str, kind: str) -> ModuleType:
    """Import a library of the "files" extra, which files of this `kind` need, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f'Reading {kind} files needs the "files" extra. In the project\'s folder: pip install ".[files]"'
        ) from error
