import copy
import json
import pickle

import ipywidgets
import numpy as np
import pytest
import traitlets
from sklearn.base import clone

from tests.view.browser import ask
from tests.view.shelves import fitted, node, week
from tie_widget import Taxonomy, compare


def test_every_open_explorer_follows_the_taxonomy():
    tax = fitted()
    explorers, closed = [tax.explore(), tax.explore()], tax.explore()
    closed.close()
    tax.add(week(1), name="Week 1")
    assert [it._timeline["steps"][-1]["title"] for it in explorers] == ["Week 1", "Week 1"]
    assert closed._shown["scene"]["step"] == 0


def test_the_state_holds_no_document():
    tax = fitted()
    tax.add(week(1))
    explorer = tax.explore()
    explorer.selected_node = 0
    state = json.dumps(explorer.get_state())
    assert len(explorer.selected_documents) == len(tax.documents)
    assert not any(text in state or id in state for id, text in tax.documents["text"].items())


def test_a_queue_passes_over_what_was_played_and_offers_an_undone_batch_again():
    tax = fitted()
    tax.add(week(1))
    explorer = tax.explore(queue=(week(number) for number in (1, 2, 3)))
    assert explorer._timeline["queue"] == ["Batch 2", "Batch 3"]
    ask(explorer, "play")
    assert "fruit2-0" in tax.documents.index
    tax.undo()
    # It is on the timeline as an undone step, and playing it again loses nothing.
    assert (explorer._timeline["queue"], explorer._timeline["atStake"]["steps"]) == (["Batch 3"], [])
    ask(explorer, "play")
    assert explorer._timeline["next"] == "Batch 3"


@pytest.mark.parametrize("queue", ["week.csv", week(1)])
def test_a_single_batch_is_no_queue(queue):
    with pytest.raises(TypeError, match="list of batches"):
        fitted().explore(queue=queue)


def test_a_refused_command_is_told_to_the_browser_and_changes_nothing():
    tax = fitted()
    reply = ask(tax.explore(), "move", node=node(tax, "Food"), under=node(tax, "Fruit"))
    with pytest.raises(ValueError) as refusal:
        tax.move("Food", under="Fruit")
    assert (reply["error"], len(tax.history)) == (str(refusal.value), 1)


def test_only_the_listed_commands_reach_the_taxonomy():
    assert "no command 'fit'" in ask(fitted().explore(), "fit", docs=["a"])["error"]


def test_measuring_regeneration_leaves_the_taxonomy_alone():
    tax = fitted(reference=["Food/apple", "Food/flour", "Travel/train"])
    change, explorer = tax.add(week(1)), tax.explore()
    ask(explorer, "measure_regeneration")
    step, afresh = explorer._timeline["steps"][1], clone(tax).fit(list(tax.documents["text"]))
    assert list(step["regenerating"]["measures"]) == ["LF+HF", "LP+HP", "LR+HR", "held-out cohesion"]
    assert step["evolving"]["measures"]["LF+HF"]["ratio"] == change.r_qt
    assert step["regenerating"]["measures"]["LF+HF"]["quality"] == afresh.history[0].quality
    assert (len(tax.history), explorer._timeline["regenerationSeconds"]) == (2, None)


def test_regenerating_pays_for_encoding_as_evolving_does():
    class Letters:
        encoded = 0

        def encode(self, texts):
            self.encoded += len(texts)
            return np.array([[text.count(letter) + 1 for letter in "aeiou"] for text in texts], np.float32)

    encoder = Letters()
    tax = fitted(encoder=encoder, namer="words")
    tax.add(week(1))
    encoder.encoded = 0
    assert "error" not in ask(tax.explore(), "measure_regeneration")
    assert encoder.encoded == len(tax.documents)


