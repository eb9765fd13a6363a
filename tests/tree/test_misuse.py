"""A policy that misuses an operator is told how, and the taxonomy stays as it was."""

import pytest

from tests.inputs.writing import texts
from tests.invariants import visible
from tie_widget import Taxonomy
from tie_widget.policies import Case, Policy, operators


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda tree, rows: operators.merge_doc(tree, 1, rows[[0, 0, 1]], ""), "same row twice"),
        (lambda tree, rows: operators.merge_doc(tree, 1, rows - rows[0], ""), "positions passed for rows"),
        (lambda tree, rows: operators.merge_doc(tree, 1, rows > 0, ""), "of type bool"),
        (lambda tree, rows: operators.merge_doc(tree, 99, rows, ""), "no node with the id 99"),
        (lambda tree, rows: operators.insert_child(tree, 1, rows[:0], ""), "at least one document"),
        (lambda tree, rows: operators.split_cluster(tree, 1, [tree.members[2]], 1, ""), "of node 1"),
        (lambda tree, rows: operators.merge_doc(tree, 1, rows, Case("far", "Far.")), "given"),
    ],
)
def test_a_misused_operator_says_how(act, message):
    class Careless(Policy):
        def evolve(self, tree, rows):
            act(tree, rows)

    tax = Taxonomy(policy=Careless()).fit(texts(6), categories=["One", "Other"] * 3)
    before = visible(tax)
    with pytest.raises((ValueError, TypeError), match=message):
        tax.add(texts(2, seed=1))
    assert visible(tax) == before
