"""A taxonomy for other programs and for people without Python, in the format that the path's suffix names."""

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Protocol, TypeAlias

import pandas as pd

from ..readers.columns import find
from .atomic import replacing
from .outlines import write_json, write_markdown
from .skos import write_skos
from .spreadsheets import write_csv, write_xlsx

SKOS = {".ttl": "turtle", ".rdf": "xml"}
SUFFIXES = (*SKOS, ".json", ".md", ".csv", ".xlsx")

ColumnChoice: TypeAlias = bool | Hashable | Iterable[Hashable]


class Exportable(Protocol):
    @property
    def uid(self) -> str: ...
    @property
    def nodes(self) -> pd.DataFrame: ...
    @property
    def metadata(self) -> pd.DataFrame: ...
    @property
    def _has_removed(self) -> bool: ...
    def get_documents(self) -> pd.DataFrame: ...
    def diff(self, since: int | str | None = None) -> pd.DataFrame: ...


def export(
    taxonomy: Exportable,
    path: str | os.PathLike[str],
    *,
    texts: bool = True,
    metadata: ColumnChoice = True,
    history: bool = True,
    since: int | str | None = None,
    base_uri: str | None = None,
) -> Path:
    """Write the file, all of it or none. A format takes no notice of the options that it has no place for."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(
            f"Cannot tell a format from {Path(path).name!r}. End it in .html, {', '.join(SUFFIXES)}; "
            "or, to go on with the taxonomy later, use save."
        )
    with replacing(path) as file:
        if suffix in SKOS:
            base = f"urn:tie-widget:{taxonomy.uid}" if base_uri is None else base_uri
            write_skos(taxonomy.nodes, file, base=base, syntax=SKOS[suffix])
        elif suffix in (".json", ".md"):
            (write_json if suffix == ".json" else write_markdown)(taxonomy.nodes, file)
        elif suffix == ".csv":
            write_csv(_documents(taxonomy, texts, metadata), file)
        else:
            sheets = {"Topics": _topics(taxonomy.nodes), "Documents": _documents(taxonomy, texts, metadata)}
            write_xlsx(sheets | ({"Changes": _changes(taxonomy, since, texts)} if history else {}), file)
    return Path(path)


def chosen_columns(table: pd.DataFrame, metadata: ColumnChoice) -> list[Hashable]:
    """The columns of metadata that go into an export: all, none, or those that are named."""
    if isinstance(metadata, bool):
        return list(table.columns) if metadata else []
    names = [metadata] if isinstance(metadata, str) or not isinstance(metadata, Iterable) else metadata
    return [find(table, name, "metadata") for name in names]


def _documents(taxonomy: Exportable, texts: bool, metadata: ColumnChoice) -> pd.DataFrame:
    table, theirs = taxonomy.get_documents(), taxonomy.metadata
    # By position, since a column of ours is renamed where the user has one of that name. The text is first.
    ours = table.iloc[:, (0 if texts else 1) : table.shape[1] - theirs.shape[1]]
    table = pd.concat([ours, theirs[chosen_columns(theirs, metadata)]], axis=1)
    return table.reset_index(names="tie_id" if "id" in table.columns else "id")


def _topics(nodes: pd.DataFrame) -> pd.DataFrame:
    """Each topic directly above those under it."""
    lineage: dict[int, tuple[int, ...]] = {}
    for node, parent in nodes.sort_values("depth")["parent"].items():
        lineage[node] = (node,) if pd.isna(parent) else (*lineage[parent], node)
    ordered = nodes.loc[sorted(lineage, key=lineage.__getitem__)]
    return ordered.assign(labels=ordered["labels"].map(", ".join)).reset_index()


def _changes(taxonomy: Exportable, since: int | str | None, texts: bool) -> pd.DataFrame:
    diff = taxonomy.diff(since)
    if taxonomy._has_removed:  # earlier names may be made of removed documents' words
        diff = diff[diff["change"] != "gone"].assign(old_name=None)
    for column in ("examples", "example_ids"):
        diff[column] = [" | ".join(map(str, cell)) for cell in diff[column]]
    return (diff if texts else diff.drop(columns="examples")).reset_index()
