import dataclasses
import json
from pathlib import Path

import pandas as pd
import pytest

from tie_widget import Taxonomy
from tie_widget.evaluate.reference import MAX_DEPTH
from tie_widget.metrics import Reference, load_reference
from tie_widget.readers import skos

SKOS = "http://www.w3.org/2004/02/skos/core#"
OPTICS = {("Physics", "Optics"), ("Engineering", "Optics")}


def links(reference):
    return {
        (reference.labels[parent][0], labels[0])
        for labels, parents in zip(reference.labels, reference.parents, strict=True)
        for parent in parents
    }


@pytest.fixture
def turtle(tmp_path):
    def write(body):
        (tmp_path / "scheme.ttl").write_text(f"@prefix : <{SKOS}> .\n{body}", encoding="utf-8")
        return tmp_path / "scheme.ttl"

    return write


def test_paths_share_their_beginnings_but_not_their_names():
    reference = load_reference(["Physics / Optics", ("Engineering", "Optics"), "Physics"])
    assert (len(reference), links(reference)) == (4, OPTICS)


def test_a_tables_rows_are_paths():
    table = pd.DataFrame({"field": ["Physics", "Engineering", "Law"], "topic": ["Optics", "Optics", None]})
    assert (len(load_reference(table)), links(load_reference(table))) == (5, OPTICS)


def test_broader_and_narrower_each_suffice(turtle):
    reference = load_reference(
        turtle("""<p> :prefLabel "Physics" ; :narrower <o> . <e> :prefLabel "Engineering" .
                  <o> :prefLabel "Optics" ; :altLabel "Light" ; :broader <e> .""")
    )
    assert links(reference) == OPTICS
    assert ("Optics", "Light") in reference.labels


def test_rdf_xml_may_have_relative_uris(tmp_path):
    (tmp_path / "a scheme.xml").write_text(f"""
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
          <s:Concept rdf:about="1"><s:prefLabel>Physics</s:prefLabel></s:Concept>
          <s:Concept rdf:about="1.2">
            <s:prefLabel>Optics</s:prefLabel><s:broader rdf:resource="1"/>
          </s:Concept>
        </rdf:RDF>""")
    assert links(load_reference(str(tmp_path / "a scheme.xml"))) == {("Physics", "Optics")}


@pytest.mark.parametrize(("language", "label"), [("en", "Optics"), ("de", "Optik"), ("fi", "Optik")])
def test_one_language_is_read(turtle, language, label):
    path = turtle(
        '<o> a :Concept ; :prefLabel "Optics"@en-GB, "Optik"@de . <p> a :Concept ; :prefLabel "Z"@de .'
    )
    assert load_reference(path, language=language).labels[0] == (label,)


@pytest.mark.parametrize(
    ("name", "link"), [("skos_xl.ttl", ("Fruit", "Pear")), ("skos_english_title.ttl", ("Obst", "Birne"))]
)
def test_labels_may_be_resources_or_in_another_language_than_the_title(name, link):
    assert links(load_reference(Path(__file__).parents[1] / "inputs" / "samples" / name)) == {link}


@pytest.mark.parametrize("text", ["Die Birne ist noch nicht reif", "The pear is not yet ripe"])
def test_a_corpus_is_scored_against_the_labels_in_its_own_language(turtle, tmp_path, text):
    path = turtle('<p> a :Concept ; :prefLabel "Pear"@en, "Birne"@de .')
    Taxonomy(reference=path).fit([text] * 3, categories=["Fruit"] * 3).save(tmp_path / "saved.tie")
    tax = Taxonomy.load(tmp_path / "saved.tie")
    assert tax.history[0].scores["LR"] == tax.add([text]).scores["LR"] == 1


def test_acms_classification_is_read_whole(data):
    reference = load_reference(data("acm-ccs-2012.xml"))
    assert (len(reference), reference.parents.count(())) == (2113, 13)
    assert ("Artificial intelligence", "Computer vision") in links(reference)


def test_a_reference_survives_json():
    reference = load_reference(["Physics/Optics"])
    assert Reference(**json.loads(json.dumps(dataclasses.asdict(reference)))) == reference


def test_a_cycle_is_refused_by_name(turtle):
    with pytest.raises(ValueError, match=r"cycle: (Egg > Hen > Egg|Hen > Egg > Hen)"):
        load_reference(turtle('<a> :prefLabel "Hen" ; :broader <b> . <b> :prefLabel "Egg" ; :broader <a> .'))


def test_nesting_has_a_limit(turtle):
    assert load_reference([["level"] * MAX_DEPTH]).depth == MAX_DEPTH
    chain = "".join(f'<c{at}> :prefLabel "level" ; :broader <c{at + 1}> .\n' for at in range(2000))
    for source in ([["level"] * (MAX_DEPTH + 1)], turtle(chain)):
        with pytest.raises(ValueError, match=f"the limit is {MAX_DEPTH}"):
            load_reference(source)


def test_a_file_past_the_limit_is_refused_unread(turtle, monkeypatch):
    monkeypatch.setattr(skos, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match="has 2 MB"):
        load_reference(turtle("?" * 2_000_000))


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("<a> :prefLabel", "not valid Turtle"),
        ("<a> <b> " + "(" * 5000, "not valid Turtle"),
        ("", "no skos:Concept"),
    ],
    ids=["truncated", "nested", "empty"],
)
def test_a_bad_file_says_what_is_wrong(turtle, body, why):
    with pytest.raises(ValueError, match=why):
        load_reference(turtle(body))


@pytest.mark.parametrize(
    ("source", "error", "why"),
    [
        ("Physics/Optics", FileNotFoundError, "no SKOS file"),
        (__file__, ValueError, "ends in one of"),
        ([], ValueError, "no concepts"),
        ({"Physics": ["Optics"]}, TypeError, "not dict"),
    ],
)
def test_what_is_no_reference_is_refused(source, error, why):
    with pytest.raises(error, match=why):
        load_reference(source)


def test_a_concept_with_one_label_may_give_it_as_a_string():
    assert Reference(["Science", "Physics"], [[], [0]]).labels == (("Science",), ("Physics",))
