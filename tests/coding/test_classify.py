import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

from tests.coding.subjects import KNOWN, Subjects, labelled, main_topics, table
from tests.inputs.writing import texts
from tests.invariants import check
from tie_widget import Taxonomy

with_and_without_encoder = pytest.mark.parametrize("encoder", [None, Subjects()], ids=["words", "encoder"])


def foreign(count):
    """Each shares one word with the known subjects."""
    return [f"{text} ticket" for text in texts(count, ["sky", "law"])]


@with_and_without_encoder
def test_known_subjects_are_coded_and_foreign_ones_do_not_fit(encoder):
    tax, later = labelled(encoder=encoder), table(100, seed=1).set_axis(range(500, 600))
    coded = tax.classify(later)
    assert coded.columns.tolist() == ["node", "category", "confidence", "runner_up", "fits"]
    assert (coded["category"] == later["subject"]).all()
    assert (coded["category"] != coded["runner_up"]).all()
    assert coded["fits"].mean() > 0.9
    assert coded["node"].tolist() == tax.predict(later).tolist()
    assert not tax.classify(foreign(20))["fits"].any()


@with_and_without_encoder
@pytest.mark.parametrize("categories", [None, "subject"])
def test_predict_gives_the_root_only_for_what_is_like_no_topic(encoder, categories):
    tax = Taxonomy(encoder=encoder).fit(table(200), text="text", categories=categories)
    assert (tax.predict(foreign(20)) == 0).all()
    assert (tax.predict(table(200, seed=1)) == 0).mean() < 0.03


def test_confidence_is_how_often_it_is_right():
    later = table(2000, seed=1, stray=0.6)
    coded = labelled(400, stray=0.6).classify(later)
    right = coded["category"] == later["subject"]
    assert 0.5 < right.mean() < 0.8
    thirds = pd.qcut(coded["confidence"], 3, labels=False)
    assert (right - coded["confidence"]).groupby(thirds).mean().abs().max() < 0.08


def test_a_document_is_coded_the_same_in_any_company_and_after_loading(tmp_path):
    tax, later = labelled(stray=0.3), table(20, seed=1, stray=0.3)
    tax.add(table(60, seed=2)[["text"]])
    tax.remove([0, 1, 90])
    tax.save(tmp_path / "saved.tie")
    together = tax.classify(later)
    pd.testing.assert_frame_equal(Taxonomy.load(tmp_path / "saved.tie").classify(later), together, atol=1e-4)
    pd.testing.assert_frame_equal(tax.classify(later[7:8]), together[7:8], atol=1e-4)


def test_a_depth_gives_the_broad_categories_and_twin_names_give_paths():
    paths = [("Home", "Other"), ("Away", "Other"), ("Home", "Music")]
    tax = Taxonomy().fit(texts(60), categories=paths * 20)
    narrow, broad = tax.classify(texts(3, seed=1)), tax.classify(texts(3, seed=1), depth=1)
    assert narrow["category"].tolist() == ["Home › Other", "Away › Other", "Music"]
    assert broad["category"].tolist() == tax.nodes["name"][broad["node"]].tolist() == ["Home", "Away", "Home"]
    with pytest.raises(ValueError, match="depth must be"):
        tax.classify(["piano"], depth=0)


def test_without_categories_the_topics_stand_in():
    tax, later = Taxonomy().fit(table(200)[["text"]]), table(40, seed=1)
    coded = tax.classify(later)
    assert coded["node"].tolist() == tax.predict(later).tolist()
    assert coded["confidence"].between(0, 1).all()
    broad = tax.classify(later, depth=1)
    assert broad["category"].tolist() == tax.nodes["name"][broad["node"]].tolist()
    assert (tax.nodes["depth"][broad["node"]] == 1).all()


def test_texts_without_words_and_no_texts_get_no_category():
    tax = labelled()
    coded = tax.classify(["", "the", "zzz qqq"])
    assert coded["category"].isna().all()
    assert not coded["fits"].any()
    assert (coded["confidence"] == 0).all()
    assert tax.classify([]).dtypes.equals(coded.dtypes)


def test_a_dask_frame_is_coded_lazily_by_the_taxonomy_as_it_was():
    tax, later = labelled(), table(30, seed=1)
    lazy, expected = tax.classify(dd.from_pandas(later, npartitions=3)), tax.classify(later)
    tax.rename("fruit", "Produce")
    assert isinstance(lazy, dd.DataFrame)
    pd.testing.assert_frame_equal(lazy.compute(), expected, check_dtype=False, atol=1e-4)


@with_and_without_encoder
def test_unlabelled_batches_stay_in_the_categories_and_do_no_harm(encoder):
    tax, later = labelled(24, stray=0.3, encoder=encoder), table(600, seed=9, stray=0.3)
    before = (tax.classify(later)["category"] == later["subject"]).mean()
    for seed in range(1, 5):
        tax.add(table(100, seed=seed, stray=0.3)[["text"]])
    assert np.isin(main_topics(check(tax)), KNOWN).mean() > 0.95  # other draws give 0.96 to 0.99
    assert (tax.classify(later)["category"] == later["subject"]).mean() > before - 0.01


def test_unlabelled_batches_bring_the_words_that_the_labels_lack():
    tax = Taxonomy().fit(["apple pear", "train station"], categories=["Fruit", "Rail"])
    assert not tax.classify(["cider"])["fits"][0]
    tax.add(["apple cider", "pear cider", "train tunnel"])
    assert tax.classify(["cider", "tunnel"])["category"].tolist() == ["Fruit", "Rail"]


@with_and_without_encoder
def test_a_foreign_subject_opens_a_topic_outside_which_later_takes_its_own(encoder):
    tax = labelled(encoder=encoder)
    tax.add(table(40, seed=1)["text"].tolist() + texts(20, ["sky"]))
    assert np.isin(main_topics(tax)[80:], KNOWN).tolist() == [True] * 40 + [False] * 20
    coded = tax.classify(texts(5, ["sky"], seed=1))
    assert not coded["fits"].any()
    assert set(coded["node"]) <= set(tax.labels_[-20:]) - {0}

    topic = tax.nodes.query("depth == 1 and not pinned")["size"].idxmax()
    tax.rename(topic, "Sky")
    assert tax.classify(tax.get_documents("Sky")["text"])["category"].eq("Sky").all()


def test_renaming_or_pinning_a_category_does_not_turn_guesses_into_labels():
    tax = labelled()
    tax.add(table(40, seed=1)[["text"]])
    tax.rename("fruit", "Produce")
    assert len(tax.error_report().documents) == 80
    assert len(tax.least_sure(None)) == 40
