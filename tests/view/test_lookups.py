import json

import numpy as np
import pandas as pd
import pytest

from tests.view.shelves import fitted, node, week
from tie_widget import Taxonomy
from tie_widget.view.lookups import LONGEST_TEXT, Lookups
from tie_widget.view.selection import Selection


@pytest.fixture(scope="module")
def tax():
    tax = fitted()
    tax.add(week(1))
    return tax


def selection(step=1, **narrowed):
    return Selection(step, **narrowed)


def listed(lookups, subset="all", start=0, count=500, **narrowed):
    return lookups.documents(selection(subset=subset, **narrowed), start, count)["documents"]


def test_pages_give_each_document_once_the_most_typical_first(tax):
    lookups, bread = Lookups(tax.engine.history), node(tax, "Bread")
    ids = [row["id"] for start in (0, 10, 20) for row in listed(lookups, start=start, count=10, node=bread)]
    assert sorted(ids) == sorted(tax.get_documents(bread).index)
    assert (np.diff(tax.documents["similarity"][ids]) <= 1e-5).all()


def test_the_batch_is_marked_and_can_be_listed_by_standing(tax):
    lookups, placements, fruit = Lookups(tax.engine.history), tax.history[1].placements, node(tax, "Fruit")
    assert {row["id"] for row in listed(lookups) if row["fresh"]} == set(placements.index)
    assert {row["id"] for row in listed(lookups, "batch")} == set(placements.index)
    far = placements[(placements["closest"] == fruit) & (placements["standing"] == "far")]
    assert len(far)
    assert {row["id"] for row in listed(lookups, "far", node=fruit)} == set(far.index)


def test_the_root_keeps_its_figures_when_a_document_like_no_topic_arrives():
    tax = Taxonomy().fit(list(fitted().documents["text"]))
    cohesion = tax.nodes["cohesion"][0]
    assert list(tax.add(["zebra"]).placements["closest"]) == [0]
    assert Lookups(tax.engine.history).details(1, 0)["mean"] == pytest.approx(cohesion)


def test_a_topic_that_nothing_was_closest_to_lists_what_arrived_under_it():
    tax = fitted("tie+")
    placements = tax.add(week(1)).placements
    far = placements[placements["closest"].isin([node(tax, "Fruit"), node(tax, "Bread")])].query(
        "standing == 'far'"
    )
    assert len(far)
    assert {row["id"] for row in listed(Lookups(tax.engine.history), "far", node=node(tax, "Food"))} == set(
        far.index
    )


@pytest.mark.parametrize("id", [10485, "T-7"])
def test_a_search_finds_a_document_by_its_id(id):
    tax = Taxonomy().fit(["red apples", "late trains"], id=[id, id * 2])
    assert [row["id"] for row in listed(Lookups(tax.engine.history), step=0, query=str(id))] == [str(id)]


def test_a_topic_shows_its_own_commonest_value_however_many_values_there_are():
    authors = [f"rare {n}" for n in range(40)] + ["usual"] * 10
    table = pd.DataFrame({"text": "tea", "author": authors, "blank": None})
    lookups = Lookups(Taxonomy().fit(table, text="text", categories=["All of it"] * 50).engine.history)
    shading = lookups.shading(0, "author")
    assert (shading["categories"][0], shading["values"]) == ("usual", {0: [0, 0.2], 1: [0, 0.2]})
    assert lookups.shading(0, "blank")["values"] == {}


def test_a_value_that_is_rare_in_the_corpus_may_be_the_commonest_in_a_topic():
    authors = [f"usual {n}" for n in range(300)] * 4 + ["rare"] * 3 + ["usual 0"]
    table = pd.DataFrame({"text": "tea", "author": authors})
    tax = Taxonomy().fit(table, text="text", categories=["Large"] * 1200 + ["Small"] * 4)
    shading = Lookups(tax.engine.history).shading(0, "author")
    index, share = shading["values"][node(tax, "Small")]
    assert (shading["categories"][index], share) == ("rare", 0.75)


def test_a_values_share_is_of_all_the_documents_and_a_date_is_in_its_own_zone():
    opened = pd.Timestamp("2024-03-01 05:00", tz="Asia/Tokyo")
    table = pd.DataFrame({"text": "tea", "flag": ["escalated"] * 3 + [None] * 97, "opened": opened})
    lookups = Lookups(Taxonomy().fit(table, text="text").engine.history)
    assert lookups.shading(0, "flag")["values"][0] == [0, 0.03]
    assert pd.Timestamp(lookups.shading(0, "opened")["values"][0], unit="ms") == opened.tz_localize(None)


