"""What a policy is."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from ..tree.node import ROOT
from ..tree.placements import Placements
from ..tree.tree import Tree
from ..vectors.geometry import closest


class Policy(ABC):
    """The base of every policy: what decides where a batch goes. Subclass it, and write `evolve`.

    A policy reads the `Tree`, and changes it by calling the functions of `operators`. A document is its
    *row*, its number in order of arrival, and a node is its id. Documents that come with a category, or have
    no usable words, never reach a policy. For a method that takes one document at a time, see `OneByOne`.

    Three rules keep `preview`, `undo` and `save` exact, and the user's corrections safe:

    1. Change the tree only through `operators`. If `evolve` fails, the taxonomy stays as it was.
    2. Keep no state between batches, and take random numbers from `tree.random()`.
    3. Move only documents that are `tree.movable`, and take away no node that is `protected`. A node that
       `keeps` its documents is not split, and what is under it stays under it. See `Tree.nodes`.

    A saved file holds no code, so pass your policy back with `Taxonomy.load(path, policy=...)`.

    Attributes
    ----------
    tidies_names : bool, default False
        Set it in your class to have a name changed when it comes to clash with its parent's or a sibling's.
    codes_by_labels : bool, default False
        Whether the user's labels, and not `place`, decide among their categories. It is true of `TiePlus`.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> from tie_widget.policies import Policy, operators
    >>> class Strict(Policy):
    ...     def evolve(self, tree, rows):
    ...         placements = self.place(tree, rows)
    ...         for node, at in placements.by_node():
    ...             if placements.similarity[at].mean() > 0.2:
    ...                 operators.merge_doc(tree, node, rows[at], "They fit.")
    ...             else:
    ...                 operators.insert_sibling(tree, node, rows[at], "They fit nowhere.")
    ...         return placements
    >>> tax = Taxonomy(policy=Strict()).fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> tax.add(["ripe apples", "jazz piano"]).operations["operator"].tolist()
    ['insert_sibling', 'merge_doc', 'label_cluster']
    """

    tidies_names: ClassVar[bool] = False
    codes_by_labels: ClassVar[bool] = False

    def place(self, tree: Tree, rows: np.ndarray) -> Placements:
        """Find each document's closest node, and change nothing. `Taxonomy.predict` also calls this.

        By default that is the most similar of the nodes that hold documents themselves, which are mostly
        leaves; or the root, for a document that is similar to nothing. Cohesion and deviation leave each old
        document out of its own centroid, as a new one is left out.

        Parameters
        ----------
        tree : Tree
        rows : array of int
            The new documents.

        Returns
        -------
        Placements

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> from tie_widget.policies import TiePlus
        >>> tree = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"]).engine.tree
        >>> TiePlus().place(tree, tree.rows()).closest.tolist()
        [1, 2]
        """
        nodes = [node for node in tree.holders() if node != ROOT] or [ROOT]
        clusters = tree.stats.own(nodes)
        best, similarity = closest(tree.vectors[rows], clusters)
        cohesions = np.array([cluster.held_out_cohesion for cluster in clusters])
        deviations = np.array([cluster.held_out_deviation for cluster in clusters])
        is_like_any = similarity > 0
        return Placements(
            rows,
            closest=np.where(is_like_any, np.array(nodes)[best], ROOT),
            similarity=similarity,
            cohesion=np.where(is_like_any, cohesions[best], 0),
            deviation=np.where(is_like_any, deviations[best], 0),
        )

    @abstractmethod
    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        """Put every new document in a node, through `operators`.

        New nodes are labelled afterwards without your asking. Old ones are only if you call `alter_label`.

        Parameters
        ----------
        tree : Tree
            A copy of the taxonomy's, which takes its place if all goes well.
        rows : array of int
            The new documents. They have their vectors, and no node yet.

        Returns
        -------
        Placements
            Those that the policy went by, usually from `place`. `Change.placements` shows them.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> from tie_widget.policies import operators
        >>> class Nearest(Policy):
        ...     def evolve(self, tree, rows):
        ...         placements = self.place(tree, rows)
        ...         for node, at in placements.by_node():
        ...             operators.merge_doc(tree, node, rows[at], "It is the closest.")
        ...         return placements
        >>> tax = Taxonomy(policy=Nearest()).fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.add(["night trains"]).operations["name"].tolist()
        ['Rail']
        """
