"""Find the node or the step that the user means."""

from numbers import Integral

from ..history.history import History, brought
from ..report.tables import SEPARATOR, paths
from ..tree.tree import Tree

NodeName = int | str


class MissingNodeError(ValueError):
    """No node has the id or name."""


def find_node(tree: Tree, node: NodeName) -> int:
    """The id of the node with this id, name or path. Letter case decides only between several."""
    if isinstance(node, Integral) and not isinstance(node, bool) and int(node) in tree.nodes:
        return int(node)
    if not isinstance(node, str):
        raise MissingNodeError(f"There is no node with the id {node}. See `nodes` for those that there are.")
    names = {at: record.name for at, record in tree.nodes.items()}
    path_of = {at: SEPARATOR.join(path) for at, path in paths(tree).items()}
    folded = node.strip().casefold()
    exact = [at for at in path_of if node in (names[at], path_of[at])]
    found = exact or [at for at in path_of if folded in (names[at].casefold(), path_of[at].casefold())]
    if len(found) > 1:
        options = "; ".join(f"{at} ({path_of[at]})" for at in found)
        raise ValueError(f"The name {node!r} is ambiguous. Use one of these ids: {options}.")
    if not found:
        near = [f"{names[at]!r} ({at})" for at in path_of if folded in names[at].casefold()]
        hint = f" Did you mean {', '.join(near[:5])}?" if near else ""
        raise MissingNodeError(f"No node is named {node!r}.{hint}")
    return found[0]


def find_step(history: History, step: int | str) -> int:
    """The position of the step with this number, counted from the present if negative, or this name."""
    steps, position = history.steps, history.position
    if isinstance(step, str):
        found = [at for at, record in enumerate(steps) if record.name == step]
        if len(found) != 1:
            names = [record.name for record in steps if record.name]
            raise ValueError(f"{len(found) or 'No'} batches are named {step!r}. The names are {names}.")
        return found[0]
    first, last = history.first, history.first + len(steps) - 1
    if isinstance(step, Integral) and first <= int(step) <= last:
        return int(step) - first
    if isinstance(step, Integral) and -position - 1 <= int(step) < 0:
        return position + 1 + int(step)
    forgotten = ", and the earlier ones are forgotten" if first else ""
    raise ValueError(f"There is no step {step!r}: the steps go from {first} to {last}{forgotten}.")


def find_earlier_step(history: History, since: int | str | None) -> int:
    """The same for a step to compare the present with, which by default is the last but one."""
    position = max(history.position - 1, 0) if since is None else find_step(history, since)
    if position > history.position:
        asked, present = history.first + position, history.first + history.position
        raise ValueError(f"Step {asked} has been undone. The taxonomy is at step {present}.")
    return position


def find_cut(history: History, before: int | str) -> int:
    """The position of the earliest step to remember. What is forgotten already needs no forgetting."""
    if isinstance(before, Integral):
        is_forgotten = 0 <= int(before) < history.first or int(before) < -history.position
    else:
        stepless = history.parts[: len(history.parts) - len(brought(history.steps))]
        is_forgotten = any(part.name == before for part in stepless)
    return 0 if is_forgotten else find_earlier_step(history, before)
