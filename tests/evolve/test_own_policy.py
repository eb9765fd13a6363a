"""A user's own policy: what it may do, and the slips that must not harm the taxonomy."""

import numpy as np
import pytest

from tie_widget import Taxonomy
from tie_widget.policies import Case, OneByOne, Policy, Verdict, operators

TEXTS = ["red apples", "ripe pears", "late trains"]
FOOD, FRUIT = 1, 2
FITS = Case("fits", "It fits by {margin:.2f}.")


def fitted(policy):
    return Taxonomy(policy=policy).fit(TEXTS, categories=[["Food", "Fruit"], ["Food", "Fruit"], ["Rail"]])


class Then(Policy):
    """Files everything under Fruit, and then does something more."""

    def __init__(self, act):
        self.act = act

    def evolve(self, tree, rows):
        placements = self.place(tree, rows)
        operators.merge_doc(tree, FRUIT, rows, "It is fruit.")
        self.act(tree)
        return placements


class Once(OneByOne):
    def __init__(self, reason):
        self.reason = reason

    def verdicts(self, tree, rows):
        yield Verdict(FRUIT, joins=True, reason=self.reason)


@pytest.mark.parametrize(
    ("reason", "logged"),
    [
        ("It {fits}.", ["It {fits}.", "text", {"text": "It {fits}."}]),
        (FITS.given(margin=np.float32(0.5)), ["It fits by 0.50.", "fits", {"margin": 0.5}]),
    ],
)
def test_a_reason_is_plain_text_or_a_case(reason, logged):
    operations = fitted(Once(reason)).add(["sour apples"]).operations
    assert operations.loc[0, ["reason", "case", "figures"]].tolist() == logged


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda tree: operators.move_cluster(tree, FOOD, FRUIT, ""), "lies under it"),
        (lambda tree: operators.insert_parent(tree, [FOOD], FRUIT, ""), "lies under it"),
        (lambda tree: operators.merge_clusters(tree, FRUIT, [FOOD], ""), "lies under it"),
        (lambda tree: operators.merge_clusters(tree, FRUIT, [FRUIT], ""), "is itself"),
        (lambda tree: operators.prune_cluster(tree, FRUIT, ""), "not empty"),
        (lambda tree: operators.alter_label(tree, FRUIT, FITS.given(margn=1)), "do not fit.*margin"),
        (lambda tree: operators.alter_label(tree, FRUIT, FITS.given(margin="wide")), "do not fit"),
        (lambda tree: operators.alter_label(tree, FRUIT, FITS.given(margin=[1])), "number or a text"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(slip, message):
    tax = fitted(Then(slip))
    with pytest.raises((ValueError, TypeError), match=message):
        tax.add(["sour apples"])
    assert (len(tax.history), len(tax.documents)) == (1, 3)


def test_predict_refuses_too_few_verdicts():
    with pytest.raises(ValueError, match="one for each of the 2 rows, not 1"):
        fitted(Once("It fits.")).predict(["sour apples", "night trains"])
