"""Texts whose subject is known, and which are hard enough that a few labels do not settle them."""

import random
import zlib

import numpy as np
import pandas as pd

from tests.inputs.writing import TOPICS
from tie_widget import Taxonomy

KNOWN = ("fruit", "rail", "music", "health")
EVERYDAY = ["morning", "people", "house", "water", "table", "letter", "friend", "window", "garden", "paper"]
SUBJECT_OF = {word: subject for subject, words in TOPICS.items() for word in words.split()}


def table(count, subjects=KNOWN, seed=0, stray=0.0):
    """Four words of a subject and two of none. A share of the four `stray` to another known subject."""
    rng = random.Random(seed)
    rows = []
    for row in range(count):
        subject = subjects[row % len(subjects)]
        sources = [rng.choice(KNOWN) if rng.random() < stray else subject for _ in range(4)]
        words = [rng.choice(TOPICS[source].split()) for source in sources] + rng.sample(EVERYDAY, 2)
        rows.append((" ".join(words), subject))
    return pd.DataFrame(rows, columns=["text", "subject"])


def labelled(count=80, stray=0.0, **options):
    return Taxonomy(**options).fit(table(count, stray=stray), text="text", categories="subject")


def main_topics(tax):
    """For each document, the name of the main topic that it is under; "" at the root."""
    return tax.nodes["path"][tax.documents["node"]].str.split(" › ").str[0].to_numpy()


class Subjects:
    """An encoder that knows each word's subject, and that "railway" is about trains."""

    def __init__(self, width=64):
        self.width = width

    def encode(self, texts):
        return np.array([sum(map(self._word, text.lower().split()), np.zeros(self.width)) for text in texts])

    def _word(self, word):
        subject = (SUBJECT_OF | {"railway": "rail", "astronomy": "sky"}).get(word.strip(":,"), word)
        return self._direction(subject) + self._direction(f"the word {word}") / 2

    def _direction(self, key):
        return np.random.default_rng(zlib.crc32(key.encode())).normal(size=self.width)
