import re

import pandas as pd
import pytest

from tests.inputs.writing import TOPICS, texts
from tie_widget import Taxonomy

LEARNING = [
    f"In this paper we propose reinforcement learning (RL) for {task}. Results show that {extra} helps."
    for task, extra in zip(
        ["robots", "games", "traffic", "trading", "chess", "drones"], "abcdef", strict=True
    )
]
HOLES = [
    rf"We study black holes near {place}, where $\alpha_1 = \frac{{x}}{{y}}$. \emph{{Results}} are shown."
    for place in ["galaxies", "quasars", "stars", "clusters", "jets", "discs"]
]


def test_names_are_noun_phrases_and_not_stems_boilerplate_or_latex():
    nodes = Taxonomy().fit(LEARNING + HOLES, categories=None).nodes
    first = {name.split(", ")[0] for name in nodes.query("depth == 1")["name"]}
    assert {"reinforcement learning", "black holes"} <= first
    shown = " ".join(label for labels in nodes["labels"] for label in labels).lower()
    assert not re.search(r"paper|propose|results|show|alpha|frac|emph", shown)
    assert not any("RL" in name and "reinforcement" in name for name in nodes["name"])


def test_a_shared_term_stays_on_the_parent_and_a_peculiar_one_on_its_child():
    docs = [f"{kind}, fruit, {extra}" for kind in ("apple", "pear") for extra in ("jam", "pie", "tart")]
    paths = [("Fruit", "Apples")] * 3 + [("Fruit", "Pears")] * 3 + [("Rail",)] * 2
    labels = Taxonomy().fit([*docs, "train", "rail"], categories=paths).nodes.set_index("name")["labels"]
    assert "fruit" in labels["Fruit"] + labels["All"]
    assert "apple" not in labels["Fruit"]
    assert labels["Apples"][0] == "apple"
    assert "fruit" not in labels["Apples"]


def test_a_name_stays_while_it_fits_and_changes_once_it_is_wrong():
    tax = Taxonomy().fit(texts(6))
    node = tax.documents["node"][0]
    name = tax.nodes["name"][node]
    tax.assign(tax.add([tax.documents["text"][0]], id=["more"]).placements.index, node)
    assert tax.nodes["name"][node] == name
    tax.assign(tax.add(texts(40, ["law"])).placements.index, node)
    assert set(tax.nodes["name"][node].split(", ")) <= set(TOPICS["law"].split())


@pytest.mark.parametrize("corpus", ["computing-400", "news-10k"])
def test_real_names_repeat_neither_themselves_nor_their_parents_nor_their_siblings(data, corpus):
    base, *batches = (
        batch["text"] for _, batch in pd.read_parquet(data(f"{corpus}.parquet")).groupby("batch")
    )
    tax = Taxonomy().fit(base)
    for batch in batches[:3]:
        tax.add(batch)
    nodes = tax.nodes
    parts = nodes["name"].str.split(", ")
    assert not nodes.duplicated(["parent", "name"]).any()
    assert nodes["labels"].map(len).max() <= 25
    for node, parent in nodes["parent"].dropna().items():
        words = [word for part in parts[node] for word in set(part.lower().split())]
        assert len(words) == len(set(words))
        assert set(parts[node]) != set(parts[parent])
