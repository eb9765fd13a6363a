"""The researcher: zooming, reading, searching, and taking things back to Python or to a file."""

import re
import struct
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download, lit
from tie_widget.view.palette import PALETTE

pytestmark = pytest.mark.browser


def test_a_click_shows_labels_and_documents_and_reaches_python(notebook, explorer, ids):
    click(explorer, ids("Rail"))
    expect(explorer.locator(".tie-labels li").first).to_have_text(
        notebook.value(f"tax.nodes['labels'][{ids('Rail')}][0]")
    )
    expect(explorer.locator(".tie-document")).to_have_count(20)
    button(explorer, "Next page").click()
    expect(explorer.locator(".tie-document")).to_have_count(4)
    assert notebook.value("ex.selected_node, ex.selected_documents") == (
        ids("Rail"),
        [f"Rail{n}" for n in range(24)],
    )

    document = explorer.locator(".tie-document").first
    id = document.locator("bdi").inner_text()
    document.locator("summary").click()
    expect(document.locator(".tie-whole p")).to_have_text(notebook.value(f"tax.documents['text'][{id!r}]"))
    expect(document.locator("dt")).to_have_text(["year", "shelf"])
    document.get_by_role("checkbox").check()
    assert notebook.value("ex.selected_documents") == [id]


def test_python_can_select_a_node_or_documents(notebook, explorer, ids):
    notebook.run("ex.selected_node = 'Sea'")
    expect(explorer.locator(".tie-inspector .tie-title")).to_have_text("Sea")
    notebook.run("ex.selected_documents = ['Music1', 'Music2']")
    expect(explorer.locator(".tie-document")).to_have_count(2)
    expect(explorer.get_by_label("Legend")).to_contain_text("2 documents selected")
    assert set(lit(explorer)) == {0, ids("Music")}
    click(explorer, ids("Sea"))
    expect(explorer.locator(".tie-document")).to_have_count(20)
    assert (lit(explorer), notebook.value("len(ex.selected_documents)")) == ({}, 24)


def test_both_pictures_share_the_zoom_and_the_breadcrumb_leads_back(explorer, ids):
    music = explorer.locator(f'[data-node="{ids("Music")}"]')
    click(explorer, ids("Food"))
    click(explorer, ids("Food"))
    expect(explorer.locator(".tie-crumb")).to_have_text(["All", "Food"])
    expect(music).to_have_count(0)
    button(explorer, "Tree").click()
    expect(explorer.locator(".tie-row")).to_have_count(3)
    expect(explorer.locator("[aria-selected]")).to_have_attribute("data-node", str(ids("Food")))
    button(explorer, "All").click()
    expect(music).to_be_visible()


def test_the_tree_collapses(explorer, ids):
    button(explorer, "Tree").click()
    expect(explorer.locator(".tie-row")).to_have_count(8)
    explorer.locator(f'[data-node="{ids("Travel")}"]').dblclick()
    expect(explorer.locator(".tie-row")).to_have_count(6)


def test_the_keyboard_walks_and_zooms_without_moving_the_notebook(notebook, explorer):
    explorer.get_by_role("tree").focus()
    for key in "ArrowDown", "ArrowDown", "Enter", "ArrowRight", "ArrowDown", "b":
        notebook.page.keyboard.press(key)
    expect(explorer.locator(".tie-inspector .tie-title")).to_have_text("Sea")
    expect(explorer.locator(".tie-crumb")).to_have_text(["All", "Travel"])
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)
    notebook.page.keyboard.press("Escape")
    assert notebook.value("ex.selected_node") is None


def test_a_search_lights_the_nodes_with_matches(notebook, explorer, ids):
    explorer.get_by_role("searchbox").press_sequentially("yeast")
    wanted = notebook.value("tax.documents.index[tax.documents['text'].str.contains('yeast')].tolist()")
    expect(explorer.get_by_label("Legend")).to_contain_text(f"{len(wanted)} documents found")
    assert set(lit(explorer)) == {0, ids("Food"), ids("Bread")}
    expect(explorer.locator("mark").first).to_have_text("yeast")
    assert sorted(notebook.value("ex.selected_documents")) == sorted(wanted)


