"""Read the user's dictionary of terms and definitions."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from ..readers import skos
from ..readers.opening import from_path
from ..readers.sources import in_memory

Glossary: TypeAlias = tuple[tuple[str, str], ...]

MAX_TERMS = 500_000
_KINDS = "a mapping from term to definition, a table or file of those two columns, or a SKOS file"


def load_glossary(source: Any) -> Glossary:
    """Pairs of term and definition, without those that lack either.

    >>> load_glossary({"wicket": "What a bowler aims at", "over": None})
    (('wicket', 'What a bowler aims at'),)
    """
    entries = []
    for pair in _pairs(source):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"A dictionary is {_KINDS}; {pair!r:.60} is not a term and its definition.")
        if not all(isinstance(part, str) or pd.api.types.is_scalar(part) for part in pair):
            raise ValueError(f"A dictionary's terms and definitions are texts, which {pair!r:.60} is not.")
        if not any(pd.isna(part) or not str(part).strip() for part in pair):
            entries.append((str(pair[0]), str(pair[1])))
        if len(entries) > MAX_TERMS:
            raise ValueError(f"A dictionary may have at most {MAX_TERMS:,} terms.")
    if not entries:
        raise ValueError("The dictionary has no term with a definition. In SKOS that is a skos:definition.")
    return tuple(entries)


def _pairs(source: Any) -> Iterable[Any]:
    if isinstance(source, Mapping | pd.Series):
        return source.items()
    if isinstance(source, str | os.PathLike):
        if Path(source).suffix.lower() in skos.FORMATS:
            versions = skos.read_skos(source)
            concepts = versions[skos.chosen_language(versions)].values()
            return ((label, " ".join(one.definitions)) for one in concepts for label in one.labels)
        table = from_path(source, ()).table
    elif hasattr(source, "columns"):
        table = in_memory(source).table
    elif isinstance(source, Iterable):
        return source
    else:
        raise TypeError(f"A dictionary is {_KINDS}, not {type(source).__name__}.")
    if len(table.columns) != 2:
        raise ValueError(f"A dictionary has two columns, term and definition, not {list(table.columns)}.")
    return table.itertuples(index=False)
