import re

import numpy as np
import pandas as pd
import pytest

from tests.inputs.writing import TOPICS, texts
from tests.invariants import under_each
from tie_widget import Taxonomy, policies
from tie_widget.naming import stale


def assert_true(tax):
    nodes, written = tax.nodes, tax.documents["text"]
    for node, under in under_each(tax).items():
        if node == 0 or nodes["name"][node].startswith("("):
            continue
        words = set(re.findall(r"\w+", " ".join(written[under]).lower()))
        assert set(re.findall(r"[^\W\d]+", nodes["name"][node].lower())) <= words
        assert any(nodes["description"][node] in text for text in written[under])
        assert nodes["description"][node]


def scraps(random, count):
    """Documents of few words, so that a name soon loses the last one that has its word."""
    pools = [words.split() for words in TOPICS.values()]
    return [" ".join(random.choice(pools[random.integers(len(pools))], 3)) for _ in range(count)]


@pytest.mark.parametrize("policy", policies.NAMED)
@pytest.mark.parametrize("seed", range(2))
def test_names_and_descriptions_stay_true_through_batches_corrections_and_removals(policy, seed):
    random = np.random.default_rng(seed)
    tax = Taxonomy(policy=policy).fit(scraps(random, 40))
    for _ in range(4):
        tax.add(scraps(random, 15))
        assert_true(tax)
        source, target = random.choice(tax.documents["node"].unique(), 2, replace=False)
        word = tax.nodes["name"][source].split(", ")[-1]
        here = tax.documents.query(f"node == {source}")
        tax.assign(
            here.index[here["text"].str.contains(word, regex=False)].tolist() or [here.index[0]], target
        )
        assert_true(tax)
        tax.remove(random.choice(tax.documents.index, 8, replace=False).tolist())
        assert_true(tax)


def test_a_fresh_tree_has_nothing_stale():
    tree = Taxonomy().fit(texts(60)).engine.tree
    assert stale(tree, tree.nodes) == []


def test_an_emptied_topic_says_so_until_it_has_documents_again():
    tax = Taxonomy().fit(texts(12))
    node = tax.documents["node"][0]
    ids = tax.documents.query(f"node == {node}").index.tolist()
    tax.pin(node)
    tax.assign(ids, next(other for other in tax.documents["node"] if other != node))
    assert tuple(tax.nodes.loc[node, ["name", "description"]]) == ("(no documents)", "")
    tax.assign(ids, node)
    assert not tax.nodes["name"][node].startswith("(")
    assert_true(tax)


def test_a_description_is_a_readable_sentence_and_no_boilerplate():
    sentences = [f"Honey bees dance to show where the {food} is." for food in ("nectar", "pollen", "water")]
    docs = [
        f"From: a@example.com\nTo: b@example.com\n\n> Honey bees dance $x_1$ honey bees!\n\n"
        f"It was so. {sentence} © 2020 Honey Bees Dance Ltd. All rights reserved."
        for sentence in sentences
    ]
    tax = Taxonomy().fit(docs + texts(3), categories=["Bees"] * 3 + ["Other"] * 3)
    assert tax.nodes.set_index("name")["description"]["Bees"] in sentences


def test_a_description_is_found_below_a_long_block_of_headers():
    headers = "".join(f"Received: from relay{hop}.example.com\n" for hop in range(60))
    docs = [f"{headers}\nHoney bees dance for {food}." for food in ("nectar", "pollen")]
    tax = Taxonomy().fit(docs + texts(2), categories=["Bees", "Bees", "Other", "Other"])
    assert tax.nodes.set_index("name")["description"]["Bees"].startswith("Honey bees dance")


def test_names_stay_true_through_a_real_stream(data):
    base, *batches = (
        part["text"] for _, part in pd.read_parquet(data("tickets-5k.parquet")).groupby("batch")
    )
    tax = Taxonomy().fit(base)
    for batch in batches:
        tax.add(batch)
    written = tax.documents["text"].map(lambda text: " ".join(text.split()))
    for node, under in list(under_each(tax).items())[1:]:
        name, description = tax.nodes.loc[node, ["name", "description"]]
        if not name.startswith("("):
            text = " ".join(written[under])
            assert all(word in text.lower() for word in re.findall(r"[a-z]{4,}", name.lower()))
            assert description.removesuffix("…") in text
