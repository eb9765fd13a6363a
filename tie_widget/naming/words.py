"""The default namer: topics are called by their documents' own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from .namer import Title, Topic


@dataclass(frozen=True)
class Words:
    """Name each topic by the phrases that its documents use and others do not: `namer="words"`.

    It needs no model. These are the plain names that every other namer starts from and falls back on.

    Examples
    --------
    >>> Words().titles([Topic(node=3, size=40, name="set alarm")])[0].name
    'set alarm'
    """

    def titles(self, topics: Sequence[Topic], /) -> list[Title | None]:
        """Each topic's plain name."""
        return [Title(topic.name) for topic in topics]
