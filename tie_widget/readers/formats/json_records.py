"""JSON and JSON Lines, in the shapes that exports and APIs give them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from ..columns import folded, listed
from ..decoding import text_of

SUFFIXES = (".json", ".jsonl", ".ndjson")
MAX_NESTING = 50

_SPACE = re.compile(r"[\s\ufeff]*")


def read_table(path: Path, wanted: Collection[str]) -> list[Any] | dict[str, Any]:
    return documents_in(text_of(path), wanted, by_lines=path.suffix.lower() != ".json")


def documents_in(text: str, wanted: Collection[str], *, by_lines: bool = False) -> list[Any] | dict[str, Any]:
    """A list of texts or records, or a mapping of ids to texts or of names to columns."""
    values = _parsed(text)
    if len(values) == 1 and isinstance(values[0], list):
        return values[0]
    if len(values) == 1 and isinstance(values[0], dict) and not by_lines:
        return _unwrapped(values[0], wanted)
    return values


def _parsed(text: str) -> list[Any]:
    too_deep = ValueError(f"it is nested more than {MAX_NESTING} levels deep")
    try:
        values = list(_values(text))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is not valid JSON at {where} ({error.msg})") from None
    except RecursionError:
        raise too_deep from None
    if _is_too_deep(values):
        raise too_deep
    return values


def _values(text: str) -> Iterator[Any]:
    """One value after another, so that JSON Lines may be called .json, and the reverse."""
    decoder = json.JSONDecoder(strict=False)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _is_too_deep(level: list[Any]) -> bool:
    for _ in range(MAX_NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below.extend(value.values())
            elif isinstance(value, list):
                below.extend(value)
        if not below:
            return False
        level = below
    return True


def _unwrapped(top: dict[str, Any], wanted: Collection[str]) -> list[Any] | dict[str, Any]:
    """The documents in a file that is one object."""
    if any(folded(key) in wanted and isinstance(value, str) for key, value in top.items()):
        return [top]  # a single record
    if _is_split(top):
        return [dict(zip(top["columns"], row, strict=True)) for row in top["data"]]
    if lists := dict(_record_lists(top)):
        return _only_list(lists, wanted)
    if not top or not all(isinstance(value, dict) for value in top.values()):
        return top
    rows = dict.fromkeys(key for value in top.values() for key in value)
    if all(row.isdigit() for row in rows):  # pandas' default: each column by row number
        return {name: [column.get(row) for row in rows] for name, column in top.items()}
    return [{"key": key, **record} for key, record in top.items()]


def _is_split(top: dict[str, Any]) -> bool:
    """Whether this is what pandas writes with orient="split"."""
    if top.keys() - {"index"} != {"columns", "data"}:
        return False
    names, rows = top["columns"], top["data"]
    if not isinstance(names, list) or not isinstance(rows, list):
        return False
    if any(isinstance(name, list | dict) for name in names):
        return False
    return all(isinstance(row, list) and len(row) == len(names) for row in rows)


def _record_lists(top: dict[str, Any], above: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Lists of records inside an envelope such as {"meta": ..., "data": {"tickets": [...]}}."""
    for key, value in top.items():
        if isinstance(value, dict):
            yield from _record_lists(value, f"{above}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield above + key, value


def _only_list(lists: dict[str, list[Any]], wanted: Collection[str]) -> list[Any]:
    """The one list whose records have a wanted field, or else the only list."""
    with_wanted = [records for records in lists.values() if any(folded(key) in wanted for key in records[0])]
    candidates = with_wanted or list(lists.values())
    if len(candidates) > 1:
        raise ValueError(f"it has several lists of records: {listed(lists)}. Load it, and pass one of them")
    return candidates[0]
