"""A taxonomy's options in a saved file. Our objects are saved by name and fields; the user's never are."""

from collections.abc import Collection
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from . import values


@dataclass(frozen=True)
class Own:
    """Stands for an object of the user's own, which she must pass back."""

    kind: str


def describe(option: Any, ours: Collection[type]) -> dict[str, Any]:
    try:
        if type(option) in ours and is_dataclass(option):
            given = [field.name for field in fields(option) if field.init]
            return {
                "class": type(option).__name__,
                "fields": {name: values.encode(getattr(option, name)) for name in given},
            }
        return {"value": values.encode(str(option) if isinstance(option, Path) else option)}
    except TypeError:
        return {"own": type(option).__qualname__}


def restore(described: dict[str, Any], ours: Collection[type]) -> Any:
    if "value" in described:
        return values.decode(described["value"])
    for kind in ours:
        if kind.__name__ == described.get("class"):
            return kind(**{field: values.decode(value) for field, value in described["fields"].items()})
    return Own(described.get("own") or described["class"])
