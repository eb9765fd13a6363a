import pandas as pd
import pytest

from tests.trends import themes
from tests.view.shelves import fitted, week
from tie_widget import Taxonomy
from tie_widget.view.palette import BRANCHES


@pytest.fixture(scope="module")
def tax():
    tax = fitted()
    tax.add(week(1), name="Week 1")
    tax.rename("Music", "<b>$5</b>")
    tax.add(week(2))
    return tax


def test_the_sunburst_has_every_node_in_its_branch_colour(tax):
    rings = tax.plot.sunburst().data[0]
    assert dict(zip(map(int, rings.ids), rings.values, strict=True)) == tax.nodes["size"].to_dict()
    colours = dict(zip(rings.hovertext, rings.marker.colors, strict=True))
    assert (colours["Food"], colours["Travel"]) == tuple(BRANCHES[:2])


def test_the_tree_has_a_row_for_each_node_down_to_a_depth(tax):
    for depth in 1, 2:
        assert len(tax.plot.tree(depth).data[1].text) == (tax.nodes["depth"] <= depth).sum()
    with pytest.raises(ValueError, match="depth must be 1 or more"):
        tax.plot.tree(0)


def test_r_qt_has_a_point_for_each_batch_and_names_its_measure(tax):
    figure = tax.plot.r_qt()
    evolving, regenerating = figure.data
    assert list(evolving.y) == [change.r_qt for change in tax.history if change.kind == "add"]
    assert evolving.x == regenerating.x == (1, 3)
    assert "held-out cohesion" in figure.layout.yaxis.title.text


def test_r_qt_says_what_it_lacks(tax):
    with pytest.raises(ValueError, match="reference="):
        tax.plot.r_qt("LF+HF")
    with pytest.raises(ValueError, match="no batch"):
        fitted().plot.r_qt()


def test_growth_adds_up_by_batch_and_by_column(tax):
    def totals(figure):
        return [sum(bar) for bar in zip(*(band.y for band in figure.data), strict=True)]

    assert totals(tax.plot.growth()) == [120, 139, 158]
    assert tax.plot.growth().layout.xaxis.ticktext == ("Fit", "Week 1", "Batch 2")
    assert totals(tax.plot.growth(by="year")) == list(tax.metadata["year"].value_counts().sort_index())


@pytest.mark.parametrize("plot", ["sunburst", "tree", "growth"])
def test_markup_in_a_name_stays_text(tax, plot):
    traces = str([trace.to_plotly_json() for trace in getattr(tax.plot, plot)().data])
    assert "&lt;b&gt;&#36;5&lt;/b&gt;" in traces
    assert "<b>" not in traces


@pytest.mark.parametrize("by", [None, "theme"])
def test_growth_adds_up_to_all_documents_in_colours_that_differ(by):
    tax = Taxonomy(policy="tie").fit(themes.documents(100, 0), text="text")
    for theme in range(8, 13):
        tax.add(pd.concat([themes.documents(40, theme), themes.documents(3, 0, {theme: 1})]))
    tax.add(pd.DataFrame({"text": ["the"], "theme": 0}))
    tax.assign([0, 1, 2], 0)
    for node in tax.nodes.query("depth == 2").index[:14]:
        tax.move(node, under=0)
    bars = tax.plot.growth(by).data
    assert sum(sum(bar.y) if by else bar.y[-1] for bar in bars) == len(tax.documents)
    assert len({bar.marker.color for bar in bars}) == len(bars)


def test_trends_draws_what_stands_out_inside_its_interval():
    tax = themes.grown(themes.with_theme())
    first = tax.trends().iloc[0]
    interval, line = tax.plot.trends().data
    assert line.name.endswith("(new)")
    assert list(line.y) == tax.counts(shares=True).loc[first.name].tolist()
    assert interval.y[1:3] == pytest.approx((first["high"], first["low"]))
