import json
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.view.shelves import NEW_WORDS, WORDS, documents, fitted, node, week
from tie_widget import Taxonomy
from tie_widget.evolve.tie import decide
from tie_widget.view import scene as scenes
from tie_widget.view.census import census
from tie_widget.view.growth import growth
from tie_widget.view.lookups import Lookups


def scene(history):
    return Lookups(history).scene(history.position)


def story(history):
    return Lookups(history).story(history.position)


def shape(drawn):
    nodes = drawn["nodes"]
    places = dict(zip(nodes["id"], map(list, zip(nodes["parent"], nodes["name"], strict=True)), strict=True))
    return places, +Counter(dict(zip(nodes["id"], nodes["own"], strict=True)))


def act(tax, action, number):
    leaves = tax.documents["node"].value_counts().index.tolist()
    one, other = leaves[number % len(leaves)], leaves[(number + 1) % len(leaves)]
    {
        "add": lambda: tax.add(week(number)),
        "rename": lambda: tax.rename(one, f"name {number}"),
        "split": lambda: tax.split(leaves[0]),
        "assign": lambda: tax.assign(tax.documents.index[number::9], other),
        "remove": lambda: tax.remove(tax.documents.index[number::11]),
        "regenerate": tax.regenerate,
    }[action]()


@settings(max_examples=15)
@given(
    st.sampled_from(["tie", "tie+"]),
    st.lists(
        st.sampled_from(["add", "add", "rename", "split", "assign", "remove", "regenerate"]), max_size=4
    ),
)
def test_a_story_leads_from_the_scene_before_to_its_own(policy, actions):
    tax = Taxonomy(policy=policy).fit(fitted().documents.reset_index()[["id", "text"]], id="id")
    for number, action in enumerate(actions):
        was, steps = tax.nodes, len(tax.history)
        places, own = shape(scene(tax.engine.history))
        act(tax, action, number)
        if len(tax.history) == steps:
            continue
        drawn = json.loads(json.dumps(scene(tax.engine.history), allow_nan=False))
        told = [(case["finding"], it) for case in drawn["story"]["cases"] for it in case["operations"]]
        assert [finding + it["reason"] for finding, it in told] == list(tax.history[-1].operations["reason"])
        for _, operation in told:
            for edit in operation["edits"]:
                assert places.get(edit["node"]) == edit["before"]
                places[edit["node"]] = edit["after"]
            for source, target, count in operation["moves"]:
                own.update({source: -count, target: count})
        del own[-1]
        assert ({at: place for at, place in places.items() if place}, +own) == shape(drawn)
        assert drawn["nodes"]["before"] == [was["size"].get(at) for at in drawn["nodes"]["id"]]
        assert census(tax.engine.history.steps, steps).sizes == tax.nodes["size"].to_dict()


def test_the_operators_light_the_nodes_that_the_change_names():
    tax = fitted()
    operations = tax.add(week(1)).operations
    lit = scene(tax.engine.history)["operators"]
    assert "insert_sibling" in lit
    assert lit == {
        operator: {"count": len(rows), "nodes": sorted(set(rows["node"]))}
        for operator, rows in operations.groupby("operator")
    }


def test_each_node_that_documents_arrived_at_has_one_case_with_the_operators_of_its_row():
    tax = fitted()
    placements = tax.add(week(1)).placements
    told = story(tax.engine.history)
    assert [case["cause"] for case in told["cases"]] == sorted(set(placements["closest"]))

    case = next(case for case in told["cases"] if case["cause"] == node(tax, "Fruit"))
    far, within, close = told["routed"][case["cause"]]
    row = decide(True, far > 0, close > 0, within > 0)
    assert [it["operator"] for it in case["operations"]] == [act.operator for act in row.acts]
    assert case["finding"].startswith(f"Super-level restructuring: {far} far")
    assert far == (placements["node"] == case["operations"][0]["node"]).sum()


def test_a_rename_is_told_with_the_former_name():
    tax = fitted()
    tax.rename("Sea", "Boats")
    assert scene(tax.engine.history)["renamed"] == {node(tax, "Boats"): "Sea"}


def test_a_topic_that_is_merged_away_is_told_with_its_size():
    tax = fitted()
    tax.merge(["Fruit", "Music"])
    [(name, size)] = scene(tax.engine.history)["gone"]
    assert (name in ("Fruit", "Music"), size) == (True, 24)


def test_branches_keep_their_colours_when_an_earlier_one_goes():
    def colours():
        nodes = scene(tax.engine.history)["nodes"]
        return dict(zip(nodes["name"], nodes["branch"], strict=True))

    tax = fitted()
    before = colours()
    tax.move("Food", under="Music")
    after = colours()
    assert len({before["Food"], before["Travel"], before["Music"]}) == 3
    assert (after["Travel"], after["Music"], after["Fruit"]) == (
        before["Travel"],
        before["Music"],
        before["Music"],
    )


def test_a_long_story_stays_out_of_the_scene(monkeypatch):
    tax = fitted()
    tax.add(week(1))
    monkeypatch.setattr(scenes, "STORY_BYTES", 100)
    drawn = scene(tax.engine.history)
    assert drawn["story"] is None
    assert drawn["operators"]


@pytest.mark.parametrize("branches", [3, 15])
def test_growth_counts_every_document_from_the_step_that_brought_it(branches):
    tax = Taxonomy().fit(
        documents("tea milk", 30, "a"), id="id", categories=[at % branches for at in range(30)]
    )
    tax.add(week(1))
    tax.rename(1, "First")
    series = growth(tax.engine.history)
    assert [sum(sizes) for sizes in zip(*(it["sizes"] for it in series), strict=True)] == [30, 49, 49]
    assert len(series) <= 13


def test_alter_centroid_tells_the_very_figures_that_a_large_inner_node_judges_by():
    table = pd.concat(documents(f"tea {words}", 60, path[-1]) for path, words in WORDS.items())
    tax = Taxonomy(policy="tie").fit(table, id="id", categories=[path for path in WORDS for _ in range(60)])
    typical = f"tea {WORDS['Food', 'Fruit']} {WORDS['Food', 'Bread']}"
    tax.add([typical, *(f"apple pear flour yeast {NEW_WORDS} {n}" for n in range(30))])
    food = node(tax, "Food")
    judged = tax.preview([typical + " tea"]).placements.iloc[0]
    assert judged["closest"] == food
    told = Lookups(tax.engine.history).story(1)["recentred"][food]
    assert told == pytest.approx([judged["cohesion"], judged["deviation"]], abs=1e-6)
