import numpy as np
import pytest

from tests.inputs.writing import TOPICS, state, texts
from tests.invariants import assert_same, check, leaves
from tie_widget import Taxonomy
from tie_widget.namers import Title

LATER = [texts(60, tuple(TOPICS)[:5], seed=1), texts(120, tuple(TOPICS), seed=2)]


@pytest.fixture
def tax():
    return Taxonomy().fit(texts(90))


def mine(tax):
    return {node: f"Mine {node}" for node in tax.nodes.index}


def numbered(topic):
    return Title(f"Topic {topic.node}", "A sentence.")


@pytest.mark.parametrize("policy", ["tie+", "tie", "shc"])
@pytest.mark.parametrize("by_dict", [True, False])
def test_naming_is_one_step_and_the_tree_evolves_as_it_would_have(policy, by_dict):
    tax, untouched = (Taxonomy(policy=policy).fit(texts(90)) for _ in range(2))
    change = tax.name_topics(mine(tax)) if by_dict else tax.name_topics(namer=numbered)
    assert (change.step, change.kind) == (1, "name_topics")
    for each in (tax, untouched):
        for batch in LATER:
            each.add(batch)
        each.remove(range(0, 90, 3))
    assert np.array_equal(check(tax).labels_, untouched.labels_)
    tax.regenerate()
    untouched.regenerate()
    assert tax.nodes[["parent", "size", "pinned"]].equals(untouched.nodes[["parent", "size", "pinned"]])


def test_a_given_name_stays_or_its_loss_is_told(tax):
    given = mine(tax)
    tax.name_topics(given)
    tax.set_params(namer=numbered)
    changes = [tax.name_topics(), *map(tax.add, LATER), tax.remove(range(0, 90, 3)), tax.regenerate()]
    assert "Your own names stay" in repr(changes[0])
    gone = given.keys() - set(tax.nodes.index)
    assert gone
    for node, name in given.items():
        assert f"“{name}”" in repr(changes) if node in gone else tax.nodes["name"][node] == name


def test_a_topic_that_comes_to_hold_other_documents_is_told_of_once():
    tax = Taxonomy().fit(texts(18))
    fruit = tax.labels_[0]
    tax.name_topics({fruit: "Fruit"})
    assert "check your names" not in repr(tax.add(texts(18, seed=1)))
    tax.add(texts(30, ("law",)))
    assert f"check your names for them: “Fruit” ({fruit})" in repr(tax.assign(range(36, 66), "Fruit"))
    assert "check your names" not in repr(tax.add(texts(3, seed=2)))
    assert tax.nodes["name"][fruit] == "Fruit"


def test_it_is_undone_saved_and_loaded_without_removed_rows(tax, tmp_path):
    before = tax.nodes
    tax.name_topics(mine(tax))
    tax.undo()
    assert tax.nodes.equals(before)
    tax.redo()
    tax.save(tmp_path / "whole.tie")
    assert_same(Taxonomy.load(tmp_path / "whole.tie"), tax)

    tax.remove(range(40))
    tax.save(tmp_path / "less.tie")
    loaded = Taxonomy.load(tmp_path / "less.tie")
    for node in leaves(loaded):
        assert set(loaded.engine.tree.nodes[node].named_for) == set(loaded.engine.tree.rows(node))
    assert check(loaded.at(1)).nodes["name"].to_dict() == mine(loaded.at(1))


def test_a_cell_that_is_run_twice_adds_no_step(tax):
    first, second = tax.nodes["name"][leaves(tax)[:2]]
    for _ in range(2):
        tax.name_topics({first: second, second: first})
    assert tax.nodes["name"][leaves(tax)[:2]].tolist() == [second, first]
    for _ in range(2):
        tax.name_topics(namer=lambda topic: f"Topic {topic.node}")
    assert len(tax.history) == 3


def test_another_function_is_never_taken_for_the_last(tax):
    node = leaves(tax)[0]
    for name in ("One", "Two"):
        tax.name_topics(namer=lambda _, name=name: name, nodes=node)
        assert tax.nodes.query("name == @name").index.tolist() == [node]


def test_rename_holds_what_a_dict_did_not_and_a_dict_loosens_nothing(tax):
    node = leaves(tax)[0]
    tax.name_topics({node: "Mine"})
    assert tax.rename(node, "Mine").step == 2
    tax.name_topics({node: "Still mine"})
    assert tax.engine.tree.nodes[node].keeps


def test_a_rebuild_does_not_ask_again_after_the_new_namer_has_named_all(tax):
    asked = []
    tax.set_params(namer=lambda topic: asked.append(topic.node) or f"Topic {topic.node}").name_topics()
    asked.clear()
    tax.regenerate()
    assert not asked


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"names": {1: "Fine", 999: "Lost"}}, "no node with the id 999"),
        ({"names": {1: "Fine", 2: " "}}, "must be some text"),
        ({"names": {1: float("nan")}}, "must be some text"),
        ({"names": {0: "One", "All": "Two"}}, "two names"),
        ({"names": numbered}, "namer="),
        ({"names": {1: "Fine"}, "namer": "words"}, "not both"),
        ({"namer": numbered, "nodes": [1, "Nowhere"]}, "No node is named"),
        ({"namer": "wrods"}, "Unknown namer"),
    ],
)
def test_bad_input_changes_nothing(tax, arguments, message):
    before = state(tax)
    with pytest.raises((ValueError, TypeError), match=message):
        tax.name_topics(**arguments)
    assert state(tax) == before


def secretive(topic):
    raise KeyError("my secret key")


class Short:
    def titles(self, topics):
        return []


@pytest.mark.parametrize(
    ("namer", "why"),
    [
        (secretive, "raised KeyError"),
        (lambda _: 3, "not text"),
        (lambda _: Title(None), "not text"),
        (lambda _: Title("Fine", phrases=("unheard of",)), "keywords"),
        (lambda _: " ", "empty"),
        (lambda _: "word " * 100, "too long"),
        (Short(), "too few"),
    ],
)
def test_a_function_that_fails_loses_no_batch(tax, namer, why):
    expected = tax.at(0)
    expected.add(LATER[0])
    said = repr(tax.set_params(namer=namer).add(LATER[0]))
    assert why in said and "secret" not in said
    assert tax.nodes.equals(expected.nodes)
    tax.name_topics(namer=numbered, only_failed=True)
    assert 0 < tax.nodes["name"].str.startswith("Topic").sum() < len(tax.nodes) - 1


def test_a_function_whose_server_is_down_is_not_asked_about_every_topic():
    asked = []

    def unreachable(topic):
        asked.append(topic)
        raise ConnectionError

    with pytest.warns(UserWarning, match="not asked"):
        tax = Taxonomy(namer=unreachable).fit(texts(160, tuple(TOPICS)))
    assert len(asked) == 4 < len(tax.nodes) - 1
