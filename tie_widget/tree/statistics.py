"""Each node's sum, cohesion and deviation, measured when asked for and remembered until it changes."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..corpus.ragged import Ragged
from ..vectors.geometry import dots, held_out, lengths
from .cluster import Cluster, measure
from .hierarchy import Hierarchy
from .node import ROOT

SAMPLE = 64  # an inner node's σ is exact up to this size, and past it estimated from this many documents
NODES_AT_ONCE = 64  # their sums are held side by side, which takes 4 MB
_SHUFFLER = np.uint32(2654435761)  # Knuth's multiplicative hash
_EVERY_ROW = 2**31 - 1


@dataclass(frozen=True, eq=False, slots=True)
class Branch:
    """All the documents at or under a node."""

    total: np.ndarray  # the sum of their vectors
    length: float  # of that sum
    size: int  # without the documents that have no usable words

    @property
    def cohesion(self) -> float:
        return min(self.length / max(self.size, 1), 1.0)


class Snapshot(NamedTuple):
    end: int  # it counts the rows before this one
    cluster: Cluster


@dataclass
class Memo:
    """What has been measured, by node."""

    own: dict[int, Cluster] = field(default_factory=dict)
    branches: dict[int, Branch] = field(default_factory=dict)
    sizes: dict[int, int] = field(default_factory=dict)
    samples: dict[int, np.ndarray] = field(default_factory=dict)
    deviations: dict[int, float] = field(default_factory=dict)
    snapshots: dict[int, Snapshot] = field(default_factory=dict)

    def copy(self) -> Memo:
        return Memo(*(dict(known) for known in vars(self).values()))

    def drop(self, node: int) -> None:
        for known in vars(self).values():
            known.pop(node, None)

    def expire(self, lineage: Iterable[int], rows: np.ndarray) -> None:
        """These rows came or went under a node: forget what was measured of it and of its ancestors."""
        oldest = int(rows.min()) if self.snapshots and len(rows) else _EVERY_ROW
        of_subtrees = self.branches, self.sizes, self.samples, self.deviations
        for node in lineage:
            dropped = [known.pop(node, None) for known in of_subtrees]
            if not self.snapshots and all(figure is None for figure in dropped):
                return  # a node is measured only after its children, so nothing is known higher up
            if node in self.snapshots and oldest < self.snapshots[node].end:
                del self.snapshots[node]


class Statistics:
    """The figures of one tree. `vectors` is called only for a figure that needs them."""

    def __init__(self, tree: Hierarchy, vectors: Callable[[], Ragged], memo: Memo) -> None:
        self._tree, self._vectors, self._memo = tree, vectors, memo

    def own(self, nodes: Sequence[int]) -> list[Cluster]:
        """For each node, the documents at the node itself, in the order of `tree.members`."""
        tree, known = self._tree, self._memo.own
        if any(node not in known for node in nodes):
            # One go at all that is stale costs far less than a go for each node.
            missing = [node for node in dict.fromkeys([*nodes, *tree.holders()]) if node not in known]
            clusters = measure(self._vectors(), [tree.members[node] for node in missing])
            known.update(zip(missing, clusters, strict=True))
        return [known[node] for node in nodes]

    def branch(self, node: int) -> Branch:
        """All the documents at or under a node."""
        tree, known = self._tree, self._memo.branches
        if node not in known:
            missing = self._unknown(node, known)
            holding = [below for below in missing if len(tree.members[below]) or not tree.topics(below)]
            own = dict(zip(holding, self.own(holding), strict=True))
            for below in missing:
                parts: list[Branch | Cluster] = [known[child] for child in tree.topics(below)]
                if below in own:
                    parts.append(own[below])
                known[below] = _together(parts)
        return known[node]

    def size(self, node: int) -> int:
        tree, known = self._tree, self._memo.sizes
        for below in self._unknown(node, known):
            known[below] = len(tree.members[below]) + sum(known[child] for child in tree.children[below])
        return known[node]

    def worded(self) -> int:
        """How many documents the topics hold."""
        return sum(map(self.size, self._tree.topics(ROOT))) + len(self._tree.members[ROOT])

    def sample(self, node: int) -> np.ndarray:
        """Up to SAMPLE rows at or under a node, in an order that is random but the same for all nodes."""
        tree, known = self._tree, self._memo.samples
        for below in self._unknown(node, known):
            rows = np.concatenate([tree.members[below], *[known[child] for child in tree.topics(below)]])
            known[below] = rows[np.argsort(rows.view(np.uint32) * _SHUFFLER)[:SAMPLE]]
        return known[node]

    def deviations(self, nodes: Sequence[int]) -> list[float]:
        """Each node's σ."""
        tree, known = self._tree, self._memo.deviations
        missing = [node for node in nodes if node not in known]
        leaves = [node for node in missing if not tree.children[node]]
        known.update(zip(leaves, (cluster.deviation for cluster in self.own(leaves)), strict=True))
        inner = [node for node in missing if tree.children[node]]
        sampled = self.similarities(inner, [self.sample(node) for node in inner])
        for node, similarities in zip(inner, sampled, strict=True):
            gaps = similarities - self.branch(node).cohesion
            known[node] = float(np.sqrt(np.square(gaps).sum() / max(len(gaps), 1)))
        return [known[node] for node in nodes]

    def similarities(self, nodes: Sequence[int], rows: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each node, the cosines of the given rows to its centroid."""
        found: list[np.ndarray] = []
        for start in range(0, len(nodes), NODES_AT_ONCE):
            run = slice(start, start + NODES_AT_ONCE)
            branches = [self.branch(node) for node in nodes[run]]
            sizes = [len(some) for some in rows[run]]
            group = np.repeat(np.arange(len(sizes)), sizes)
            sums = np.array([branch.total for branch in branches])
            products = dots(self._vectors()[np.concatenate(rows[run])], sums, group)
            cosines = products / np.array([max(branch.length, 1e-12) for branch in branches])[group]
            found += np.split(cosines.clip(-1, 1), np.cumsum(sizes)[:-1])
        return found

    def snapshots(self, nodes: Sequence[int]) -> list[Cluster]:
        """Each node's cluster as it was when its centroid was last taken. See `Node.centred`."""
        tree, known = self._tree, self._memo.snapshots
        ends = {node: tree.nodes[node].centred or len(tree.placed) for node in nodes}
        missing = [node for node in nodes if node not in known or known[node].end != ends[node]]
        wordless, groups = tree.wordless, []
        for node in missing:
            rows = tree.rows(node)
            rows = rows[tree.placed[rows] != wordless]
            if len(rows) and rows[0] >= ends[node]:  # all of its old documents have been taken away
                ends[node] = _EVERY_ROW
            groups.append(rows[rows < ends[node]])
        for node, cluster in zip(missing, measure(self._vectors(), groups), strict=True):
            known[node] = Snapshot(ends[node], cluster)
        return [known[node].cluster for node in nodes]

    def held_out_cohesion(self) -> float:
        """The mean similarity of a document to the centroid of the others at or under its node."""
        tree = self._tree
        holders = tree.holders()
        leaves = self.own([node for node in holders if not tree.topics(node)])
        total = sum(leaf.held_out_cohesion * leaf.size for leaf in leaves)
        inner = [node for node in holders if tree.topics(node)]
        at_inner = self.similarities(inner, [tree.members[node] for node in inner])
        for node, similarities in zip(inner, at_inner, strict=True):
            length = self.branch(node).length
            total += held_out(similarities * length, length).sum()
        return float(total / max(self.worded(), 1))

    def _unknown(self, node: int, known: Container[int]) -> list[int]:
        """The nodes at or under `node` that are missing from `known`, children before parents."""
        found = [] if node in known else [node]
        for above in found:
            found.extend(child for child in self._tree.children[above] if child not in known)
        return found[::-1]


def _together(parts: Sequence[Branch | Cluster]) -> Branch:
    size = sum(part.size for part in parts)
    if len(parts) == 1:
        return Branch(parts[0].total, parts[0].length, size)
    total = parts[0].total + parts[1].total
    for part in parts[2:]:
        total += part.total
    return Branch(total, float(lengths(total[None])[0]), size)
