import pytest

from tests.inputs.writing import TOPICS, texts, top_nodes
from tests.invariants import assert_same, check
from tie_widget import Taxonomy

ALL = list(TOPICS)


@pytest.mark.parametrize("into", [2, 3, 4, 9, 30])
def test_an_inner_node_is_split_into_as_many_parts_as_are_asked_for(into):
    tax = Taxonomy(main_topics=2).fit(texts(400, ALL))
    node = tax.nodes.query("depth == 1")["size"].idxmax()
    before = top_nodes(tax)
    tax.split(node, into=into)
    after = top_nodes(check(tax))
    parts = after[before == node].unique()
    assert len(parts) == into
    assert node in parts
    assert tax.nodes["pinned"][parts].all()
    assert after[before != node].equals(before[before != node])
    assert tax.nodes["parent"].value_counts().min() > 1


def test_the_parts_follow_the_subjects():
    tax = Taxonomy(main_topics=2).fit(texts(300, ALL[:6]))
    node = tax.nodes.query("depth == 1")["size"].idxmax()
    subjects = top_nodes(tax)[:6].eq(node).sum()
    inside = top_nodes(tax) == node
    tax.split(node, into=subjects)
    assert top_nodes(tax)[inside].value_counts().tolist() == [50] * subjects


def test_a_split_of_an_inner_node_is_undone_whole():
    tax, same = (Taxonomy(main_topics=2).fit(texts(200, ALL)) for _ in range(2))
    tax.split(1, into=12)
    tax.undo()
    assert_same(tax, same)


def test_the_users_subtopics_are_shared_out_but_never_cut():
    tax = Taxonomy().fit(texts(60), categories=[("Shop", "Fruit"), ("Shop", "Rail"), ("Shop", "Music")] * 20)
    placed = tax.documents["node"]
    tax.split("Shop", into=5)
    assert check(tax).documents["node"].equals(placed)
    assert top_nodes(tax).nunique() == 3
