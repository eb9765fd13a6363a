import pandas as pd
import pytest

from tests.view.browser import ask
from tests.view.shelves import fitted, week
from tie_widget import Taxonomy


def without_ids(number):
    return list(week(number)["text"])


@pytest.mark.parametrize("batch", [week, without_ids])
@pytest.mark.parametrize("saved", [False, True])
def test_a_batch_is_not_queued_again_for_a_document_that_was_removed(batch, saved, tmp_path):
    tax = fitted()
    tax.add(batch(1))
    tax.remove(tax.documents.index[-1:])
    if saved:
        tax.save(tmp_path / "a.tie")
        tax = Taxonomy.load(tmp_path / "a.tie")
    assert tax.explore(queue=[batch(1), batch(2)])._timeline["queue"] == ["Batch 2"]


def test_a_batch_without_ids_is_not_queued_again_once_all_of_it_is_removed():
    tax = fitted()
    explorer = tax.explore(queue=[without_ids(1)])
    ask(explorer, "play")
    tax.remove(tax.documents.index[120:])
    assert explorer._timeline["next"] is None


def test_an_undone_batch_that_an_overlapping_export_will_bring_again_is_not_at_stake():
    tax = fitted()
    explorer = tax.explore(queue=[week(1), pd.concat([week(1), week(2)])])
    ask(explorer, "play")
    ask(explorer, "play")
    tax.rename("Sea", "Boats")
    tax.restore(0)
    assert explorer._timeline["atStake"] == {"steps": ["Rename"], "documents": 0}
    assert explorer._timeline["queue"] == []
