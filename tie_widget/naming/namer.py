"""What a namer is told of a topic, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

import numpy as np


class Documents(Protocol):
    """Where a topic gets its documents from."""

    def typical(self, count: int) -> list[str]: ...
    def sample(self, count: int) -> list[str]: ...
    def embeddings(self) -> np.ndarray | None: ...


@dataclass(frozen=True)
class Topic:
    """A topic that needs a name, as a namer sees it.

    Attributes
    ----------
    node : int
        Its id in `Taxonomy.nodes`.
    size : int
        The number of documents at or under it.
    name : str
        Its plain name, made from its documents' words. It keeps this one if the namer gives no other.
    keywords : tuple of str
        Words and phrases of its documents, the most telling first.
    phrases : tuple of str
        Those of the keywords that the plain name is made of. None are if it is a document's own text.
    shared : tuple of str
        Those of the keywords that belong to the topic as a whole, and not mostly to one of its children.
    children : tuple of str
        The names of the topics just under it, the largest first. They have been named already.
    siblings : tuple of str
        The names of the topics beside it. Those that still wait for a title have their plain names.
    parent : str
        The name of the topic above it, which may be its plain name. It is "" for a main topic.

    Examples
    --------
    >>> topic = Topic(node=3, size=40, name="set alarm", keywords=("set alarm", "wake"))
    >>> topic.keywords[0].title()
    'Set Alarm'
    """

    node: int
    size: int
    name: str
    keywords: tuple[str, ...] = ()
    children: tuple[str, ...] = ()
    siblings: tuple[str, ...] = ()
    parent: str = ""
    phrases: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    _documents: Documents | None = field(default=None, repr=False, compare=False)

    def texts(self, count: int = 5) -> list[str]:
        """Its most typical documents. They are fetched only when asked for, from any thread.

        Parameters
        ----------
        count : int, default=5
            How many are wanted. A small topic gives fewer, and none gives more than 64.

        Returns
        -------
        list of str
            Whole texts, the most typical first.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> texts = ["Red apples"] * 3 + ["Late trains"] * 3
        >>> tax = Taxonomy(namer=lambda topic: topic.texts(1)[0]).fit(texts)
        >>> sorted(tax.nodes["name"][1:])
        ['Late trains', 'Red apples']
        """
        return self._documents.typical(count) if self._documents else []

    def sample(self, count: int = 5) -> list[str]:
        """Documents drawn at random, which show a broad topic's whole range as typical ones do not.

        Parameters
        ----------
        count : int, default=5
            How many are wanted, up to 64.

        Returns
        -------
        list of str
            Whole texts. The draw is the same each time, and shares documents with that of the topic above.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> topics = []
        >>> tax = Taxonomy(namer=topics.append).fit(["Red apples"] * 3 + ["Late trains"] * 3)
        >>> sorted(topic.sample(2) for topic in topics)
        [['Late trains', 'Late trains'], ['Red apples', 'Red apples']]
        """
        return self._documents.sample(count) if self._documents else []

    def embeddings(self) -> np.ndarray | None:
        """The stored embeddings of `sample(64)`.

        Returns
        -------
        ndarray of shape (documents, dimensions), or None
            None if the taxonomy has no embeddings.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> texts, vectors = ["Red apples"] * 3 + ["Late trains"] * 3, [[1, 0]] * 3 + [[0, 1]] * 3
        >>> topics = []
        >>> tax = Taxonomy(namer=topics.append).fit(texts, embeddings=vectors)
        >>> topics[0].embeddings().shape
        (3, 2)
        """
        return self._documents.embeddings() if self._documents else None


@dataclass(frozen=True)
class Title:
    """A namer's answer for one topic.

    Parameters
    ----------
    name : str
        Free text. Line breaks and runs of spaces become one space.
    description : str, default=""
        A sentence on the topic. Without one, its most typical sentence is quoted.
    phrases : tuple of str, default=()
        Those of the topic's keywords that the name is made of, if it is. The namer is asked again when they
        no longer fit the topic's documents; without them, when its plain name no longer does.

    Examples
    --------
    >>> Title("Alarms", "Requests to set, change or cancel an alarm.").name
    'Alarms'
    """

    name: str
    description: str = ""
    phrases: tuple[str, ...] = ()


@runtime_checkable
class Namer(Protocol):
    """Anything with a method `titles` can be given as `Taxonomy(namer=...)`.

    A namer is asked only about topics that are new or have really changed, and never about one that the
    user has named. It is called once for each level, from the leaves upward, so the topics of one call do
    not depend on each other. Its answers go in the log: undo, commit and load ask nothing.

    Examples
    --------
    >>> class Capitals:
    ...     def titles(self, topics):
    ...         return [Title(topic.name.title()) for topic in topics]
    >>> Capitals().titles([Topic(node=3, size=40, name="set alarm")])[0].name
    'Set Alarm'
    """

    def titles(self, topics: Sequence[Topic], /) -> Sequence[Title | None]:
        """Name some topics.

        Parameters
        ----------
        topics : sequence of Topic
            None of them is under another.

        Returns
        -------
        sequence of Title or None
            One for each topic, in order. With None, the topic keeps its plain name.

        Examples
        --------
        >>> class LargeOnly:
        ...     def titles(self, topics):
        ...         return [Title(topic.name.upper()) if topic.size > 100 else None for topic in topics]
        >>> LargeOnly().titles([Topic(node=3, size=40, name="set alarm")])
        [None]
        """
        ...
