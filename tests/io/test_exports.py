import csv
import datetime
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rdflib import RDF, SKOS, Graph, URIRef

from tests.inputs.writing import texts
from tie_widget import Taxonomy, metrics
from tie_widget.io import exports, spreadsheets

AWKWARD = [
    "=1+1",
    "{=1+1}",
    "+44 20 7946",
    "@SUM(A1)",
    "</script><b>bold</b> &amp;",
    "<r><t>rich</t></r>",
    'say "café", *£5*_ [a](b) \\ `c` ~~d~~',
    "https://example.org",
    "007",
]


@pytest.fixture
def tax():
    table = pd.DataFrame(
        {
            "id": ["a", "b", "c", "d"],
            "text": ["red apples", "ripe pears", "late trains", "secret quinces"],
            "author": ["Ann", "Bob", "Cy", "Dee"],
            "year": [2020, 2021, 2022, 2023],
        }
    )
    paths = [("Food", "Apples"), ("Food", "Pears"), ("Rail",), ("Food", "Pears")]
    return Taxonomy().fit(table, text="text", id="id", categories=paths)


@pytest.fixture(scope="module")
def awkward():
    """Each awkward string is an id, a text, a node's name, a value and a header."""
    table = pd.DataFrame({"id": AWKWARD, "text": [f"{text} apples" for text in AWKWARD], "=note": AWKWARD})
    return Taxonomy().fit(table, text="text", id="id", categories=[(name,) for name in AWKWARD])


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_xlsx(path):
    return pd.read_excel(path, sheet_name=None, dtype=object, engine="openpyxl")


def names_in(path):
    graph = Graph().parse(path)
    return {str(uri): str(name) for uri, name in graph.subject_objects(SKOS.prefLabel)}


@pytest.mark.parametrize("suffix", exports.SKOS)
def test_skos_keeps_the_rules_of_a_concept_scheme(tax, tmp_path, suffix):
    graph = Graph().parse(tax.export(tmp_path / f"topics{suffix}"))
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert len(concepts) == len(tax.nodes)
    assert set(graph.subjects(SKOS.inScheme, scheme)) == concepts
    assert set(graph.subject_objects(SKOS.broader)) == {
        (b, a) for a, b in graph.subject_objects(SKOS.narrower)
    }
    assert set(graph.objects(scheme, SKOS.hasTopConcept)) == concepts - set(graph.subjects(SKOS.broader))
    for concept in concepts:
        (name,) = graph.objects(concept, SKOS.prefLabel)
        assert name not in graph.objects(concept, SKOS.altLabel)


@pytest.mark.parametrize("suffix", exports.SKOS)
def test_a_tree_scores_one_against_its_own_skos(tax, tmp_path, suffix):
    path, nodes = tax.export(tmp_path / f"topics{suffix}"), tax.nodes
    labels = {node.Index: [node.name, *node.labels] for node in nodes.itertuples()}
    assert set(metrics.reference_scores(nodes["parent"], labels, path).values()) == {1}
    assert Taxonomy(reference=path).fit(["red apples", "late trains"]).history[0].scores["LP"] == 1


def test_a_concepts_uri_outlives_batches_renames_moves_and_files(tax, tmp_path):
    before = names_in(tax.export(tmp_path / "before.ttl"))
    tax.add(["night trains"])
    tax.rename("Pears", "Quinces")
    tax.move("Quinces", under="Rail")
    tax.save(tmp_path / "week.tie", history=False)
    after = names_in(Taxonomy.load(tmp_path / "week.tie").export(tmp_path / "after.rdf"))
    assert {uri: after[uri] for uri in before} == {
        uri: "Quinces" if name == "Pears" else name for uri, name in before.items()
    }
    other = names_in(Taxonomy().fit(["jazz piano", "jazz drums"]).export(tmp_path / "other.ttl"))
    assert not other.keys() & before.keys()


def test_uris_may_be_ones_own(tax, tmp_path):
    graph = Graph().parse(tax.export(tmp_path / "topics.ttl", base_uri="https://example.org/topics/"))
    assert str(graph.value(URIRef("https://example.org/topics/0"), SKOS.prefLabel)) == "All"
    with pytest.raises(ValueError, match="absolute URI"):
        tax.export(tmp_path / "topics.ttl", base_uri="my topics")


