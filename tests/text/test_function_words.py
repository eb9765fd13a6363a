import pandas as pd
import pyarrow as pa
import pytest

from tests.text.reading import read, words
from tie_widget import Taxonomy
from tie_widget.text.sentences import Sentences

SIGNATURE = "Le coeur a ses raisons que la raison ne connaît pas, et il est dans une rue pour les voir"
ORDERS = [("english", "french", "german"), ("french", "german", "english"), ("german", "english", "french")]


@pytest.mark.parametrize("languages", ORDERS)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My son has a pain in the car", "son pain car"),
        ("They die in the war for a hat", "die war hat"),
        ("AI at MIT and in the EU", "AI MIT EU"),
        ("the alloys of La Ni Si are very hard", "alloys La Ni Si hard"),
        ("Son colis est perdu car il pleut", "colis perdu pleut"),
        ("problème de connexion", "problème connexion"),
        ("Le but est beau", "but beau"),
        ("Die Rechnung war nicht richtig", "Rechnung richtig"),
        ("LE TRAIN EST EN RETARD", "TRAIN RETARD"),
        (f"It is my car\n\n{SIGNATURE}", "car coeur raisons raison connaît rue voir"),
        (
            "The train is late and it is full. Der Zug ist spät und die Bahn war sehr voll",
            "train late full Zug spät Bahn voll",
        ),
    ],
)
def test_a_text_loses_the_function_words_of_its_own_language_only(text, expected, languages):
    assert words(text, languages=languages) == expected.split()


@pytest.mark.parametrize("text", ["car", "war crimes", "die hard", "AI", "café car"])
def test_a_text_that_shows_no_language_is_in_the_main_one(text):
    assert words(text, languages=ORDERS[0]) == text.split()


def test_a_short_post_keeps_its_words_above_a_longer_signature():
    assert "car" in words(f"My car broke\n{SIGNATURE}", languages=ORDERS[0])


def test_accents_speak_against_english():
    assert words("Die Züge fehlen", languages=ORDERS[0]) == ["Züge", "fehlen"]


def test_chinese_and_japanese_keep_each_others_function_words():
    assert words("我的事", languages=("chinese", "japanese")) == ["事"]
    assert words("猫の写真、里", languages=("chinese", "japanese")) == ["猫", "写真", "里"]


def test_sentences_have_the_words_of_their_document():
    texts = ["The car is red. Buy one", "Il rit. Car il gagne"]
    wording = read(texts, languages=ORDERS[0])
    sentences = Sentences.of(pa.array(texts), wording.tokens[:], wording.vocabulary)
    assert sentences.terms.sum(axis=1).tolist() == [2, 1, 1, 1]


def test_a_foreign_passage_changes_no_other_document(tmp_path):
    tax = Taxonomy().fit(["the car is fast", "my bread is fresh"], categories=["Cars", "Food"])
    tax.add([f"The bread is stale. {SIGNATURE * 3}"])
    tax.save(tmp_path / "saved.tie")
    for one in tax, Taxonomy.load(tmp_path / "saved.tie"):
        assert one.nodes["name"][one.predict(["car"])].tolist() == ["Cars"]
        assert one.search("car").index.tolist() == [0]


def test_a_french_signature_among_real_posts_leaves_car_a_word(data):
    posts = pd.read_parquet(data("news-10k.parquet"))["text"]
    tax = Taxonomy().fit(posts[:2000])
    tax.add([posts[4364]])
    assert tax.predict(["car"])[0] != 0


def test_one_foreign_passage_does_not_become_the_language_of_bare_keywords():
    keywords = [f"{thing} {trouble}" for thing in ("car", "bus") for trouble in ("repair", "tax", "hire")] * 4
    french = (
        "Je ne sais pas si le train est dans la gare, mais les billets sont sur une table pour nous et vous"
    )
    tax = Taxonomy().fit([*keywords, french])
    assert tax.predict(["car"])[0] != 0
    assert len(tax.search("car")) == 12
    assert not {"les", "dans", "sont"} & {label for labels in tax.nodes["labels"] for label in labels}
