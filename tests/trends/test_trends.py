import numpy as np
import pandas as pd
import pytest

from tests.trends.themes import NOVEL, USUAL, documents, grown, news, with_theme, word
from tie_widget import Taxonomy


@pytest.mark.parametrize("policy", ["tie+", "tie"])
def test_batches_in_which_nothing_changes_seldom_raise_an_alarm(policy):
    """The published policy forms nodes from every batch, whose own counts would raise an alarm in most."""
    tax = Taxonomy(policy=policy).fit(documents(300, 1000), text="text")
    alarms = [
        (tax.preview(documents(80, seed)).taxonomy.trends()["verdict"] != "steady").any()
        for seed in range(40)
    ]
    assert sum(alarms) <= 4


def test_a_new_theme_is_told_once_with_its_figures_and_quotes():
    tax = grown(with_theme())
    trends = tax.trends()
    assert news(tax, trends) == [("new", NOVEL)]
    first = trends.iloc[0]
    assert first["count"] == tax.counts().loc[first.name, 1]
    assert first["low"] < first["share"] == first["count"] / 170 < first["high"]
    assert first["expected"] < 1
    assert first["p"] < 0.05 <= trends["p"][1:].min()
    assert set(tax.metadata["theme"][first["example_ids"]]) == {NOVEL}
    assert set(trends.index) == set(tax.nodes.index[1:])
    assert trends.equals(tax.trends())


def test_a_known_theme_rises_and_falls():
    tax = grown(with_theme(planted=50, theme=3))
    assert news(tax, tax.trends()) == [("rising", 3)]
    tax = grown(documents(300, 1, USUAL | {3: 0}))
    assert news(tax, tax.trends()) == [("falling", 3)]


def test_a_flood_of_one_theme_does_not_make_the_others_fall():
    tax = grown(with_theme(planted=200))
    assert set(news(tax, tax.trends())) == {("new", NOVEL)}


def test_a_larger_batch_alone_raises_nothing():
    tax = grown(documents(2000, 1))
    assert news(tax, tax.trends()) == []


def test_a_batch_of_twenty_can_show_a_theme():
    tax = grown(with_theme(count=12, planted=8))
    assert [theme for _, theme in news(tax, tax.trends())] == [NOVEL]


def test_a_rare_theme_with_a_past_is_not_called_new():
    base, batch = (
        pd.concat([documents(6000, 0), documents(12, 3, {NOVEL: 1})]),
        with_theme(count=12, planted=10),
    )
    tax = Taxonomy().fit(base, text="text", categories=base["theme"].tolist())
    tax.add(batch, categories=batch["theme"].tolist())
    assert news(tax, tax.trends()) == [("rising", NOVEL)]


@pytest.mark.parametrize("filled_in", [False, True])
def test_a_burst_of_copies_counts_once(filled_in):
    text = documents(1, 5, {NOVEL: 1})["text"][0]
    burst = [f"{text} {word(11, number)}" if filled_in else text for number in range(60)]
    tax = grown(pd.concat([documents(150, 1), pd.DataFrame({"text": burst, "theme": NOVEL})]))
    trends = tax.trends()
    assert news(tax, trends) == []
    copied = trends.loc[tax.documents["node"].iloc[-1]]
    assert copied["note"] == "mostly copies, which count once"
    assert copied["low"] < 0.1 < 0.25 < copied["share"]


def by_category(docs):
    return [(f"Field {theme // 4}", f"Theme {theme}") for theme in docs["theme"]]


@pytest.mark.parametrize(("more", "name"), [({1: 4}, "Theme 1"), (dict.fromkeys(range(4), 2), "Field ")])
def test_a_change_is_told_at_its_own_level(more, name):
    base, batch = documents(800, 0), documents(500, 1, USUAL | more)
    tax = Taxonomy().fit(base, text="text", categories=by_category(base))
    tax.add(batch, categories=by_category(batch))
    trends = tax.trends().set_index("name")
    [found] = trends.query("verdict != 'steady'").index
    assert found.startswith(name)
    assert trends["note"].str.contains(f"“{found}”, which is").any()


@pytest.fixture(scope="module")
def dated():
    months = [
        documents(150, 10 + month, opened=f"2025-0{month}-1{month}", plan="free") for month in (3, 4, 6)
    ]
    months.append(with_theme(opened="2025-05-20", plan="pro"))
    return Taxonomy().fit(pd.concat(months).sample(frac=1, random_state=0), text="text")


def test_one_fit_on_dated_documents_is_enough(dated):
    assert news(dated, dated.trends("opened", every="month", of="2025-05")) == [("new", NOVEL)]
    assert news(dated, dated.trends("opened", every="month", against=["2025-03", "2025-04"])) == []
    assert news(dated, dated.trends("opened", every="month", against="2025-05")) == [("falling", NOVEL)]
    assert set(dated.trends("opened", every="month", of="2025Q2")["of"]) == {"2025-04 to 2025-06"}


def test_any_other_column_compares_groups(dated):
    trends = dated.trends("plan", of="pro")
    assert news(dated, trends) == [("new", NOVEL)]
    assert trends.attrs["summary"].startswith("Almost only here: ")


def test_counts_by_period_and_as_shares(dated):
    assert dated.counts("opened", every="quarter").loc[0].tolist() == [150, 470]
    assert dated.counts("opened", shares=True).loc[0].tolist() == [1] * 4
    stamps = pd.date_range("2024-01-01", "2024-12-31", periods=300, tz="UTC")
    tax = Taxonomy().fit(documents(300, 0, opened=stamps), text="text")
    assert tax.counts("opened").shape[1] == 53


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "opened", "every": "fortnight"}, "every= is one of"),
        ({"every": "month"}, "goes with by="),
        ({"by": "plan", "every": "month"}, "needs dates"),
        ({"by": "plan", "of": "gold"}, "none of the values, which are 'pro', 'free'"),
        ({"by": "plan", "of": "pro", "against": "pro"}, "both sides"),
        ({"by": "plan", "against": []}, "is empty"),
        ({"by": "plan", "alpha": 5}, "alpha is a chance"),
    ],
)
def test_a_bad_request_names_its_cause(dated, options, message):
    with pytest.raises(ValueError, match=message):
        dated.trends(**options)


def test_too_little_to_tell_is_said(dated):
    for tax in dated, grown(documents(5, 1, {NOVEL: 1})), grown(pd.DataFrame({"text": ["", "the"] * 20})):
        with pytest.warns(UserWarning, match="too few different documents"):
            trends = tax.trends()
        assert set(trends["verdict"]) == {"steady"}
        assert trends["p"].isna().all()


def test_embeddings_find_a_theme_whose_texts_share_no_words():
    base, batch = documents(400, 0), with_theme()
    batch["text"] = documents(len(batch), 7, {12: 1})["text"]
    base["text"] = documents(len(base), 8, {12: 1})["text"]
    rng = np.random.default_rng(0)
    meanings = [np.eye(16)[docs["theme"]] + rng.normal(0, 0.08, (len(docs), 16)) for docs in (base, batch)]
    tax = Taxonomy().fit(base, text="text", embeddings=meanings[0])
    tax.add(batch, embeddings=meanings[1])
    assert [theme for _, theme in news(tax, tax.trends())] == [NOVEL]


def test_a_saved_taxonomy_gives_the_same_trends(tmp_path):
    tax = grown(with_theme())
    tax.save(tmp_path / "week.tie")
    assert Taxonomy.load(tmp_path / "week.tie").trends().equals(tax.trends())