@settings(max_examples=25)
@given(st.text(min_size=1).filter(str.strip), st.sampled_from(list(exports.SKOS)))
def test_any_name_gives_valid_skos(tmp_path_factory, name, suffix):
    tax = Taxonomy().fit(["red apples"], categories=["Fruit"])
    tax.rename("Fruit", name)
    read = names_in(tax.export(tmp_path_factory.mktemp("skos") / f"topics{suffix}"))[
        f"urn:tie-widget:{tax.uid}#1"
    ]
    assert all(kept in (typed, "\ufffd") for typed, kept in zip(tax.nodes["name"][1], read, strict=True))


def test_json_nests_the_nodes(tax, tmp_path):
    root = json.loads(tax.export(tmp_path / "tree.json").read_bytes())
    food, rail = root["children"]
    assert (root["id"], root["size"], rail["name"], rail["children"]) == (0, 4, "Rail", [])
    assert [(child["name"], child["size"]) for child in food["children"]] == [("Apples", 1), ("Pears", 2)]
    assert rail["labels"] == tax.nodes["labels"][rail["id"]]


def test_markdown_is_a_nested_list(tax, tmp_path):
    lines = tax.export(tmp_path / "tree.md").read_text(encoding="utf-8").splitlines()
    assert [line.partition(":")[0].partition(" —")[0] for line in lines[4:]] == [
        "- **Food** (3)",
        "  - **Apples** (1)",
        "  - **Pears** (2)",
        "- **Rail** (1)",
    ]


def test_csv_has_a_row_for_each_document(tax, tmp_path):
    rows = read_csv(tax.export(tmp_path / "documents.CSV"))
    assert [(row["id"], row["text"], row["level_1"], row["level_2"], row["year"]) for row in rows[1:3]] == [
        ("b", "ripe pears", "Food", "Pears", "2021"),
        ("c", "late trains", "Rail", "", "2022"),
    ]


def test_xlsx_has_the_topics_the_documents_and_what_changed(tax, tmp_path):
    tax.add(["night trains"], categories=["Rail"])
    tax.rename("Apples", "Cider")
    sheets = read_xlsx(tax.export(tmp_path / "week.xlsx"))
    assert sheets["Topics"]["name"].tolist() == ["All", "Food", "Cider", "Pears", "Rail"]
    assert sheets["Documents"]["text"].tolist() == tax.documents["text"].tolist()
    assert sheets["Changes"]["change"].tolist() == ["renamed"]
    since = read_xlsx(tax.export(tmp_path / "week.xlsx", since=0))["Changes"]
    assert since[["change", "examples"]].iloc[0].tolist() == ["grown", "night trains"]
    assert list(read_xlsx(tax.export(tmp_path / "week.xlsx", history=False))) == ["Topics", "Documents"]


def test_texts_and_metadata_can_be_left_out(tax, tmp_path):
    tax.add(["night trains"], categories=["Rail"])
    sheets = read_xlsx(tax.export(tmp_path / "a.xlsx", texts=False, metadata=False))
    cells = str([sheets[name].to_dict() for name in ("Documents", "Changes")])
    assert not any(private in cells for private in ("night trains", "red apples", "Ann"))
    (row, *_) = read_csv(tax.export(tmp_path / "a.csv", metadata="Year"))
    assert ("year" in row, "author" in row, "text" in row) == (True, False, True)
    with pytest.raises(ValueError, match="no column 'yaer'"):
        tax.export(tmp_path / "a.csv", metadata=["yaer"])


def test_the_users_columns_keep_their_names_when_ours_have_the_same(tmp_path):
    table = pd.DataFrame({"body": ["red apples"], "text": ["mine"], "id": ["mine too"]})
    tax = Taxonomy().fit(table, text="body")
    (row,) = read_csv(tax.export(tmp_path / "a.csv", texts=False))
    assert (row["tie_id"], row["id"], row["text"]) == ("0", "mine too", "mine")
    assert "red apples" not in row.values()


@pytest.mark.parametrize("suffix", exports.SUFFIXES)
def test_removed_documents_are_never_exported(tax, tmp_path, suffix):
    def exported():
        path = tax.export(tmp_path / f"out{suffix}")
        if suffix == ".xlsx":
            return str([sheet.to_dict() for sheet in read_xlsx(path).values()])
        return path.read_text(encoding="utf-8")

    assert "quinces" in exported()
    tax.remove("d")
    assert "quinces" not in exported()


