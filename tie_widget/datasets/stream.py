"""A corpus that arrives in batches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..evaluate.reference import Reference
from ..readers.batch import Batch
from ..readers.columns import listed
from ..readers.reading import read


@dataclass(frozen=True, eq=False, repr=False)
class Stream:
    """A corpus that arrives in batches: a base to fit, and the batches to add.

    Parameters
    ----------
    documents : DataFrame
        With the columns `id`, `text` and `batch`, and any others as metadata. The lowest `batch` is the base.
    reference : Reference, optional
        What to score a tree of these documents against.
    names : sequence of str, optional
        A name for each batch after the base. By default "Batch" and its value of `batch`.

    Examples
    --------
    >>> table = pd.DataFrame({"id": [1, 2, 3], "text": ["cats", "dogs", "mice"], "batch": [0, 0, 1]})
    >>> stream = Stream(table)
    >>> list(stream.base["text"]), stream.batches
    (['cats', 'dogs'], [<Batch 'Batch 1' of 1 document>])
    """

    documents: pd.DataFrame
    reference: Reference | None = None
    names: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if not {"id", "text", "batch"} <= set(self.documents.columns):
            raise ValueError(
                f"A stream needs the columns id, text and batch, not {listed(self.documents.columns)}."
            )
        if self.documents.empty or self.documents["batch"].isna().any():
            raise ValueError("A stream needs documents, and a batch for every one of them.")
        later = self.documents["batch"].nunique() - 1
        if self.names is not None and len(self.names) != later:
            raise ValueError(f"There are {len(self.names)} names for the {later} batches after the base.")

    @property
    def base(self) -> pd.DataFrame:
        """The first documents, as a DataFrame without the column `batch`.

        Examples
        --------
        >>> from tie_widget import Taxonomy, datasets
        >>> len(Taxonomy().fit(datasets.lesson().base, id="id").documents)
        21
        """
        base, *_ = self._parts().values()
        return base

    @property
    def batches(self) -> list[Batch]:
        """The later documents, as a list of named batches for `add`, `preview` or `explore(queue=...)`.

        Examples
        --------
        >>> from tie_widget import datasets
        >>> [batch.name for batch in datasets.lesson().batches]
        ['More of the same', 'A speciality', 'A neighbour', 'A new subject']
        """
        parts = self._parts()
        _, *later = parts
        names = self.names or [f"Batch {batch}" for batch in later]
        return [
            replace(read(parts[batch], text="text", id="id"), name=name)
            for batch, name in zip(later, names, strict=True)
        ]

    def _parts(self) -> dict[object, pd.DataFrame]:
        """The documents by their value of `batch`, in ascending order."""
        groups = self.documents.groupby("batch", observed=True)
        return {batch: part.drop(columns="batch").reset_index(drop=True) for batch, part in groups}

    def __repr__(self) -> str:
        base, *later = (f"{len(part):,}" for part in self._parts().values())
        return f"<Stream: a base of {base} documents, then batches of {', '.join(later) or 'none'}>"
