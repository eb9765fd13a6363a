import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from tests.inputs.writing import TOPICS, texts
from tie_widget import Taxonomy, namers
from tie_widget.naming import resolve

FRUIT = TOPICS["fruit"].split()


class Subjects:
    """A direction for each of the test topics. "plum" means fruit, and the other fruits only partly do."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        words = [text.lower().replace(".", "").split() for text in texts]
        topics = [[sum(word in pool.split() for word in own) for pool in TOPICS.values()] for own in words]
        astray = [
            [3 * (len(own) < 4 and own != ["plum"]) * (own[0] == fruit) for fruit in FRUIT] for own in words
        ]
        return np.hstack([topics, astray]) + 0.01


def test_auto_means_meaning_only_where_there_is_an_encoder():
    assert resolve("auto", None) == namers.Words()
    assert isinstance(resolve("auto", Subjects()), namers.Meaning)


def test_the_keyword_nearest_in_meaning_leads_the_name():
    topic = Taxonomy(namer=namers.Meaning(Subjects())).fit(texts(12))
    fruit = topic.documents["text"].str.contains("plum")
    assert topic.nodes["name"][topic.documents["node"][fruit].iloc[0]].startswith("plum")


def test_with_stored_embeddings_only_keywords_are_encoded_for_names():
    encoder, docs = Subjects(), texts(60)
    Taxonomy(encoder=encoder).fit(docs)
    assert {len(text.split()) for text in set(encoder.seen) - set(docs)} <= {1, 2, 3}
    assert sum(text in docs for text in encoder.seen) <= len(docs) + 5


def test_without_them_only_a_sample_is_encoded():
    encoder, docs = Subjects(), [f"{text} {at}" for at, text in enumerate(texts(3000))]
    Taxonomy(namer=namers.Meaning(encoder)).fit(docs)
    assert 0 < len(set(encoder.seen) & set(docs)) < len(docs) / 3


def test_a_subject_stands_alone_only_if_the_topics_children_share_it():
    class Alike:
        def encode(self, texts):
            return np.ones((len(texts), 2))

    documents = SimpleNamespace(sample=lambda count: ["Apples and pears"])
    keywords = ("apple", "pomology", "pear")
    told = {"node": 1, "size": 9, "name": "apple", "keywords": keywords, "phrases": ("apple",)}
    topics = [
        namers.Topic(**told, children=("a", "b"), shared=shared, _documents=documents)
        for shared in (keywords, ("apple",))
    ]
    titles = namers.Meaning(Alike()).titles(topics)
    assert [title.name for title in titles] == ["pomology", "pomology, apple"]


def test_a_copy_carries_no_texts():
    namer = namers.Meaning(Subjects())
    Taxonomy(namer=namer).fit(texts(12))
    namer.encoder.seen.clear()
    assert b"plum" not in pickle.dumps(namer)


@pytest.mark.model
def test_the_default_model_names_topics_in_their_own_words():
    tax = Taxonomy(namer="meaning").fit(texts(30))
    words = set(" ".join(TOPICS.values()).split())
    for name in tax.nodes["name"][1:]:
        assert set(name.replace(",", "").split()) - {"and", "of"} <= words
