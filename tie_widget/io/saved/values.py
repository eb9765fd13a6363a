"""Plain Python values as JSON, keeping their types. Only the types listed here are ever made on loading."""

import base64
import datetime as dt
import math
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd


def encode(value: Any) -> Any:
    """Raises TypeError for a value of any other type.

    >>> decode(encode({"due": (dt.date(2024, 5, 1), 2.5)}))
    {'due': (datetime.date(2024, 5, 1), 2.5)}
    """
    if isinstance(value, np.number | np.bool_ | np.str_):
        value = value.item()
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, list):
        return _each(value)
    for tag, (kind, write, _) in _TYPES.items():
        if isinstance(value, kind):
            return {tag: write(value)}
    raise TypeError(f"a value of type {type(value).__name__}")


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        return _TYPES[tag][2](decode(content))
    return value


def _each(values: Any) -> list[Any]:
    return [encode(value) for value in values]


def _iso(value: dt.date | dt.time) -> str:
    return value.isoformat()


# Subclasses come before their bases.
_TYPES: dict[str, tuple[type, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "NA": (type(pd.NA), lambda _: None, lambda _: pd.NA),
    "NaT": (type(pd.NaT), lambda _: None, lambda _: pd.NaT),
    "float": (float, repr, float),
    "complex": (complex, repr, complex),
    "decimal": (Decimal, str, Decimal),
    "bytes": (bytes, lambda value: base64.b64encode(value).decode(), base64.b64decode),
    "timestamp": (pd.Timestamp, _iso, pd.Timestamp),
    "datetime": (dt.datetime, _iso, dt.datetime.fromisoformat),
    "date": (dt.date, _iso, dt.date.fromisoformat),
    "time": (dt.time, _iso, dt.time.fromisoformat),
    "duration": (pd.Timedelta, lambda value: value.isoformat(), pd.Timedelta),
    "timedelta": (
        dt.timedelta,
        lambda span: [span.days, span.seconds, span.microseconds],
        lambda parts: dt.timedelta(*parts),
    ),
    "uuid": (UUID, str, UUID),
    "path": (Path, str, Path),
    "tuple": (tuple, _each, tuple),
    "set": (set, _each, set),
    "frozenset": (frozenset, _each, frozenset),
    "dict": (dict, lambda value: [_each(pair) for pair in value.items()], dict),
    "array": (
        np.ndarray,
        lambda array: [array.dtype.str, encode(array.tolist())],
        lambda pair: np.array(pair[1], pair[0]),
    ),
}
