"""A taxonomy that people made, against which a computed one is scored."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import Any, TypeAlias

import pandas as pd

from ..readers.skos import chosen_language, read_skos

MAX_DEPTH = 100


@dataclass(frozen=True, repr=False)
class Reference:
    """A taxonomy that people made, to score a computed one against. `load_reference` reads one.

    `dataclasses.asdict` of it is plain JSON, and `Reference(**that)` gives it back.

    Parameters
    ----------
    labels : sequence of sequences of str
        The labels of each concept.
    parents : sequence of sequences of int
        For each concept, the positions of its parents in `labels`. It may have none, or several.
    translations : dict, optional
        The `labels` in other languages, by ISO code. A corpus in one of them is scored against those.

    Examples
    --------
    >>> Reference(labels=[["Science"], ["Physics"]], parents=[[], [0]])
    <Reference: 2 concepts, 2 levels>
    """

    labels: Sequence[Sequence[str]]
    parents: Sequence[Sequence[int]]
    translations: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", tuple(map(as_labels, self.labels)))
        object.__setattr__(self, "parents", tuple(map(tuple, self.parents)))
        translations = {code: tuple(map(as_labels, labels)) for code, labels in self.translations.items()}
        object.__setattr__(self, "translations", translations)
        count = len(self.labels)
        if not count:
            raise ValueError("The reference has no concepts.")
        in_range = all(0 <= parent < count for parent in chain.from_iterable(self.parents))
        if len(self.parents) != count or not in_range:
            raise ValueError("A reference needs, for each concept, the positions of its parents in `labels`.")
        if any(len(labels) != count for labels in translations.values()):
            raise ValueError("Each of a reference's translations needs a list of labels for every concept.")
        _check_depth(self.depth)

    @property
    def depth(self) -> int:
        """The number of concepts on the longest way down.

        Examples
        --------
        >>> load_reference(["Science/Physics/Optics", "Art"]).depth
        3
        """
        levels: dict[int, int] = {}
        try:
            for concept in TopologicalSorter(dict(enumerate(self.parents))).static_order():
                levels[concept] = 1 + max((levels[parent] for parent in self.parents[concept]), default=0)
        except CycleError as error:
            names = [next(iter(self.labels[concept]), "(no label)") for concept in error.args[1][:10]]
            raise ValueError(f"The reference has a cycle: {' > '.join(names)}.") from None
        return max(levels.values())

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Reference: {len(self):,} concepts, {self.depth} levels>"


ReferenceSource: TypeAlias = Reference | str | os.PathLike[str] | pd.DataFrame | Iterable[str | Sequence[str]]


def load_reference(source: ReferenceSource, *, language: str | None = None) -> Reference:
    """Read a reference taxonomy from a SKOS file, or from paths.

    Parameters
    ----------
    source : path, iterable of paths, DataFrame or Reference
        A SKOS file in Turtle or RDF/XML, or paths from broad to narrow. A path is a sequence of names, a
        string with "/" between them, or a row of a data frame.
    language : str, optional
        The ISO code of the labels to read from a SKOS file that has several languages. By default all are
        kept, and a corpus is scored against those in its own.

    Returns
    -------
    Reference
        For `Taxonomy(reference=...)` or `reference_scores`.

    Examples
    --------
    >>> load_reference(["Science/Physics/Optics", ("Science", "Biology")])
    <Reference: 4 concepts, 3 levels>
    """
    if isinstance(source, Reference):
        return source
    if isinstance(source, str | os.PathLike):
        return _from_skos(source, language)
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise TypeError(
            f"A reference is a SKOS file or a list of paths such as 'Art/Music', not {type(source).__name__}."
        )
    return _from_paths(source.itertuples(index=False) if isinstance(source, pd.DataFrame) else source)


def as_labels(labels: Sequence[str]) -> tuple[str, ...]:
    """A string on its own is one label, not a label for each letter."""
    return (labels,) if isinstance(labels, str) else tuple(labels)


def _from_skos(path: str | os.PathLike[str], language: str | None) -> Reference:
    versions = read_skos(path)
    labels = {code: [one.labels for one in concepts.values()] for code, concepts in versions.items()}
    main = chosen_language(versions, language or "en")
    position = {uri: at for at, uri in enumerate(versions[main])}
    parents = [[position[uri] for uri in concept.broader] for concept in versions[main].values()]
    return Reference(labels.pop(main), parents, translations=labels if language is None else {})


def _from_paths(paths: Iterable[Any]) -> Reference:
    """A concept is known by its parent and its name, so the same name may stand in several places."""
    position: dict[tuple[int | None, Hashable], int] = {}
    for path in paths:
        parent = None
        for name in _names(path):
            parent = position.setdefault((parent, name), len(position))
    return Reference(
        labels=[[str(name)] for _, name in position],
        parents=[[] if parent is None else [parent] for parent, _ in position],
    )


def _names(path: Any) -> list[str]:
    """The names along one path. Blank cells are left out, as a table pads its shorter paths with them."""
    if isinstance(path, str):
        path = path.split("/")
    cells = path if isinstance(path, Iterable) else [path]
    stripped = [str(cell).strip() for cell in cells if not pd.isna(cell)]
    names = [name for name in stripped if name]
    _check_depth(len(names))
    return names


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"The reference is nested {depth:,} levels deep, and the limit is {MAX_DEPTH}.")
