"""A user's function of one topic, as a namer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .namer import Title, Topic


@dataclass(frozen=True)
class Function:
    """Asks the function about one topic at a time. In a step, `Interview` does so, and catches errors."""

    function: Callable[[Topic], Title | str | None]

    def titles(self, topics: Sequence[Topic], /) -> list[Title | None]:
        answers = [self.function(topic) for topic in topics]
        return [Title(answer) if isinstance(answer, str) else answer for answer in answers]
