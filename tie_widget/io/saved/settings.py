"""A taxonomy's options in a saved file. Our objects are saved by name and fields; the user's never are."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from . import values


def describe(option: Any, ours: Iterable[type]) -> dict[str, Any]:
    try:
        if type(option) in ours and is_dataclass(option):
            settings = {
                field.name: values.encode(getattr(option, field.name))
                for field in fields(option)
                if field.init
            }
            return {"class": type(option).__name__, "fields": settings}
        return {"value": values.encode(str(option) if isinstance(option, Path) else option)}
    except TypeError:
        return {"own": type(option).__qualname__}


def restore(name: str, described: dict[str, Any], ours: Iterable[type], given: Any) -> Any:
    if given is not None:
        return given
    if "value" in described:
        return values.decode(described["value"])
    if kind := next((kind for kind in ours if kind.__name__ == described.get("class")), None):
        return kind(**{field: values.decode(value) for field, value in described["fields"].items()})
    raise ValueError(
        f"This taxonomy was saved with your own {name}, a {described.get('own') or described['class']}, "
        f"which a file cannot hold. Pass it back: Taxonomy.load(path, {name}=...)."
    )
