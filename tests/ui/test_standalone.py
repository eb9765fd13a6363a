"""The exported page, opened from disk with no kernel and no network, in Chromium and in Firefox."""

import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, lit
from tests.view.shelves import fitted, node, week
from tie_widget.view import archive

pytestmark = pytest.mark.browser
MARKUP = "</script><b>Boats"


@pytest.fixture(scope="module")
def tax():
    tax = fitted()
    tax.rename("Sea", MARKUP)
    tax.remove(["Fruit0"])
    tax.add(week(1))
    return tax


def test_it_has_documents_search_and_history_but_no_commands(open_page, saved_table, tax, axe):
    explorer = open_page(tax, metadata=True)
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
    table = saved_table(explorer)
    assert table[["node", "text"]].to_dict() == found[["node", "text"]].to_dict()

    explorer.get_by_role("slider").press("Home")
    expect(explorer.get_by_label("Legend")).to_contain_text("0 documents found")


def test_it_steps_and_colours_like_the_widget(open_page, tax):
    explorer, placements = open_page(tax, metadata=["shelf"]), tax.history[-1].placements
    button(explorer, "Step through").click()
    assert set(placements["closest"]) <= set(lit(explorer))
    click(explorer, fruit := node(tax, "Fruit"))
    explorer.get_by_label("Which documents").select_option("far")
    far = placements.query(f"closest == {fruit} and standing == 'far'").sort_values("similarity")
    expect(explorer.locator(".tie-source bdi:first-of-type")).to_have_text(list(far.index))
    button(explorer, "Stop stepping").click()
    explorer.get_by_label("Colour").select_option("shelf")
    expect(explorer.get_by_label("Legend")).to_contain_text("flour")


def test_without_texts_or_history_it_still_shows_the_tree(open_page, tax):
    explorer = open_page(tax, texts=False, history=False)
    click(explorer, node(tax, "Music"))
    expect(explorer.locator(".tie-document").first).to_contain_text("(text left out)Music")
    expect(explorer.locator(".tie-timeline")).to_be_hidden()


def test_batches_keep_their_numbers_after_a_removal(open_page):
    tax = fitted()
    for number in range(1, 6):
        tax.add(week(number))
    tax.remove(tax.documents.query("batch < 4").index)
    slider = open_page(tax).get_by_role("slider")
    for title in "Batch 5", "Batch 4":
        slider.press("ArrowLeft")
        expect(slider).to_have_attribute("aria-valuetext", title)


def test_the_main_topics_keep_their_colours_without_history(open_page):
    tax = fitted()
    tax.remove(tax.get_documents("Food").index[12:])  # the largest chose its colour first

    def colours(**options):
        explorer = open_page(tax, **options)
        explorer.get_by_label("Colour").select_option("branch")
        marks = [explorer.locator(f'[data-node="{node(tax, name)}"]') for name in ("Food", "Travel", "Music")]
        return [
            mark.evaluate("it => (it.querySelector('[fill]') ?? it).getAttribute('fill')") for mark in marks
        ]

    with_history = colours()
    assert len(set(with_history)) == 3
    assert colours(history=False) == with_history


def test_a_long_history_is_gone_through_by_the_steps_that_the_page_holds(open_page, monkeypatch):
    monkeypatch.setattr(archive, "LATEST_STEPS", 2)
    monkeypatch.setattr(archive, "SPREAD_STEPS", 2)
    tax = fitted()
    for number in range(1, 8):
        tax.add(week(number))
    explorer = open_page(tax)
    click(explorer, node(tax, "Food"))
    for step in 6, 3, 0:
        explorer.get_by_role("slider").press("ArrowLeft")
        expect(explorer).to_have_attribute("data-step", str(step))
        expect(explorer.locator(".tie-pager")).to_contain_text(
            f"of {len(tax.at(step).get_documents('Food'))}"
        )
    button(explorer, "Next step").click()
    expect(explorer).to_have_attribute("data-step", "3")


def test_a_curve_over_many_batches_has_a_dot_for_each_run_of_them(open_page):
    tax = fitted()
    for number in range(1, 48):
        tax.add(week(number)[:2])
    explorer = open_page(tax)
    click(explorer, node(tax, "Food"))
    dots = explorer.locator(".tie-curve-dot")
    expect(dots).to_have_count(24)
    expect(dots.last).to_have_text("Batch 46 to Batch 47: 4 of 4 (100%)")
