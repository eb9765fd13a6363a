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


@pytest.mark.parametrize(
    ("zone", "typed"), [("America/New_York", "2026-01-02"), (None, "2026-01-02T23:00-05:00")]
)
def test_a_date_is_not_shifted_by_a_guess_at_its_zone(zone, typed):
    first = tickets(1, 1)
    explorer = Taxonomy().fit(first.assign(opened=first["opened"].dt.tz_localize(zone)), id="id").explore()
    dropped(explorer, tickets(2, 20).assign(opened=typed))
    assert explorer.taxonomy.metadata["opened"].iloc[-1] == typed
    assert ask(explorer, "shading", step=1, column="opened")["answer"]["kind"] == "date"


@pytest.mark.parametrize(
    ("wrong", "finding"), [("", "blank in row 2."), (21, "21 has different texts in rows 2, 3.")]
)
def test_faulty_ids_are_a_question_and_not_a_dead_end(tax, wrong, finding):
    explorer = tax.explore()
    table = tickets(2, 20).assign(id=[wrong, *range(21, 39)], key=[f"k{number}" for number in range(19)])
    question = dropped(explorer, table)
    assert finding in question["text"]
    for (answer, _), last_id in zip(question["choices"], ["38", "k18", "new-"], strict=True):
        assert dropped(explorer, table, **{question["key"]: answer}) is None
        assert str(explorer.taxonomy.documents.index[-1]).startswith(last_id)
        assert len(explorer.taxonomy.get_documents()) == 38


def test_a_workbooks_rows_are_counted_as_it_shows_them(tax, tmp_path):
    tickets(2, 20).assign(id=[20, None, *range(22, 39)]).to_excel(
        tmp_path / "a.xlsx", index=False, startrow=3
    )
    with pytest.raises(ValueError, match=r"blank in row 6\."):
        tax.add(tmp_path / "a.xlsx")


def test_an_overlapping_export_without_ids_adds_each_document_once():
    tax = Taxonomy().fit([*week(1)["text"], "ok"])
    explorer, table = tax.explore(), pd.DataFrame({"text": [*week(1)["text"], "ok", "ok", "plum"]})
    question = dropped(explorer, table)
    assert "20 of 22 documents" in question["text"]
    for (answer, _), added in zip(question["choices"], [["ok", "plum"], list(table["text"])], strict=True):
        dropped(explorer, table, repeats=answer)
        assert list(explorer.taxonomy.documents["text"][20:]) == added


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    "content",
    [
        "id\nT-1\nT-2",
        "id,score\nT-1,4\nT-2,5",
        "id,text\nT-1,4\nT-2,5",
        "id,text\nT-1,\nT-2,",
        "a,b\n1,2\n3,4",
    ],
)
def test_a_file_without_text_is_refused_in_plain_words(tax, content, has_ids):
    explorer = (tax if has_ids else Taxonomy().fit(["red apples", "late trains"])).explore()
    send(explorer, "week.csv", content)
    reply = ask(explorer, "preview", pasted=False, answers={"id": "a"} if content[0] == "a" else {})
    assert reply["error"].startswith("There is no text in the columns")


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
