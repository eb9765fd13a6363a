import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

from tests.inputs.writing import TOPICS, texts
from tests.invariants import check, check_shape
from tie_widget import Taxonomy, metrics
from tie_widget.generate import agglomerative
from tie_widget.generate.collapse import collapse
from tie_widget.generate.shape import MAX_DEPTH
from tie_widget.generators import NAMED, Agglomerative, Bisecting, Outline


@pytest.mark.parametrize("generator", NAMED)
def test_each_generator_finds_plain_topics_in_the_readable_shape(generator):
    tax = check(Taxonomy(generator=generator).fit(texts(240, list(TOPICS))))
    check_shape(tax)
    assert metrics.f_measure(list(TOPICS) * 30, tax.documents["node"], tax.nodes["parent"]) > 0.9


@pytest.mark.parametrize("generator", NAMED)
@pytest.mark.parametrize("size", [1, 2, 3, 6, 10, 25])
def test_each_generator_takes_tiny_corpora(generator, size):
    check_shape(check(Taxonomy(generator=generator).fit(texts(size))))


@given(st.integers(2, 400), st.sampled_from(["single", "average", "complete"]), st.floats(1, 1.2))
def test_any_dendrogram_collapses_into_the_shape(count, method, growth):
    points = np.random.default_rng(count).random(count) + growth ** np.arange(
        count
    )  # the more growth, the more chained
    outline = collapse(linkage(points[:, None], method), MAX_DEPTH, len(points))
    children, depths = np.bincount(outline.parents[1:], minlength=len(outline.parents)), [0]
    for parent in outline.parents[1:]:
        depths.append(depths[parent] + 1)
    assert sorted(outline.placed) == np.flatnonzero(children == 0).tolist()
    assert max(depths) <= 5
    assert set(children) <= {0, *range(2, 13)}


def test_a_quadratic_generator_refuses_a_large_corpus_and_names_auto(monkeypatch):
    monkeypatch.setattr(agglomerative, "MAX_DOCUMENTS", 20)
    with pytest.raises(ValueError, match=r'at most 20, not 30. Use generator="auto"'):
        Taxonomy(generator="average").fit(texts(30))


@pytest.mark.parametrize("option", ["leaves", "trials"])
@pytest.mark.parametrize("value", [0, -1, 2.5, "3", True])
def test_bisecting_refuses_what_is_no_count(option, value):
    with pytest.raises(ValueError, match=f"{option} must be a whole number"):
        Bisecting(**{option: value})


@pytest.mark.parametrize("method", ["ward", "avg", None])
def test_agglomerative_refuses_a_linkage_that_is_not_for_cosines(method):
    with pytest.raises(ValueError, match='must be "average", "complete" or "single"'):
        Agglomerative(method)


class Halves:
    def __init__(self, parents):
        self.parents = parents

    def generate(self, vectors, leaves, depth, rng):
        return Outline(self.parents, 1 + np.arange(vectors.shape[0]) % 2)


def test_a_generator_of_ones_own():
    assert Taxonomy(generator=Halves([-1, 0, 0])).fit(texts(8)).labels_.tolist() == [1, 2] * 4
    with pytest.raises(ValueError, match="parents must come before"):
        Taxonomy(generator=Halves([-1, 2, 0])).fit(texts(8))
