"""What the tree records about a node. Its documents and statistics are kept apart."""

from dataclasses import dataclass

ROOT = 0
OUTSIDE = -1  # where a row is before it is placed, and after it is removed

# Why a document may have to stay where it is.
FREE = 0
FILED = 1  # it was there when its node was pinned or named, or came with that category: see `keeps`
ASSIGNED = 2  # the user put it there


@dataclass(frozen=True, slots=True)
class Node:
    parent: int | None
    name: str = ""
    labels: tuple[str, ...] = ()
    named: bool = False  # by the user
    pinned: bool = False
    wordless: bool = False  # the node for documents without usable words
    categories: tuple[tuple[str, ...], ...] = ()  # the paths that lead here, whatever it is called by now
    labelled: int = 0  # its size when it was last labelled
    centred: int | None = None  # published TIE's centroid counts only rows before this one; None counts all
    phrases: tuple[str, ...] = ()  # the keywords that our own name was made of
    description: str = ""

    @property
    def keeps(self) -> bool:
        """Whether its documents stay under it: else the user's name could end up on another topic.

        A category has its name from the data, and only its pin holds it.
        """
        return self.pinned or (self.named and not self.categories)