@pytest.mark.parametrize(
    ("mode", "legend"),
    [
        ("growth", "growth in this step"),
        ("cohesion", "cohesion μ"),
        ("year", "mean year"),
        ("shelf", "flour"),
    ],
)
def test_each_colour_mode_recolours_and_explains_itself(evolved, mode, legend):
    def fills():
        return evolved.locator(".tie-arc").evaluate_all("arcs => arcs.map(arc => arc.getAttribute('fill'))")

    evolved.get_by_label("Colour").select_option("branch")
    before = fills()
    evolved.get_by_label("Colour").select_option(mode)
    expect(evolved.get_by_label("Legend")).to_contain_text(legend)
    assert fills() != before
    assert len(set(fills())) > 2


def test_each_lit_arc_has_its_operators_sign_and_names_hold_still_as_the_colours_change(evolved):
    def signs():
        return sorted("".join(evolved.locator(".tie-glyphs").all_text_contents()))

    def names():
        return evolved.locator(".tie-arc-labels text").evaluate_all(
            "texts => texts.map(text => [text.textContent, text.getBoundingClientRect().x])"
        )

    wide = {node: operator for node, operator in lit(evolved).items() if node}
    before, glyphs = names(), [PALETTE["operators"][operator]["glyph"] for operator in wide.values()]
    assert len(glyphs) > 2
    assert signs() == sorted(glyphs)
    evolved.get_by_label("Colour").select_option("branch")
    assert (signs(), names()) == ([], before)


def test_a_columns_values_are_asked_for_once_as_the_menu_opens(notebook, explorer):
    notebook.run("asked = []; ex.on_msg(lambda _, message, __: asked.append(message['ask'].get('column')))")
    explorer.get_by_label("Colour").focus()
    notebook.page.wait_for_timeout(1000)
    assert notebook.value("asked[:1]") == ["year"]
    for column in "shelf", "year", "shelf":
        explorer.get_by_label("Colour").select_option(column)
        expect(explorer.get_by_label("Legend")).to_contain_text(column)
    assert notebook.value("asked") == ["year", "shelf"]


def test_a_result_shows_the_passage_that_matched(notebook):
    explorer = notebook.show("Taxonomy().fit(['plain words ' * 80 + 'then a comet came', 'tea']).explore()")
    explorer.get_by_role("searchbox").fill("comet")
    expect(explorer.locator(".tie-excerpt")).to_have_text(re.compile(r"^….{20,45}comet came$"))
    expect(explorer.get_by_label("Colour")).to_be_disabled()
    button(explorer, "Clear the selection").click()
    expect(explorer.get_by_role("searchbox")).to_have_value("")
    expect(explorer.get_by_label("Colour")).to_be_enabled()


def test_every_level_of_a_small_deep_tree_is_named(notebook):
    explorer = notebook.show(
        "paths = [[f'{chr(97 + at)}{n >> (4 - at)}' for at in range(5)] for n in range(32)]\n"
        "tax = Taxonomy().fit(['tea'] * 32, categories=paths); tax.explore()"
    )
    names = explorer.locator(".tie-arc-labels text").all_text_contents()
    assert sorted(names) == sorted(notebook.value("tax.nodes['name'][1:].tolist()"))


def test_documents_in_no_subtopic_have_a_wedge_that_says_so(notebook, explorer, ids):
    notebook.run("tax.assign([f'Fruit{n}' for n in range(12)], 'Food')")
    wedge = explorer.locator(f'[data-loose="{ids("Food")}"]')
    wedge.hover()
    expect(explorer.locator(".tie-stage .tie-tip")).to_contain_text("12 documents at")
    wedge.click()
    expect(explorer.locator(".tie-inspector .tie-facts")).to_contain_text("12 in none of them")


def test_slivers_become_one_arc_that_leads_to_them(notebook):
    explorer = notebook.show(
        "paths = ['Big'] * 2000 + [f'Small {n}' for n in range(60)]\n"
        "tax = Taxonomy().fit(['tea'] * len(paths), categories=paths)\n"
        "tax.rename('Small 59', 'Last'); tax.explore()"
    )
    expect(explorer.locator(".tie-arc")).to_have_count(2)
    expect(explorer.locator("[data-more]")).to_have_attribute("data-below", "rename")
    explorer.locator("[data-more]").click()
    expect(explorer.locator('.tie-row[data-lit="rename"]')).to_contain_text("Last")
    explorer.locator("[data-more]").click()
    expect(explorer.locator(".tie-row")).to_have_count(62)


