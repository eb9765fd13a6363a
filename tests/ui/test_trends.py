"""The news in the explorer and in the exported page: the same as Python's, and apart from reorganisation."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.trends.themes import documents, grown, with_theme
from tests.ui.lab import lit, watch

pytestmark = pytest.mark.browser


def three_batches():
    tax = grown(documents(150, 3))
    tax.remove(range(10))
    tax.add(with_theme(), name="June")
    return tax


@pytest.fixture(params=["notebook", "page"])
def shown(request, browser, tmp_path):
    if request.param == "notebook":
        code = "from tests.ui.test_trends import three_batches; three_batches().explore()"
        yield request.getfixturevalue("notebook").show(code)
        return
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page, url = context.new_page(), Path(three_batches().export(tmp_path / "topics.html")).as_uri()
        faults = watch(page, url)
        page.goto(url)
        yield page.locator(".tie-explorer")
        assert faults == []


def test_it_leads_with_the_news_colours_it_and_draws_a_topics_curve(shown, axe):
    tax = three_batches()
    first, counts = tax.trends().iloc[0], tax.counts()
    entry = shown.locator(".tie-news .tie-entry")
    expect(entry).to_have_count(1)
    expect(entry).to_contain_text(f"{first['name']}{first['count']} documents, against 0 expected")
    expect(entry.locator(".tie-numbers")).to_have_text("new")
    before, after = (change.n_nodes for change in tax.history[-2:])
    expect(shown.locator(".tie-reorganised")).to_have_text(f"Reorganised, from {before} nodes to {after}")

    shown.get_by_label("Colour").select_option("trend")
    expect(shown.get_by_label("Legend")).to_contain_text("new1")
    assert set(lit(shown)) == {first.name}

    entry.click()
    shares = zip(counts.loc[first.name], counts.loc[0], strict=True)
    expect(shown.locator(".tie-curve-dot title")).to_contain_text([f"{n} of {total}" for n, total in shares])
    assert axe(shown) == []

    shown.get_by_role("slider").press("Home")
    expect(shown).to_have_attribute("data-step", "0")
    shown.get_by_role("slider").press("ArrowRight")
    expect(shown.locator(".tie-news")).to_contain_text("Nothing stands out")
    expect(shown.get_by_label("Legend")).to_contain_text("Nothing stands out")
