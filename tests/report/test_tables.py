import pandas as pd
import pytest

from tie_widget import Taxonomy


@pytest.fixture
def tax():
    docs = {"text": ["red apples", "ripe pears", "late trains, error 404"], "year": [2020, 2021, 2021]}
    tax = Taxonomy().fit(pd.DataFrame(docs), categories=[("Food", "Apples"), ("Food", "Pears"), ("Rail",)])
    more = {"text": ["green apples and trains", "jazz"], "year": [2022, None]}
    tax.add(pd.DataFrame(more), categories=[("Food", "Apples"), ("Music",)], name="Week 1")
    return tax


def test_get_documents_has_a_column_for_each_level_and_the_metadata(tax):
    table = tax.get_documents("Food")
    assert table[["level_1", "level_2", "year"]].to_numpy().tolist() == [
        ["Food", "Apples", 2020],
        ["Food", "Pears", 2021],
        ["Food", "Apples", 2022],
    ]
    assert tax.get_documents()["level_2"].isna().sum() == 2


def test_counts_by_batch_and_by_a_column(tax):
    assert tax.counts().loc[[0, 1]].to_dict("list") == {"Base": [3, 2], "Week 1": [2, 1]}
    assert tax.counts("Year").loc[0].tolist() == [1, 2, 1, 1]
    with pytest.raises(ValueError, match=r"no metadata column 'month'.*year"):
        tax.counts("month")


def test_diff_tells_documents_that_arrived_from_those_that_were_moved(tax):
    tax.rename("Rail", "Trains")
    tax.assign(1, "Apples")
    diff = tax.diff(since=0).set_index("name")
    assert diff["change"].to_dict() == {
        "Music": "formed",
        "Food": "grown",
        "Apples": "regrouped",
        "Pears": "regrouped",
        "Trains": "renamed",
    }
    assert diff["examples"]["Apples"] == ["green apples and trains"]
    flows = diff[["arrived", "removed", "moved_in", "moved_out"]]
    assert flows.loc[["Apples", "Pears"]].to_numpy().tolist() == [[1, 0, 1, 0], [0, 0, 0, 1]]
    assert (flows @ [1, -1, 1, -1]).equals(diff["growth"])
    assert diff["old_name"]["Trains"] == "Rail"


def test_search_puts_documents_with_more_of_the_words_first(tax):
    found = tax.search("Apple train")
    assert found.index[0] == 3
    assert set(found.index) == {0, 2, 3}
    assert found["score"].is_monotonic_decreasing
    assert tax.search("404")["name"].tolist() == ["Rail"]
    assert tax.search("zebra").empty
    tax.remove(3)
    assert tax.search("green").empty


def test_a_change_tells_where_each_document_went(tax):
    change = tax.add(["sour apples", "the"], id=["a", "b"])
    placements = change.placements
    assert placements["node"].equals(tax.documents["node"][["a", "b"]])
    assert placements["closest"]["a"] == tax.predict(["apples"])[0]
    assert pd.isna(placements["closest"]["b"])
    assert "1 document had no usable words" in str(change)


def test_whole_numbers_stay_whole_when_a_batch_lacks_their_column():
    tax = Taxonomy().fit(pd.DataFrame({"text": ["red apples"], "account": [2**60 + 1]}))
    tax.add(["late trains"])
    assert tax.metadata["account"].tolist() == [2**60 + 1, pd.NA]


def test_print_gives_an_outline(tax):
    assert str(tax).splitlines()[:3] == ["All (5) #0", "  Food (3) #1", "    Apples (2) #2"]
