"""Whether to rebuild. The trial is made only when someone asks, so it costs a batch nothing."""

from weakref import WeakKeyDictionary

from ..evaluate.drift import LEAST_DRIFT, is_worth_rebuilding
from ..generate.generator import Generator
from ..history.history import History
from ..parallel import with_own_threads
from ..tree.log import Step
from ..tree.sentences import Case

ADVISED_AFTER = ("add", "remove")  # the kinds of step in which documents come or go

_DRIFT = "Drift since the tree was last built: {drift:.0%} of documents"
NO_REBUILD = Case("no rebuild", f"{_DRIFT}; no rebuild is needed.")
REBUILD = Case("rebuild", f"{_DRIFT}; regenerate() is likely to give a clearly better tree.")

_TRIED: WeakKeyDictionary[Step, tuple[Generator, bool]] = WeakKeyDictionary()


@with_own_threads
def rebuild_advised(history: History, generator: Generator) -> bool:
    """For the tree at the history's position."""
    step = history.last
    if step.drift < LEAST_DRIFT:
        return False
    if step not in _TRIED or _TRIED[step][0] is not generator:
        _TRIED[step] = generator, is_worth_rebuilding(history.tree, generator)
    return _TRIED[step][1]


def advice(history: History, generator: Generator) -> list[str]:
    """The line that ends the last step's summary, if there is one."""
    if history.last.kind not in ADVISED_AFTER:
        return []
    case = REBUILD if rebuild_advised(history, generator) else NO_REBUILD
    return [str(case.given(drift=history.last.drift))]
