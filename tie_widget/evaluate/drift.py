"""How far a tree has come since it was last built, and whether building it again is worth it.

benchmarks/advice.py holds the advice against the loss that a rebuild really makes good.
"""

from collections.abc import Sequence

from ..generate.shape import leaf_budget, node_budget
from ..tree.log import Step
from ..tree.regions import Regions
from ..tree.tree import Tree

SWOLLEN, SLIVER = 3.0, 0.15  # times a leaf's share of the documents
WORTH_IT = 0.15  # a rise in `misshapen`
SHATTERED = 1.25  # times the nodes that the readable shape allows


def misshapen(tree: Tree) -> float:
    """The share of documents at inner nodes, or in leaves far too large or small; the user's nodes aside."""
    documents, protected = max(tree.worded, 1), Regions(tree).protected
    share = documents / leaf_budget(documents)
    held = ((len(tree.members[node]), tree.topics(node)) for node in tree.holders() if node not in protected)
    return (
        sum(size for size, inner in held if inner or not SLIVER * share <= size <= SWOLLEN * share)
        / documents
    )


def drift(steps: Sequence[Step]) -> tuple[float, bool]:
    """The share of documents that have come or gone since the last build, and whether to rebuild."""
    arrived, now = 0, steps[-1]
    for built in reversed(steps):
        if built.kind in ("fit", "regenerate"):
            break
        arrived += built.added
    removed = built.size + arrived - now.size
    share = min((arrived + removed) / max(built.size + arrived, 1), 1.0)
    shattered = now.nodes > SHATTERED * max(node_budget(now.size), built.nodes)
    return share, share > 0 and (
        now.misshapen - built.misshapen > WORTH_IT or (shattered and now.misshapen > 0.05)
    )
