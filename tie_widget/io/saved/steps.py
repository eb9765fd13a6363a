"""The log in a saved file: JSON, with tables of the cases and the labels that it repeats."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from ...corpus.store import Part
from ...tree.edits import Amend, Create, Delete, Edit, Mark, Move, Reconfigure, Reread, Reweigh
from ...tree.log import Operation, Operator, Step
from ...tree.node import Node
from ...tree.placements import Placements
from ...tree.sentences import Case, Sentence
from ...tree.setup import Reading, Setup
from ...vectors.space import Basis
from .arrays import ArrayReader, ArrayWriter

Json = dict[str, Any]

_COMPOSITE = ("operations", "part", "placements", "names", "summary", "unread")
_PLAIN = [field.name for field in fields(Step) if field.name not in _COMPOSITE]
_NODE_FIELDS = [field.name for field in fields(Node)]


def write_steps(steps: Sequence[Step], arrays: ArrayWriter) -> Json:
    writer = _Writer(arrays)
    written = [writer.step(step) for step in steps]
    cases = [[case.name, case.wording] for case in writer.cases]
    return {"steps": written, "cases": cases, "labels": list(writer.labels)}


def read_steps(log: Json, parts: Sequence[Part], arrays: ArrayReader) -> list[Step]:
    """The steps that brought documents take the last of the `parts`, in order."""
    reader = _Reader(log, arrays)
    arriving = iter(parts[len(parts) - sum(step["part"] for step in log["steps"]) :])
    return [reader.step(step, next(arriving) if step["part"] else None) for step in log["steps"]]


def write_setup(setup: Setup) -> Json:
    return asdict(setup) | {"stop_words": sorted(setup.stop_words)}


def read_setup(saved: Json) -> Setup:
    return replace(Setup(**saved), stop_words=frozenset(saved["stop_words"]))


class _Writer:
    def __init__(self, arrays: ArrayWriter) -> None:
        self._place = arrays.place
        self.cases: dict[Case, int] = {}
        self.labels: dict[tuple[str, ...], int] = {}

    def step(self, step: Step) -> Json:
        placements = step.placements and {name: self._place(it) for name, it in vars(step.placements).items()}
        return {name: getattr(step, name) for name in _PLAIN} | {
            "part": step.part is not None,
            "unread": step.unread,
            "names": list(step.names.items()),
            "summary": [self._sentence(sentence) for sentence in step.summary],
            "placements": placements,
            "operations": [self._operation(operation) for operation in step.operations],
        }

    def _operation(self, operation: Operation) -> list[Any]:
        edits = [self._edit(edit) for edit in operation.edits]
        return [operation.operator, operation.node, self._sentence(operation.reason), operation.others, edits]

    def _sentence(self, sentence: Sentence) -> list[Any]:
        return [_number(self.cases, sentence.case), sentence.figures, sentence.effect]

    def _edit(self, edit: Edit) -> list[Any]:
        match edit:
            case Create() | Delete():
                record = {field: getattr(edit.record, field) for field in _NODE_FIELDS}
                return ["create" if isinstance(edit, Create) else "delete", edit.node, self._fields(record)]
            case Amend():
                return ["amend", edit.node, self._fields(edit.before), self._fields(edit.after)]
            case Move():
                return ["move", *map(self._place, (edit.rows, edit.before, edit.after))]
            case Mark():
                return [edit.array, *map(self._place, (edit.rows, edit.before, edit.after))]
            case Reweigh():
                return ["reweigh", self._basis(edit.before), self._basis(edit.after)]
            case Reconfigure():
                return ["reconfigure", write_setup(edit.before), write_setup(edit.after)]
            case Reread():
                return ["reread", self._readings(edit.before), self._readings(edit.after)]

    def _fields(self, values: Mapping[str, Any]) -> Json:
        if "labels" in values:
            return {**values, "labels": _number(self.labels, values["labels"])}
        return dict(values)

    def _basis(self, basis: Basis) -> list[Any]:
        return [basis.rows, self._place(basis.without), basis.forgotten]

    def _readings(self, readings: Sequence[Reading]) -> list[Any]:
        return [[reading.languages, self._place(reading.embeddings)] for reading in readings]


class _Reader:
    def __init__(self, log: Json, arrays: ArrayReader) -> None:
        self._arrays = arrays
        self._cases = [Case(name, wording) for name, wording in log["cases"]]
        self._labels = [tuple(labels) for labels in log["labels"]]

    def step(self, saved: Json, part: Part | None) -> Step:
        placements = None
        if saved["placements"]:
            placements = Placements(**{name: self._arrays.at(at) for name, at in saved["placements"].items()})
        return Step(
            **{name: saved[name] for name in _PLAIN},
            part=part,
            unread=tuple((file, why) for file, why in saved["unread"]),
            names=dict(saved["names"]),
            summary=tuple(self._sentence(*sentence) for sentence in saved["summary"]),
            placements=placements,
            operations=tuple(self._operation(*operation) for operation in saved["operations"]),
        )

    def _operation(self, operator: str, node: int, reason: Any, others: list[int], edits: Any) -> Operation:
        made = tuple(map(self._edit, edits))
        return Operation(Operator(operator), node, self._sentence(*reason), tuple(others), made)

    def _sentence(self, case: int, figures: Json, effect: str) -> Sentence:
        return Sentence(self._cases[case], figures, effect)

    def _edit(self, saved: list[Any]) -> Edit:
        match saved:
            case ["create", node, record]:
                return Create(node, Node(**self._fields(record)))
            case ["delete", node, record]:
                return Delete(node, Node(**self._fields(record)))
            case ["amend", node, before, after]:
                return Amend(node, self._fields(before), self._fields(after))
            case ["move", *places]:
                return Move(*map(self._arrays.at, places))
            case ["similarity" | "hold" as array, *places]:
                return Mark(array, *map(self._arrays.at, places))
            case ["reweigh", before, after]:
                return Reweigh(self._basis(*before), self._basis(*after))
            case ["reconfigure", before, after]:
                return Reconfigure(read_setup(before), read_setup(after))
            case ["reread", before, after]:
                return Reread(self._readings(before), self._readings(after))
        raise ValueError(f"there is no edit {saved!r:.60}")

    def _fields(self, saved: Json) -> Json:
        values = {field: _as_tuples(value) for field, value in saved.items()}
        if "labels" in values:
            values["labels"] = self._labels[values["labels"]]
        return values

    def _basis(self, rows: int, without: list[Any], forgotten: int = 0) -> Basis:
        return Basis(rows, self._arrays.at(without), forgotten)

    def _readings(self, saved: list[Any]) -> tuple[Reading, ...]:
        return tuple(Reading(tuple(languages), self._arrays.optional(at)) for languages, at in saved)


def _number(table: dict[Any, int], entry: Hashable) -> int:
    return table.setdefault(entry, len(table))


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
