import pytest
import rispy

from tests.readers.test_references import ABSTRACT, RIS, TITLE, ris
from tie_widget import Taxonomy


@pytest.fixture
def tax(tmp_path):
    others = ris("Late trains", TY="CONF", AB="They were late.", DO="10.1000/rail") + ris("Ripe plums")
    (tmp_path / "search.ris").write_text(RIS + others, "utf-8")
    return Taxonomy().fit(tmp_path / "search.ris", categories=["Fruit", "Rail", "Fruit"])


def records(path):
    return rispy.load(path, encoding="utf-8")


def test_a_topics_papers_go_to_a_reference_manager(tax, tmp_path):
    first, second = records(tax.export(tmp_path / "fruit.ris", node="Fruit"))
    assert first == {
        "type_of_reference": "JOUR",
        "title": TITLE,
        "authors": ["Müller, Ann", "Berg, Bo"],
        "year": "2021",
        "secondary_title": "Pear Science",
        "doi": "10.1000/Pear_1",
        "abstract": ABSTRACT,
        "keywords": ["Topic: Fruit"],
    }
    assert second["title"] == "Ripe plums"


def test_an_export_reads_back_as_the_same_papers_and_takes_their_new_topics(tax, tmp_path):
    again = Taxonomy().fit(tax.export(tmp_path / "all.ris"), categories=["New"] * 3)
    assert again.documents["text"].equals(tax.documents["text"])
    papers = records(again.export(tmp_path / "again.ris"))
    assert [paper["keywords"] for paper in papers] == [["Topic: New"]] * 3
    assert papers[1]["type_of_reference"] == "CONF"


@pytest.mark.parametrize("text", ["Title", "Abstract", ["Title", "Abstract"]])
def test_a_databases_table_is_exported_whichever_columns_were_the_text(tmp_path, text):
    row = {"Title": TITLE, "Abstract": "One.\nER  - \nTwo.", "Year": 2021.0, "Source title": "Pears"}
    [paper] = records(Taxonomy().fit([row], text=text).export(tmp_path / "a.ris"))
    assert (paper["title"], paper["abstract"]) == (TITLE, "One. ER - Two.")
    assert (paper["year"], paper["secondary_title"]) == ("2021", "Pears")


def test_removed_papers_texts_and_metadata_can_be_kept_out(tax, tmp_path):
    tax.remove("10.1000/rail")
    assert "10.1000/rail" not in tax.export(tmp_path / "a.ris").read_text("utf-8")
    assert "Frost" not in tax.export(tmp_path / "a.ris", texts=False).read_text("utf-8")
    assert "Berg" not in tax.export(tmp_path / "a.ris", metadata=False).read_text("utf-8")


def test_an_export_replaces_itself_but_never_the_search(tax, tmp_path):
    for _ in range(2):
        assert len(records(tax.export(tmp_path / "a.ris"))) == 3
    with pytest.raises(FileExistsError):
        tax.export(tmp_path / "search.ris")


def test_only_a_list_of_documents_takes_a_node(tax, tmp_path):
    assert "Frost" not in tax.export(tmp_path / "a.csv", node="Rail").read_text("utf-8")
    with pytest.raises(ValueError, match="whole tree"):
        tax.export(tmp_path / "a.html", node="Rail")
