import numpy as np
import pytest

from tests.coding.subjects import Subjects, labelled, main_topics, table
from tests.inputs.writing import texts
from tests.invariants import assert_same, check, visible
from tie_widget import Taxonomy

FOUR = ["fruit", "rail", "music", "sky"]
SKY = list(range(3, 120, 4))


@pytest.fixture
def tax():
    return Taxonomy().fit(texts(120, FOUR))


def inside(tax, name):
    return tax.get_documents(name).index.tolist()


def test_the_least_sure_are_the_mixed_ones_and_leave_the_list_once_answered():
    tax = labelled()
    mixed = ["apple pear train station", "piano guitar doctor nurse"]
    tax.add([*table(40, seed=1)["text"], *mixed, mixed[0]])
    unsure = tax.least_sure(2)
    assert sorted(unsure["text"]) == mixed
    tax.assign(unsure.index, "fruit")
    assert tax.least_sure(None).index.intersection([*range(80), *unsure.index]).empty


def test_like_documents_follow_an_assignment_only_when_committed():
    tax = labelled()
    tax.add([f"{text} apple" for text in texts(8, ["baking"])], categories=[None] * 8)
    tax.add(table(40, seed=1)[["text"]])
    assert "No document has been assigned" in repr(tax.preview_followers())
    tax.assign([80, 81, 82], "health")
    before, preview = visible(tax), tax.preview_followers()
    assert len(preview.moves) >= 3
    assert preview.moves["to"].to_dict().items() <= dict.fromkeys(range(83, 88), "health").items()
    assert visible(tax) == before
    preview.commit()
    assert_same(check(tax), preview.taxonomy)
    assert tax.preview_followers().moves.empty
    tax.undo()
    assert visible(tax) == before


def test_documents_follow_in_a_tree_without_categories():
    cider = [f"cider press barrel vintage {word}" for word in ["apple", "pear", "plum", "juice"]]
    tax = Taxonomy().fit(texts(300) + cider)
    tax.assign([300, 301], tax.labels_[1])
    assert tax.preview_followers().moves["node"].to_dict() == dict.fromkeys([302, 303], tax.labels_[1])


@pytest.mark.parametrize("how", [{"ids": SKY[:4]}, {"search": "comet"}, {"words": ["planet", "telescope"]}])
def test_a_topic_gathers_what_belongs_and_later_batches_fill_it(tax, how, tmp_path):
    before, preview = visible(tax), tax.preview_topic("Space", **how)
    assert set(preview.moves.index) <= set(SKY)
    assert len(preview.moves) > len(tax.preview_topic("Space", gather=False, **how).moves)
    assert visible(tax) == before

    tax.make_topic("Space", **how)
    assert_same(check(tax), preview.taxonomy)
    assert tax.make_topic("Space", **how).step is None
    tax.save(tmp_path / "saved.tie")
    loaded = Taxonomy.load(tmp_path / "saved.tie")
    loaded.add(texts(40, FOUR, seed=1))
    loaded.regenerate()
    later = [id for id in inside(check(loaded), "Space") if id >= 120]
    assert set(later) <= set(range(123, 160, 4))
    assert len(later) / 10 > len(preview.moves) / len(SKY) - 0.3
    tax.undo()
    assert visible(tax) == before


def test_a_topic_takes_no_labelled_document_unless_it_is_chosen():
    tax = labelled()
    tax.add(["apple cider", "cider juice"])
    tax.make_topic("Drinks", search="cider", ids=[0], gather=False)
    assert inside(tax, "Drinks") == [0, 80, 81]


@pytest.mark.parametrize("encoder", [None, Subjects()], ids=["words", "encoder"])
def test_a_topic_may_wait_for_its_documents_through_a_removal_and_a_save(encoder, tmp_path):
    tax = labelled(encoder=encoder)
    assert "No document belongs" in repr(tax.make_topic("Space", words="comet planet orbit moon"))
    tax.remove(0)
    tax.save(tmp_path / "saved.tie")
    loaded = Taxonomy.load(tmp_path / "saved.tie", encoder=encoder)
    loaded.add(["comet orbit eclipse", "apple juice", "planet moon crater"])
    assert inside(check(loaded), "Space") == [80, 82]


def test_a_topic_under_another_gathers_only_there():
    tax = labelled()
    tax.add(["apple cider", "pear cider", "train station platform cider"])
    tax.make_topic("Drinks", search="cider", under="fruit", gather=False)
    assert inside(tax, "fruit › Drinks") == [80, 81]


@pytest.mark.parametrize("policy", ["tie+", "tie"])
def test_names_and_a_few_words_start_a_taxonomy(policy):
    topics = {"Food": "apple, pear", "Travel": ["train", "station"], "Music": "piano"}
    tax = check(Taxonomy(policy=policy).fit(texts(90), topics=topics))
    assert (main_topics(tax) == np.array([*topics] * 30)).all()
    assert tax.classify(texts(3, seed=1))["category"].tolist() == [*topics]


def test_an_encoder_finds_by_meaning_and_a_new_one_reads_the_names_again():
    tax = Taxonomy(encoder=Subjects()).fit(texts(20, ["rail", "sky"]), topics=["Railway", "Astronomy"])
    assert main_topics(tax).tolist() == ["Railway", "Astronomy"] * 10
    assert tax.search("railway").empty
    assert set(tax.search("railway", by="meaning", limit=10)["node"]) <= set(
        tax.get_documents("Railway")["node"]
    )
    tax.set_params(encoder=Subjects(width=32)).regenerate()
    assert tax.classify(["comet", "tunnel"])["category"].tolist() == ["Astronomy", "Railway"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda tax: tax.make_topic(" "), "must be some text"),
        (lambda tax: tax.make_topic("Space", ids=[999]), "no document with the id 999"),
        (lambda tax: tax.make_topic("Space", search="zebra"), "No document has all of 'zebra'"),
        (lambda tax: tax.make_topic("Space", words=3), "must be some text"),
        (lambda tax: tax.search("comet", by="meaning"), "needs an encoder"),
        (lambda tax: tax.fit(["comet"], topics="Space"), "list of names"),
        (lambda tax: tax.fit(["comet"], topics=["Space", "space"]), "same name"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(tax, ask, cause):
    before = visible(tax)
    with pytest.raises((ValueError, TypeError), match=cause):
        ask(tax)
    assert visible(tax) == before
