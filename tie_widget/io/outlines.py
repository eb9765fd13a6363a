"""The tree as nested JSON for programs, and as a Markdown list for people."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import pandas as pd

SHOWN_LABELS = 6
# Whatever could begin markup, a formula, an emoji or an automatic link. No user text starts a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@:!{}]|(?<=www)\.")


def write_json(nodes: pd.DataFrame, file: BinaryIO) -> None:
    """The root as an object, with the other nodes nested in it as `children`."""
    text = json.dumps(_nested(nodes), ensure_ascii=False, allow_nan=False, indent=2)
    file.write(f"{text}\n".encode())


def write_markdown(nodes: pd.DataFrame, file: BinaryIO) -> None:
    """The root as a heading, and a nested list of the topics with their sizes and first labels."""
    root = _nested(nodes)
    summary = f"Documents: {root['size']:,}. Topics: {len(nodes) - 1:,}."
    items = (line for child in root["children"] for line in _items(child, ""))
    file.write("\n".join([f"# {escaped(root['name'])}", "", summary, "", *items, ""]).encode())


def _nested(nodes: pd.DataFrame) -> dict[str, Any]:
    """The root, with its children inside it in the order of the table."""
    entries = {
        node.Index: {
            "id": node.Index,
            "name": node.name,
            "labels": list(node.labels),
            "description": node.description,
            "size": node.size,
            "cohesion": None if pd.isna(node.cohesion) else round(node.cohesion, 4),
            "deviation": None if pd.isna(node.deviation) else round(node.deviation, 4),
            "children": [],
        }
        for node in nodes.itertuples()
    }
    for node, parent in nodes["parent"].dropna().items():
        entries[parent]["children"].append(entries[node])
    root = nodes.index[nodes["parent"].isna()][0]
    return entries[root]


def _items(entry: dict[str, Any], indent: str) -> Iterator[str]:
    line = f"{indent}- **{escaped(entry['name'])}** ({entry['size']:,})"
    if entry["labels"]:
        line += ": " + ", ".join(map(escaped, entry["labels"][:SHOWN_LABELS]))
    if entry["description"]:
        line += f" — {escaped(entry['description'])}"
    yield line
    for child in entry["children"]:
        yield from _items(child, indent + "  ")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
