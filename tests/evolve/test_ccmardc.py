import pandas as pd
import pytest

from tests.evolve.dynamic.cases import UNRELATED, given, nearest_centroid, outcome
from tie_widget import Taxonomy
from tie_widget.policies import Ccfica, Ccmardc

CRICKET = {"wicket": "What a bowler aims at", "bowler": "A player"}


def test_fv_is_the_mean_product_of_concept_weights_over_the_sample():
    # Two words weigh 2/√2 each. Sharing both gives 4, one 2 and none 0, so the mean is 2.
    policy = Ccmardc(dictionary=UNRELATED, sample=1, threshold=1.5)
    tax = given(policy, Fruit=["red apples", "red plums", "green pears"], Rail=["late trains"])
    operator, node, reason = outcome(tax, "red apples")
    assert (operator, node) == ("merge_doc", "Fruit")
    assert "concepts, 2," in reason
    assert outcome(tax, "green trains")[:2] == ("merge_doc", "Rail")
    assert outcome(tax, "green plums")[:2] == ("insert_sibling", "Fruit")  # (0 + 2 + 2) / 3


def test_a_related_term_beats_a_nearer_centroid():
    tax = given(Ccmardc(dictionary=CRICKET), Cricket=["bowler"], Rail=["late night trains"])
    assert nearest_centroid(tax, "late wicket") == "Rail"
    assert outcome(tax, "late wicket")[1] == "Cricket"


def test_without_a_dictionary_terms_are_related_by_occurring_together():
    clusters = {"Wickets": ["wicket"], "Both": ["wicket bowler grass rain tea"] * 3, "Rail": ["trains"] * 4}
    for dictionary, related in (None, True), (UNRELATED, False):
        tree = given("ccmardc", **clusters).engine.tree
        weights = Ccmardc(dictionary=dictionary)._weights(tree, tree.rows())
        assert (weights[[0]].nnz > 1) == related
        assert (weights[[0]] @ weights[[-1]].T).nnz == 0


@pytest.mark.parametrize("kind", [Ccmardc, Ccfica])
def test_a_saved_taxonomy_holds_its_dictionary(kind, tmp_path):
    table = pd.DataFrame(CRICKET.items(), columns=["term", "definition"])
    given(kind(dictionary=table), Cricket=["bowler"], Rail=["trains"]).save(tmp_path / "a.tie")
    loaded = Taxonomy.load(tmp_path / "a.tie")
    assert loaded.policy == kind(dictionary=CRICKET)
    assert outcome(loaded, "wickets")[1] == "Cricket"


def test_a_dictionary_of_stop_words_is_refused_and_nothing_changes():
    tax = given(Ccmardc(dictionary={"the": "An article"}), Rail=["trains"])
    with pytest.raises(ValueError, match="usable word"):
        tax.add(["late trains"])
    assert len(tax.documents) == 1
