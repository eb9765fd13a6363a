"""Bring the JSON of a version 1 file up to version 2.

Its reasons and summaries are prose, and stay so. This is the one place where the log's prose is read.
"""

import re
from typing import Any
from zipfile import ZipFile

from ...text.languages import resolve
from ...tree.node import category_key
from ...tree.sentences import FREE_TEXT
from . import members

Json = dict[str, Any]

_POLICIES = {"TiePlus": "tie+"} | {
    name: name.lower() for name in ("Tie", "Tmardc", "Ccmardc", "Ccfica", "Shc", "Eshc", "Ica")
}
_NAMING = re.compile(r" (Its name stays|Renamed from “.*” to “.*”|Named “.*”)\.$", re.DOTALL)
_UNTESTED_NEWS = re.compile(r"[\d,]+ new topics?: |Grew most: |Drift since ")  # `report` works these out
_TIE_CASE = re.compile(r"((?:Simple merge|Relabelling|Su\w+-level restructuring): .*?\d\.) (.*)")


def upgrade(zipped: ZipFile, manifest: Json, documents: list[Json], log: Json) -> None:
    """The three are changed in place."""
    _upgrade_manifest(manifest)
    batches = [batch for run in documents for batch in run["batches"]]
    for number, batch in enumerate(batches):
        batch["number"] = number
    log["arrays"] = {pool: f"log/{pool}.npy" for pool in log["arrays"]}
    _place_embeddings(zipped, batches, log["arrays"])

    nodes = log.pop("nodes")
    labels: dict[tuple[str, ...], int] = {}
    records = [_record(node, labels.setdefault(tuple(node["labels"]), len(labels))) for node in nodes]
    log["labels"], log["cases"] = list(labels), [[FREE_TEXT.name, FREE_TEXT.wording]]
    arriving = iter(batches[len(batches) - sum(step["part"] for step in log["steps"]) :])
    for step in log["steps"]:
        step["added"] = len(next(arriving)["ids"]) if step["part"] else 0
        step["policy"] = _POLICIES.get(step["policy"], step["policy"])
        step["summary"] = [_sentence(line) for line in step["summary"] if not _UNTESTED_NEWS.match(line)]
        step["operations"] = [
            _operation(operation, records, by_hand=step["kind"] == "merge" and at == 0)
            for at, operation in enumerate(step["operations"])
        ]
    _count_turnover(log["steps"])


def _count_turnover(steps: list[Json]) -> None:
    come = built = 0
    for step in steps:
        come += step["added"]
        if step["kind"] in ("fit", "regenerate"):
            come, built = 0, step["size"]
        step |= {"come": come, "gone": built + come - step["size"]}


def _upgrade_manifest(manifest: Json) -> None:
    options = manifest["settings"]["options"]
    options |= {"namer": {"value": "auto"}, "main_topics": {"value": None}}
    manifest["settings"]["sources"] = []
    manifest["first"] = 0
    language = options["language"]["value"]
    manifest["setup"] = {
        "stop_words": manifest.pop("stop_words"),
        "seed": manifest.pop("seed"),
        "language": language if language == "auto" else resolve(language),
        "encoded": options["encoder"] != {"value": None},
    }


def _place_embeddings(zipped: ZipFile, batches: list[Json], pools: dict[str, str]) -> None:
    """They were one matrix, which now serves as a pool."""
    width, start = 0, 0
    if "embeddings.npy" in zipped.namelist():
        pools["embeddings"] = "embeddings.npy"
        width = members.read_array(zipped, "embeddings.npy").shape[1]
    for batch in batches:
        rows = len(batch["ids"])
        batch["embeddings"] = ["embeddings", start, rows, width] if width else None
        start += rows * width


def _record(node: Json, labels: int) -> Json:
    """Our own names were keywords joined by commas, and a category's key was its path."""
    ours = node["name"] and node["parent"] is not None and not (node["named"] or node["wordless"])
    return node | {
        "labels": labels,
        "phrases": node["name"].split(", ") if ours else [],
        "categories": [list(category_key(path)) for path in node["categories"]],
    }


def _operation(operation: list[Any], records: list[Json], *, by_hand: bool) -> list[Any]:
    operator, node, reason, others, edits = operation
    edits = [_node_edit(edit, records) if edit[0] == "node" else edit for edit in edits]
    if operator in ("label_cluster", "alter_label"):
        reason = _NAMING.sub("", reason)  # it now follows from the edit
    if operator == "merge_clusters" and not by_hand:
        operator = _kind_of_merge(node, reason, edits)
    tie = _TIE_CASE.fullmatch(reason)
    return [operator, node, _sentence(*tie.groups()) if tie else _sentence(reason), others, edits]


def _node_edit(edit: list[Any], records: list[Json]) -> list[Any]:
    _, node, before, after = edit
    if before is None:
        return ["create", node, records[after]]
    if after is None:
        return ["delete", node, records[before]]
    old, new = records[before], records[after]
    changed = [field for field in old if old[field] != new[field]]
    return ["amend", node, {field: old[field] for field in changed}, {field: new[field] for field in changed}]


def _kind_of_merge(node: int, reason: str, edits: list[Any]) -> str:
    """`merge_clusters` also stood for what are now three other operators."""
    if any(edit[:2] == ["create", node] for edit in edits):
        return "insert_parent"
    if not any(edit[0] == "delete" and edit[2]["parent"] == node for edit in edits):
        return "merge_clusters"
    return "prune_cluster" if "” is empty. " in reason else "dissolve_cluster"


def _sentence(text: str, effect: str = "") -> list[Any]:
    return [0, {"text": text}, effect]
