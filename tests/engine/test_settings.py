"""Options that change after `fit` are applied properly, or refused."""

import zlib

import numpy as np
import pytest
from sklearn.base import is_clusterer
from sklearn.utils import get_tags

from tests.inputs.writing import labels, texts
from tests.invariants import assert_same, check, visible
from tie_widget import Taxonomy

WORDLESS = "(no usable words)"


class Hashing:
    """Each word is a random direction. Another salt is another model of the same width."""

    def __init__(self, salt=0, width=24):
        self.salt, self.width, self.seen = salt, width, []

    def encode(self, batch):
        self.seen += batch
        return [sum(map(self.direction, text.split()), np.full(self.width, 0.01)) for text in batch]

    def direction(self, word):
        return np.random.default_rng([self.salt, zlib.crc32(word.encode())]).normal(size=self.width)


def corrected(**options):
    tax = Taxonomy(**options).fit([*texts(60), "apples"])
    tax.rename(tax.documents["node"][1], "Mine")
    tax.assign(0, "Mine")
    return tax


def keeps_corrections(tax):
    return tax.nodes["name"][tax.documents["node"][0]] == "Mine"


def words(tax):
    return labels(tax) - {"(no", "usable", "words)"}


@pytest.mark.parametrize("step", [Taxonomy.regenerate, lambda tax: tax.add(texts(6, seed=1))])
def test_new_stop_words_take_effect_with_the_next_step_and_can_be_undone(step):
    tax = corrected()
    before, silenced = visible(tax), sorted({"apple", *tax.nodes["labels"].iloc[-1][0].split()})
    assert "Applied the new stop_words." in repr(step(tax.set_params(stop_words=silenced)))
    assert words(check(tax)).isdisjoint(silenced)
    assert keeps_corrections(tax)
    assert tax.nodes["name"][tax.documents["node"][60]] == WORDLESS
    tax.undo()
    assert visible(tax) == before


def test_a_stop_word_that_is_dropped_gives_its_documents_back():
    tax = corrected(stop_words=["apple"])
    tax.set_params(stop_words=None).regenerate()
    assert "apple" in words(tax)
    assert WORDLESS not in set(check(tax).nodes["name"])


def test_a_change_of_options_counts_though_the_tree_has_just_been_rebuilt():
    tax = corrected()
    tax.regenerate()
    assert tax.set_params(stop_words=["apple"]).regenerate().step is not None
    assert tax.set_params(random_state=5).regenerate().step is not None
    assert tax.regenerate().step is None


@pytest.mark.parametrize("applied", [False, True])
def test_a_saved_file_keeps_the_options_and_what_was_made_under_the_old_ones(applied, tmp_path):
    tax = corrected().set_params(stop_words=["apple"], language="en")
    if applied:
        tax.regenerate()
    tax.save(tmp_path / "work.tie")
    loaded = Taxonomy.load(tmp_path / "work.tie")
    assert loaded.stop_words == ["apple"]
    assert_same(loaded, tax)
    assert_same(loaded.at(0), tax.at(0))
    loaded.regenerate()
    assert "apple" not in words(loaded)


def test_another_language_is_read_in_that_language():
    german = [f"Der Zug und die {word} sind nicht da" for word in ("Bahn", "Karte", "Weiche", "Schiene")] * 3
    tax = Taxonomy(language="en").fit(german)
    assert {"der", "und", "nicht"} & words(tax)
    tax.set_params(language="de").regenerate()
    assert not {"der", "und", "nicht"} & words(tax)


def test_another_reference_scores_the_later_steps():
    tax = corrected()
    tax.add(texts(6, seed=1))
    assert tax.set_params(reference=["fruit/apple"]).add(texts(6, seed=2)).scores["LR"] > 0
    assert tax.plot.r_qt().data[0].x == (3, 4)


@pytest.mark.parametrize("ask", [Taxonomy.add, Taxonomy.preview, Taxonomy.predict])
def test_another_encoder_of_the_same_width_is_refused(ask, tmp_path):
    tax = corrected(encoder=Hashing())
    tax.save(tmp_path / "work.tie")
    for other in Taxonomy.load(tmp_path / "work.tie", encoder=Hashing(1)), tax.set_params(encoder=Hashing(1)):
        with pytest.raises(ValueError, match=r"does not give the vectors.*regenerate"):
            ask(other, ["apple pear"])
    assert Taxonomy.load(tmp_path / "work.tie", encoder=Hashing()).add(["apple pear"]).added == 1


@pytest.mark.parametrize(("old", "new"), [(Hashing(), Hashing(1, 16)), (None, Hashing()), (Hashing(), None)])
def test_regenerate_takes_up_another_encoder_and_keeps_corrections(old, new, tmp_path):
    tax = corrected(encoder=old, namer="words")
    before = tax.at(-1)
    tax.set_params(encoder=new).regenerate()
    tax.add(texts(9, seed=1))
    assert keeps_corrections(check(tax))
    assert tax.engine.tree.vectors.width == Taxonomy(encoder=new).fit(texts(9)).engine.tree.vectors.width

    tax.save(tmp_path / "work.tie")
    loaded = Taxonomy.load(tmp_path / "work.tie", encoder=new)
    assert_same(loaded, tax)
    assert_same(loaded.restore(2), before)
    assert_same(loaded.restore(4), tax)


def test_a_removed_document_is_not_shown_to_an_encoder():
    tax = corrected(encoder=Hashing())
    tax.remove(60)
    tax.set_params(encoder=(other := Hashing(1))).regenerate()
    assert "apples" not in other.seen


def test_with_an_encoder_a_text_of_stop_words_has_a_topic():
    chatter = ["yes", "who are you", "what can you do"]
    tax = Taxonomy(encoder=Hashing()).fit([*texts(30), *chatter * 4, "", "...", None])
    names = check(tax).nodes["name"][tax.documents["node"]].tolist()
    assert [name == WORDLESS for name in names] == [False] * 42 + [True] * 3
    assert tax.predict(chatter).tolist() == tax.documents["node"][30:33].tolist()
    assert tax.add(["who are you"]).placements["node"].item() == tax.documents["node"][31]


def test_stop_words_that_could_be_read_only_once_are_refused():
    with pytest.raises(ValueError, match="list of words"):
        Taxonomy(stop_words=iter(["apple"])).fit(texts(6))


def test_scikit_learn_knows_it_for_a_clusterer_of_strings():
    tags = get_tags(Taxonomy()).input_tags
    assert (is_clusterer(Taxonomy()), tags.string, tags.two_d_array) == (True, True, False)


def test_regenerate_takes_up_another_namer_though_both_are_lambdas():
    tax = corrected(namer=lambda topic: f"old {topic.node}")
    tax.set_params(namer=lambda topic: f"new {topic.node}").regenerate()
    assert {name.split()[0] for name in tax.nodes["name"]} == {"All", "Mine", "new"}


def test_a_step_from_before_the_encoder_still_predicts():
    tax = corrected(namer="words")
    expected = tax.predict(texts(6, seed=1)).tolist()
    tax.set_params(encoder=Hashing()).regenerate()
    assert tax.at(-2).predict(texts(6, seed=1)).tolist() == expected
