"""A step that has been worked out on a fork, and is not yet part of any history."""

from dataclasses import dataclass

from ..tree.log import Step
from ..tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Draft:
    step: Step
    tree: Tree  # after the step
    upon: Step | None  # the step that it follows
    sources: frozenset[str] = frozenset()  # digests of the files that its documents were read from
