"""A sliding window: old documents leave, old steps are forgotten, and all else goes on."""

import datetime as dt
import pickle

import numpy as np
import pandas as pd
import pytest

from tests.inputs.writing import texts
from tests.invariants import check, visible
from tests.view.browser import ask
from tie_widget import Taxonomy

DAYS = ["2025-01-05", "2025-01-31", "2025-02-01", "2025-03-20"]


def dated(dates):
    return Taxonomy().fit(pd.DataFrame({"text": texts(len(dates)), "opened": dates}), text="text")


def stream(batches=4, size=30, **options):
    tax = Taxonomy(**options).fit(texts(size))
    for number in range(1, batches + 1):
        tax.add(texts(size, seed=number), name=f"Week {number}")
    return tax


def ids(tax):
    return tax.documents.index.tolist()


def shown(tax):
    """All but the figures that follow from the terms' weights."""
    return tax.nodes.drop(columns=["cohesion", "deviation"]).to_dict(), tax.documents.to_dict()


@pytest.mark.parametrize(
    "dates",
    [
        DAYS,
        ["05/01/2025", "31/01/2025", "01/02/2025", "20/03/2025"],
        ["5 Jan 2025 10:00 EST", "31 Jan 2025 21:15 EST", "1 Feb 2025 00:00 EST", "20 Mar 2025 10:00 EDT"],
        pd.to_datetime(DAYS).tz_localize("Asia/Tokyo"),
        pd.PeriodIndex(DAYS, freq="M"),
        pd.Categorical(DAYS),
        [20250105, 20250131, 20250201, 20250320],
    ],
)
@pytest.mark.parametrize(
    "before",
    ["2025-02", "1 February 2025", dt.date(2025, 2, 1), pd.Period("2025-02"), np.datetime64(DAYS[2])],
)
def test_dates_are_taken_however_they_were_typed(dates, before):
    tax = dated(dates)
    tax.remove(before=before, by="opened")
    assert ids(tax) == [2, 3]


@pytest.mark.parametrize("dates", [[2019, 2020, None], ["2019", "2020", ""], ["2019-12-31", DAYS[0], None]])
def test_a_year_is_a_date_and_an_undated_document_stays(dates):
    tax = dated(dates)
    assert "Kept 1 document with no date" in str(tax.remove(before=2020, by="opened"))
    assert ids(tax) == [1, 2]


@pytest.mark.parametrize(
    "slide",
    [
        lambda tax: tax.remove(before=3),
        lambda tax: tax.remove(before="Week 3"),
        lambda tax: tax.keep_latest(batches=2),
        lambda tax: tax.keep_latest(60),
    ],
)
def test_sliding_again_changes_nothing(slide):
    tax = stream()
    slide(tax)
    assert slide(tax).step is None
    assert slide(tax.forget_history()).step is None
    assert ids(check(tax)) == list(range(90, 150))


def test_days_count_back_from_the_latest_date_that_has_come():
    tax = dated([*DAYS, "2205-03-20"])
    tax.keep_latest(days=48, by="opened")
    assert ids(tax) == [2, 3, 4]


def test_the_latest_documents_can_go_by_date():
    tax = dated(DAYS[::-1])
    tax.keep_latest(3, by="opened")
    assert ids(tax) == [0, 1, 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda tax: tax.remove(), "either ids"),
        (lambda tax: tax.remove(1, before=0), "either ids"),
        (lambda tax: tax.remove(before=2025), "name its column in by="),
        (lambda tax: tax.remove(before="2025-02"), "name its column in by="),
        (lambda tax: tax.remove(before="soon", by="opened"), "not a date"),
        (lambda tax: tax.remove(before="01/02/2025", by="opened"), "day or the month"),
        (lambda tax: tax.remove(before="2025-02", by="closed"), "no metadata column"),
        (lambda tax: tax.keep_latest(), "one of"),
        (lambda tax: tax.keep_latest(0), "1 or more"),
        (lambda tax: tax.keep_latest(days=3), "by="),
        (lambda tax: tax.keep_latest(batches=3, by="opened"), "no by="),
        (lambda tax: tax.forget_history(7), "no step 7"),
    ],
)
def test_an_unclear_window_is_refused(call, cause):
    tax = dated(DAYS)
    with pytest.raises(ValueError, match=cause):
        call(tax)
    assert len(tax.documents) == 4


def test_labelled_documents_can_outlast_the_window():
    tax = Taxonomy().fit(texts(6), categories=["Fruit", "Rail", "Music"] * 2)
    tax.add(texts(30, seed=1))
    assert "6 documents that you had labelled" in str(tax.at(-1).keep_latest(20))
    for seed in (2, 3):
        tax.add(texts(30, seed=seed))
        tax.keep_latest(20, keep_labelled=True)
        tax.forget_history()
    assert ids(tax) == [*range(6), *range(76, 96)]
    assert tax.classify(texts(3, seed=9))["category"].tolist() == ["Fruit", "Rail", "Music"]
    assert tax.counts().columns.tolist() == [0, 3]


def test_a_category_still_goes_with_its_last_document_after_forgetting():
    tax = Taxonomy().fit(texts(3), categories=["Zyxwort", "Rail", "Music"])
    tax.add(texts(30, seed=1))
    tax.forget_history().remove(0)
    assert "Zyxwort" not in str(tax)


