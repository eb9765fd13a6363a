import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.writing import labels, texts
from tests.readers.pdfs import book
from tie_widget import Taxonomy, batches, passages


def essay(*topics, seed=0):
    """A paragraph of some 1,200 characters on each topic."""
    return "\n\n".join(" ".join(texts(17, [topic], seed + at)) for at, topic in enumerate(topics))


@pytest.fixture
def reports(tmp_path):
    for name, topics in {"a": ["fruit"] * 9 + ["rail"] * 3, "b": ["rail", "music"] * 6}.items():
        pages = [
            ["Zenith Holdings yearbook", *texts(15, [topic], seed=ord(name) * page), f"Folio {page} of 12"]
            for page, topic in enumerate(topics, 1)
        ]
        (tmp_path / f"{name}.pdf").write_text(book(pages))
    return tmp_path


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text(" \n\f\t.!。aAb字", max_size=200), st.integers(1, 60))
def test_nothing_is_lost_or_repeated_and_no_passage_is_too_long(text, size):
    table = passages([text], size=size)
    assert "".join("".join(table["text"]).split()) == "".join(text.split())
    assert table["text"].str.len().max() <= size
    assert table["id"].is_unique


def test_cuts_fall_between_paragraphs_or_else_sentences():
    text = essay("fruit", "rail", "sky")
    assert passages([text])["text"].tolist() == text.split("\n\n")
    wrapped = text.replace(" of ", "\nof ")
    assert all(piece[:4] == "The " and piece[-1] == "." for piece in passages([wrapped], size=300)["text"])
    assert set(passages(["火车晚点了。" * 50], size=20)["text"].str[-1]) == {"。"}


def test_a_sentence_that_runs_over_stays_with_the_page_that_it_began_on():
    table = passages({"a": "Pears grow\fon trees. Trains do not.\f\fA heading"})
    assert table[["text", "page"]].to_numpy().tolist() == [
        ["Pears grow\non trees.", 1],
        ["Trains do not.", 2],
        ["A heading", 4],
    ]


def test_a_passage_keeps_its_document_and_metadata():
    table = pd.DataFrame({"Key": ["007", "008"], "Body": [essay("fruit", "rail"), None], "passage": [5, 6]})
    cut = passages(table, id="key", text="body")
    assert cut.drop(columns="text").to_dict("list") == {
        "id": ["007, passage 1", "007, passage 2", "008, passage 1"],
        "document": ["007", "007", "008"],
        "passage": [1, 2, 1],
        "passage (2)": [5, 5, 6],
    }


def test_a_folder_of_pdfs_gives_topics_and_each_documents_shares(reports):
    tax = Taxonomy().fit(passages(reports))
    assert tax.metadata.loc["a.pdf, p. 10, passage 1", ["document", "page"]].tolist() == ["a.pdf", 10]
    assert not labels(tax) & {"zenith", "holdings", "yearbook", "folio"}
    assert tax.document_shares().sum(axis=1).to_dict() == pytest.approx({"a.pdf": 1, "b.pdf": 1})


def test_shares_are_of_the_level_asked_for_and_leave_out_what_was_removed():
    cut = passages({"a": essay("fruit", "fruit", "baking", "rail"), 7: essay("rail")})
    paths = [("Food", "Fruit"), ("Food", "Fruit"), ("Food", "Baking"), "Rail", "Rail"]
    tax = Taxonomy().fit(cut, categories=paths)
    assert tax.document_shares().loc["a"].to_dict() == {"Food": 0.75, "Rail": 0.25}
    assert tax.document_shares(2).loc["a"].to_dict() == {
        "Food › Fruit": 0.5,
        "Food › Baking": 0.25,
        "Rail": 0.25,
    }
    tax.remove("7, passage 1")
    assert tax.document_shares().index.tolist() == ["a"]


def test_ids_are_the_same_next_time_even_through_batches_and_saving(reports, tmp_path_factory):
    first, _ = batches(passages(reports), by="document")
    saved = tmp_path_factory.mktemp("saved") / "a.tie"
    Taxonomy().fit(first).save(saved)
    change = Taxonomy.load(saved).add(passages(reports))
    assert (change.added, change.skipped) == (12, 12)


def test_two_lists_without_ids_are_not_confused():
    tax = Taxonomy().fit(passages([essay("fruit", "rail")]))
    assert tax.add(passages([essay("fruit", "rail")])).added == 0
    assert tax.add(passages([essay("sky", "rail")])).added == 2
    with pytest.raises(ValueError, match="more than one document came as 0"):
        tax.document_shares()


def test_the_summary_names_the_option_only_for_long_texts(reports):
    whole = Taxonomy().fit(reports)
    assert "2 long documents" in str(whole.history[0])
    assert "passages(" not in str(Taxonomy().fit(passages(reports)).history[0])
    with pytest.raises(ValueError, match="no passages"):
        whole.document_shares()


def test_unread_files_are_named_and_the_others_are_guarded(tmp_path):
    (tmp_path / "a.md").write_text("Ripe pears")
    (tmp_path / "b.pdf").write_text("no PDF")
    with pytest.warns(UserWarning, match=r"b\.pdf was not read"):
        tax = Taxonomy().fit(passages(tmp_path))
    with pytest.raises(FileExistsError, match="was read from"):
        tax.export(tmp_path / "a.md")


@pytest.mark.parametrize("size", [0, 1.5, "page"])
def test_a_size_is_a_number_of_characters(size):
    with pytest.raises(ValueError, match="size="):
        passages(["Ripe pears"], size=size)


def test_no_documents_give_no_passages():
    assert Taxonomy().fit(passages(["Ripe pears"])).add(passages([])).added == 0
