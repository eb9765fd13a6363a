"""What the tree records about a node. Its documents and statistics are kept apart."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

ROOT = 0
OUTSIDE = -1  # where a row is before it is placed, and after it is removed

# Why a document may have to stay where it is.
FREE = 0
FILED = 1  # it came with that category, and stays if the node `keeps`
ASSIGNED = 2  # the user put it there
HELD = 3  # it was there when its node was made, pinned or named, and stays if the node `keeps`

MIXED = "(mixed) "  # begins a plain name that says little of most of its documents

CategoryKey = tuple[str, ...]

# What labelling sets.
NAMING_FIELDS = ("name", "labels", "phrases", "description", "quoted", "labelled", "unanswered")


@dataclass(frozen=True, slots=True)
class Node:
    """A node's record, as in `tree.nodes[node]`. What the user has done decides what a policy may do:

    ============================  ================  ===========  =======  ======================
    the user                      fields            `protected`  `keeps`  its documents' hold
    ============================  ================  ===========  =======  ======================
    pinned, merged, split, moved  pinned            yes          yes      FILED
    renamed it                    named             yes          yes      FILED
    named it with `name_topics`   named, loose      no           no
    brought it as a category      named, pinned     yes          yes      FILED, if they had it
    unpinned that category        named             yes          no
    assigned documents to it                        see below    no       ASSIGNED
    ============================  ================  ===========  =======  ======================

    `tree.movable` is false for an ASSIGNED document, and for a FILED one whose node `keeps` it. So a node
    with an assigned document must not be taken away either.
    """

    parent: int | None
    name: str = ""  # free text
    labels: tuple[str, ...] = ()
    named: bool = False  # by the user
    pinned: bool = False
    wordless: bool = False  # the node for documents without usable words
    categories: tuple[CategoryKey, ...] = ()  # those that lead here, whatever it is called by now
    labelled: int = 0  # its size when it was last labelled
    centred: int | None = None  # published TIE's centroid counts only rows before this one; None counts all
    phrases: tuple[str, ...] = ()  # the keywords that our own name was made of
    description: str = ""
    quoted: int | None = None  # the row that the description is taken from, if it is a quotation
    unanswered: bool = False  # the namer failed when it was last asked for this node's title
    loose: bool = False  # the user's name holds neither the node nor its documents in place
    named_for: tuple[int, ...] = ()  # for a loose name, a sample of the rows that it was given to
    cue: str = ""  # the words that the user described it in
    cue_embedding: tuple[float, ...] = ()  # of those words, where there was an encoder

    @property
    def protected(self) -> bool:
        """Whether no batch or rebuild may dissolve it."""
        return self.pinned or (self.named and not self.loose)

    @property
    def keeps(self) -> bool:
        """Whether its documents stay under it: else the user's name could end up on another topic.

        A category has its name from the data, and only its pin holds it.
        """
        return self.pinned or (self.protected and not self.categories)

    @property
    def named_by_data(self) -> bool:
        """Whether its name is that of a category which documents came with."""
        return not self.cue and any(key[-1:] == category_key([self.name]) for key in self.categories)


def category_key(path: Iterable[str]) -> CategoryKey:
    """What a category is known by, whatever its letter case and spacing.

    Each level is a digest, so that the name leaves a saved file with the last document that had it.
    """
    folded = (" ".join(name.casefold().split()) for name in path)
    return tuple(hashlib.blake2b(name.encode(), digest_size=8).hexdigest() for name in folded)
