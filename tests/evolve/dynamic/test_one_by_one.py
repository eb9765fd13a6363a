"""What holds for all six of the second paper's policies."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from tests.evolve.dynamic.cases import NAMES, given
from tie_widget import Taxonomy, metrics, policies

SUBJECTS = [
    ["apples", "pears", "plums", "orchard", "cider", "harvest"],
    ["trains", "rails", "station", "ticket", "signal", "platform"],
    ["jazz", "piano", "drums", "concert", "melody", "trumpet"],
]
each = pytest.mark.parametrize("policy", NAMES)


def texts(count, subjects=(0, 1), seed=0):
    rng = np.random.default_rng(seed)
    words = [rng.choice(SUBJECTS[subjects[at % len(subjects)]], (2, 4)) for at in range(count)]
    return [" ".join(f"{' '.join(sentence)}." for sentence in document) for document in words]


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.nodes, other.nodes)
    pd.testing.assert_frame_equal(one.documents, other.documents)


@each
def test_known_subjects_stay_apart_and_a_new_one_gets_named_clusters_of_its_own(policy):
    tax = Taxonomy(generator="bisecting", policy=policy).fit(texts(30))
    old = set(tax.nodes.index)
    change = tax.add(texts(18, (0, 1, 2), seed=1))
    assert metrics.purity([0, 1] * 15 + [0, 1, 2] * 6, tax.labels_) == 1
    new = set(change.placements["node"][2::3])
    assert not new & old
    assert all(set(SUBJECTS[2]) & set(tax.nodes["name"][node].replace(",", "").split()) for node in new)


@each
def test_preview_undo_and_save_are_exact(policy, tmp_path):
    tax, batch = Taxonomy(policy=policy).fit(texts(30)), texts(12, (0, 1, 2), seed=2)
    tax.add(texts(8, seed=1))
    tax.save(tmp_path / "a.tie")
    loaded, preview = Taxonomy.load(tmp_path / "a.tie"), tax.preview(batch)
    first = tax.add(batch).operations
    assert_same(tax, preview.taxonomy)
    tax.undo()
    assert_same(tax, loaded)
    for again in tax, loaded:
        pd.testing.assert_frame_equal(again.add(batch).operations, first)


@each
def test_predict_judges_each_document_on_its_own_as_a_preview_would(policy):
    tax, batch = Taxonomy(policy=policy).fit(texts(30)), texts(6, (2, 0, 1), seed=1)
    together = tax.predict(batch).tolist()
    assert together == [tax.predict([text])[0] for text in batch]
    assert together == [tax.preview([text]).placements["closest"].iloc[0] for text in batch]


@each
@pytest.mark.parametrize("base", [["red apples"], ["", "the"], ["red apples"] * 5])
def test_a_tree_can_grow_from_almost_nothing(policy, base):
    tax = Taxonomy(policy=policy).fit(base)
    placed = (
        tax.add(["red apples", "late trains", "", "red apples", "late trains"]).placements["node"].tolist()
    )
    assert placed[0] == placed[3] != placed[1] == placed[4] != placed[2]


@each
def test_it_goes_on_after_the_base_has_been_removed(policy):
    tax = Taxonomy(policy=policy).fit(texts(10))
    tax.add(texts(10, seed=1))
    tax.remove(range(10))
    tax.add(texts(10, seed=2))
    assert metrics.purity([0, 1] * 10, tax.labels_) == 1


@each
def test_it_works_beside_embeddings_and_on_a_fit_that_is_partly_in_categories(policy):
    def vectors(count):
        return np.eye(8, dtype=np.float32)[np.arange(count) % 2]

    tax = Taxonomy(policy=policy).fit(
        texts(20), categories=["A", "B"] * 5 + [None] * 10, embeddings=vectors(20)
    )
    tax.add(texts(10, seed=1), embeddings=vectors(10))
    assert metrics.purity([0, 1] * 15, tax.labels_) == 1


@each
def test_texts_without_spaces_or_latin_full_stops_are_placed(policy):
    tax = Taxonomy(policy=policy).fit(
        ["電車が駅に到着。切符を買う。", "野菜と果物を料理。"], categories=["鉄道", "料理"]
    )
    assert tax.nodes["name"][tax.predict(["駅で切符を買う。"])].tolist() == ["鉄道"]


def test_a_cluster_that_has_grown_by_half_is_labelled_afresh():
    tax = given(policies.Ica(threshold=0), Fruit=["red apples", "green apples"])
    tax.add(["cider apples", "sweet cider apples", "dry cider apples"])
    assert "cider" in " ".join(label for labels in tax.nodes["labels"] for label in labels)


@each
@settings(max_examples=8)
@for_all(
    st.lists(
        st.tuples(st.sampled_from(["pin", "rename", "assign", "remove"]), st.integers(0, 99)), max_size=4
    )
)
def test_batches_respect_any_corrections_and_keep_the_sizes_true(policy, corrections):
    tax, assigned = Taxonomy(policy=policy).fit(texts(24)), {}
    for at, (kind, number) in enumerate(corrections):
        node, document = (int(ids[number % len(ids)]) for ids in (tax.nodes.index[1:], tax.documents.index))
        if kind == "pin":
            tax.pin(node)
        elif kind == "rename":
            tax.rename(node, f"Mine {at}")
        elif kind == "assign":
            tax.assign([document], node)
            assigned[document] = node
        else:
            tax.remove([document])
            assigned.pop(document, None)
        before = tax.nodes
        tax.add(texts(6, (0, 1, 2), seed=at + 1))
        assert set(before.index) <= set(tax.nodes.index)
        mine = before["name"][before["name"].str.startswith("Mine")]
        assert tax.nodes["name"][mine.index].tolist() == mine.tolist()
        assert {document: tax.documents["node"][document] for document in assigned} == assigned
    assert tax.nodes["size"].tolist() == [len(tax.get_documents(node)) for node in tax.nodes.index]


@pytest.mark.parametrize(
    ("kind", "setting"),
    [
        (policies.Tmardc, {"threshold": -1}),
        (policies.Tmardc, {"sample": 3}),
        (policies.Ccmardc, {"novelty": "some"}),
        (policies.Ccmardc, {"sample": None}),
        (policies.Ccfica, {"top": 0}),
        (policies.Shc, {"similar": float("nan")}),
        (policies.Eshc, {"floor": 2}),
        (policies.Eshc, {"epsilon": True}),
        (policies.Ica, {"threshold": True}),
        (policies.Ica, {"novelty": float("nan")}),
        (policies.Ccfica, {"top": True}),
        (policies.Ccfica, {"top": 2.5}),
    ],
)
def test_a_bad_setting_is_refused_by_name(kind, setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} must be"):
        kind(**setting)


@pytest.mark.parametrize(
    "policy",
    [
        policies.Tmardc(threshold=0, sample=0),
        policies.Ccmardc(novelty=0, sample=1),
        policies.Ccfica(novelty=1, top=np.int64(1)),
        policies.Shc(similar=0, epsilon=0, floor=0),
        policies.Eshc(similar=1, epsilon=1, floor=1),
        policies.Ica(threshold=float("inf")),
    ],
    ids=repr,
)
def test_the_ends_of_each_settings_range_work(policy, tmp_path):
    tax = Taxonomy(policy=policy).fit(texts(12))
    operations = tax.add(texts(6, (0, 1, 2), seed=1)).operations
    assert not operations["reason"].str.contains(r"\bnan\b").any()
    tax.save(tmp_path / "a.tie")
    assert_same(tax, Taxonomy.load(tmp_path / "a.tie"))


@each
def test_every_reason_is_a_case_with_numbers_for_figures(policy):
    operations = Taxonomy(policy=policy).fit(texts(12)).add(texts(18, (0, 1, 2), seed=1)).operations
    assert "text" not in set(operations["case"])
    assert all(operations.loc[operations["operator"] == "merge_doc", "figures"])
    assert not any(isinstance(figure, str) for found in operations["figures"] for figure in found.values())
