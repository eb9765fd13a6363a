import numpy as np
import pytest

from tests.inputs.writing import texts
from tests.invariants import under_each
from tie_widget import Taxonomy, metrics


@pytest.fixture(params=["tie", "tie+"])
def tax(request):
    tax = Taxonomy(policy=request.param).fit(texts(36))
    tax.add(texts(24, ["fruit", "sky"], seed=1))
    return tax


def test_cohesion_and_deviation_are_the_mean_and_spread_of_the_cosines_to_the_centroid(tax):
    vectors = tax.engine.tree.vectors[:].toarray()
    for node, inside in under_each(tax).items():
        centroid = vectors[inside].mean(axis=0)
        cosines = vectors[inside] @ centroid / np.linalg.norm(centroid)
        assert tax.nodes.loc[node, ["cohesion", "deviation"]].tolist() == pytest.approx(
            [cosines.mean(), cosines.std()], abs=1e-4
        )


def test_a_changes_quality_is_held_out_cohesion_for_each_minute(tax):
    change = tax.history[-1]
    expected = metrics.held_out_cohesion(
        tax.engine.tree.vectors[:], tax.documents["node"], tax.nodes["parent"]
    )
    assert (change.quality_name, change.quality) == ("held-out cohesion", pytest.approx(expected, abs=1e-4))
    assert change.r_qt == pytest.approx(change.quality / (change.seconds / 60))


def test_with_a_reference_quality_is_lf_plus_hf():
    change = Taxonomy(reference=["food/apple", "food/pear", "travel/train"]).fit(texts(60)).history[0]
    assert (change.quality_name, change.quality) == ("LF+HF", change.scores["LF"] + change.scores["HF"])
    assert change.scores["LR"] == pytest.approx(3 / 5)