def test_the_picture_saves_as_svg_and_png(evolved):
    picture = ElementTree.parse(download(evolved, "Picture as SVG")).getroot()
    assert {"Music", "insert_sibling"} <= set(" ".join(picture.itertext()).split())
    png = download(evolved, "Picture as PNG").read_bytes()
    assert png[1:4] == b"PNG"
    assert struct.unpack(">I", png[16:20])[0] == int(2 * float(picture.get("width")))


def test_users_text_stays_text_on_the_page_and_in_the_csv(notebook):
    markup = '<img src=x onerror="alert(1)"></script>'
    explorer = notebook.show(
        f"tax = Taxonomy().fit(['=1+1 \"é\"', {markup!r}], id=[{markup!r}, '@b'], categories=['Odd'] * 2)\n"
        f"tax.rename('Odd', {markup!r}); tax.explore()"
    )
    click(explorer, 1)
    expect(explorer.locator(".tie-inspector .tie-title")).to_have_text(markup)
    expect(explorer.locator(".tie-excerpt").get_by_text(markup)).to_be_visible()
    expect(explorer.locator("img")).to_have_count(0)
    table = pd.read_csv(download(explorer, "Selected documents as CSV"))
    assert table.to_numpy().tolist() == [[markup, 1, markup, '\'=1+1 "é"'], ["'@b", 1, markup, markup]]


def test_a_comparison_links_the_selection_by_documents(notebook, ids):
    both = notebook.show(
        "tax = fitted(); other = tax.at(0); other.move('Rail', under='Music'); compare(tax, other)"
    )
    expect(both).to_have_count(2)
    click(both.first, ids("Travel"))
    expect(both.last.get_by_label("Legend")).to_contain_text("48 documents selected")
    assert set(lit(both.last)) == {0, *map(ids, ["Travel", "Sea", "Music", "Rail"])}
    left, right = both.first.bounding_box(), both.last.bounding_box()
    assert (left["y"], left["x"] + left["width"] <= right["x"]) == (right["y"], True)


def test_two_explorers_are_independent_and_leave_the_notebook_alone(notebook, ids):
    both = notebook.show("tax = fitted(); display(tax.explore(), fitted().explore())")
    expect(both).to_have_count(2)
    click(both.first, ids("Sea"))
    button(both.first, "Tree").click()
    expect(both.last.locator(".tie-sunburst")).to_be_visible()
    expect(both.last.locator("[aria-selected]")).to_have_count(0)
    outsiders = notebook.page.evaluate(
        """() => {
            const sheet = [...document.styleSheets]
                .find(it => it.cssRules[0]?.selectorText === '.tie-explorer');
            const selectors = rules => [...rules]
                .flatMap(it => it.selectorText ?? selectors(it.cssRules ?? []));
            return selectors(sheet.cssRules).filter(it => !it.includes('.tie-') ||
                [...document.querySelectorAll(it)].some(element => !element.closest('.tie-explorer')));
        }"""
    )
    assert outsiders == []


def test_the_tree_counts_a_searchs_results_in_each_row(notebook, explorer, ids):
    button(explorer, "Tree").click()
    explorer.get_by_role("searchbox").fill("piano")
    hits = notebook.value("int(tax.documents['text'].str.contains('piano').sum())")
    expect(explorer.locator(f'[data-node="{ids("Music")}"]')).to_contain_text(f"{hits} of 24")


def test_escape_closes_one_thing_at_a_time_and_the_keyboard_stays_in_the_explorer(notebook, explorer, ids):
    keyboard, title = notebook.page.keyboard, explorer.locator(".tie-inspector .tie-title")
    click(explorer, ids("Music"))
    for opener in explorer.locator(".tie-menu summary"), explorer.locator(".tie-document summary").first:
        opener.press("Enter")
        expect(explorer.locator("details[open]")).to_have_count(1)
        keyboard.press("Escape")
        expect(explorer.locator("details[open]")).to_have_count(0)
        expect(title).to_have_text("Music")
    button(explorer, "Clear the selection").press("Enter")
    expect(title).to_have_count(0)
    expect(explorer.locator(".tie-frame")).to_be_focused()
