"""The outline: a table of whole names that folds and sorts, and shares all else with the other pictures."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download, drag, lit, spot, watch
from tests.ui.test_trends import three_batches

pytestmark = pytest.mark.browser
NEWS = "from tests.ui.test_trends import three_batches; tax = three_batches()"


@pytest.fixture
def outline(notebook):
    return notebook.show("tax = fitted(); ex = tax.explore(view='outline'); ex")


def names(explorer):
    return explorer.locator(".tie-outline-name")


def row(explorer, node):
    return explorer.locator(f'[data-node="{node}"]')


def test_it_lists_whole_names_with_sizes_and_shares_and_sorts_siblings(notebook, outline, ids, axe):
    notebook.run("tax.remove(['Fruit0'])")
    expect(names(outline)).to_have_text(["All", "Travel", "Rail", "Sea", "Food", "Bread", "Fruit", "Music"])
    expect(row(outline, ids("Food")).get_by_role("gridcell")).to_have_text(["Food", "47", "39%"])
    button(outline, "Topic").click()
    expect(names(outline)).to_have_text(["All", "Food", "Bread", "Fruit", "Music", "Travel", "Rail", "Sea"])
    button(outline, "Topic").press("Enter")
    expect(names(outline)).to_have_text(["All", "Travel", "Sea", "Rail", "Music", "Food", "Fruit", "Bread"])
    expect(outline.locator('[aria-sort="descending"]')).to_contain_text("Topic")
    assert axe(outline) == []


def test_it_folds_and_unfolds_to_what_python_selects(notebook, outline, ids):
    row(outline, ids("Food")).locator("[data-fold]").click()
    expect(row(outline, ids("Food"))).to_have_attribute("aria-expanded", "false")
    expect(row(outline, ids("Food")).locator(".tie-subtopics")).to_contain_text("Fruit")
    assert notebook.value("ex.selected_node") is None
    button(outline, "Unfold all").click()
    expect(names(outline)).to_have_count(8)
    button(outline, "Fold all").click()
    expect(names(outline)).to_have_count(4)
    notebook.run("ex.selected_node = 'Sea'")
    expect(outline.locator("[aria-selected] .tie-outline-name")).to_have_text("Sea")


def test_the_keyboard_goes_through_the_lines_as_in_a_file_browser(notebook, outline):
    grid = outline.get_by_role("treegrid")
    grid.focus()
    way = [
        ("ArrowDown", "Food", 8),
        ("ArrowDown", "Fruit", 8),
        ("ArrowLeft", "Food", 8),
        ("ArrowLeft", "Food", 6),
        ("ArrowDown", "Travel", 6),
        ("ArrowUp", "Food", 6),
        ("ArrowRight", "Food", 8),
        ("ArrowRight", "Fruit", 8),
        ("End", "Music", 8),
        ("Home", "All", 8),
    ]
    for key, name, lines in way:
        notebook.page.keyboard.press(key)
        active = outline.locator(f"#{grid.get_attribute('aria-activedescendant')}")
        expect(active.locator(".tie-outline-name")).to_have_text(name)
        expect(names(outline)).to_have_count(lines)


def test_it_shares_the_search_the_colours_and_the_corrections(notebook, outline, ids):
    outline.get_by_role("searchbox").fill("piano")
    hits = notebook.value("int(tax.documents['text'].str.contains('piano').sum())")
    expect(row(outline, ids("Music"))).to_contain_text(f"{hits} of them found")
    expect(names(outline).nth(1)).to_have_text("Music")
    assert set(lit(outline)) == {0, ids("Music")}
    button(outline, "Clear the selection").click()
    outline.get_by_label("Colour").select_option("shelf")
    expect(row(outline, ids("Sea"))).to_contain_text("shelf: ferry")

    drag(notebook.page, spot(outline, ids("Music")), spot(outline, ids("Travel")))
    expect(row(outline, ids("Music"))).to_have_attribute("aria-level", "3")
    click(outline, ids("Sea"))
    button(outline, "Move under…").click()
    click(outline, 0)
    expect(row(outline, ids("Sea"))).to_have_attribute("aria-level", "2")


def test_a_long_list_of_children_comes_a_page_at_a_time(notebook):
    explorer = notebook.show(
        "Taxonomy().fit(['tea'] * 70, categories=[f'Kind {n}' for n in range(70)]).explore(view='outline')"
    )
    expect(names(explorer).last).to_have_text("20 more")
    names(explorer).last.click()
    expect(names(explorer)).to_have_count(71)


def test_news_stays_in_sight_under_a_folded_topic_with_its_curve_and_trend(notebook, axe):
    notebook.run(f"{NEWS}; new = int(tax.trends().index[0])")
    notebook.run(
        "tax.move(new, under=int(tax.nodes.query('depth == 1')['size'].drop(new, errors='ignore').idxmax()))"
    )
    explorer = notebook.show("tax.explore(view='outline')")
    line = row(explorer, notebook.value("new"))
    expect(line.locator(".tie-cell-trend")).to_have_text("new")
    if button(explorer, "Fold all").count():
        button(explorer, "Fold all").click()
    expect(line).to_have_attribute("data-kind", "news")
    last = notebook.value("float(tax.counts(shares=True).loc[new].iloc[-1])")
    expect(line.get_by_role("img")).to_have_accessible_name(
        f"Share of each batch: 0% at first, {last:.0%} in the latest"
    )
    assert axe(explorer) == []
    button(explorer, "Trend").click()
    expect(explorer.locator(".tie-outline-row").nth(2)).to_have_attribute("data-kind", "news")

    saved = ElementTree.parse(download(explorer, "Picture as SVG")).getroot()
    assert notebook.value("tax.nodes['name'][new]") in " ".join(saved.itertext())


@pytest.mark.parametrize(("width", "role"), [(370, "treegrid"), (1000, "tree")])
def test_a_narrow_page_opens_on_it_and_nothing_spills(browser, tmp_path, width, role):
    tax = three_batches()
    url = Path(tax.export(tmp_path / "topics.html")).as_uri()
    with browser.new_context(offline=True, viewport={"width": width, "height": 800}) as context:
        page = context.new_page()
        faults = watch(page, url)
        page.goto(url)
        expect(page.get_by_role(role)).to_be_visible()
        button(page, "Outline").click()
        line = row(page, tax.trends().index[0])
        expect(line.get_by_role("img")).to_be_visible()
        expect(line).to_contain_text("new: ")
        for part in ".tie-explorer", ".tie-frame":
            assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth")
        assert faults == []


def test_an_unknown_view_is_refused():
    with pytest.raises(ValueError, match="'sunburst', 'tree' or 'outline', not 'table'"):
        three_batches().explore(view="table")
