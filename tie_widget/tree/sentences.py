"""What the log says in words, kept as a case and its figures so that no program has to read prose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from string import Formatter
from typing import Any

import numpy as np

Figure = int | float | str  # a text is always the user's own: a name, a category, a file


@dataclass(frozen=True, slots=True)
class Case:
    """A kind of finding that a policy gives as its reason: a name for programs, and a wording for people.

    Plain text will do as a reason too. With a case, `Change.operations` also has the finding as data, in its
    columns `case` and `figures`.

    Parameters
    ----------
    name : str
        What the column `case` shows.
    wording : str
        A sentence with a place for each figure, as for `str.format`. Besides, `{size:#document}` gives
        "1 document" or "2 documents".

    Examples
    --------
    >>> outgrown = Case("outgrown", "It has {size:#document}, where {usual:.0f} is usual.")
    >>> print(outgrown.given(size=1200, usual=79.6))
    It has 1,200 documents, where 80 is usual.
    """

    name: str
    wording: str

    def given(self, **figures: Any) -> Sentence:
        """Fill in the figures that this case was found with.

        Parameters
        ----------
        **figures : int, float or str
            One for each place in the wording. Give a name or any other word of the documents as a figure,
            never in the wording, so that it can be left out of a saved file once they are removed.

        Returns
        -------
        Sentence
            A `reason` for an operator. Its `then(text)` adds a sentence on what follows.

        Examples
        --------
        >>> far = Case("far", "{count} are far from it.")
        >>> print(far.given(count=4).then("They form a node."))
        4 are far from it. They form a node.
        """
        plain = {name: _plain(name, figure) for name, figure in figures.items()}
        # Now, or the step would be taken and its log could not be read.
        _check_fit(self.wording, tuple(plain), tuple(map(type, plain.values())))
        return Sentence(self, plain)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A finding. Where several operators follow from one, each adds its own `effect`."""

    case: Case
    figures: Mapping[str, Figure]
    effect: str = ""

    @property
    def finding(self) -> str:
        return _Wording().vformat(self.case.wording, (), self.figures)

    def then(self, effect: str) -> Sentence:
        return replace(self, effect=effect)

    def __str__(self) -> str:
        return f"{self.finding} {self.effect}" if self.effect else self.finding


FREE_TEXT = Case("text", "{text}")


def as_sentence(said: Sentence | str) -> Sentence:
    """A policy may give its reason as plain text."""
    if isinstance(said, Case):
        raise TypeError(f"The case {said.name!r} is a reason once it has its figures: call .given(...).")
    return said if isinstance(said, Sentence) else FREE_TEXT.given(text=str(said))


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _plain(name: str, figure: Any) -> Figure:
    if isinstance(figure, np.generic):
        figure = figure.item()
    if isinstance(figure, str):
        return str(figure)  # not an enum or another subclass
    if not isinstance(figure, Figure):
        raise TypeError(f"The figure {name} must be a number or a text, not {type(figure).__name__}.")
    return figure


@lru_cache(1024)
def _check_fit(wording: str, names: tuple[str, ...], kinds: tuple[type, ...]) -> None:
    """Fill the wording in with a figure of each kind, such as 0 or ""."""
    try:
        _Wording().vformat(wording, (), {name: kind() for name, kind in zip(names, kinds, strict=True)})
    except (KeyError, ValueError, TypeError) as error:
        raise ValueError(f"The figures {list(names)} do not fit {wording!r}: {error!r}.") from None


class _Wording(Formatter):
    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        """A wording may come from a saved file, so it reaches the figures and none of their attributes."""
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        return plural(value, format_spec[1:]) if format_spec.startswith("#") else format(value, format_spec)
