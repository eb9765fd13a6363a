"""JSON and JSON Lines, in the shapes that exports and APIs give them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from .columns import folded, listed

MAX_NESTING = 50

_SPACE = re.compile(r"[\s\ufeff]*")


def read_json(text: str, wanted: Collection[str], *, lines: bool) -> list[Any] | dict[str, Any]:
    """A list of texts or records, or a mapping of ids to texts or of names to columns."""
    try:
        values = list(_values(text))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"it is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg})"
        ) from None
    except RecursionError:
        values = None
    if values is None or _too_deep(values):
        raise ValueError(f"it is nested more than {MAX_NESTING} levels deep")
    if len(values) == 1 and isinstance(values[0], list):
        return values[0]
    if len(values) == 1 and isinstance(values[0], dict) and not lines:
        return _unwrapped(values[0], wanted)
    return values


def _values(text: str) -> Iterator[Any]:
    """One value after another, so that JSON Lines may be called .json, and the reverse."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _too_deep(level: list[Any]) -> bool:
    for _ in range(MAX_NESTING + 1):
        inner = (
            value.values() if isinstance(value, dict) else value
            for value in level
            if isinstance(value, dict | list)
        )
        if not (level := [value for values in inner for value in values]):
            return False
    return True


def _unwrapped(top: dict[str, Any], wanted: Collection[str]) -> list[Any] | dict[str, Any]:
    values = list(top.values())
    if any(folded(key) in wanted and isinstance(value, str) for key, value in top.items()):
        return [top]
    if {"columns", "data"} <= top.keys() <= {"columns", "data", "index"}:  # pandas' orient="split"
        return [dict(zip(top["columns"], row, strict=True)) for row in top["data"]]
    if holders := dict(_record_lists(top)):
        asked = {
            key: rows for key, rows in holders.items() if any(folded(name) in wanted for name in rows[0])
        }
        if len(asked or holders) > 1:
            raise ValueError(
                f"it has several lists of records: {listed(holders)}. Load it, and pass one of them"
            )
        return next(iter((asked or holders).values()))
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for value in values for key in value):  # pandas' default: columns by row number
            rows = dict.fromkeys(key for value in values for key in value)
            return {name: [column.get(row) for row in rows] for name, column in top.items()}
        return [{"key": key, **record} for key, record in top.items()]
    return top


def _record_lists(top: dict[str, Any], above: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Lists of records inside an envelope such as {"meta": ..., "data": {"tickets": [...]}}."""
    for key, value in top.items():
        if isinstance(value, dict):
            yield from _record_lists(value, f"{above}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield above + key, value
