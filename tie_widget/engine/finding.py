"""Find the node or the step that the user means."""

from numbers import Integral

from ..history.history import History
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
    if not isinstance(step, Integral) or not -position - 1 <= step < len(steps):
        raise ValueError(f"There is no step {step!r}: the steps go from 0 to {len(steps) - 1}.")
    return int(step) if step >= 0 else position + 1 + int(step)


def find_earlier_step(history: History, since: int | str | None) -> int:
    """The same for a step to compare the present with, which by default is the last but one."""
    position = max(history.position - 1, 0) if since is None else find_step(history, since)
    if position > history.position:
        raise ValueError(f"Step {position} has been undone. The taxonomy is at step {history.position}.")
    return position
