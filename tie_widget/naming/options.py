"""From `Taxonomy(namer=...)` to a namer."""

from collections.abc import Callable
from typing import TypeAlias

from ..vectors.encoders import Encoder
from .function import Function
from .meaning import Meaning
from .namer import Namer, Title, Topic
from .words import Words

NamerOption: TypeAlias = str | Namer | Callable[[Topic], Title | str | None]

_CHOICES = "'auto', 'words', 'meaning', an object from tie_widget.namers, or a function of one topic"


def resolve(option: NamerOption, encoder: Encoder | None) -> Namer:
    """The namer that an option stands for. `encoder` is the taxonomy's own, if it has one.

    >>> resolve("auto", None)
    Words()
    """
    if isinstance(option, str):
        if option == "meaning" or (option == "auto" and encoder is not None):
            return Meaning(encoder, stored=encoder is not None)
        if option in ("auto", "words"):
            return Words()
        raise ValueError(f"Unknown namer {option!r}. Use {_CHOICES}.")
    if isinstance(option, type):
        raise TypeError(f"`namer` is the class {option.__name__}. Give an instance: {option.__name__}(...).")
    if isinstance(option, Namer):
        return option
    if callable(option):
        return Function(option)
    raise TypeError(f"`namer` must be {_CHOICES}, not {type(option).__name__}.")
