import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.inputs.writing import TOPICS, assert_apart, labels, texts, top_nodes
from tests.invariants import check, check_shape
from tie_widget import Taxonomy, metrics
from tie_widget.generators import Bisecting
from tie_widget.policies import TiePlus


def new_nodes(before, tax):
    return tax.nodes.drop(before.index, errors="ignore")


def test_a_new_topic_becomes_one_node_at_the_top_and_leaves_the_rest_alone():
    tax = Taxonomy().fit(texts(300))
    before, placed = tax.nodes, tax.documents["node"]
    tax.add(texts(12, ["sky"]))
    (node,) = new_nodes(before, tax).index
    assert tax.nodes["depth"][node] == 1
    assert labels(tax, [node]) <= set(TOPICS["sky"].split())
    assert tax.nodes.loc[before.index, ["parent", "name"]].equals(before[["parent", "name"]])
    assert tax.documents["node"][placed.index].equals(placed)


def test_a_large_batch_from_another_world_leaves_the_old_tree_much_as_it_was(data):
    abstracts = pd.read_parquet(data("arxiv-10k.parquet"))["text"][:2_000]
    tickets = pd.read_parquet(data("tickets-5k.parquet"))["text"][:300]
    names_kept, places_kept = [], []
    for seed in range(3):
        tax = Taxonomy(random_state=seed).fit(abstracts)
        names, placed = tax.nodes["name"], tax.documents["node"]
        tax.add(tickets)
        names_kept.append((tax.nodes["name"].reindex(names.index) == names).mean())
        places_kept.append((tax.documents["node"][placed.index] == placed).mean())
    assert np.mean(names_kept) > 0.93
    assert np.mean(places_kept) > 0.99


def test_a_new_topic_emerges_from_documents_that_arrive_one_at_a_time():
    tax = Taxonomy().fit(texts(300))
    before = tax.nodes
    for text in texts(8, ["law"]):
        tax.add([text])
    assert tax.documents["node"].iloc[-8:].nunique() == 1
    assert tax.documents["node"].iloc[-1] in new_nodes(before, tax).index


def test_one_odd_document_founds_no_topic():
    tax = Taxonomy().fit(texts(300))
    assert tax.add(["apple zebra quartz ladder"]).operations["operator"].tolist() == ["merge_doc"]


def test_a_tree_that_starts_as_its_root_grows_into_shape():
    tax = Taxonomy().fit(texts(2))
    for seed, size in enumerate([1, 7, 20, 100, 400], 1):
        tax.add(texts(size, list(TOPICS), seed))
        check_shape(check(tax))
    assert len(tax.nodes) > len(TOPICS)


def test_a_leaf_that_outgrows_its_share_is_split_and_keeps_its_id():
    tax = Taxonomy(generator=Bisecting(leaves=3)).fit(texts(120))
    before = set(tax.documents["node"])
    change = tax.add(texts(24, seed=1))
    assert "split_cluster" in set(change.operations["operator"])
    assert all(tax.documents["node"].eq(leaf).any() for leaf in before)
    assert_apart(tax, ["fruit", "rail", "music"] * 48)


@pytest.mark.parametrize("option", ["review", "reweigh", "relabel"])
@pytest.mark.parametrize("value", [-0.1, -1, float("nan"), "0.2", None, True])
def test_an_option_that_is_no_amount_is_refused_at_once(option, value):
    with pytest.raises(ValueError, match=f"{option} must be a number, 0 or more"):
        TiePlus(**{option: value})


@pytest.mark.parametrize("option", ["review", "reweigh", "relabel"])
@pytest.mark.parametrize("value", [0, 1e-300, 1e-9, 1e300, float("inf")])
def test_an_option_may_be_as_small_or_as_large_as_one_likes(option, value):
    tax = Taxonomy(policy=TiePlus(**{option: value})).fit(texts(60))
    for seed in (1, 2):
        tax.add(texts(30, list(TOPICS), seed))
    assert len(check(tax).documents) == 120


def test_a_review_of_0_comes_with_every_batch():
    def splits(policy):
        tax = Taxonomy(generator=Bisecting(leaves=2), policy=policy).fit(texts(120))
        return "split_cluster" in set(tax.add(texts(9, seed=1)).operations["operator"])

    assert splits(TiePlus(review=0))
    assert not splits(TiePlus())


def test_frequent_reviews_see_what_arrived_over_several_small_batches():
    tax = Taxonomy(generator=Bisecting(leaves=2), policy=TiePlus(review=0)).fit(texts(120))
    operations = pd.concat(tax.add([text]).operations for text in texts(12, seed=1))
    assert "split_cluster" in set(operations["operator"])


def test_every_operation_gives_a_reason_in_numbers():
    tax = Taxonomy().fit(texts(60))
    in_between = [f"{one} {other}" for one, other in zip(texts(90), texts(90, list(TOPICS)), strict=True)]
    batches = [texts(90, list(TOPICS), seed=1), in_between, texts(180, list(TOPICS), seed=2)]
    operations = pd.concat(tax.add(batch).operations for batch in batches)
    assert {"reweigh", "merge_doc", "move_doc", "merge_clusters"} <= set(operations["operator"])
    structural = operations[
        ~operations["operator"].isin(["alter_label", "dissolve_cluster", "prune_cluster"])
    ]
    assert structural["reason"].str.contains(r"\d").all()


@pytest.mark.parametrize("corpus", ["arxiv-10k", "tickets-5k"])
def test_a_real_stream_ends_about_as_good_as_a_rebuild_and_holds_still(data, corpus):
    docs = pd.read_parquet(data(f"{corpus}.parquet"))
    base, *batches = (batch[["id", "text"]] for _, batch in docs.groupby("batch"))
    tax, agreement = Taxonomy().fit(base, id="id"), []
    for batch in batches:
        placed = tax.documents["node"]
        tax.add(batch)
        agreement.append(adjusted_rand_score(placed, tax.documents["node"][placed.index]))
        check_shape(tax)

    def f_measure(taxonomy):
        return metrics.f_measure(
            docs["topic"], taxonomy.documents["node"][docs["id"]], taxonomy.nodes["parent"]
        )

    assert f_measure(tax) > 0.92 * f_measure(Taxonomy().fit(docs[["id", "text"]], id="id"))
    assert sum(agreement) / len(agreement) > 0.88


@pytest.mark.parametrize(("topics", "weighs"), [(["sky", "law"], True), (["fruit", "rail"], False)])
def test_a_new_vocabulary_is_weighed_long_before_the_corpus_has_grown_by_half(topics, weighs):
    change = Taxonomy().fit(texts(600)).add(texts(60, topics, seed=1))
    assert ("reweigh" in change.operations["operator"].tolist()) == weighs


def test_the_topics_of_a_new_subject_come_together_without_waiting_for_a_review(data):
    posts = pd.read_parquet(data("news-10k.parquet")).sample(frac=1, random_state=0)
    is_new = posts["topic"] == "sci.space"
    tax = Taxonomy().fit(posts["text"][~is_new][:3_000])
    tax.add(posts["text"][is_new][:100])
    assert top_nodes(tax)[-100:].value_counts().iloc[0] > 70
