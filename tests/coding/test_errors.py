import random

import pandas as pd
import pytest
from sklearn.metrics import precision_recall_fscore_support

from tests.coding.subjects import KNOWN, labelled, table
from tests.inputs.writing import texts
from tie_widget import Taxonomy


@pytest.fixture(scope="module")
def tax():
    return labelled(300, stray=0.6)


def test_a_labelled_table_gives_scikit_learns_figures(tax):
    later = table(400, seed=1, stray=0.6)
    report, coded = tax.error_report(later), tax.classify(later)["category"]
    precision, recall, _, support = precision_recall_fscore_support(later["subject"], coded, labels=KNOWN)
    found = report.categories.loc[list(KNOWN)]
    assert found["precision"].tolist() == pytest.approx(precision)
    assert found["recall"].tolist() == pytest.approx(recall)
    assert found["documents"].tolist() == support.tolist()
    assert report.confusions["documents"].sum() == (coded != later["subject"]).sum()
    assert report.confusions["documents"].is_monotonic_decreasing


def test_cross_validation_foretells_later_rows(tax):
    low, high = tax.error_report().interval
    assert low < tax.error_report(table(2000, seed=1, stray=0.6)).accuracy < high


def test_labels_that_mean_nothing_are_not_flattered():
    rng = random.Random(0)
    tax = Taxonomy().fit(table(200)["text"], categories=rng.choices("abcd", k=200))
    report = tax.error_report()
    assert report.accuracy < 0.35
    assert report.documents["confidence"].mean() < 0.35


def test_checking_the_least_sure_raises_accuracy_and_the_figure_shows_it(tax):
    report = tax.error_report()
    checking = report.checking
    assert checking.loc[0, ["accuracy", "overall"]].tolist() == pytest.approx([report.accuracy] * 2)
    assert checking.loc[0.5, "accuracy"] > report.accuracy + 0.1
    unchecked = report.documents.query("confidence >= @checking.threshold[0.5]")
    assert unchecked["right"].mean() == pytest.approx(checking.loc[0.5, "accuracy"])
    assert list(tax.plot.errors(report).data[0].y) == checking["overall"].tolist()


def test_learnt_rows_are_left_out_and_unknown_categories_are_wrong():
    tax = labelled()
    report = tax.error_report(pd.concat([table(8), table(10, ["rail", "sky"], seed=1)]))
    assert (len(report.documents), report.accuracy) == (10, 0.5)
    assert "Left out: 8 documents" in repr(report)
    assert "Counted as wrong: 5 documents" in repr(report)
    with pytest.raises(ValueError, match="learnt from all"):
        tax.error_report(table(8))


def test_corrections_are_learnt_from_but_not_tested():
    tax = labelled()
    tax.add(["apple pear train"])
    tax.assign(80, "rail")
    assert len(tax.error_report().documents) == 80
    assert "1 document that you assigned" in repr(tax.error_report())


def test_labels_are_matched_through_renames_and_levels():
    paths = [("Home", "Fruit"), ("Away", "Rail"), ("Home", "Music")]
    tax = Taxonomy().fit(texts(60), categories=paths * 20)
    tax.rename("Rail", "Trains")
    assert (
        tax.error_report(texts(3, seed=1), categories=[("Home",), ("away", "RAIL"), ("Music",)]).accuracy == 1
    )
    assert sorted(tax.error_report(depth=1).categories.index) == ["Away", "Home"]


def test_without_labels_it_says_what_to_do():
    with pytest.raises(ValueError, match="categories="):
        Taxonomy().fit(texts(12)).error_report()
    with pytest.raises(ValueError, match="no categories to check"):
        labelled().error_report(["piano"])
