"""The log in a saved file: JSON, with its arrays of rows and similarities laid end to end beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any
from zipfile import ZipFile

import numpy as np

from ...corpus.store import Part
from ...tree.log import Edit, Mark, Move, NodeEdit, Operation, Reweigh, Step
from ...tree.node import Node
from ...tree.placements import Placements
from ...vectors.space import Basis
from . import members

_PLAIN = [
    field.name for field in fields(Step) if field.name not in ("operations", "part", "placements", "names")
]


class _Writer:
    def __init__(self) -> None:
        self.nodes: dict[Node, int] = {}
        self.arrays: dict[str, list[np.ndarray]] = {}
        self.filled: dict[str, int] = {}

    def array(self, array: np.ndarray) -> list[Any]:
        kind = array.dtype.name
        start = self.filled.get(kind, 0)
        self.arrays.setdefault(kind, []).append(array)
        self.filled[kind] = start + len(array)
        return [kind, start, len(array)]

    def node(self, node: Node | None) -> int | None:
        return None if node is None else self.nodes.setdefault(node, len(self.nodes))

    def edit(self, edit: Edit) -> list[Any]:
        match edit:
            case NodeEdit():
                return ["node", edit.node, self.node(edit.before), self.node(edit.after)]
            case Move() | Mark():
                kind = edit.array if isinstance(edit, Mark) else "move"
                return [kind, *map(self.array, (edit.rows, edit.before, edit.after))]
            case Reweigh():
                return [
                    "reweigh",
                    *([basis.rows, self.array(basis.without)] for basis in (edit.before, edit.after)),
                ]

    def step(self, step: Step) -> dict[str, Any]:
        return {name: getattr(step, name) for name in _PLAIN} | {
            "part": step.part is not None,
            "names": list(step.names.items()),
            "placements": step.placements
            and {name: self.array(array) for name, array in vars(step.placements).items()},
            "operations": [
                [op.operator, op.node, op.reason, op.others, [self.edit(edit) for edit in op.edits]]
                for op in step.operations
            ],
        }


def write_steps(archive: ZipFile, steps: Sequence[Step]) -> None:
    writer = _Writer()
    written = [writer.step(step) for step in steps]
    nodes = [{field.name: getattr(node, field.name) for field in fields(Node)} for node in writer.nodes]
    members.write_json(archive, "log.json", {"steps": written, "nodes": nodes, "arrays": list(writer.arrays)})
    for kind, arrays in writer.arrays.items():
        members.write_array(archive, f"log/{kind}.npy", np.concatenate(arrays))


def _node(saved: dict[str, Any]) -> Node:
    ours = saved["name"] and saved["parent"] is not None and not (saved["named"] or saved["wordless"])
    phrases = saved.get("phrases", saved["name"].split(", ") if ours else ())
    lists = {"labels": saved["labels"], "phrases": phrases, "categories": map(tuple, saved["categories"])}
    record: dict[str, Any] = saved | {name: tuple(items) for name, items in lists.items()}
    return Node(**record)


def read_steps(archive: ZipFile, parts: Sequence[Part]) -> Iterator[Step]:
    """The steps that brought documents take the last of the `parts`, in order."""
    log = members.read_json(archive, "log.json")
    arrays = {kind: members.read_array(archive, f"log/{kind}.npy") for kind in log["arrays"]}
    nodes = [_node(node) for node in log["nodes"]]

    def array(place: list[Any]) -> np.ndarray:
        kind, start, length = place
        return arrays[kind][start : start + length]

    def edit(kind: Any, *content: Any) -> Edit:
        if kind == "node":
            return NodeEdit(content[0], *(None if at is None else nodes[at] for at in content[1:]))
        if kind == "reweigh":
            return Reweigh(*(Basis(rows, array(without)) for rows, without in content))
        if kind in ("similarity", "hold"):
            return Mark(kind, *map(array, content))
        return Move(*map(array, content))

    arriving = iter(parts[len(parts) - sum(step["part"] for step in log["steps"]) :])
    for step in log["steps"]:
        plain: dict[str, Any] = {name: step[name] for name in _PLAIN}
        plain |= {"summary": tuple(step["summary"]), "unread": tuple(map(tuple, step["unread"]))}
        yield Step(
            **plain,
            operations=tuple(
                Operation(operator, node, reason, tuple(others), tuple(edit(*each) for each in edits))
                for operator, node, reason, others, edits in step["operations"]
            ),
            part=next(arriving) if step["part"] else None,
            placements=step["placements"]
            and Placements(**{name: array(at) for name, at in step["placements"].items()}),
            names=dict(step["names"]),
        )
