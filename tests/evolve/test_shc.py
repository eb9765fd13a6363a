"""SHC and ESHC. With `similar` this low, two documents are similar when they share a word."""

import pytest

from tests.evolve.dynamic.cases import given, nearest_centroid, outcome
from tie_widget import Taxonomy
from tie_widget.policies import Eshc, Shc

FRUIT = ["red apples", "green apples", "green pears"]  # 2 of the 3 pairs are similar
both = pytest.mark.parametrize("kind", [Shc, Eshc])


@both
def test_a_document_that_keeps_the_ratio_is_accepted(kind):
    operator, _, reason = outcome(given(kind(similar=0.01, epsilon=0, floor=1), Fruit=FRUIT), "apples")
    assert operator == "merge_doc"
    assert "2 of the 3 documents, and the histogram ratio goes 0.667 → 0.667" in reason


@both
@pytest.mark.parametrize(
    ("epsilon", "floor", "expected"),
    [(0.2, 0.4, "merge_doc"), (0.1, 0.4, "insert_sibling"), (0.2, 0.5, "insert_sibling")],
)
def test_a_fall_must_be_under_epsilon_and_end_above_the_floor(kind, epsilon, floor, expected):
    operator, node, reason = outcome(
        given(kind(similar=0.01, epsilon=epsilon, floor=floor), Fruit=FRUIT), "red"
    )
    assert (operator, node) == (expected, "Fruit")
    assert "0.667 → 0.500" in reason


@both
def test_no_cluster_takes_a_document_that_is_similar_to_none_of_its_own(kind):
    assert outcome(given(kind(similar=0.01, epsilon=1, floor=0), Fruit=FRUIT), "jazz")[0] == "insert_sibling"


def test_where_two_accept_shc_goes_by_pairs_and_eshc_by_centroids():
    clusters = {"Near": ["red apples"], "Loose": ["red night trains", "red old boats", "apples in tin boxes"]}
    assert outcome(given(Shc(similar=0.01), **clusters), "red apples")[1] == "Loose"
    assert outcome(given(Eshc(similar=0.01), **clusters), "red apples")[1] == "Near"


def test_eshc_passes_over_the_nearest_centroid_if_that_cluster_refuses():
    tax = given(
        Eshc(similar=0.01, epsilon=0),
        Near=["cider apples", "green apples"],
        Far=[
            "cider with trains, trains, boats, boats, buses, buses, vans, vans, trams, trams, ships and ships"
        ],
    )
    assert nearest_centroid(tax, "cider") == "Near"
    assert outcome(tax, "cider")[1] == "Far"


def test_calibration_makes_as_many_pairs_similar_as_share_a_cluster():
    tax = given(
        "shc", Fruit=["red apples", "green apples", "ripe apples"], Rail=["old trains", "late trains"]
    )
    similar, epsilon, floor = Shc()._limits(tax.engine.tree)
    assert 0 < similar < (tax.engine.tree.vectors[:1] @ tax.engine.tree.vectors[1:2].T).sum()
    # Both ratios are 1, and the usual cluster has (3 × 3 + 2 × 2) / 5 documents.
    assert (epsilon, floor) == pytest.approx((1 / 3.6, 0.5))


def misplaced(kind=Shc):
    """Document 2, on trains, is among the fruit, and nothing holds it there."""
    tax = given(
        kind(similar=0.01),
        Fruit=["red apples", "green apples", "night trains"],
        Rail=["old trains", "trains"],
    )
    tax.unpin("Fruit")
    return tax


def home(tax):
    tax.add(["ripe apples"])
    return tax.nodes["name"][tax.documents["node"][2]]


def test_shc_reassigns_a_document_that_hurts_its_cluster_and_eshc_does_not():
    tax = misplaced()
    assert home(tax) == "Rail"
    moves = tax.history[-1].operations.query("operator == 'move_doc'")
    assert moves["documents"].tolist() == [[2]]
    assert "ratio of 0.500, being similar to 0%" in moves["reason"].iloc[0]
    assert home(misplaced(Eshc)) == "Fruit"


@pytest.mark.parametrize("correct", [lambda tax: tax.pin("Fruit"), lambda tax: tax.assign([2], "Fruit")])
def test_a_document_that_the_user_holds_is_not_reassigned(correct):
    tax = misplaced()
    correct(tax)
    assert home(tax) == "Fruit"


def test_a_document_is_not_reassigned_out_of_a_pinned_branch():
    texts = ["red apples", "green apples", "night trains", "old trains", "trains"]
    tax = Taxonomy(policy=Shc(similar=0.01)).fit(texts, categories=[("Food", "Fruit")] * 3 + [("Rail",)] * 2)
    tax.unpin("Fruit")
    assert home(tax) == "Fruit"
