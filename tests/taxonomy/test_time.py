import copy
import pickle

import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from tests.inputs.writing import texts
from tests.invariants import assert_same, assert_same_change, visible
from tie_widget import Taxonomy
from tie_widget.policies import Policy, TiePlus, operators

BATCH = texts(40, ["sky", "fruit"], seed=1)


@pytest.fixture(params=["tie+", "tie"])
def tax(request):
    return Taxonomy(policy=request.param).fit(texts(60))


def test_after_undo_the_same_batch_gives_the_same_result(tax):
    before, first = tax.at(0), tax.add(BATCH)
    after = tax.at(1)
    tax.undo()
    assert_same(tax, before)
    assert_same_change(tax.add(BATCH), first)
    assert_same(tax, after)


def test_a_new_change_discards_what_could_be_redone(tax):
    tax.add(BATCH)
    tax.undo()
    assert tax.redo().step == 1
    tax.undo()
    tax.rename(1, "Mine")
    with pytest.raises(ValueError, match="nothing to redo"):
        tax.redo()
    assert [change.kind for change in tax.history] == ["fit", "rename"]


def test_at_is_independent(tax):
    tax.add(BATCH, name="Week 1")
    before, then = visible(tax), tax.at(0)
    then.add(texts(30, ["law"]))
    assert visible(tax) == before
    assert visible(tax.at("Week 1")) == before


def test_open_previews_do_not_disturb_each_other_and_only_one_can_be_committed(tax):
    before, expected = visible(tax), copy.deepcopy(tax)
    one, other = tax.preview(BATCH), tax.preview(texts(30, ["law"]), policy="tie")
    assert visible(tax) == before
    assert "not committed" in str(one)
    assert_same_change(one.commit(), expected.add(BATCH))
    assert_same(tax, expected)
    assert one.commit().step == 1 == len(tax.history) - 1
    with pytest.raises(ValueError, match="changed since"):
        other.commit()


def test_predict_changes_nothing_and_does_not_depend_on_the_batch(tax):
    before, docs = visible(tax), [*BATCH, "", "unheard words"]
    assert tax.predict(docs).tolist() == [tax.predict([text])[0] for text in docs]
    assert visible(tax) == before


class Failing(TiePlus):
    def evolve(self, tree, rows):
        super().evolve(tree, rows)
        raise KeyboardInterrupt


class Forgetful(Policy):
    def evolve(self, tree, rows):
        operators.merge_doc(tree, 0, rows[1:], "All but one.")
        return self.place(tree, rows)


@pytest.mark.parametrize(("policy", "error"), [(Failing(), KeyboardInterrupt), (Forgetful(), RuntimeError)])
def test_a_failure_in_the_middle_of_add_changes_nothing(tax, policy, error):
    twin = copy.deepcopy(tax)
    with pytest.raises(error):
        tax.set_params(policy=policy).add(BATCH)
    assert_same_change(tax.set_params(policy=twin.policy).add(BATCH), twin.add(BATCH))
    assert_same(tax, twin)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda tax: pickle.loads(pickle.dumps(tax))])
def test_a_live_taxonomy_can_be_copied_with_an_explorer_open(tax, duplicate):
    explorer = tax.explore()
    tax.add(BATCH)
    twin = duplicate(tax)
    assert_same(twin, tax)
    twin.undo()
    assert len(tax.history) == 2
    explorer.close()


def test_a_clone_has_the_settings_and_no_documents(tax):
    twin = clone(tax)
    assert twin.get_params() == tax.get_params()
    with pytest.raises(NotFittedError, match="fit first"):
        twin.add(BATCH)
    assert_same(twin.partial_fit(texts(60)).partial_fit(BATCH), tax.partial_fit(BATCH))


def test_history_holds_only_what_a_step_changed():
    tax = Taxonomy().fit(texts(3_000))
    tax.add(texts(1, seed=1))
    assert len(pickle.dumps(tax.engine.history.steps[-1])) < 5_000
