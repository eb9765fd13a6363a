"""The advice to rebuild goes by what a rebuild would gain."""

import numpy as np
import pytest

from tests.inputs.writing import TOPICS, texts
from tie_widget import Taxonomy
from tie_widget.generators import Auto
from tie_widget.policies import Policy, operators

EVERY = tuple(TOPICS)


class AtRandom(Policy):
    """The leaves keep their shape, and lose their subjects."""

    def evolve(self, tree, rows):
        placements, leaves = self.place(tree, rows), tree.holders()
        for leaf, some in zip(leaves, np.array_split(rows, len(leaves)), strict=True):
            operators.merge_doc(tree, leaf, some, "Its turn.")
        return placements


def test_a_shapely_tree_of_mixed_topics_is_worth_rebuilding():
    tax = Taxonomy(policy=AtRandom()).fit(texts(400, EVERY))
    change = tax.add(texts(200, EVERY, seed=1))
    assert change.rebuild_advised
    assert "regenerate() is likely" in str(change)
    assert tax.explore()._timeline["steps"][-1]["rebuildAdvised"]
    assert not tax.regenerate().rebuild_advised
    assert [change.rebuild_advised for change in tax.history] == [False, True, False]


@pytest.mark.parametrize("options", [{}, {"generator": "single"}, {"main_topics": 2}])
def test_more_of_the_same_needs_no_rebuild(options):
    change = Taxonomy(**options).fit(texts(400, EVERY)).add(texts(200, EVERY, seed=1))
    assert not change.rebuild_advised
    assert "33% of documents; no rebuild is needed" in str(change)


def test_no_rebuild_is_advised_where_the_users_categories_would_stay():
    tax = Taxonomy().fit(texts(90, EVERY), categories=["A", "B", "C"] * 30)
    assert not tax.add(texts(90, EVERY, seed=1), categories=["A", "B", "C"] * 30).rebuild_advised


def test_a_batch_makes_no_trial_until_someone_asks():
    calls = []

    class Counting:
        def generate(self, *arguments):
            calls.append(arguments)
            return Auto().generate(*arguments)

    change = Taxonomy(generator=Counting()).fit(texts(90)).add(texts(90, seed=1))
    assert len(calls) == 1
    assert (change.rebuild_advised, change.rebuild_advised, len(calls)) == (False, False, 2)
