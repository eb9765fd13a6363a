"""The steps of a history with what each batch cost, beside what regenerating would have cost."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..engine import Engine
from ..evaluate.ratio import r_qt
from ..history.censoring import batch_names
from ..history.history import History
from ..tree.log import Step
from .source import Json

SUMS = ("LF+HF", "LP+HP", "LR+HR")


class _Measured(NamedTuple):
    quality: dict[str, float]
    seconds: float
    nodes: int


_REGENERATED: WeakKeyDictionary[Step, _Measured] = WeakKeyDictionary()


def timeline(history: History, queue: Sequence[str | None] = (), *, advised: bool = False) -> Json:
    """`queue` has the names of the batches still to be played. `advised` is whether to rebuild now."""
    steps, due = history.steps, unmeasured(history)
    batches = [step for step in steps if step.kind == "add"]
    # A reference may have been set or dropped on the way. A line needs one measure for all its points.
    points: list[Step | _Measured] = [*batches, *(_REGENERATED[it] for it in batches if it in _REGENERATED)]
    sums = SUMS if all("LF" in point.quality for point in points) else ()
    next_batch = history.parts[-1].batch + 1
    return {
        "steps": [
            {
                "kind": step.kind,
                "title": title,
                "policy": step.policy,
                "documents": step.added,
                "skipped": step.skipped,
                "rebuildAdvised": advised and step is history.last,
                "seconds": step.seconds,
                "evolving": _cost(step, sums) if step.kind == "add" else None,
                "regenerating": _cost(_REGENERATED.get(step), sums),
            }
            for step, title in zip(steps, titles(history), strict=True)
        ],
        "position": history.position,
        "queue": [name or f"Batch {number}" for number, name in enumerate(queue, next_batch)],
        "regenerationSeconds": _guess(steps, due[0]) if due else None,
    }


def titles(history: History) -> list[str]:
    """What each step is called: its batch's name, or else the batch's number, or else its kind."""
    found = []
    for step, name in zip(history.steps, batch_names(history), strict=True):
        if step.part is not None and step.part.batch:
            found.append(name or f"Batch {step.part.batch}")
        elif step.kind == "fit" and history.first:
            found.append("Earlier steps")
        else:
            found.append(name or step.kind.replace("_", " ").capitalize())
    return found


def unmeasured(history: History) -> list[int]:
    """The batches that have no point on the regeneration line yet."""
    return [at for at, step in enumerate(history.steps) if step.kind == "add" and step not in _REGENERATED]


def measure_regeneration(engine: Engine, step: int) -> None:
    """Fit afresh on the documents that there were after a step, and remember what that gave and cost."""
    fit = engine.fit_afresh(step)
    _REGENERATED[engine.history.steps[step]] = _Measured(fit.quality, fit.seconds, fit.nodes)


def _cost(measured: Step | _Measured | None, sums: Sequence[str]) -> Json | None:
    if measured is None:
        return None
    scores, seconds = measured.quality, measured.seconds
    qualities = {name: sum(scores[part] for part in name.split("+")) for name in sums}
    qualities["held-out cohesion"] = scores["cohesion"]
    measures = {name: {"quality": value, "ratio": r_qt(value, seconds)} for name, value in qualities.items()}
    return {"seconds": seconds, "nodes": measured.nodes, "measures": measures}


def _guess(steps: Sequence[Step], at: int) -> float:
    """Seconds to regenerate at a step, scaled from the last time that a whole tree was built before it."""
    built = next((step for step in reversed(steps[:at]) if step in _REGENERATED), steps[0])
    seconds = _REGENERATED.get(built, built).seconds
    return seconds * steps[at].size / max(built.size, 1)
