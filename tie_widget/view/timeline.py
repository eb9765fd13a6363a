"""The steps of a history with what each batch cost, beside what regenerating would have cost."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from ..evaluate.ratio import r_qt
from ..tree.history import History
from ..tree.log import Step
from .source import Json, Source

SUMS = ("LF+HF", "LP+HP", "LR+HR")
_REGENERATED: WeakKeyDictionary[Step, Json] = WeakKeyDictionary()


def timeline(history: History, queue: Sequence[str | None] = ()) -> Json:
    """`queue` has the names of the batches still to be played."""
    steps, due = history.steps, unmeasured(history)
    batches = sum(step.kind == "add" for step in steps)
    return {
        "steps": [
            {
                "kind": step.kind,
                "title": title,
                "policy": step.policy and step.policy.lower().replace("tieplus", "tie+"),
                "documents": len(step.part or ()),
                "skipped": step.skipped,
                "rebuildAdvised": step.rebuild_advised,
                "seconds": step.seconds,
                "evolving": _cost(step.quality, step.seconds, step.nodes) if step.kind == "add" else None,
                "regenerating": _REGENERATED.get(step),
            }
            for step, title in zip(steps, titles(steps), strict=True)
        ],
        "position": history.position,
        "queue": [name or f"Batch {number}" for number, name in enumerate(queue, batches + 1)],
        "regenerationSeconds": _guess(steps, due[0]) if due else None,
    }


def titles(steps: Sequence[Step]) -> list[str]:
    found, batches = [], 0
    for step in steps:
        batches += step.kind == "add"
        found.append(step.name or (f"Batch {batches}" if step.kind == "add" else step.kind.capitalize()))
    return found


def unmeasured(history: History) -> list[int]:
    """The batches that have no point on the regeneration line yet."""
    return [at for at, step in enumerate(history.steps) if step.kind == "add" and step not in _REGENERATED]


def measure_regeneration(taxonomy: Source, step: int) -> None:
    """Fit afresh on the documents that there were after a step, and remember what that gave and cost."""
    fit = taxonomy._fit_afresh(step)
    _REGENERATED[taxonomy._history.steps[step]] = _cost(fit.quality, fit.seconds, fit.nodes)


def _cost(scores: dict[str, float], seconds: float, nodes: int) -> Json:
    qualities = {name: sum(scores[part] for part in name.split("+")) for name in SUMS if "LF" in scores}
    qualities["held-out cohesion"] = scores["cohesion"]
    measures = {name: {"quality": value, "ratio": r_qt(value, seconds)} for name, value in qualities.items()}
    return {"seconds": seconds, "nodes": nodes, "measures": measures}


def _guess(steps: Sequence[Step], at: int) -> float:
    """Seconds to regenerate at a step, scaled from the last time that a whole tree was built before it."""
    last = next((step for step in reversed(steps[:at]) if step in _REGENERATED), None)
    seconds, size = (_REGENERATED[last]["seconds"], last.size) if last else (steps[0].seconds, steps[0].size)
    return seconds * steps[at].size / max(size, 1)
