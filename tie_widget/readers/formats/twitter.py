"""JSON that is assigned to a variable in a script, as in the archives of Twitter and X."""

from __future__ import annotations

import html
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..batch import Columns
from ..decoding import text_of
from ..sources import Source, in_memory
from .json_records import documents_in

SUFFIXES = (".js",)

_ASSIGNMENT = re.compile(r"\s*(?:(?:export|var|let|const) +)*[\w$.]+\s*=(?=\s*[\[{])")
_TWEETS = re.compile(r"tweets?(-part\d+)?\.js")


def read_table(path: Path, wanted: Collection[str]) -> Source:
    return _table(_documents(path, wanted))


def read_export(paths: Mapping[str, Path]) -> Source | None:
    """The tweets of a whole archive, or None if these files are not one."""
    parts = [path for path in paths.values() if _TWEETS.fullmatch(path.name)]
    if not parts or not any(path.name in ("manifest.js", "account.js") for path in paths.values()):
        return None
    source = _table([tweet for path in parts for tweet in _documents(path, ())])
    note = "Only the archive's tweets were read. For another part, such as like.js, pass that file."
    return replace(source, notes=(note,), files=tuple(path.resolve() for path in parts))


def _documents(path: Path, wanted: Collection[str]) -> Any:
    script = text_of(path)
    if not (assignment := _ASSIGNMENT.match(script)):
        raise ValueError("it is a program, and not a list of records")
    documents = documents_in(script[assignment.end() :].rstrip().removesuffix(";"), wanted)
    return list(map(_unwrapped, documents)) if isinstance(documents, list) else documents


def _unwrapped(record: Any) -> Any:
    """The archive has each record inside another, as in {"tweet": {...}}, and writes "&" as "&amp;"."""
    if isinstance(record, dict) and len(record) == 1:
        [inner] = record.values()
        record = inner if isinstance(inner, dict) else record
    if isinstance(record, dict) and isinstance(record.get("full_text"), str):
        return record | {"full_text": html.unescape(record["full_text"])}
    return record


def _table(documents: Any) -> Source:
    return replace(in_memory(documents), usual=Columns(("full_text",), "id_str"))
