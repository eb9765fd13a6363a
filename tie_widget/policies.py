"""The policies that `Taxonomy(policy=...)` takes, by name or as objects; and what it takes to write one."""

from .evolve.ccfica import Ccfica
from .evolve.ccmardc import Ccmardc
from .evolve.dynamic.one_by_one import OneByOne, Verdict
from .evolve.eshc import Eshc
from .evolve.ica import Ica
from .evolve.plus import TiePlus
from .evolve.policy import Policy
from .evolve.shc import Shc
from .evolve.tie import Tie
from .evolve.tmardc import Tmardc
from .tree import operators
from .tree.log import Operator
from .tree.placements import Placements
from .tree.sentences import Case
from .tree.tree import Tree

__all__ = [
    "NAMED",
    "Case",
    "Ccfica",
    "Ccmardc",
    "Eshc",
    "Ica",
    "OneByOne",
    "Operator",
    "Placements",
    "Policy",
    "Shc",
    "Tie",
    "TiePlus",
    "Tmardc",
    "Tree",
    "Verdict",
    "operators",
]

NAMED: dict[str, Policy] = {
    "tie+": TiePlus(),
    "tie": Tie(),
    "tmardc": Tmardc(),
    "ccmardc": Ccmardc(),
    "ccfica": Ccfica(),
    "shc": Shc(),
    "eshc": Eshc(),
    "ica": Ica(),
}
