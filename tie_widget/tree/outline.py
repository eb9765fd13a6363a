"""A hierarchy before it becomes part of a tree."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Outline:
    """A hierarchy without ids or names: what a generator returns.

    Its nodes are numbered from 0, which is the top, and a parent comes before its children.

    Parameters
    ----------
    parents : list of int
        Each node's parent; -1 for the top.
    placed : numpy.ndarray of int
        Each document's node, in the order of the vectors. That is usually a leaf.

    Examples
    --------
    Two topics under the top, with three documents in the first and two in the second:

    >>> outline = Outline(parents=[-1, 0, 0], placed=np.array([1, 1, 2, 1, 2]))
    >>> np.bincount(outline.placed).tolist()
    [0, 3, 2]
    """

    parents: list[int]
    placed: np.ndarray
