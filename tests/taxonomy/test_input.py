import json

import numpy as np
import pandas as pd
import pytest

from tests.inputs.writing import texts
from tests.invariants import check, visible
from tie_widget import Taxonomy


@pytest.fixture
def tax():
    return Taxonomy().fit(texts(30), id=[f"d{row}" for row in range(30)])


def test_another_text_under_a_known_id_is_an_error_an_update_or_skipped(tax):
    with pytest.raises(ValueError, match=r"id 'd0'.*on_existing"):
        tax.add(["piano guitar"], id=["d0"])
    assert tax.add(["piano guitar"], id=["d0"], on_existing="skip").step is None
    tax.add(["piano guitar"], id=["d0"], on_existing="update")
    assert check(tax).documents["text"]["d0"] == "piano guitar"
    assert len(tax.documents) == 30
    tax.undo()
    assert tax.documents["text"]["d0"] == texts(1)[0]


def test_an_updated_document_stays_where_it_was_assigned(tax):
    node = tax.documents["node"]["d1"]
    tax.assign("d0", node)
    tax.add(["piano guitar"], id=["d0"], on_existing="update")
    assert tax.documents["node"]["d0"] == node


def test_a_removed_document_that_comes_back_is_mentioned(tax):
    tax.remove("d0")
    assert "had removed came back" in str(tax.add(texts(1), id=["d0"]))


def test_a_repeated_batch_without_ids_is_added_with_a_warning(tax):
    tax.add(["apple pear"])
    with pytest.warns(UserWarning, match="undo") as caught:
        tax.add(["apple pear"])
    assert caught[0].filename == __file__
    assert len(tax.documents) == 32


def test_fit_warns_of_y_and_of_dropping_corrections(tax):
    tax.rename(1, "Mine")
    with pytest.warns(UserWarning, match="drops your corrections") as dropped:
        tax.fit(texts(9))
    with pytest.warns(UserWarning, match="categories=") as ignored:
        tax.fit(texts(9), [0, 1, 2] * 3)
    assert dropped[0].filename == ignored[0].filename == __file__


@pytest.mark.parametrize(
    "option", [{"policy": "tee"}, {"generator": "ward"}, {"stop_words": "english"}, {"random_state": -1}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Taxonomy(**option).fit(texts(9))


def meanings(count):
    """Two kinds of meaning, which cut across the three kinds of wording."""
    return np.eye(8)[np.arange(count) % 2] + np.random.default_rng(count).normal(0, 0.05, (count, 8))


def test_embeddings_decide_the_groups_and_words_give_the_labels():
    tax = Taxonomy().fit(texts(60), embeddings=meanings(60))
    assert "encoder=" not in str(tax.history[0])
    tax.add(texts(20, seed=1), embeddings=meanings(20))
    kinds = check(tax).documents.assign(kind=np.arange(80) % 2)
    assert kinds.groupby("node")["kind"].nunique().eq(1).all()
    assert (
        kinds.set_index("node")["kind"].to_dict()[tax.predict(["apple"], embeddings=meanings(2)[1:])[0]] == 1
    )


def test_an_encoder_is_any_object_with_encode():
    class ByLength:
        def encode(self, texts):
            return np.eye(2)[[len(text) % 2 for text in texts]]

    tax = Taxonomy(encoder=ByLength()).fit(texts(60))
    tax.add(texts(20, seed=1))
    documents = tax.documents
    assert (documents["text"].str.len() % 2).groupby(documents["node"]).nunique().eq(1).all()


@pytest.mark.parametrize(
    ("given", "message"),
    [(None, "need embeddings"), (np.ones((2, 5)), "5 dimensions"), (np.ones((3, 8)), "3")],
)
def test_missing_or_misshapen_embeddings_change_nothing(given, message):
    tax = Taxonomy().fit(texts(30), embeddings=meanings(30))
    before = visible(tax)
    with pytest.raises(ValueError, match=message):
        tax.add(texts(2, seed=1), embeddings=given)
    assert visible(tax) == before


def test_the_fit_of_short_texts_names_the_encoder_option(tax):
    assert "encoder=" in str(tax.history[0])


def test_fit_predict_labels_every_row_though_some_repeat():
    table = pd.DataFrame(
        {"key": list("abac"), "text": ["apples", "trains", "apples", "jazz"], "kind": list("xyxz")}
    )
    tax = Taxonomy()
    labels = tax.fit_predict(table, id="key", categories="kind")
    assert tax.nodes["name"][labels].tolist() == list("xyxz")
    tax.add(pd.DataFrame({"key": ["d"], "text": ["pears"]}))
    assert list(tax.documents.index) == list("abcd")


@pytest.mark.parametrize("shape", ["records", "columns", "frame", "file"])
def test_half_an_emoji_anywhere_in_a_table_is_read_and_exported(shape, tmp_path):
    rows = [{"text": f"{text} \ud83d", "user": "Zoë 😀\ud83d"} for text in texts(9)]
    (tmp_path / "posts.json").write_text(json.dumps(rows))
    docs = {
        "records": rows,
        "columns": {name: [row[name] for row in rows] for name in rows[0]},
        "frame": pd.DataFrame(rows, dtype=object),
        "file": tmp_path / "posts.json",
    }
    tax = Taxonomy().fit(docs[shape])
    assert set(tax.metadata["user"]) == {"Zoë 😀?"}
    tax.rename("All", "Posts \ud83d")
    tax.export(tmp_path / "posts.xlsx")
    tax.export(tmp_path / "posts.html", metadata=["user"])
    assert "Zoë 😀?" in tax.export(tmp_path / "posts.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("first", "second", "ids"),
    [
        ("1 2", "2.0 3.0", [1, 2, 3]),
        ("1.0 2.0", "2 3", [1, 2, 3]),
        ("1.1 2.0", "2.0 3.0", ["1.1", "2.0", "3.0"]),
    ],
)
def test_ids_that_an_export_wrote_as_floats_are_the_same_documents(first, second, ids, tmp_path):
    for name, typed, rows in ("a.csv", first, texts(3)[:2]), ("b.csv", second, texts(3)[1:]):
        pd.DataFrame({"id": typed.split(), "text": rows}).to_csv(tmp_path / name, index=False)
    tax = Taxonomy().fit(tmp_path / "a.csv", id="id")
    tax.add(tmp_path / "b.csv")
    assert list(tax.documents.index) == ids
