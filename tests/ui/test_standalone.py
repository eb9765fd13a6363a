"""The exported page, opened from disk with no kernel and no network."""

from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download, lit, watch
from tests.view.shelves import fitted, node, week

pytestmark = pytest.mark.browser
MARKUP = "</script><b>Boats"


@pytest.fixture(scope="module")
def tax():
    tax = fitted()
    tax.rename("Sea", MARKUP)
    tax.remove(["Fruit0"])
    tax.add(week(1))
    return tax


@pytest.fixture
def opened(browser, tax, tmp_path):
    with browser.new_context(offline=True, color_scheme="dark", reduced_motion="reduce") as context:
        page, url = context.new_page(), (tmp_path / "topics.html").as_uri()
        faults = watch(page, url)

        def open_page(**options):
            page.goto(Path(tax.export(tmp_path / "topics.html", **options)).as_uri())
            page.locator("[data-node]").first.wait_for()
            return page.locator(".tie-explorer")

        yield open_page
        assert faults == []


def test_it_has_documents_search_and_history_but_no_commands(opened, tax, axe):
    explorer = opened(metadata=True)
    expect(explorer).to_have_attribute("data-dark", "")
    click(explorer, node(tax, MARKUP))
    expect(explorer.locator(".tie-inspector .tie-title")).to_have_text(MARKUP)
    explorer.locator(".tie-document summary").first.click()
    expect(explorer.locator("dd").last).to_have_text("ferry")
    assert axe(explorer) == []
    for name in "Undo", "What if…", "Rename", "Split":
        expect(button(explorer, name)).to_have_count(0)

    explorer.get_by_role("searchbox").fill("comet")
    found = tax.documents[tax.documents["text"].str.contains("comet")]
    expect(explorer.locator(".tie-document")).to_have_count(len(found))
    assert set(found["node"]) <= set(lit(explorer))
    table = pd.read_csv(download(explorer, "Selected documents as CSV"), index_col="id")
    assert table[["node", "text"]].to_dict() == found[["node", "text"]].to_dict()

    explorer.get_by_role("slider").press("Home")
    expect(explorer.get_by_label("Legend")).to_contain_text("0 documents found")


def test_it_steps_and_colours_like_the_widget(opened, tax):
    explorer, placements = opened(metadata=["shelf"]), tax.history[-1].placements
    button(explorer, "Step through").click()
    assert set(placements["closest"]) <= set(lit(explorer))
    click(explorer, fruit := node(tax, "Fruit"))
    explorer.get_by_label("Which documents").select_option("far")
    far = placements.query(f"closest == {fruit} and standing == 'far'").sort_values("similarity")
    expect(explorer.locator(".tie-source bdi:first-of-type")).to_have_text(list(far.index))
    button(explorer, "Stop stepping").click()
    explorer.get_by_label("Colour").select_option("shelf")
    expect(explorer.get_by_label("Legend")).to_contain_text("flour")


def test_without_texts_or_history_it_still_shows_the_tree(opened, tax):
    explorer = opened(texts=False, history=False)
    click(explorer, node(tax, "Music"))
    expect(explorer.locator(".tie-document").first).to_contain_text("(text left out)Music")
    expect(explorer.locator(".tie-timeline")).to_be_hidden()
