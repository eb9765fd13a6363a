"""Small corpora with known topics, and what must hold of any taxonomy."""

import random
import re

import pandas as pd

TOPICS = {
    "fruit": "apple pear plum cherry orchard harvest juice peach basket blossom cider grape",
    "rail": "train locomotive station ticket platform carriage delay signal timetable tunnel driver track",
    "music": "piano guitar drum melody chord concert rhythm singer violin choir orchestra tune",
    "sky": "planet comet orbit telescope galaxy nebula eclipse asteroid moon crater meteor quasar",
    "health": "doctor nurse patient fever vaccine clinic surgery symptom medicine ward infection pulse",
    "sailing": "boat mast harbour anchor keel rudder tide sailor hull deck voyage buoy",
    "baking": "flour oven dough yeast butter crust loaf pastry sugar whisk batter icing",
    "law": "judge jury verdict lawyer witness statute appeal trial courtroom plaintiff bail prison",
}
FIRST = ("fruit", "rail", "music")


def texts(count, topics=FIRST, seed=0):
    """Sentences that take the topics in turn."""
    rng = random.Random(seed)
    drawn = (rng.sample(TOPICS[topics[row % len(topics)]].split(), 6) for row in range(count))
    return ["The {} and the {} of a {} with {}, {} or {}.".format(*words) for words in drawn]


def labels(tax, nodes=slice(None)):
    """Every word in the names and labels of these nodes, but for the links inside a name's phrases."""
    table = tax.nodes.loc[nodes]
    names = [re.sub(r"(?<!,) ([^\s,]{1,3} )+", " ", name) for name in table["name"][table["depth"] > 0]]
    shown = [*names, *(label for own in table["labels"] for label in own)]
    return {word.strip(",").lower() for label in shown for word in label.split()}


def top_nodes(tax):
    """For each document, the child of the root that it is under."""
    parents = tax.nodes["parent"].dropna().to_dict()

    def top(node):
        return top(parents[node]) if parents.get(node) in parents else node

    return tax.documents["node"].map(top)


def assert_apart(tax, topics):
    """No node holds documents of two topics."""
    mixed = pd.Series(list(topics)).groupby(tax.documents["node"].to_numpy()).nunique()
    assert (mixed == 1).all(), str(tax)


def assert_valid(tax, documents):
    nodes, placed = tax.nodes, tax.documents["node"]
    assert len(placed) == documents
    assert nodes["parent"].isna().sum() == 1
    assert set(placed) | set(nodes["parent"].dropna()) == set(nodes.index)
    below = nodes.groupby("parent")["size"].sum().reindex(nodes.index, fill_value=0)
    assert (nodes["size"] == below + placed.value_counts().reindex(nodes.index, fill_value=0)).all()
    assert nodes["name"].str.len().min() > 0


def state(tax):
    """All that a user can see, as something to compare."""
    steps = [change.operations.to_json() for change in tax.history]
    return tax.nodes.to_json(), tax.documents.to_json(), tax.metadata.to_json(), steps
