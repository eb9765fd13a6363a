"""A request that is meant is never ignored, and a cell that is run again does no harm."""

import numpy as np
import pandas as pd
import pytest

from tests.inputs.writing import TOPICS, texts
from tests.invariants import check, leaves, visible
from tie_widget import Taxonomy


@pytest.fixture
def tax():
    return Taxonomy().fit(texts(300, list(TOPICS)))


@pytest.fixture
def tickets():
    kinds = ["Fruit", "Rail", "Music"] * 10
    return pd.DataFrame(
        {"id": range(30), "text": texts(30), "kind": kinds, "state": "open", "big": 10**17 + 1}
    )


def test_an_inner_node_is_split_each_time_that_it_is_asked():
    paths = [("All of it", topic) for topic in TOPICS] * 10
    tax = Taxonomy().fit(texts(80, list(TOPICS)), categories=paths)
    sizes = []
    for _ in range(2):
        tax.split("All of it")
        sizes.append(len(tax.get_documents("All of it")))
    assert 80 > sizes[0] > sizes[1]


def test_a_leaf_that_was_split_is_split_again_after_a_batch(tax):
    node = max(leaves(tax), key=tax.nodes["size"].get)
    tax.split(node)
    assert "into these 2 parts already" in repr(tax.split(node))
    tax.add(texts(40, list(TOPICS), seed=1))
    assert tax.split(node).step is not None


def test_an_assign_to_a_name_that_is_gone_is_refused_unless_it_holds(tax):
    one, other = leaves(tax)[:2]
    tax.rename(one, "Old")
    tax.assign(0, "Old")
    tax.rename("Old", "New")
    assert tax.assign(0, "Old").step is None
    tax.assign(0, other)
    with pytest.raises(ValueError, match="No node is named 'Old'"):
        tax.assign(0, "Old")
    assert tax.documents["node"][0] == other


def test_a_rename_from_a_name_that_is_gone_is_refused_unless_it_holds(tax):
    tax.rename(1, "Old")
    tax.rename("Old", "New")
    assert tax.rename("Old", "New").step is None
    tax.rename(1, "Newer")
    with pytest.raises(ValueError, match="No node is named 'Old'"):
        tax.rename("Old", "New")


def test_a_merge_of_one_topic_says_why_nothing_changed(tax):
    assert "two topics or more" in repr(tax.merge([1, 1]))


def test_an_update_takes_new_metadata_and_leaves_the_document_in_its_place(tickets):
    tax = Taxonomy().fit(tickets, id="id")
    tax.assign(1, tax.documents["node"][0])
    places, closed = tax.documents["node"].to_dict(), tickets[["id", "text"]].head(3).assign(state="closed")
    assert 'on_existing="update"' in repr(tax.add(closed))

    change = tax.add(pd.concat([closed, tickets.tail(2)[closed.columns]]), on_existing="update")
    assert (change.added, change.skipped) == (3, 2)
    assert check(tax).metadata.query("state == 'closed'").index.tolist() == [0, 1, 2]
    assert tax.metadata.loc[0, ["kind", "big"]].tolist() == ["Fruit", 10**17 + 1]
    assert tax.documents["node"].to_dict() == places
    assert tax.add(closed, on_existing="update").step is None
    tax.regenerate()
    assert tax.documents["node"][1] == places[0]


@pytest.mark.parametrize("as_column", [True, False])
def test_an_update_takes_a_new_category(tickets, as_column):
    tax = Taxonomy().fit(tickets, id="id", categories="kind" if as_column else tickets["kind"].tolist())
    moved = tickets.head(2).assign(kind=["Music", "Sport"]) if as_column else tickets.head(2)
    given = None if as_column else ["Music", "Sport"]
    tax.add(moved, categories=given, on_existing="update")
    assert check(tax).get_documents()["level_1"][[0, 1]].tolist() == ["Music", "Sport"]
    assert tax.add(moved, categories=given, on_existing="update").step is None


def test_an_export_that_comes_again_does_not_undo_an_assignment(tickets):
    tax = Taxonomy().fit(tickets, id="id", categories="kind")
    tax.assign(0, "Rail")
    before = visible(tax)
    tax.add(tickets, on_existing="update")
    assert visible(tax) == before
    tax.add(tickets.head(1).assign(kind="Music"), on_existing="update")
    assert tax.get_documents()["level_1"][0] == "Music"


def test_dates_that_come_again_as_text_are_no_update():
    frame = pd.DataFrame({"id": [1, 2], "text": texts(2), "day": ["2025-01-06", "2025-01-20"]})
    tax = Taxonomy().fit(frame.assign(day=pd.to_datetime(frame["day"])), id="id")
    assert tax.add(frame, on_existing="update").step is None


@pytest.mark.parametrize("ask", [Taxonomy.predict, Taxonomy.fit_predict])
def test_answers_never_slip_past_a_file_that_cannot_be_read(tax, tmp_path, ask):
    files = [tmp_path / name for name in ("a.md", "b.docx", "c.md")]
    for file in files:
        file.write_text("apple pear")
    with pytest.raises(ValueError, match=r"Could not read .*b\.docx"):
        ask(tax, files)


def test_an_update_knows_a_header_in_another_letter_case(tickets):
    tax = Taxonomy().fit(tickets, id="id")
    change = tax.add(tickets[["id", "text"]].assign(STATE=["closed"] + ["open"] * 29), on_existing="update")
    assert (change.added, list(tax.metadata), tax.metadata["state"][0]) == (
        1,
        ["kind", "state", "big"],
        "closed",
    )


def test_an_update_replaces_only_the_rows_that_changed(tickets):
    tickets = tickets.assign(day=pd.Timestamp("2025-01-06"), tags=[["a", "b"]] * 30)
    tax = Taxonomy().fit(tickets, id="id", text="text")
    later = tickets.assign(tags=tickets["tags"].map(np.array))
    later.loc[3, "day"] = pd.Timestamp("2025-01-06 10:00")
    assert tax.add(later, on_existing="update").placements.index.tolist() == [3]


def test_a_narrow_category_without_its_broad_one_is_refused(tickets):
    tax = Taxonomy().fit(tickets, id="id", categories=["state", "kind"])
    with pytest.raises(ValueError, match="'kind', but not 'state'"):
        tax.add(tickets.drop(columns="state"), on_existing="update")
