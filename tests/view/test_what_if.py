import json

import pandas as pd
import pytest

from tests.view.browser import ask, send
from tests.view.shelves import fitted, week
from tie_widget import Taxonomy
from tie_widget.view import upload


def tickets(number, first):
    return week(number).assign(id=range(first, first + 19), opened=pd.Timestamp(2026, 1, number))


def dropped(explorer, table, **answers):
    send(explorer, "week.csv", table.to_csv(index=False))
    return ask(explorer, "preview", pasted=False, answers=answers)["answer"]


def pasted(explorer, texts):
    send(explorer, "pasted.json", json.dumps(texts))
    return ask(explorer, "preview", pasted=True, answers={})


@pytest.fixture
def tax():
    return Taxonomy().fit(tickets(1, 1), id="id")


def test_pasted_text_leaves_the_next_ticket_numbers_free(tax, tmp_path):
    explorer = tax.explore()
    pasted(explorer, ["plum", "plum"])
    ask(explorer, "commit")
    assert dropped(explorer, tickets(2, 20)) is None
    ask(explorer, "commit")
    assert len(tax.documents) == 40
    tax.save(tmp_path / "tickets.tie")
    assert list(Taxonomy.load(tmp_path / "tickets.tie").documents.index) == list(tax.documents.index)


def test_pasted_text_is_numbered_where_the_documents_are():
    explorer = Taxonomy().fit(["red apples", "late trains"]).explore()
    pasted(explorer, ["plum"])
    assert list(explorer.taxonomy.documents.index) == [0, 1, 2]


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
def test_a_dropped_files_dates_join_the_dates_that_are_there(zone):
    first, second = (
        it.assign(opened=it["opened"].dt.tz_localize(zone)) for it in (tickets(1, 1), tickets(2, 20))
    )
    explorer = Taxonomy().fit(first, id="id").explore()
    dropped(explorer, second)
    opened = explorer.taxonomy.metadata["opened"]
    assert (opened.dtype.kind, list(opened)) == ("M", [*first["opened"], *second["opened"]])


def test_renamed_columns_are_asked_for_with_the_likeliest_first(tax):
    explorer, table = tax.explore(), tickets(2, 20).rename(columns={"id": "No", "text": "Body"}).iloc[:, ::-1]
    question = dropped(explorer, table)
    assert (question["key"], [value for value, _ in question["choices"]]) == ("id", ["No", ""])
    question = dropped(explorer, table, id="No")
    assert question["choices"][0] == ["Body", f"Body: {', '.join(table['Body'][:3]):.50}…"]
    assert dropped(explorer, table, id="No", text="Body") is None
    assert explorer.taxonomy.documents["text"][20] == table["Body"].iloc[0]


def test_a_file_with_nothing_like_an_id_is_given_some(tax):
    explorer = tax.explore()
    assert dropped(explorer, week(2).drop(columns="id")) is None
    assert all(id.startswith("new-") for id in explorer.taxonomy.documents.index[19:])


@pytest.mark.parametrize(("answer", "batch"), [("skip", 1), ("update", 2)])
def test_a_known_id_with_another_text_is_asked_about(tax, answer, batch):
    explorer, table = tax.explore(), tickets(2, 19)
    assert "id 19" in dropped(explorer, table)["text"]
    dropped(explorer, table, on_existing=answer)
    assert explorer.taxonomy.documents["text"][19] == week(batch)["text"].iloc[-1 if batch == 1 else 0]


def test_a_file_is_refused_by_name_and_size_before_it_is_sent():
    explorer = fitted().explore()
    reply = ask(explorer, "upload", name="all.csv", size=upload.MAX_BYTES * 2, start=0, data="")
    assert "all.csv is 1,000 MB" in reply["error"]
    assert "cat.png is not a kind of file" in send(explorer, "cat.png", "x")["error"]
    send(explorer, "a.csv", "id,text\n")
    assert "was lost" in ask(explorer, "upload", name="a.csv", size=99, start=50, data="")["error"]


def test_a_file_of_known_rows_says_so_and_is_not_left_on_disk():
    tax = fitted()
    explorer = tax.explore()
    send(explorer, "old.csv", tax.documents["text"].to_csv())
    path = explorer._commands._upload.path
    assert "no new documents" in ask(explorer, "preview", pasted=False, answers={})["error"]
    explorer.close()
    assert not path.exists()
