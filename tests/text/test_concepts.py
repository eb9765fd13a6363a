import math

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.text import concepts
from tie_widget.text.lexicon import Lexicon, read
from tie_widget.text.sentences import Sentences
from tie_widget.text.wording import Wording

ENGLISH = ("english",)


def weights(texts, glossary):
    column = pa.array(texts, pa.large_string())
    wording, _ = Wording().extended(column, ENGLISH, frozenset())
    known = concepts.from_glossary(tuple(glossary.items()), ENGLISH)
    return known.weights(
        Sentences.of(column, wording.tokens[:], wording.vocabulary), wording.vocabulary
    ).toarray()


def similarity(one, other, glossary):
    first, second = weights([one, other], glossary)
    return first @ second


def test_a_weight_is_cf_plus_ctf_each_of_unit_length():
    # Apples: 3 times, in 2 sentences. Pears: twice, in 1. So cf is (3, 2) and ctf (1.5, 2).
    (found,) = weights(["Apples, apples. Apples, pears, pears."], {"apple": "A fruit", "pear": "A fruit"})
    assert found.tolist() == pytest.approx([3 / math.sqrt(13) + 0.6, 2 / math.sqrt(13) + 0.8])


def test_terms_are_one_concept_whichever_is_in_the_others_definition():
    for glossary in {"wicket": "for a bowler", "bowler": "he"}, {"wicket": "it", "bowler": "takes wickets"}:
        assert similarity("wicket", "bowler", glossary) == pytest.approx(4)
    assert similarity("wicket", "bowler", {"wicket": "a gate", "bowler": "a hat"}) == 0


def test_a_chain_of_definitions_is_not_closed():
    chain = {
        "wicket": "see bowler",
        "bowler": "see hat",
        "hat": "see wool",
        "wool": "see sheep",
        "sheep": "it",
    }
    found = [similarity("wicket", other, chain) for other in ("bowler", "hat", "wool", "sheep")]
    assert found[0] > found[1] > found[2] == found[3] == 0


def test_a_term_of_several_words_is_found_only_whole_and_within_a_sentence():
    glossary = {"share market": "Where dividends come from", "dividend": "A payment"}
    assert similarity("the share markets", "dividend", glossary) > 0
    assert similarity("market share", "dividend", glossary) == 0
    assert similarity("Take your share. Markets open.", "dividend", glossary) == 0


def test_a_term_in_very_many_definitions_ties_nothing():
    def glossary(size):
        return {f"term{at}": f"thing number{at}" for at in range(size)} | {"thing": "it"}

    assert similarity("term0", "term1", glossary(concepts.TOO_GENERAL)) > 0
    assert similarity("term0", "term1", glossary(concepts.TOO_GENERAL + 1)) == 0


def test_a_long_definition_does_not_multiply_its_terms_weight():
    glossary = {f"term{at}": "it" for at in range(20)}
    (found,) = weights(["hub"], glossary | {"hub": " ".join(glossary)})
    # Its own concept counts 1 and the twenty others 1/2 each, as heavy together as five in full.
    assert sorted(found / found.max()) == pytest.approx([0.5] * 20 + [1])


def test_cooccurrence_relates_what_correlates_and_not_what_is_merely_common():
    terms, vocabulary = read(["wicket bowler today"] * 3 + ["train today"] * 3 + ["wicket train"], ENGLISH)
    members = concepts.from_cooccurrence(terms).members.toarray()
    wicket, bowler, today, train = vocabulary.terms.find(["wicket", "bowler", "today", "train"])
    assert members[wicket, bowler] == members[bowler, wicket] == 1
    assert members[wicket, train] == members[wicket, today] == members[train, today] == 0


phrases = st.lists(st.sampled_from(["apple", "pear", "plum"]), min_size=1, max_size=4).map(" ".join)


@given(st.lists(phrases, min_size=1, max_size=5, unique=True), st.lists(phrases, min_size=1, max_size=4))
def test_a_lexicon_finds_what_a_plain_search_does(entries, texts):
    found = Lexicon(entries, ENGLISH).find(*read(texts, ENGLISH)).toarray()
    expected = [
        [sum(text.startswith(entry, at) for at in range(len(text))) for entry in entries] for text in texts
    ]
    assert found.tolist() == expected
