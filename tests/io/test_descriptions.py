import json
from dataclasses import replace

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from rdflib import SKOS, Graph

from tests.inputs.writing import texts
from tie_widget import Taxonomy, namers

AWKWARD = '=1+1 <b>bold</b> &amp; *[a](b)* `c` \\ "d" https://example.org'


def described(path):
    """The descriptions that a reader of the file finds."""
    if path.suffix == ".json":
        entries = [json.loads(path.read_text("utf-8"))]
        for entry in entries:
            entries += entry["children"]
        return {entry["description"] for entry in entries} - {""}
    if path.suffix == ".xlsx":
        return set(pd.read_excel(path, "Topics", engine="openpyxl")["description"].dropna()) - {""}
    if path.suffix == ".md":
        tokens = MarkdownIt().parse(path.read_text("utf-8"))
        ends = [token.children[-1].content for token in tokens if token.type == "inline"]
        return {end.partition(" — ")[2] for end in ends} - {""}
    return set(map(str, Graph().parse(path).objects(None, SKOS.definition)))


@pytest.fixture(params=[".json", ".md", ".ttl", ".rdf", ".xlsx"])
def path(request, tmp_path):
    return tmp_path / f"topics{request.param}"


@pytest.mark.parametrize("with_texts", [True, False])
def test_a_namers_description_is_exported_as_text(path, with_texts):
    tax = Taxonomy(namer=lambda topic: namers.Title(topic.name, AWKWARD)).fit(texts(30))
    assert described(tax.export(path, texts=with_texts)) == {AWKWARD}


def test_a_quotation_is_exported_only_with_the_texts_and_the_export_can_be_made_again(path):
    tax = Taxonomy().fit(texts(30))
    tree = tax.engine.tree
    for node in tree.topics(0):
        row = int(tree.rows(node)[0])
        tree.nodes[node] = replace(tree.nodes[node], description=tax.documents["text"][row], quoted=row)
    assert described(tax.export(path)) == set(tax.nodes["description"]) - {""} != set()
    assert described(tax.export(path, texts=False)) == set()
