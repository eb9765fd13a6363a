"""Each node's sum, cohesion and deviation, measured when asked for and remembered until it changes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..vectors.geometry import dots, held_out, lengths
from .cluster import Cluster, measure

if TYPE_CHECKING:
    from .tree import Tree

SAMPLE = 64  # an inner node's σ is exact up to this size, and past it estimated from this many documents


@dataclass(frozen=True, eq=False, slots=True)
class Branch:
    """All the documents at or under a node."""

    total: np.ndarray
    length: float
    size: int  # without the documents that have no usable words

    @property
    def cohesion(self) -> float:
        return min(self.length / max(self.size, 1), 1.0)


@dataclass
class Memo:
    own: dict[int, Cluster] = field(default_factory=dict)
    branches: dict[int, Branch] = field(default_factory=dict)
    sizes: dict[int, int] = field(default_factory=dict)
    samples: dict[int, np.ndarray] = field(default_factory=dict)
    deviations: dict[int, float] = field(default_factory=dict)
    snapshots: dict[int, tuple[int, Cluster]] = field(default_factory=dict)  # with the row that each ends at

    def copy(self) -> Memo:
        return Memo(*(dict(known) for known in vars(self).values()))

    def drop(self, node: int) -> None:
        for known in vars(self).values():
            known.pop(node, None)

    def stale(self, nodes: Iterable[int], rows: np.ndarray) -> None:
        oldest = int(rows.min()) if self.snapshots and len(rows) else None
        for node in nodes:
            dropped = [
                known.pop(node, None) for known in (self.branches, self.sizes, self.samples, self.deviations)
            ]
            if not self.snapshots and all(each is None for each in dropped):
                return  # a node is measured only after its children, so nothing is known higher up
            if oldest is not None and node in self.snapshots and oldest < self.snapshots[node][0]:
                del self.snapshots[node]


class Statistics:
    def __init__(self, tree: Tree, memo: Memo) -> None:
        self._tree, self._memo = tree, memo

    def own(self, nodes: Sequence[int]) -> list[Cluster]:
        """For each node, the documents at the node itself, in the order of `tree.members`."""
        tree, own = self._tree, self._memo.own
        if any(node not in own for node in nodes):
            # One go at all that is stale costs far less than a go for each node.
            missing = [node for node in dict.fromkeys([*nodes, *tree.holders()]) if node not in own]
            own.update(
                zip(missing, measure(tree.vectors, [tree.members[node] for node in missing]), strict=True)
            )
        return [own[node] for node in nodes]

    def branch(self, node: int) -> Branch:
        tree, known = self._tree, self._memo.branches
        if node not in known:
            stale = self._unknown(node, known)
            self.own([below for below in stale if len(tree.members[below]) or not tree.topics(below)])
            for below in stale:
                parts: list[Branch | Cluster] = [known[child] for child in tree.topics(below)]
                if len(tree.members[below]) or not parts:
                    parts.append(self._memo.own[below])
                total, length = parts[0].total, parts[0].length
                if len(parts) > 1:
                    total = total + parts[1].total
                    for part in parts[2:]:
                        total += part.total
                    length = float(lengths(total[None])[0])
                known[below] = Branch(total, length, sum(part.size for part in parts))
        return known[node]

    def size(self, node: int) -> int:
        tree, known = self._tree, self._memo.sizes
        for below in self._unknown(node, known):
            known[below] = len(tree.members[below]) + sum(known[child] for child in tree.children[below])
        return known[node]

    def sample(self, node: int) -> np.ndarray:
        """Up to SAMPLE rows at or under a node, in an order that is random but the same for all nodes."""
        tree, known = self._tree, self._memo.samples
        for below in self._unknown(node, known):
            rows = np.concatenate([tree.members[below], *[known[child] for child in tree.topics(below)]])
            known[below] = rows[np.argsort(rows.view(np.uint32) * np.uint32(2654435761))[:SAMPLE]]
        return known[node]

    def deviations(self, nodes: Sequence[int]) -> list[float]:
        tree, known = self._tree, self._memo.deviations
        missing = [node for node in nodes if node not in known]
        leaves = [node for node in missing if not tree.children[node]]
        known.update(zip(leaves, (cluster.deviation for cluster in self.own(leaves)), strict=True))
        inner = [node for node in missing if tree.children[node]]
        for node, found in zip(
            inner, self.similarities(inner, [self.sample(node) for node in inner]), strict=True
        ):
            off = found - self.branch(node).cohesion
            known[node] = float(np.sqrt(np.square(off).sum() / max(len(off), 1)))
        return [known[node] for node in nodes]

    def similarities(self, nodes: Sequence[int], rows: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each node, the cosines of the given rows to its centroid."""
        found: list[np.ndarray] = []
        for start in range(0, len(nodes), 64):
            branches, some = (
                [self.branch(node) for node in nodes[start : start + 64]],
                rows[start : start + 64],
            )
            sizes = [len(group) for group in some]
            group = np.repeat(np.arange(len(some)), sizes)
            products = dots(
                self._tree.vectors[np.concatenate(some)], np.array([b.total for b in branches]), group
            )
            cosines = products / np.array([max(branch.length, 1e-12) for branch in branches])[group]
            found += np.split(cosines.clip(-1, 1), np.cumsum(sizes)[:-1])
        return found

    def snapshots(self, nodes: Sequence[int]) -> list[Cluster]:
        """Each node's cluster as it was when its centroid was last taken. See `Node.centred`."""
        tree, known = self._tree, self._memo.snapshots
        ends = {node: tree.nodes[node].centred or len(tree.corpus) for node in nodes}
        missing = [node for node in nodes if node not in known or known[node][0] != ends[node]]
        wordless, groups = tree.wordless, []
        for node in missing:
            rows = tree.rows(node)
            rows = rows[tree.placed[rows] != wordless]
            if len(rows) and rows[0] >= ends[node]:  # all of its old documents have been taken away
                ends[node] = 2**31 - 1
            groups.append(rows[rows < ends[node]])
        for node, cluster in zip(missing, measure(tree.vectors, groups), strict=True):
            known[node] = ends[node], cluster
        return [known[node][1] for node in nodes]

    def held_out_cohesion(self) -> float:
        """The mean similarity of a document to the centroid of the others at or under its node."""
        tree = self._tree
        holders = tree.holders()
        inner = [node for node in holders if tree.topics(node)]
        total = sum(c.usual * c.size for c in self.own([node for node in holders if not tree.topics(node)]))
        for node, found in zip(
            inner, self.similarities(inner, [tree.members[at] for at in inner]), strict=True
        ):
            length = self.branch(node).length
            total += held_out(found * length, length).sum()
        return float(total / max(tree.worded, 1))

    def _unknown(self, node: int, known: Iterable[int]) -> list[int]:
        """The nodes at or under `node` that are missing from `known`, children before parents."""
        found = [] if node in known else [node]
        for above in found:
            found.extend(child for child in self._tree.children[above] if child not in known)
        return found[::-1]