def test_columns_keep_their_meaning_when_a_file_has_them_as_text():
    tax = Taxonomy().fit(week(1).assign(day="2026-01-05", minutes=2), id="id")
    tax.add(week(2).assign(day="2026-01-07", minutes=["-", *["4"] * 18]))
    lookups = Lookups(tax.engine.history)
    assert lookups.shading(1, "day")["values"][0] == pd.Timestamp("2026-01-06").timestamp() * 1000
    assert lookups.shading(1, "minutes")["values"][0] == pytest.approx((19 * 2 + 18 * 4) / 37)
    assert lookups.shading(1, "shelf")["kind"] == "category"


def test_the_documents_that_arrived_at_a_node_come_farthest_first_with_how_they_were_judged(tax):
    placements, fruit = tax.history[1].placements, node(tax, "Fruit")
    arrived = placements[placements["closest"] == fruit].sort_values("similarity", kind="stable")
    assert [
        (row["id"], row["judged"]) for row in listed(Lookups(tax.engine.history), "arrived", node=fruit)
    ] == [
        (id, {"similarity": pytest.approx(row["similarity"], abs=1e-4), "list": row["standing"]})
        for id, row in arrived.iterrows()
    ]


def test_an_earlier_step_has_only_its_own_documents(tax):
    assert len(listed(Lookups(tax.engine.history), step=0)) == 120


def test_the_strip_shows_the_figures_that_the_batch_was_judged_by(tax):
    fruit, placements = node(tax, "Fruit"), tax.history[1].placements
    details, arrived = (
        Lookups(tax.engine.history).details(1, fruit),
        placements[placements["closest"] == fruit],
    )
    assert details["mean"] == pytest.approx(tax.at(0).nodes["cohesion"][fruit], abs=1e-5)
    assert sum(details["histogram"]) == 24
    assert [dot["list"] for dot in details["dots"]] == list(arrived["standing"])
    assert [dot["similarity"] for dot in details["dots"]] == pytest.approx(
        list(arrived["similarity"]), abs=1e-4
    )


def test_an_untouched_node_shows_the_figures_of_the_nodes_table(tax):
    music = node(tax, "Music")
    details = Lookups(tax.engine.history).details(1, music)
    assert [details["mean"], details["deviation"]] == pytest.approx(
        list(tax.nodes.loc[music, ["cohesion", "deviation"]])
    )
    assert (details["labels"], details["dots"]) == (tax.nodes["labels"][music], [])


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("RS-232", ["a"]),
        ("cables 232,", ["a"]),
        ("post-7", ["post-7"]),
        ("cab", ["a", "b"]),
        ("the serial-cables", ["a"]),
        ("cable zebra", []),
    ],
)
def test_numbers_and_half_typed_words_count_in_a_search(query, ids):
    texts = {"a": "a serial RS-232 cable", "b": "an RS-422 cable by post", "post-7": "a serial on the radio"}
    found = listed(Lookups(Taxonomy().fit(texts).engine.history), step=0, query=query)
    assert sorted(row["id"] for row in found) == ids


def test_a_search_finds_the_documents_with_all_its_words(tax):
    texts = tax.documents["text"]
    wanted = tax.documents[texts.str.contains("apple") & texts.str.contains("comet")]
    assert 0 < len(wanted) < texts.str.contains("apple").sum()
    found = Lookups(tax.engine.history).find(selection(query="apples comet"))
    assert (found["total"], found["counts"]) == (len(wanted), wanted["node"].value_counts().to_dict())


def test_columns_shade_by_mean_or_by_commonest_value(tax):
    lookups, food = Lookups(tax.engine.history), node(tax, "Food")
    documents = tax.get_documents(food)
    assert lookups.shading(1, "year")["values"][food] == pytest.approx(documents["year"].mean())
    shading, shares = lookups.shading(1, "shelf"), documents["shelf"].value_counts(normalize=True)
    index, share = shading["values"][food]
    assert (shading["categories"][index], share) == (shares.index[0], pytest.approx(shares.iloc[0], abs=1e-3))


def test_awkward_metadata_and_wordless_documents_still_make_json():
    table = pd.DataFrame(
        {
            "text": ["red apples", "", "trains " * LONGEST_TEXT],
            "when": pd.to_datetime(["2020-01-01", None, "2020-01-03"], utc=True),
            "ratio": [np.inf, np.nan, 1.0],
            "tags": [["a"], [], None],
            7: [2**60, 1, 2],
            "blank": None,
        }
    )
    tax = Taxonomy().fit(table, text="text")
    lookups = Lookups(tax.engine.history)
    answers = [
        *(lookups.shading(0, str(name)) for name in table.columns[1:]),
        *(lookups.details(0, at) for at in tax.nodes.index.tolist()),
        *(lookups.documents(selection(0, node=at), 0, 5) for at in tax.nodes.index.tolist()),
        lookups.table(selection(0), 0, 2),
        lookups.document(0, 2),
    ]
    json.dumps(answers, allow_nan=False)
    assert answers[0]["values"][0] == pd.Timestamp("2020-01-02").timestamp() * 1000
    assert str(2**60) in answers[-2]["rows"][0]
    assert answers[-1]["text"].endswith("more characters)")
