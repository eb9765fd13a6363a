"""The first level, as a user sees it: after `fit`, after `regenerate` and through a stream."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.writing import TOPICS, texts, top_nodes
from tests.invariants import check, check_shape
from tie_widget import Taxonomy, datasets
from tie_widget.generators import NAMED, Outline

ALL = list(TOPICS)


class Thirds:
    """Three leaves, dealt in turn, and one that stays empty."""

    def generate(self, vectors, leaves, depth, rng):
        return Outline([-1, 0, 0, 0, 0], 1 + np.arange(vectors.shape[0]) % 3)


def main_topics(tax):
    return tax.nodes.query("depth == 1 and name != '(no usable words)'")


def shares(tax):
    return main_topics(tax)["size"] / len(tax.documents)


@pytest.mark.parametrize("count", [2, 4, 8])
def test_by_default_each_field_is_a_main_topic(count):
    tax = Taxonomy().fit(texts(400, ALL[:count]))
    assert top_nodes(tax).tolist() == top_nodes(tax).tolist()[:count] * (400 // count)
    assert len(main_topics(tax)) == count


@pytest.mark.parametrize("generator", [*NAMED, Thirds()], ids=[*NAMED, "own"])
@pytest.mark.parametrize("count", [2, 4, 8, 20])
def test_every_generator_gives_as_many_as_are_asked_for(generator, count):
    tax = Taxonomy(generator=generator, main_topics=count).fit([*texts(200, ALL[:6]), "the of and"])
    assert len(main_topics(check(tax))) == count
    tax.add(texts(60, ALL, seed=1))
    assert len(main_topics(check(tax))) == count
    tax.regenerate()
    assert len(main_topics(check(tax))) == count
    assert tax.nodes["size"].min() > 0
    assert tax.nodes["depth"].max() <= 5


@settings(max_examples=15)
@given(st.integers(2, 12), st.lists(st.sampled_from([1, 3, 10, 40, 150]), min_size=2, max_size=5))
def test_the_number_holds_through_any_stream_that_can_give_it(count, batches):
    tax = Taxonomy(main_topics=count).fit(texts(batches[0]))
    for seed, size in enumerate(batches[1:], 1):
        tax.add(texts(size, ALL[seed : seed + 3], seed))
        assert len(main_topics(check(tax))) == min(count, len(tax.documents))
        if len(tax.documents) > 40:
            check_shape(tax)


def test_copies_are_not_parted_to_make_up_the_number():
    tax = Taxonomy(main_topics=8).fit(texts(3) * 20)
    assert main_topics(tax)["size"].tolist() == [20] * 3


def test_another_number_takes_effect_with_the_next_batch():
    tax = Taxonomy().fit(texts(400, ALL))
    for seed, count in enumerate([3, 11], 1):
        tax.set_params(main_topics=count).add(texts(1, seed=seed))
        check_shape(check(tax))
        assert len(main_topics(tax)) == count


def test_the_users_main_topics_stay_and_count():
    tax = Taxonomy(main_topics=4).fit(texts(300, ALL[:6]))
    pinned, named = main_topics(tax).index[:2]
    tax.pin(pinned)
    tax.rename(named, "Mine")
    for step in (lambda: tax.add(texts(200, ALL, seed=1)), tax.regenerate):
        step()
        assert len(main_topics(check(tax))) == 4
        assert {pinned, named} <= set(main_topics(tax).index)


def test_the_number_holds_when_a_rebuild_keeps_a_pinned_subtopic():
    tax = Taxonomy(main_topics=4).fit(texts(400, ALL))
    for node in tax.nodes.query("depth == 2").index[:4]:
        tax.pin(node)
    tax.regenerate()
    assert len(main_topics(check(tax))) == 4


def test_the_number_holds_when_a_rebuild_keeps_a_main_topic_for_an_assigned_document():
    tax = Taxonomy(main_topics=3).fit(texts(300, ALL[:6]))
    tax.assign(0, main_topics(tax).index[0])
    tax.regenerate()
    assert len(main_topics(check(tax))) == 3


def test_more_categories_than_main_topics_all_stay():
    tax = Taxonomy(main_topics=2).fit(texts(80, ALL[:4]), categories=ALL[:4] * 20)
    tax.add(texts(80, ALL[:4], seed=1))
    assert sorted(main_topics(tax)["name"]) == sorted(ALL[:4])


@pytest.mark.parametrize("corpus", ["news-10k", "requests-7k"])
def test_a_real_first_level_is_a_table_of_contents_after_fit_and_after_a_stream(data, corpus):
    docs = pd.read_parquet(data(f"{corpus}.parquet"))
    base, *batches = (batch["text"] for _, batch in docs.groupby("batch"))
    streamed = Taxonomy().fit(base.tolist())
    for batch in batches:
        streamed.add(batch.tolist())
    for tax in (Taxonomy().fit(docs["text"].tolist()), streamed):
        assert 6 <= len(main_topics(tax)) <= 12
        assert shares(tax).between(0.01, 0.33).all()


@pytest.mark.parametrize("size", [30, 300])
def test_a_batch_from_another_world_stays_a_main_topic_through_a_review(data, size):
    abstracts = pd.read_parquet(data("arxiv-10k.parquet"))["text"].tolist()
    tickets = pd.read_parquet(data("tickets-5k.parquet"))["text"].tolist()
    tax = Taxonomy().fit(abstracts[:2_000])
    tax.add(tickets[:size])
    tax.add(abstracts[2_000:2_600])
    tops = top_nodes(tax).to_numpy()
    theirs = tops[2_000 : 2_000 + size]
    assert np.mean([(theirs == top).sum() > (tops == top).sum() / 2 for top in theirs]) > 0.8


@pytest.mark.parametrize("seed", [0, 1])
def test_each_package_of_the_tour_brings_a_main_topic(seed):
    docs = datasets.docstrings().documents.sort_values("batch", kind="stable")
    base, *batches = (batch["text"].tolist() for _, batch in docs.groupby("batch"))
    tax = Taxonomy(random_state=seed).fit(base)
    first = main_topics(tax).index
    for batch in batches:
        tax.add(batch)
    counts = pd.crosstab(top_nodes(tax).to_numpy(), docs["package"].to_numpy())
    for package in ("scikit-learn", "pandas", "NLTK"):
        home = counts[package].idxmax()
        assert home not in first
        assert counts.loc[home].idxmax() == package


ALERTS = [
    "Disk usage above threshold on host {host} reported by {user}",
    "Failed login attempt for user {user} from host {host}",
    "Backup job completed successfully on {host} for {user}",
    "Certificate expires soon on server {host}, owner {user}",
]


@pytest.mark.parametrize("odds", [[0.25] * 4, [0.7, 0.1, 0.1, 0.1]])
@pytest.mark.parametrize("batches", [1, 4])
def test_each_template_of_alerts_is_one_main_topic_whatever_names_fill_it(odds, batches):
    rng = np.random.default_rng(0)
    names = ["".join(rng.choice(list("bcdfghklmnprstvz"), 7)) for _ in range(440)]
    kinds = rng.choice(4, 4_000, p=odds)
    alerts = [ALERTS[kind].format(host=rng.choice(names[40:]), user=rng.choice(names[:40])) for kind in kinds]
    table = pd.DataFrame({"id": range(len(alerts)), "text": alerts})
    first, *later = (part for _, part in table.groupby(table["id"] * batches // len(table)))
    tax = Taxonomy().fit(first, id="id")
    for batch in later:
        tax.add(batch)
    assert len(main_topics(tax)) == 4
    assert pd.crosstab(kinds, top_nodes(tax).to_numpy()).max(axis=1).sum() > 0.95 * len(kinds)
    assert not set(names) & {
        word for name in main_topics(tax)["name"] for word in name.replace(",", "").split()
    }
