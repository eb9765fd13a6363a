"""Part leaves into a few broad groups, such as the main topics.

A group's *strength* is the mean kinship of its leaves, times a measure of its size. So a group gains by
taking in its relatives, and loses by taking in strangers. Each group also has a price, which a crumb cannot
pay; only one that is like nothing else goes free. The search starts from some groups, and moves a leaf,
joins two groups or parts one for as long as that raises the strengths less the prices.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import fcluster

from . import tuning
from .linkage import average_linkage

_ROUNDING = 1e-9  # no smaller gain counts, so that the search ends


def broad_groups(related: np.ndarray, sizes: np.ndarray, counts: range) -> np.ndarray:
    """Each leaf's group, from their kinship and sizes. The number of groups is one of `counts`.

    It is fewer only if there are fewer leaves.
    """
    start = np.arange(len(sizes))
    if len(sizes) > (first_groups := tuning.FIRST_GROUPS * counts[-1]):
        start = fcluster(average_linkage(related), first_groups, "maxclust")
    leaves = _Leaves(related, sizes, still=np.zeros(len(sizes), bool))
    return _search(_Grouping(leaves, start), counts, move_toll=0, change_toll=0)


def revised_groups(
    related: np.ndarray, sizes: np.ndarray, counts: range, groups: np.ndarray, still: np.ndarray
) -> np.ndarray:
    """The same, from `groups` that readers already know, which change only for a clear gain.

    Leaves that are `still` stay together and apart as they are, unless `counts` leaves no choice.
    """
    start = _Grouping(_Leaves(related, sizes, still), groups)
    return _search(start, counts, tuning.MOVE_TOLL, tuning.CHANGE_TOLL)


def _strength(bond: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Of groups, from the sum of the bonds within each and its share of the documents."""
    share = np.maximum(share, _ROUNDING)
    return bond / share * np.minimum(share, tuning.AMPLE_SHARE) ** tuning.BROADNESS


class _Leaves:
    """What is to be grouped. A *bond* is two leaves' kinship, times their shares of the documents."""

    def __init__(self, related: np.ndarray, sizes: np.ndarray, still: np.ndarray) -> None:
        self.still = still
        self.shares = sizes / sizes.sum()
        # A leaf is as close to itself as to its closest relative, or any leaf would be a fine group alone.
        self.related = related.copy()
        np.fill_diagonal(self.related, 0)
        np.fill_diagonal(self.related, self.related.max(axis=1))
        self.bonds = self.related * self.shares * self.shares[:, None]
        self._partings: dict[bytes, tuple[float, np.ndarray]] = {}

    def best_parting(self, group: np.ndarray) -> tuple[float, np.ndarray]:
        """What these leaves gain in strength as two groups, and the leaves of one of them."""
        key = group.tobytes()
        if key not in self._partings:
            in_line = group[np.argsort(self._main_axis(group), kind="stable")]
            self._partings[key] = self._best_cut(in_line)
        return self._partings[key]

    def _main_axis(self, group: np.ndarray) -> np.ndarray:
        """Where each leaf lies along the direction in which the group varies most."""
        related = self.related[group][:, group]
        weights = self.shares[group] / self.shares[group].sum()
        to_mean = related @ weights
        centred = related - to_mean - to_mean[:, None] + weights @ to_mean
        roots = np.sqrt(weights)
        _, axes = np.linalg.eigh(centred * roots * roots[:, None])
        return axes[:, -1] / roots

    def _best_cut(self, in_line: np.ndarray) -> tuple[float, np.ndarray]:
        """Try each cut of a line of leaves into a head and a tail."""
        running = self.bonds[in_line][:, in_line].cumsum(axis=0).cumsum(axis=1)
        head_bond = running.diagonal()
        tail_bond = head_bond[-1] - 2 * running[-1] + head_bond
        head_share = self.shares[in_line].cumsum()
        head = _strength(head_bond, head_share)
        tail = _strength(tail_bond, head_share[-1] - head_share)
        gains = head[:-1] + tail[:-1] - head[-1]
        return float(gains.max()), in_line[: gains.argmax() + 1]


