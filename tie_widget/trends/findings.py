"""Tell each change once, at the topic where it happens."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from ..parallel import with_own_threads
from ..tree.tree import Tree
from . import tuning
from .evidence import Evidence, Signal
from .periods import Sides
from .pool import Pool, pooled
from .probes import probes

Verdict = Literal["new", "rising", "falling"]
VERDICTS: tuple[Verdict, ...] = ("new", "rising", "falling")
LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Finding:
    node: int
    verdict: Verdict
    p: float  # the chance that anything would stand out as much if nothing had changed
    witnesses: np.ndarray  # the period's rows that are in both the topic and the probe


@dataclass(frozen=True, eq=False)
class Comparison:
    """What was found between two sides. It has no names or texts, so it can be kept and shown anywhere."""

    sides: Sides
    findings: tuple[Finding, ...] = ()  # the new, the rising and the falling, each with the strongest first
    tested: bool = True  # false if there were too few documents
    scattered: tuple[int, ...] = ()  # if something changed that no one topic holds: those with most of it
    runner_up: Finding | None = None  # the strongest change that may be chance


@with_own_threads
def compare(tree: Tree, sides: Sides, level: float = LEVEL) -> Comparison:
    """Take the strongest change, set its documents aside, and look again, until the rest may be chance.

    So a change is not told again of its ancestors, and does not make all the other topics seem to fall.
    """
    if not 1 / (1 + tuning.SHUFFLES) < level < 1:
        raise ValueError(f"alpha is a chance such as 0.05, over 0.005 and under 1, not {level!r}.")
    rng = np.random.default_rng(tree.setup.seed)
    pool = pooled(tree, sides, rng)
    if pool.is_too_small:
        return Comparison(sides, tested=False)
    if len(tree.nodes) == 1:
        return Comparison(sides)
    topics = _Topics(tree, sides, pool)
    evidence = Evidence(probes(tree, pool.rows, topics.members, rng), pool.chosen, rng)
    findings: list[Finding] = []
    scattered: tuple[int, ...] = ()
    runner_up, p = None, 0.0
    while topics.have_both_sides_left():
        signal = evidence.strongest(topics.left)
        p = max(p, signal.p)  # a later finding rests on the earlier ones
        node = topics.holding(signal)
        finding = None if node is None else topics.finding(node, signal, p)
        if p >= level or not signal.members.any():
            runner_up = finding
            break
        if finding is None:
            scattered = scattered or topics.touched_by(signal)
        else:
            findings.append(finding)
        topics.set_aside(signal, node)
    findings.sort(key=lambda finding: VERDICTS.index(finding.verdict))
    return Comparison(sides, tuple(findings), scattered=scattered, runner_up=runner_up)


class _Topics:
    """The user's topics over a pool, and which of its documents no finding has accounted for yet."""

    def __init__(self, tree: Tree, sides: Sides, pool: Pool) -> None:
        self._tree, self._sides = tree, sides
        self._rows, self._chosen = pool.rows, pool.chosen
        self._nodes = tree.subtree()[1:]
        self._untold = np.ones(len(self._nodes), bool)
        self.left = np.ones(len(pool.rows), bool)
        self.members = _membership(tree, self._nodes, tree.placed[pool.rows])

    def have_both_sides_left(self) -> bool:
        return bool((self.left & self._chosen).any() and (self.left & ~self._chosen).any())

    def holding(self, signal: Signal) -> int | None:
        """The topic that has a signal's surplus, and whose own counts show it best."""
        side = self.left & (self._chosen == signal.rising)
        sizes, counts, shared = (self.members @ marks for marks in (self.left, side, side & signal.members))
        own = _surplus_evidence(counts, sizes, side.sum(), self.left.sum())
        of_topic = shared / np.maximum(counts, 1)
        of_probe = shared / max((side & signal.members).sum(), 1)
        overlaps = (of_topic >= tuning.PART_OF_TOPIC) | (of_probe >= tuning.PART_OF_PROBE)
        fits = self._untold & overlaps & (own >= tuning.OWN_EVIDENCE) & self._plain_to_see(signal.rising)
        if not fits.any():
            return None
        merits = fits * own * np.sqrt(of_topic)
        best = self._nodes[merits.argmax()]
        # The tree may have given the latest documents of an old subject a node of their own.
        if signal.rising and self._is_mostly_chosen(best) and not self._has_no_past(signal.members):
            past = signal.members & ~self._chosen
            merits *= self.members @ past >= tuning.PART_OF_PROBE * past.sum()
        return self._nodes[merits.argmax()] if merits.any() else best

    def touched_by(self, signal: Signal) -> tuple[int, ...]:
        """The two topics that hold most of a signal's surplus."""
        rows = self._rows[signal.members & (self._chosen == signal.rising)]
        return tuple(node for node, _ in Counter(self._tree.placed[rows].tolist()).most_common(2))

    def finding(self, node: int, signal: Signal, p: float) -> Finding:
        witnesses = self._rows[self._documents(node) & signal.members & self._chosen]
        return Finding(node, self._verdict(node, signal), p, np.sort(witnesses))

    def _verdict(self, node: int, signal: Signal) -> Verdict:
        """A node that was just opened has no past, so the probe must show next to none either."""
        if not signal.rising:
            return "falling"
        is_new = self._is_mostly_chosen(node) and self._has_no_past(signal.members)
        return "new" if is_new else "rising"

    def set_aside(self, signal: Signal, node: int | None) -> None:
        self.left &= ~signal.members
        if node is not None:
            self.left &= ~self._documents(node)
            self._untold &= ~np.isin(self._nodes, list(self._tree.lineage(node)))

    def _documents(self, node: int) -> np.ndarray:
        return self.members[[self._nodes.index(node)]].toarray()[0] > 0

    def _plain_to_see(self, rising: bool) -> np.ndarray:
        """Whose counts show it with nothing set aside, since those are what people are given."""
        side = self._chosen == rising
        counts, sizes = self.members @ side, self.members.sum(axis=1)
        own = _surplus_evidence(counts, sizes, side.sum(), len(side))
        return (own >= tuning.SHOWN_EVIDENCE) & (counts >= tuning.FEWEST_FOUND)

    def _is_mostly_chosen(self, node: int) -> bool:
        """Of all the documents, since a sample may have missed the topic's past."""
        under, sides = self._tree.subtree(node), (self._sides.rows, self._sides.others)
        now, before = (np.isin(self._tree.placed[rows], under) for rows in sides)
        strays = before.sum() / (now.sum() + before.sum())
        return bool(strays <= tuning.NEW_STRAYS and now.mean() >= tuning.NEW_RATIO * before.mean())

    def _has_no_past(self, documents: np.ndarray) -> bool:
        return bool(documents[self._chosen].mean() >= tuning.NEW_RATIO * documents[~self._chosen].mean())


def _membership(tree: Tree, nodes: list[int], homes: np.ndarray) -> csr_array:
    """A row for each node, with a 1 for each document whose home is at or under it."""
    position = {node: at for at, node in enumerate(nodes)}
    pairs = [(position[above], node) for node in nodes for above in tree.lineage(node) if above in position]
    under = csr_array((np.ones(len(pairs)), np.transpose(pairs)), shape=(len(nodes), tree.next_id))
    return under[:, homes].astype(np.float32)


def _surplus_evidence(counts: np.ndarray, sizes: np.ndarray, side: int, total: int) -> np.ndarray:
    """The log likelihood ratio of each topic's two-by-two table, or 0 where it has no surplus."""
    share = side / total
    inside = rel_entr(counts, sizes * share) + rel_entr(sizes - counts, sizes * (1 - share))
    rest, rest_counts = total - sizes, side - counts
    outside = rel_entr(rest_counts, rest * share) + rel_entr(rest - rest_counts, rest * (1 - share))
    return np.where(counts > sizes * share, inside + outside, 0)
