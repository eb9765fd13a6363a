"""Published TIE: each row of its table, and the paper's two worked examples."""

import numpy as np
import pytest

from tests.inputs.writing import texts
from tests.invariants import check
from tie_widget import Taxonomy
from tie_widget.evolve.tie import decide

SIX = {"merge_doc", "insert_sibling", "insert_child", "label_cluster", "alter_centroid", "alter_label"}
SIBLING = [("insert_sibling", "far"), ("label_cluster", "new")]
RECENTRE = [("merge_doc", "rest"), ("alter_centroid", "node"), ("alter_label", "node")]
PARENT = [("alter_label", "parent")]


@pytest.mark.parametrize(
    ("deteriorated", "lists", "case", "operators"),
    [
        *[
            (False, lists, "simple merge", [("merge_doc", "all")])
            for lists in ("α", "β", "γ", "αβ", "αγ", "βγ", "αβγ")
        ],
        (True, "αβ", "super-level", SIBLING + RECENTRE + PARENT),
        (True, "αβγ", "super-level", SIBLING + RECENTRE + PARENT),
        (True, "αγ", "super-level", [*SIBLING, ("merge_doc", "rest"), *PARENT]),
        (True, "α", "super-level", SIBLING + PARENT),
        (True, "β", "relabelling", RECENTRE + PARENT),
        (True, "βγ", "relabelling", RECENTRE + PARENT),
        (
            True,
            "γ",
            "sub-level",
            [("insert_child", "rest"), ("label_cluster", "new"), ("alter_label", "node")],
        ),
    ],
)
def test_each_row_of_the_table(deteriorated, lists, case, operators):
    decided = decide(deteriorated, far="α" in lists, close="β" in lists, within="γ" in lists)
    assert decided.case.name.startswith(case)
    assert [(act.operator, act.subject) for act in decided.acts] == operators


# One cluster whose documents share "apple" and differ in how much else they say, and an unrelated one.
APPLES = [
    "apple",
    "apple pear",
    "apple plum fig",
    "apple kiwi lime date",
    "apple pear plum",
    "apple melon grape peach mango",
]
TRAINS = ["train station", "train ticket", "train delay"]
FAR = ["apple orchard ladder basket farmer autumn", "apple cider press barrel cellar yeast"]
CLOSE, WITHIN = "apple apple apple pear plum", "apple pear"


def taxonomy():
    kinds = ["Fruit"] * len(APPLES) + ["Rail"] * len(TRAINS)
    return Taxonomy(policy="tie").fit(APPLES + TRAINS, categories=kinds)


def steps(change):
    return list(change.operations[["operator", "node", "documents"]].itertuples(index=False, name=None))


def test_the_first_worked_example_a_cluster_deteriorates():
    """Section 4.2.1: d1 and d2 are far, d3 is close and d4 is within."""
    tax = taxonomy()
    change = tax.add([*FAR, CLOSE, WITHIN], id=["d1", "d2", "d3", "d4"])
    assert change.placements["standing"].tolist() == ["far", "far", "close", "within"]
    assert steps(change) == [
        ("insert_sibling", 3, ["d1", "d2"]),
        ("label_cluster", 3, []),
        ("merge_doc", 1, ["d3", "d4"]),
        ("alter_centroid", 1, []),
        ("alter_label", 1, []),
        ("alter_label", 0, []),
    ]
    assert tax.nodes["parent"][3] == tax.nodes["parent"][1]


def test_the_second_worked_example_a_cluster_holds():
    """Section 4.2.2: d5 is far and d6 is within, and as cohesion does not fall both are simply merged."""
    tax = taxonomy()
    before = tax.nodes
    change = tax.add(["pear plum fig", "apple pear plum fig"], id=["d5", "d6"])
    assert change.placements["standing"].tolist() == ["far", "within"]
    assert steps(change) == [("merge_doc", 1, ["d5", "d6"])]
    assert tax.nodes["labels"].tolist() == before["labels"].tolist()


def test_within_documents_that_lower_cohesion_become_a_child():
    change = taxonomy().add(["apple melon"])
    assert change.placements["standing"].tolist() == ["within"]
    assert [operator for operator, _, _ in steps(change)] == ["insert_child", "label_cluster", "alter_label"]


def test_mu_and_sigma_are_those_of_the_cosines_to_the_centroid():
    tax = taxonomy()
    vectors = tax.engine.tree.vectors[np.arange(len(APPLES))].toarray()
    centroid = vectors.mean(axis=0)
    cosines = vectors @ centroid / np.linalg.norm(centroid)
    placed = tax.add([CLOSE]).placements.iloc[0]
    assert (placed["cohesion"], placed["deviation"]) == pytest.approx(
        (cosines.mean(), cosines.std()), abs=1e-5
    )


def test_only_alter_centroid_refreshes_what_the_policy_decides_by():
    tax = taxonomy()
    first = tax.add([CLOSE])
    assert set(first.operations["operator"]) == {"merge_doc"}
    assert tax.nodes["cohesion"][1] > first.placements["cohesion"].iloc[0]
    second = tax.add([*FAR, CLOSE + " apple"])
    assert second.placements["cohesion"].iloc[-1] == first.placements["cohesion"].iloc[0]
    assert "alter_centroid" in set(second.operations["operator"])
    assert tax.add([CLOSE + " pear"]).placements["cohesion"].iloc[0] > first.placements["cohesion"].iloc[0]


def test_a_document_like_nothing_is_far_from_a_child_of_the_root_and_copies_stay_together():
    placements = taxonomy().add(["zebra quartz"] * 3).placements
    assert placements["standing"].eq("far").all()
    assert placements["closest"].nunique() == 1
    assert placements["closest"].iloc[0] in (1, 2)


def test_the_roots_far_documents_become_its_child():
    tax = Taxonomy(policy="tie").fit(["apple pear", "apple plum"])
    tax.add(["apple zebra quartz ladder"])
    assert tax.nodes["parent"].dropna().tolist() == [0]


def test_a_stream_uses_only_the_six_operators_and_moves_no_old_document():
    tax = Taxonomy(policy="tie").fit(texts(60))
    for seed in range(1, 5):
        before = tax.documents["node"]
        change = tax.add(texts(25, ["fruit", "sky", "law"], seed))
        assert set(change.operations["operator"]) <= SIX
        assert tax.documents["node"][before.index].equals(before)
    check(tax)
