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
    """A base to fit and batches to add, from a table with the columns `id`, `text` and `batch`.

    The lowest `batch` is the base. `names` names the later ones, and `reference` is what to score against.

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
        """The first documents, for `fit(stream.base, id="id")`."""
        return self._parts()[0][1]

    @property
    def batches(self) -> list[Batch]:
        """The later documents in named batches, for `add`, `preview` or `explore(queue=...)`."""
        parts = self._parts()[1:]
        names = self.names or [f"Batch {key}" for key, _ in parts]
        return [
            replace(read(part, text="text", id="id"), name=name)
            for (_, part), name in zip(parts, names, strict=True)
        ]

    def _parts(self) -> list[tuple[object, pd.DataFrame]]:
        groups = self.documents.groupby("batch", observed=True)
        return [(key, part.drop(columns="batch").reset_index(drop=True)) for key, part in groups]

    def __repr__(self) -> str:
        base, *later = (f"{len(part):,}" for _, part in self._parts())
        return f"<Stream: a base of {base} documents, then batches of {', '.join(later) or 'none'}>"
