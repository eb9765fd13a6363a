from dataclasses import replace

from tests.evolve.dynamic.cases import given, nearest_centroid, outcome
from tie_widget.policies import Tmardc

# Every word is in one document, so all weigh the same, and one shared word of two is a cosine of 1/2.
BASE = {"Fruit": ["Red apples. Green pears.", "Ripe plums."], "Rail": ["Late trains."]}


def test_fv_sums_each_sentences_best_match_in_each_sampled_document():
    # SIC is 1/2 + 0 and 0 + 1, so CIC is 3/2, FV 3/4, and that is 3/8 for each sentence.
    operator, node, reason = outcome(given(Tmardc(threshold=0.3, sample=1), **BASE), "Red pears. Ripe plums.")
    assert (operator, node) == ("merge_doc", "Fruit")
    assert "0.375," in reason


def test_under_the_threshold_a_document_opens_a_cluster_beside_the_closest():
    tax = given(Tmardc(threshold=0.4, sample=1), **BASE)
    assert outcome(tax, "Red pears. Ripe plums.")[:2] == ("insert_sibling", "Fruit")


def test_a_large_sample_is_no_advantage():
    tax = given(
        Tmardc(threshold=0, sample=1), Many=["Red apples.", "Red roses.", "Ripe plums."], One=["Red cars."]
    )
    assert outcome(tax, "Red")[1] == "One"


def test_one_matching_sentence_beats_a_nearer_centroid():
    tax = given(
        Tmardc(threshold=0),
        Sentence=["Red apples. Green pears. Ripe plums. Sour lemons. Sweet figs."],
        Scattered=["Red cars. Red roses. Apples fall. Apples rot."],
    )
    assert nearest_centroid(tax, "Red apples.") == "Scattered"
    assert outcome(tax, "Red apples.")[1] == "Sentence"


def test_a_document_of_many_sentences_is_scored_like_one_of_them():
    tax = given(Tmardc(threshold=0, sample=1), **BASE)
    assert outcome(tax, "Red pears. " * 150) == outcome(tax, "Red pears.")


def test_a_sample_is_a_third_rounded_up_without_copies_and_follows_the_seed():
    words = [f"word{letter}" for letter in "abcdefghij"]
    tax = given("tmardc", Ten=words, Copies=["copy"] * 9, One=["alone"])
    tree = tax.engine.tree.fork()
    sample = Tmardc()._drawn(tree, tree.rows())
    assert tax.nodes["name"][tree.placed[sample]].tolist() == ["Ten"] * 4 + ["Copies", "One"]
    tree.setup = replace(tree.setup, seed=1)
    assert set(Tmardc()._drawn(tree, tree.rows())) != set(sample)


def test_a_newcomer_joins_a_sample_only_when_that_has_fallen_short_of_a_third():
    def operators(old):
        tax = given(Tmardc(threshold=0.01), Fruit=[f"apples kind{letter}" for letter in "abc"[:old]])
        return tax.add(["apples cider", "cider"]).operations["operator"].tolist()[:2]

    assert operators(old=3) == ["merge_doc", "merge_doc"]
    assert operators(old=2) == ["merge_doc", "insert_sibling"]