def test_markup_in_names_stays_text_in_skos_json_and_markdown(awkward, tmp_path):
    for suffix in exports.SKOS:
        assert set(AWKWARD) < set(names_in(awkward.export(tmp_path / f"a{suffix}")).values())
    assert {
        node["name"] for node in json.loads(awkward.export(tmp_path / "a.json").read_bytes())["children"]
    } == {*AWKWARD}
    blocks = (
        MarkdownIt()
        .enable("strikethrough")
        .parse(awkward.export(tmp_path / "a.md").read_text(encoding="utf-8"))
    )
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "strong_open", "strong_close"}
    assert set(AWKWARD) < {token.content for token in inline}


def test_formulas_stay_text_in_xlsx(awkward, tmp_path):
    book = openpyxl.load_workbook(awkward.export(tmp_path / "a.xlsx"))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell.value for cell in cells if cell.data_type == "f" or cell.hyperlink]
    columns = {header: values for header, *values in book["Documents"].iter_cols(values_only=True)}
    assert columns["id"] == columns["level_1"] == columns["=note"] == AWKWARD


def test_formulas_are_defused_in_csv_and_nothing_else_is_touched(awkward, tmp_path):
    rows = read_csv(awkward.export(tmp_path / "a.csv"))
    expected = [f"'{text}" if text[0] in "=+@" else text for text in AWKWARD]
    assert (
        [row["id"] for row in rows]
        == [row["level_1"] for row in rows]
        == [row["'=note"] for row in rows]
        == expected
    )


def test_metadata_keeps_its_type_where_excel_has_it_and_is_exact_text_where_not(tmp_path):
    noon = pd.Timestamp("2024-03-01 12:00")
    values = {
        "loss": (-1.5, -1.5),
        "open": (True, True),
        "seen": (noon, noon.to_pydatetime()),
        "missing": (None, None),
        "zoned": (noon.tz_localize("UTC"), "2024-03-01 12:00:00+00:00"),
        "old": (datetime.date(1859, 11, 24), "1859-11-24"),
        "long": (12345678901234567, "12345678901234567"),
        "endless": (float("inf"), "inf"),
    }
    tax = Taxonomy().fit(
        pd.DataFrame([{"text": "red apples"} | {name: pair[0] for name, pair in values.items()}])
    )
    sheet = openpyxl.load_workbook(tax.export(tmp_path / "a.xlsx"))["Documents"]
    read = dict(sheet.iter_cols(values_only=True))
    assert {name: read[name] for name in values} == {name: pair[1] for name, pair in values.items()}
    assert read_csv(tax.export(tmp_path / "a.csv"))[0]["loss"] == "-1.5"


def test_a_text_too_long_for_a_cell_goes_on_in_further_columns(tmp_path):
    long = "apples " * 10_000
    sheet = read_xlsx(Taxonomy().fit([long, "pears"]).export(tmp_path / "a.xlsx"))["Documents"]
    assert "".join(sheet[column][0] for column in ("text", "text (part 2)", "text (part 3)")) == long
    assert sheet["text"][1] == "pears"


def test_a_refused_export_leaves_the_old_file(tax, tmp_path, monkeypatch):
    old = tax.export(tmp_path / "a.xlsx").read_bytes()
    monkeypatch.setattr(spreadsheets, "MAX_ROWS", 3)
    with pytest.raises(ValueError, match=r"Export to \.csv"):
        tax.export(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match=r"\.html, \.ttl.*save"):
        tax.export(tmp_path / "a.tie")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


@pytest.mark.parametrize("reader", [str, pd.read_csv])
def test_an_export_never_replaces_the_corpus_unasked(reader, tmp_path):
    corpus = tmp_path / "in.csv"
    pd.DataFrame({"text": texts(12)}).to_csv(corpus, index=False)
    before = corpus.read_bytes()
    Taxonomy().fit(reader(corpus)).save(tmp_path / "work.tie")
    tax = Taxonomy.load(tmp_path / "work.tie")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        tax.export(corpus, texts=False)
    assert corpus.read_bytes() == before
    assert tax.export(corpus, overwrite=True).read_bytes() != before


def test_an_export_that_a_later_batch_was_read_from_is_spared(tmp_path):
    earlier = Taxonomy().fit(texts(12)).export(tmp_path / "topics.csv")
    tax = Taxonomy().fit(texts(12, seed=1))
    tax.add(earlier)
    with pytest.raises(FileExistsError, match="was read from"):
        tax.export(earlier, texts=False)


def test_an_export_spares_the_reference(tmp_path):
    reference = Taxonomy().fit(texts(12)).export(tmp_path / "scheme.ttl")
    with pytest.raises(FileExistsError, match="was read from"):
        Taxonomy(reference=reference).fit(texts(12, seed=1)).export(reference)