def test_forgetting_keeps_every_number_and_undo_reaches_the_cut(tmp_path):
    tax = stream()
    tax.keep_latest(batches=3)
    tax.rename(1, "Mine")
    tax.add(texts(30, seed=7))
    tax.keep_latest(batches=3)
    tax.undo()
    tax.save(path := tmp_path / "window.tie")
    expected = {step: shown(tax.at(step)) for step in (6, 7, 8)}
    tax.forget_history(6).forget_history(6).forget_history(2).forget_history("Week 3").forget_history(-9)
    tax.save(path)
    for other in (tax, Taxonomy.load(path), pickle.loads(pickle.dumps(tax))):
        assert [change.step for change in other.history] == [6, 7]
        assert {step: shown(check(other.at(step))) for step in expected} == expected
        other.undo()
        with pytest.raises(ValueError, match="before 6 are forgotten"):
            other.undo()
        with pytest.raises(ValueError, match="earlier ones are forgotten"):
            other.at(5)
        change = other.add(texts(2))
        assert (change.step, change.placements.index.tolist()) == (7, [150, 151])
        assert str(change).startswith("Batch 5:")


def test_forgetting_leaves_nothing_of_a_removed_batch(tmp_path):
    tax = Taxonomy().fit([f"ZyxWort quibble {text}" for text in texts(9, ("law",))], name="zyxwort week")
    tax.add(texts(30))
    tax.keep_latest(batches=1)
    tax.forget_history().save(tmp_path / "window.tie")
    for held in (tax, Taxonomy.load(tmp_path / "window.tie")):
        assert b"zyxwort" not in pickle.dumps(held.engine.history).lower()


def test_forgetting_does_not_hide_drift():
    tax = stream()
    tax.keep_latest(100)
    assert tax.at(-1).add(texts(5)).drift == tax.forget_history().add(texts(5)).drift > 0.9


def test_a_forgotten_reading_or_encoder_stays_in_force():
    class Lengths:
        def encode(self, texts):
            return np.array([[len(text), text.count("a"), 1.0] for text in texts])

    tax = stream()
    tax.keep_latest(60)
    tax.set_params(encoder=Lengths(), namer="words").regenerate()
    tax.add(texts(5))
    tax.forget_history(5)
    assert check(tax.at(5)).engine.tree.corpus.parts[0].embeddings is None
    assert check(tax.forget_history().at(-1)).add(texts(5, seed=8)).n_documents == 70


def test_what_is_held_follows_the_live_documents(tmp_path):
    def batch(number):
        return [f"{text} word{number}x{at}" for at, text in enumerate(texts(20, seed=number))]

    tax, sizes = Taxonomy().fit(batch(0)), []
    for number in range(1, 41):
        tax.add(batch(number))
        tax.keep_latest(100)
        tax.forget_history(-3)
        sizes.append(len(pickle.dumps(tax.engine.history)))
    tree = tax.engine.tree
    assert (len(tree.corpus), len(tree.corpus.parts), len(tax.history)) == (120, 6, 3)
    assert len(tree.wording.vocabulary.words) <= 36 + 120
    assert np.mean(sizes[-10:]) < 1.2 * np.mean(sizes[10:20])


@pytest.mark.parametrize("forgets", [False, True])
@pytest.mark.parametrize("policy", ["tie+", "tie"])
def test_a_window_is_tended_as_often_late_as_early(monkeypatch, policy, forgets):
    reviews = []
    monkeypatch.setattr("tie_widget.evolve.plus.policy._review", lambda tree, since: reviews.append(number))
    tax, weighings = Taxonomy(policy=policy).fit(texts(200)), []
    for number in range(60):
        changes = tax.add(texts(10, seed=number + 1)), tax.keep_latest(200)
        weighings += [number for change in changes if "reweigh" in set(change.operations["operator"])]
        if forgets:
            tax.forget_history()
    assert set(np.diff([0, *weighings, 60])) <= set(range(1, 15))
    if policy == "tie+":
        assert max(np.diff([0, *reviews, 60])) <= 4


def test_a_played_batch_does_not_wait_again_once_it_is_forgotten():
    tax = Taxonomy().fit(texts(9))
    explorer = tax.explore(queue=[texts(9, seed=seed) for seed in (1, 2, 3)])
    for _ in range(2):
        ask(explorer, "play")
    tax.keep_latest(5)
    tax.forget_history()
    assert explorer._timeline["queue"] == ["Batch 3"]


def test_the_explorer_and_trends_go_on_after_forgetting(tmp_path):
    tax = stream()
    explorer = tax.explore()
    tax.add(texts(30, ("sky",)))
    tax.keep_latest(batches=3)
    tax.add(texts(30, ("law",)))
    found = tax.trends(of=6).query("verdict == 'new'").index.tolist()
    tax.forget_history(5)
    assert [step["title"] for step in explorer._timeline["steps"]] == ["Batch 5", "Remove", "Batch 6"]
    assert "error" not in ask(explorer, "restore", step=1)
    assert tax.history[-1].step == 6
    tax.redo()
    tax.forget_history()
    assert tax.trends(of=6).query("verdict == 'new'").index.tolist() == found != []
    assert ask(explorer, "trends", step=0)["answer"]["findings"][0]["node"] == found[0]
    assert "as of step 7" in tax.report(tmp_path / "news.md").read_text("utf-8")
    assert visible(explorer.taxonomy) == visible(tax)
    for suffix in ("html", "xlsx"):
        assert tax.export(tmp_path / f"window.{suffix}")
