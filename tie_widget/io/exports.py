"""A taxonomy for other programs and for people without Python, in the format that the path's suffix names."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ..history.censoring import censored_tree
from ..history.history import History
from ..readers.cells import spell
from ..readers.columns import find
from ..readers.paper_columns import paper_columns
from ..report import news, tables
from ..report.diff import diff
from ..tree.sentences import Case
from ..tree.tree import Tree
from .atomic import replacing
from .outlines import write_json, write_markdown
from .ris import Paper, write_ris
from .skos import write_skos
from .spreadsheets import write_csv, write_xlsx

SKOS = {".ttl": "turtle", ".rdf": "xml"}
SUFFIXES = (*SKOS, ".json", ".md", ".csv", ".xlsx", ".ris")

NO_ARRIVALS = Case("no arrivals", "No documents have arrived.")
NODES = Case("nodes", "The tree had {before:#node}, and has {after:,}. Changes has its reorganisation.")

ColumnChoice: TypeAlias = bool | Hashable | Iterable[Hashable]


@dataclass(frozen=True)
class Contents:
    """What goes into an export. A format takes no notice of what it has no place for."""

    node: int  # whose documents go in
    texts: bool
    metadata: ColumnChoice
    since: int | None  # the step that changes are counted from; None for no changes
    base_uri: str


def export(history: History, path: Path, contents: Contents) -> None:
    """Write the file, all of it or none."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(
            f"Cannot tell a format from {path.name!r}. End it in .html, {', '.join(SUFFIXES)}; "
            "or, to go on with the taxonomy later, use save."
        )
    tree = censored_tree(history)
    with replacing(path) as file:
        if suffix in SKOS:
            write_skos(_nodes(tree, contents), file, base=contents.base_uri, syntax=SKOS[suffix])
        elif suffix == ".json":
            write_json(_nodes(tree, contents), file)
        elif suffix == ".md":
            write_markdown(_nodes(tree, contents), file)
        elif suffix == ".csv":
            write_csv(_documents(tree, contents), file)
        elif suffix == ".ris":
            write_ris(_papers(tree, contents), file)
        else:
            sheets = {"Topics": _topics(_nodes(tree, contents)), "Documents": _documents(tree, contents)}
            if contents.since is not None:
                sheets |= _changes(history, tree, contents.since, contents.texts)
            write_xlsx(sheets, file)


def check_takes_a_node(path: Path) -> None:
    if path.suffix.lower() not in (".ris", ".csv"):
        raise ValueError(f"node= picks the documents of a .ris or .csv file. {path.name} has the whole tree.")


def chosen_columns(table: pd.DataFrame, metadata: ColumnChoice) -> list[Hashable]:
    """The columns of metadata that go into an export: all, none, or those that are named."""
    if isinstance(metadata, bool):
        return list(table.columns) if metadata else []
    names = [metadata] if isinstance(metadata, str) or not isinstance(metadata, Iterable) else metadata
    return [find(table, name, "metadata") for name in names]


def _nodes(tree: Tree, contents: Contents) -> pd.DataFrame:
    """A description that is a quotation is part of a document's text."""
    nodes = tables.nodes(tree)
    if not contents.texts:
        quoting = [node for node, record in tree.nodes.items() if record.quoted is not None]
        nodes.loc[quoting, "description"] = ""
    return nodes


def _documents(tree: Tree, contents: Contents) -> pd.DataFrame:
    rows = tree.rows(contents.node)
    table, theirs = tables.documents_with_topics(tree, rows), tables.metadata(tree, rows)
    # By position, since a column of ours is renamed where the user has one of that name. The text is first.
    ours = table.iloc[:, (0 if contents.texts else 1) : table.shape[1] - theirs.shape[1]]
    table = pd.concat([ours, theirs[chosen_columns(theirs, contents.metadata)]], axis=1)
    return table.reset_index(names="tie_id" if "id" in table.columns else "id")


def _papers(tree: Tree, contents: Contents) -> Iterator[Paper]:
    rows, paths = tree.rows(contents.node), tables.paths(tree)
    theirs = tables.metadata(tree, rows)
    found = paper_columns(chosen_columns(theirs, contents.metadata))
    columns = {ours: theirs[header].tolist() for ours, header in found.items()}
    for at, (text, node) in enumerate(zip(tree.corpus.texts(rows), tree.placed[rows].tolist(), strict=True)):
        yield Paper(
            text=text.as_py() if contents.texts else "",
            topic=tables.SEPARATOR.join(paths[node]) or tree.nodes[node].name,
            details={column: cell for column, cells in columns.items() if (cell := spell(cells[at]))},
        )


def _topics(nodes: pd.DataFrame) -> pd.DataFrame:
    """Each topic directly above those under it."""
    lineage: dict[int, tuple[int, ...]] = {}
    for node, parent in nodes.sort_values("depth")["parent"].items():
        lineage[node] = (node,) if pd.isna(parent) else (*lineage[parent], node)
    ordered = nodes.loc[sorted(lineage, key=lineage.__getitem__)]
    return ordered.assign(labels=ordered["labels"].map(", ".join)).reset_index()


def _changes(history: History, shown: Tree, since: int, texts: bool) -> dict[str, pd.DataFrame]:
    """A sheet that says the news in words, and one with every difference."""
    found, before = news.arrivals(history, since), censored_tree(history, since)
    said = news.sentences(shown, found) if found else [NO_ARRIVALS.given()]
    said.append(NODES.given(before=len(before.nodes), after=len(shown.nodes)))
    changes = diff(before, shown, found)
    for column in ("examples", "example_ids"):
        changes[column] = [" | ".join(map(str, cell)) for cell in changes[column]]
    return {
        "News": pd.DataFrame({f"Since step {history.first + since}": map(str, said)}),
        "Changes": (changes if texts else changes.drop(columns="examples")).reset_index(),
    }