def test_regenerating_uses_the_embeddings_given_for_the_documents_that_are_left():
    vectors, texts = np.random.default_rng(0).random((38, 5)), [*week(1)["text"], *week(2)["text"]]
    tax = Taxonomy().fit(texts[:19], embeddings=vectors[:19])
    tax.remove([0, 1])
    tax.add(texts[19:], embeddings=vectors[19:])
    explorer = tax.explore()
    ask(explorer, "measure_regeneration")
    measured = explorer._timeline["steps"][2]["regenerating"]["measures"]["held-out cohesion"]["quality"]
    assert measured == pytest.approx(Taxonomy().fit(texts[2:], embeddings=vectors[2:]).history[0].quality)


def test_the_selection_follows_a_batch_and_lets_go_of_a_node_that_is_gone():
    tax = fitted()
    explorer = tax.explore()
    explorer.selected_node = "Food"
    tax.add(week(1))
    assert explorer.selected_documents == list(tax.get_documents("Food").index)
    explorer.selected_node = tax.nodes.index[-1]
    tax.undo()
    assert (explorer.selected_node, explorer.selected_documents) == (None, [])


def test_a_selection_that_cannot_be_is_refused():
    explorer = fitted().explore()
    with pytest.raises(ValueError, match="no node with the id 99"):
        explorer.selected_node = 99
    with pytest.raises(traitlets.TraitError, match="list of ids"):
        explorer.selected_documents = "Fruit0"


def test_the_selection_links_to_other_widgets():
    tax = fitted()
    one, other, number = tax.explore(), tax.explore(), ipywidgets.IntText()
    ipywidgets.dlink((number, "value"), (one, "selected_node"))
    ipywidgets.link((one, "selected_documents"), (other, "selected_documents"))
    number.value = node(tax, "Sea")
    assert other.selected_documents == list(tax.get_documents("Sea").index)
    other.selected_node = "Rail"
    assert (one.selected_node, one.selected_documents) == (None, list(tax.get_documents("Rail").index))


def test_a_comparison_does_not_confuse_two_batches_that_got_the_same_fresh_ids():
    tax = fitted()
    both = compare(tax.preview(["plum juice"]), tax.preview(["piano chord"]))
    both.left.selected_node = 0
    assert len(both.left.selected_documents) == 121
    assert both.right.selected_documents == list(tax.documents.index)
    both.left.selected_node = None
    assert both.right.selected_documents == []


def test_compare_names_what_it_takes():
    with pytest.raises(TypeError, match="taxonomies or previews, not Change"):
        compare(fitted(), fitted().history[0])


def test_a_preview_committed_in_python_stops_being_one():
    what_if = fitted().preview(week(1))
    explorer = what_if.explore()
    assert explorer._shown["preview"]
    what_if.commit()
    assert not explorer._shown["preview"]


def test_closing_a_comparison_closes_its_explorers():
    both = compare(fitted(), fitted())
    both.close()
    assert (both.left.comm, both.right.comm) == (None, None)


def test_the_selection_is_the_subset_that_the_browser_lists_until_python_chooses():
    tax = fitted()
    tax.add(week(1))
    explorer, food = tax.explore(), node(tax, "Food")
    narrowed = {"step": 1, "node": food, "subset": "batch", "query": "", "rows": []}
    explorer.set_state({"selected_node": food, "_narrowed": narrowed})
    assert explorer.selected_documents == list(tax.get_documents("Food").query("batch == 1").index)
    explorer.selected_node = "Travel"
    assert explorer.selected_documents == list(tax.get_documents("Travel").index)


def test_where_no_widget_shows_the_output_is_an_outline():
    tax = fitted()
    for widget in tax.explore(), compare(tax, tax):
        bundle = widget._repr_mimebundle_()
        assert str(tax) in (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"]


def test_a_copy_of_the_taxonomy_does_not_drive_the_explorer():
    tax = fitted()
    explorer = tax.explore()
    for other in copy.deepcopy(tax), pickle.loads(pickle.dumps(tax)):
        other.add(week(1))
    assert explorer._shown["scene"]["step"] == 0
