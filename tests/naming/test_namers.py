from dataclasses import replace

import pytest

from tests.inputs.writing import texts
from tie_widget import Taxonomy, namers
from tie_widget.naming import labelled, resolve


@pytest.fixture
def tree():
    return Taxonomy().fit(texts(60)).engine.tree


def named(tree, option, **options):
    return labelled(tree, tree.nodes, resolve(option, None), **options)


def topics(tree):
    return [node for node in tree.nodes if node]


def test_a_function_names_every_topic_and_the_tree_is_not_written_to(tree):
    before = dict(tree.nodes)
    fresh = named(tree, lambda topic: namers.Title(f"On\n{topic.node}, etc", "A sentence."), afresh=True)
    assert [fresh[node].name for node in topics(tree)] == [f"On {node}, etc" for node in topics(tree)]
    assert {fresh[node].description for node in topics(tree)} == {"A sentence."}
    assert tree.nodes == before


def test_children_have_their_titles_before_their_parent_is_asked(tree):
    seen = {}

    def remember(topic):
        seen[topic.node] = topic
        return f"T{topic.node}"

    named(tree, remember, afresh=True)
    assert any(topic.children for topic in seen.values())
    for node, topic in seen.items():
        assert sorted(topic.children) == sorted(f"T{child}" for child in tree.children[node])
        assert topic.size == tree.size(node)
        assert len(topic.texts(2)) == 2
        assert set(topic.texts(2)) <= set(tree.corpus.texts(tree.rows(node)).to_pylist())


def test_a_topic_that_has_not_changed_is_not_asked_about_again(tree):
    tree.nodes.update(named(tree, lambda topic: f"Title, number {topic.node}", afresh=True))
    asked = []
    fresh = named(tree, asked.append)
    assert not asked
    assert fresh[1].name == "Title, number 1"


@pytest.mark.parametrize("answer", [None, "", " \n"])
def test_a_topic_without_an_answer_keeps_its_plain_name(tree, answer):
    assert named(tree, lambda topic: answer, afresh=True) == named(tree, "words", afresh=True)


def test_the_users_own_name_wins(tree):
    tree.nodes[1] = replace(tree.nodes[1], name="Mine", named=True)
    assert named(tree, lambda topic: "Theirs", afresh=True)[1].name == "Mine"


def test_siblings_with_the_same_title_are_told_apart(tree):
    fresh = named(tree, lambda topic: "Same", afresh=True)
    assert len({(record.parent, record.name) for record in fresh.values()}) == len(fresh)


def test_an_answer_that_is_no_title_is_refused(tree):
    with pytest.raises(TypeError, match="must answer with a Title"):
        named(tree, lambda topic: 3, afresh=True)


@pytest.mark.parametrize(
    ("option", "message"), [("wrods", "Unknown namer"), (3, "not int"), (namers.Words, "Give an instance")]
)
def test_a_bad_option_says_what_would_do(option, message):
    with pytest.raises((TypeError, ValueError), match=message):
        resolve(option, None)