class _Grouping:
    """One way to group the leaves."""

    def __init__(self, leaves: _Leaves, groups: np.ndarray) -> None:
        self.leaves = leaves
        _, self.groups = np.unique(groups, return_inverse=True)
        self.count = int(self.groups.max()) + 1
        membership = np.eye(self.count)[self.groups]
        self.to_groups = leaves.bonds @ membership  # each leaf's bond with each group
        self.bonds = membership.T @ self.to_groups  # each group's bond with each group
        self.shares = leaves.shares @ membership
        self.still = leaves.still @ membership > 0
        self.strengths = _strength(self.bonds.diagonal(), self.shares)

    @cached_property
    def apart(self) -> np.ndarray:
        """Which groups are like no other."""
        kinship = self.bonds / self.shares / self.shares[:, None]
        np.fill_diagonal(kinship, -np.inf)
        return kinship.max(axis=1) < tuning.APART_BELOW

    def score(self, price: float) -> float:
        return float(self.strengths.sum() - price * np.count_nonzero(~self.apart))

    def joined(self, price: float, *, forced: bool = False) -> "_Grouping | None":
        """With the two groups joined that lose least by it."""
        within = self.bonds.diagonal()
        together = _strength(within + within[:, None] + 2 * self.bonds, self.shares + self.shares[:, None])
        gains = together - self.strengths - self.strengths[:, None]
        gains[self.apart | self.apart[:, None]] -= price  # it had none to save
        np.fill_diagonal(gains, -np.inf)
        if not forced:
            gains[self.still & self.still[:, None]] = -np.inf
        if gains.max() == -np.inf:
            return None
        stays, goes = np.unravel_index(gains.argmax(), gains.shape)
        return _Grouping(self.leaves, np.where(self.groups == goes, stays, self.groups))

    def parted(self, *, forced: bool = False) -> "_Grouping | None":
        """With the group parted in two that gains most by it."""
        can_part = (np.bincount(self.groups) > 1) & (forced | ~self.still)
        members = [np.flatnonzero(self.groups == group) for group in np.flatnonzero(can_part)]
        if not members:
            return None
        _, leaving = max(map(self.leaves.best_parting, members), key=lambda parting: parting[0])
        groups = self.groups.copy()
        groups[leaving] = self.count
        return _Grouping(self.leaves, groups)

    def settled(self, tolls: np.ndarray) -> "_Grouping":
        """With one leaf after another moved, best first, while that gains more than the leaf's toll."""
        leaves = self.leaves
        everyone = np.arange(len(self.groups))
        own_bond = leaves.bonds.diagonal()
        groups, to_groups, shares = self.groups.copy(), self.to_groups.copy(), self.shares.copy()
        within = self.bonds.diagonal().copy()
        while True:
            now = _strength(within, shares)
            with_leaf = within + 2 * to_groups + own_bond[:, None]
            by_joining = _strength(with_leaf, shares + leaves.shares[:, None]) - now
            by_joining[everyone, groups] = -np.inf
            without_leaf = within[groups] - 2 * to_groups[everyone, groups] + own_bond
            by_leaving = _strength(without_leaf, shares[groups] - leaves.shares) - now[groups]
            by_leaving[np.bincount(groups)[groups] == 1] = -np.inf  # the number of groups stays
            gains = by_joining.max(axis=1) + by_leaving - tolls
            leaf = gains.argmax()
            if gains[leaf] <= _ROUNDING:
                return self if (groups == self.groups).all() else _Grouping(leaves, groups)

            old, new = groups[leaf], by_joining[leaf].argmax()
            groups[leaf] = new
            within[old] = without_leaf[leaf]
            within[new] = with_leaf[leaf, new]
            to_groups[:, old] -= leaves.bonds[leaf]
            to_groups[:, new] += leaves.bonds[leaf]
            shares[old] -= leaves.shares[leaf]
            shares[new] += leaves.shares[leaf]


def _search(grouping: _Grouping, counts: range, move_toll: float, change_toll: float) -> np.ndarray:
    """Both tolls are in what the same documents, or a group, are worth."""
    leaves = grouping.leaves
    while grouping.count > counts[-1] and (joined := grouping.joined(_price(grouping), forced=True)):
        grouping = joined
    while grouping.count < counts[0] and (parted := grouping.parted(forced=True)):
        grouping = parted

    price = _price(grouping)
    tolls = np.where(leaves.still, np.inf, move_toll * _total_strength(grouping) * leaves.shares)
    grouping = grouping.settled(tolls)
    while True:
        to_beat = grouping.score(price) + change_toll * price + _ROUNDING
        for changed in _changes(grouping, counts, price, tolls):
            if changed.score(price) > to_beat:
                grouping = changed
                break
        else:
            return grouping.groups


def _changes(grouping: _Grouping, counts: range, price: float, tolls: np.ndarray) -> Iterator[_Grouping]:
    """The most promising grouping with a group less, with one more, and with as many."""
    if grouping.count > counts[0] and (joined := grouping.joined(price)):
        yield joined.settled(tolls)
    if parted := grouping.parted():
        parted = parted.settled(tolls)
        if grouping.count < counts[-1]:
            yield parted
        if rejoined := parted.joined(price):
            yield rejoined.settled(tolls)


def _total_strength(grouping: _Grouping) -> float:
    return max(float(grouping.strengths.sum()), _ROUNDING)


def _price(grouping: _Grouping) -> float:
    """What a group must add: as much as so many average leaves hold."""
    return tuning.GROUP_PRICE * _total_strength(grouping) / len(grouping.groups)
