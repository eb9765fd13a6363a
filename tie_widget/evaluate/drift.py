"""How far a tree has come since it was last built, and whether building it again is worth it.

benchmarks/advice.py holds the advice against the loss that a rebuild really makes good.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..generate.shape import leaf_share, node_budget
from ..tree.log import Step
from ..tree.regions import Regions
from ..tree.tree import Tree

BUILDS = ("fit", "regenerate")

# A leaf is misshapen outside these, in times the size that it would have after a rebuild.
SWOLLEN = 3.0
SLIVER = 0.15

# When to advise a rebuild. Lower advises it sooner, for a smaller gain.
WORTH_IT = 0.15  # a rise in the misshapen share since the last build
SHATTERED = 1.25  # times the nodes that the readable shape allows
NOTICEABLE = 0.05  # the misshapen share below which even a shattered tree is left alone


def misshapen(tree: Tree) -> float:
    """The share of documents at inner nodes, or in leaves far too large or small; the user's nodes aside."""
    documents = max(tree.worded, 1)
    usual_size = leaf_share(documents, short=tree.space.short)
    misplaced = 0
    for node in set(tree.holders()) - Regions(tree).protected:
        size = len(tree.members[node])
        if tree.topics(node) or not SLIVER * usual_size <= size <= SWOLLEN * usual_size:
            misplaced += size
    return misplaced / documents


def with_drift(step: Step, earlier: Sequence[Step]) -> Step:
    """The step with the share of documents that have come or gone since the last build, and the advice."""
    if step.kind in BUILDS:
        return step
    last = earlier[-1]
    come, gone = last.come + step.added, last.gone + last.size + step.added - step.size
    share = min((come + gone) / max(step.size + gone, 1), 1.0)
    built = next(step for step in reversed(earlier) if step.kind in BUILDS)
    advised = share > 0 and _is_worth_rebuilding(built, step)
    return replace(step, come=come, gone=gone, drift=share, rebuild_advised=advised)


def _is_worth_rebuilding(built: Step, now: Step) -> bool:
    if now.misshapen - built.misshapen > WORTH_IT:
        return True
    has_shattered = now.nodes > SHATTERED * max(node_budget(now.size), built.nodes)
    return has_shattered and now.misshapen > NOTICEABLE
