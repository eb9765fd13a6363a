import itertools
import re
from zipfile import ZipFile

import numpy as np
import pytest

from tie_widget import Taxonomy
from tie_widget.generators import Outline

OTHERS = [f"The train to {town} leaves the station late" for town in ("Bath", "York", "Ely", "Hull") * 3]
ENDS = ["duction", "ception", "version", "ference", "striction", "tention", "formation", "position"]
MANNERS = ["{}", "please {}", "can you {}", "I want to {} today", "how do I {}", "{} on Monday please"]


class Halves:
    """A generator that puts all but the last twelve documents in one topic."""

    def __init__(self, count):
        self.count = count

    def generate(self, vectors, *_, **__):
        return Outline(np.array([-1, 0, 0]), np.array([1] * self.count + [2] * len(OTHERS)))


def name_of(documents):
    return Taxonomy(generator=Halves(len(documents))).fit([*documents, *OTHERS]).nodes["name"][1]


@pytest.mark.parametrize(
    ("requests", "name"),
    [
        (["change my PIN", "change the PIN"], "change PIN"),
        (["set an alarm", "set my alarm"], "set alarm"),
        (["verify the source of my funds", "prove the source of the funds"], "source of funds"),
        (["say my card is not working", "know why the card isn't working"], "card not working"),
    ],
)
def test_a_request_is_named_by_its_phrase_and_not_by_its_manners_or_its_day(requests, name):
    found = name_of([manner.format(request) for manner in MANNERS for request in requests])
    assert name in found.split(", ")[0]
    assert not {"please", "want", "today", "monday"} & set(found.lower().replace(",", "").split())


def test_what_few_documents_have_is_left_out_of_the_name():
    usual = [f"The invoice number {number} is wrong" for number in range(37)]
    assert "restaurant" not in name_of([*usual, *["A restaurant", "That restaurant", "My restaurant"]])


def test_an_example_is_not_made_part_of_the_phrase():
    asked = ["antipathy"] * 4 + [f"{start}{end}" for start in ("re", "de", "con") for end in ENDS]
    assert name_of([f"spell {word}" for word in asked]) == "spell"


def test_what_only_some_of_the_same_documents_have_is_left_out_of_the_name():
    extras = ["about intervals"] * 6 + [""] * 34
    assert name_of([f"Wrong invoice {extra}" for extra in extras]).lower() == "wrong invoice"


def test_a_topic_of_leftovers_says_that_it_is_mixed_until_they_have_gone():
    odd = [f"{start}{end} {end}{start}" for start in ("re", "de", "con") for end in ENDS]
    leftovers = ["square root"] * 3 + odd
    assert name_of(leftovers) == "(mixed) square root"
    tax = Taxonomy(generator=Halves(len(leftovers))).fit([*leftovers, *OTHERS])
    tax.remove(tax.documents.index[3 : len(leftovers)])
    assert tax.nodes["name"][1] == "square root"


def test_the_mark_of_a_mixed_topic_is_not_taken_for_a_removed_document_s_word(tmp_path):
    odd = [f"{start}{end} {end}{start}" for start in ("re", "de", "con") for end in ENDS]
    leftovers = ["mixed", *["square root"] * 3, *odd]
    tax = Taxonomy(generator=Halves(len(leftovers))).fit([*leftovers, *OTHERS])
    tax.remove([0])
    tax.save(tmp_path / "a.tie")
    loaded = Taxonomy.load(tmp_path / "a.tie", generator=tax.generator)
    assert loaded.nodes["name"][1] == "(mixed) square root"


def test_a_phrase_keeps_its_short_links_in_another_language():
    endings = ["a expiré", "est trop court", "est vide", "ne convient pas", "a changé", "est perdu"]
    french = [f"Le mot de passe {ending} et il faut le dire" for ending in endings]
    trains = [f"Le train pour {town} est dans la gare" for town in ("Lyon", "Nice", "Metz", "Pau") * 3]
    tax = Taxonomy(generator=Halves(6), language="fr").fit(french + trains)
    assert tax.nodes["name"][1].startswith("mot de passe")


def posts(opening="", closing=""):
    things = ["soil", "weeds", "frost", "slugs", "mulch", "shade", "roots", "seeds", "bulbs", "pots", "rain"]
    random = np.random.default_rng(0)
    bodies = (", ".join(random.permutation([*things * 2, "tomatoes", "tomatoes"])) for _ in range(12))
    return [f"{opening}\nSome {body}.\n{closing}" for body in bodies]


def test_a_signature_names_no_topic():
    name = name_of(posts(closing="Gordon Pembleton | Scepticism sharpens the intellect wonderfully"))
    assert not any(word in name for word in ("Gordon", "Pembleton", "cepticism", "intellect"))


def test_a_threads_subject_names_no_topic():
    assert "rumpy" not in name_of(posts(opening="Re: Grumpy neighbourhood rumblings"))


def test_a_name_does_not_shout():
    goods = ["BICYCLES", "CHEAP BICYCLES", "BICYCLES, HELMETS", "RACING BICYCLES", "BICYCLES AND PUMPS"]
    assert (
        name_of([f"SELLING: {good} (LONDON, {at} MILES)" for at, good in enumerate(goods)]).count("BIC") == 0
    )


def test_a_broad_topic_that_no_phrase_covers_joins_its_childrens():
    kinds = ["violin", "comet", "pastry", "glacier", "falcon", "harbour", "tractor", "cactus"]
    docs = [f"{kind} {kind}s {kind[::-1]}{tail}" for kind in kinds for tail in "abcdef"]

    class Nested:
        def generate(self, vectors, *_, **__):
            return Outline(np.array([-1, 0, 0, *[1] * 8]), np.array([*np.repeat(range(3, 11), 6), *[2] * 12]))

    nodes = Taxonomy(generator=Nested()).fit(docs + OTHERS).nodes
    broad = nodes.query("size == 48").index[0]
    below = set(itertools.chain.from_iterable(nodes.query(f"parent == {broad}")["name"].str.split(", ")))
    parts = nodes["name"][broad].split(", ")
    assert len(parts) == 3
    assert set(parts) <= below


class Meanings:
    """Small talk is one thing, and trains another."""

    def encode(self, texts):
        return np.array([[("train" in text) + 0.01, "train" not in text, 0.01 * len(text)] for text in texts])


SMALL_TALK = ["who are you", "who are you then", "and who are you", "what are you", "so who are you"]


def test_a_topic_without_content_words_is_called_by_a_typical_text():
    tax = Taxonomy(encoder=Meanings(), generator=Halves(5)).fit(SMALL_TALK + OTHERS)
    assert tax.nodes["name"][1] in SMALL_TALK


def test_such_a_name_leaves_with_its_document_and_is_not_saved(tmp_path):
    tax = Taxonomy(encoder=Meanings(), generator=Halves(5)).fit(SMALL_TALK + OTHERS)
    name = tax.nodes["name"][1]
    tax.remove([SMALL_TALK.index(name)])
    assert tax.nodes["name"][1] in set(SMALL_TALK) - {name}
    tax.save(tmp_path / "saved.tie")
    with ZipFile(tmp_path / "saved.tie") as archive:
        written = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert tax.nodes["name"][1] in written
    assert not re.search(f'(["“]|u201c){name}(["”]|.u201d)', written)
