"""The kinds of file that can be read. Each module in this folder is one, and is found by being here.

A module has `SUFFIXES`, such as `(".csv", ".tsv")`, and one of these functions:

`read_document(path) -> str`
    The text of a file that is one document.
`read_table(path, wanted)`
    The documents of a file that holds many, as anything that `fit` takes in memory: a DataFrame, a list of
    records or a list of strings. `wanted` has the names, in lower case, of the columns that the user asked
    for, in case they help to find the header. To add notes to the summary, return a `Source`.

With both, a file is a table when given alone, and a document in a folder. For a file that cannot be read,
raise a ValueError that goes on from "Cannot read notes.xyz: ". Import heavy libraries inside the function.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any


@dataclass(frozen=True)
class Format:
    """What one module of this folder can do."""

    module: str
    read_document: Callable[[Path], str] | None
    read_table: Callable[[Path, Collection[str]], Any] | None


@cache
def formats() -> dict[str, Format]:
    """Every format by its suffixes, in alphabetical order."""
    found: dict[str, Format] = {}
    for _, name, _ in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{name}")
        format = Format(name, getattr(module, "read_document", None), getattr(module, "read_table", None))
        suffixes = getattr(module, "SUFFIXES", None)
        if not isinstance(suffixes, tuple | list) or not (format.read_document or format.read_table):
            raise TypeError(f"formats/{name}.py needs a tuple of SUFFIXES, and read_document or read_table.")
        for suffix in map(str.lower, suffixes):
            if suffix in found:
                raise TypeError(f"Both formats/{found[suffix].module}.py and {name}.py read {suffix}.")
            found[suffix] = format
    return dict(sorted(found.items()))


def format_of(name: str) -> Format | None:
    """The format that reads a file of this name, if there is one."""
    return formats().get(Path(name).suffix.lower())


def import_extra(module: str, kind: str) -> ModuleType:
    """Import a library of the "files" extra, which files of this `kind` need, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f'Reading {kind} files needs the "files" extra. In the project\'s folder: pip install ".[files]"'
        ) from error
