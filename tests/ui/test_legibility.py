"""What the explorer shows can be read and reached, and is so."""

import re
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download, lit
from tests.view.shelves import NEW_WORDS, documents, fitted

pytestmark = pytest.mark.browser
SVG = "{http://www.w3.org/2000/svg}"
NEWS = "from tests.ui.test_trends import three_batches; tax = three_batches(); tax.explore()"
LONG_NAMES = [
    "interpolation, approximation, algorithm",
    "distribution, probability, statistic",
    "polynomial, series, coefficients",
    "frequency, filter, signal",
    "communication, networks, vehicles",
    "encryption, clipper chip",
    "classification, regression",
    "verify identity, source of funds",
]


@contextmanager
def width_of(notebook, width):
    size = notebook.page.viewport_size
    notebook.resize(width)
    try:
        yield
    finally:
        notebook.page.set_viewport_size(size)


def is_inside(part, frame):
    inner, outer = part.bounding_box(), frame.bounding_box()
    return outer["y"] <= inner["y"] and inner["y"] + inner["height"] <= outer["y"] + outer["height"]


def test_the_main_topics_are_named_in_full_at_a_notebooks_width(notebook):
    explorer = notebook.show(
        f"names, sizes = {LONG_NAMES}, [50, 40, 30, 25, 20, 12, 8, 4]\n"
        "paths = [(name, f'part {n % 2}') for name, size in zip(names, sizes) for n in range(size)]\n"
        "Taxonomy().fit(['tea'] * len(paths), categories=paths).explore()"
    )
    with width_of(notebook, 900):
        written = explorer.locator(".tie-arc-labels > *, .tie-rim text").all_text_contents()
    assert {name.replace(" ", "") for name in LONG_NAMES} <= {text.replace(" ", "") for text in written}


def test_the_picture_has_the_room_of_the_idle_inspector_and_of_the_chart(evolved):
    expect(evolved.locator(".tie-inspector")).to_be_hidden()
    frame = evolved.locator(".tie-frame")
    height = frame.bounding_box()["height"]
    button(evolved, "Quality for time").click()
    expect(evolved.locator(".tie-point.tie-evolving")).to_be_visible()
    assert frame.bounding_box()["height"] < height
    button(evolved, "Quality for time").click()
    expect(evolved.locator(".tie-plot")).to_be_hidden()


def test_under_tie_plus_the_news_is_lit_and_quoted_and_the_operators_wait(notebook, axe):
    explorer = notebook.show(NEWS)
    new = notebook.value("int(tax.trends().index[0])")
    example = explorer.locator(".tie-example")
    expect(example).not_to_be_empty()
    assert example.text_content() in notebook.value(f"tax.get_documents({new})['text'].tolist()")
    assert lit(explorer)[new] == "new"
    assert set(lit(explorer).values()) <= {"new", "formed"}
    expect(explorer).not_to_contain_text("merge_doc")
    assert axe(explorer) == []

    explorer.get_by_role("button", name="Show its").click()
    assert "merge_doc" in lit(explorer).values()
    expect(explorer.locator("ol .tie-entry").first).to_be_attached()
    explorer.get_by_role("button", name="Hide its").click()
    assert "merge_doc" not in lit(explorer).values()


def test_a_long_description_leaves_the_documents_in_sight(notebook):
    notebook.run(
        "from tie_widget.namers import Title\n"
        "class Wordy:\n"
        "    def titles(self, topics):\n"
        "        return [Title(f'Topic {n}', 'It goes on and on. ' * 20) for n, _ in enumerate(topics)]\n"
        "tax = Taxonomy(namer=Wordy()).fit(pd.concat([week(1), week(2), week(3)]), id='id'); tax.add(week(4))"
    )
    explorer = notebook.show("ex = tax.explore(); ex.selected_node = int(tax.nodes['size'][1:].idxmax()); ex")
    description, panel = explorer.locator(".tie-description"), explorer.locator(".tie-inspector .tie-scroll")
    expect(description).to_be_visible()
    expect(explorer.locator(".tie-curve")).to_be_visible()
    assert is_inside(explorer.locator(".tie-document").nth(2), panel)
    clamped = description.bounding_box()["height"]
    description.click()
    assert description.bounding_box()["height"] > 2 * clamped


def test_a_documents_metadata_names_are_on_one_line(explorer, ids):
    click(explorer, ids("Sea"))
    explorer.locator(".tie-document summary").first.click()
    for name in "year", "shelf":
        assert explorer.locator("dt", has_text=name).bounding_box()["height"] < 20


def test_values_have_plain_letters_and_keep_their_colours_when_a_batch_arrives(notebook, explorer):
    def keys():
        return explorer.locator(".tie-key").evaluate_all(
            "all => all.map(({title, firstChild: it}) => [title, it.dataset.glyph, it.style.cssText])"
        )

    explorer.get_by_label("Colour").select_option("shelf")
    expect(explorer.locator(".tie-key")).to_have_count(5)
    before = keys()
    assert [sign for _, sign, _ in before] == list("ABCDE")
    notebook.run("tax.add(documents(NEW_WORDS, 40, 'sky')); tax.add(documents(WORDS['Music',], 9, 'more'))")
    expect(explorer).to_have_attribute("data-step", "2")
    expect(explorer.locator(".tie-key")).to_have_count(6)
    assert keys()[:5] == before
    notebook.run("tax.add(pd.concat(documents(f'word{n} tea', 30, f'{n}-') for n in range(12)))")
    expect(explorer.locator(".tie-key").last).to_have_text("others")
    assert keys()[:5] == before


def test_a_narrow_tree_has_whole_names_and_names_its_root(notebook, explorer, ids):
    button(explorer, "Tree").click()
    with width_of(notebook, 370):
        expect(explorer.locator(".tie-row")).to_have_text(["All 120", "Food 48 ›", "Travel 48 ›", "Music 24"])
        notebook.run("ex.selected_node = 'Sea'")
        expect(explorer.locator(".tie-row[aria-selected]")).to_have_text("Sea 24")
        assert "Travel" in ElementTree.parse(download(explorer, "Picture as SVG")).getroot().itertext()


@pytest.mark.parametrize("view", ["tree", "outline"])
def test_stepping_keeps_the_lit_topic_in_sight(notebook, view):
    explorer = notebook.show(
        "texts = [f'kind{n} sort{n} word{m}' for n in range(45) for m in range(2)]\n"
        "tax = Taxonomy(policy='tie').fit(texts, categories=[f'Kind {n // 2}' for n in range(90)])\n"
        f"change = tax.add(['kind0 {NEW_WORDS}']); tax.explore(view={view!r})"
    )
    button(explorer, "Step through").click()
    for node in notebook.value("change.operations['node'].tolist()"):
        button(explorer, "Next operator").click()
        assert is_inside(explorer.locator(f'[data-node="{node}"][data-lit]'), explorer.locator(".tie-frame"))


def test_a_saved_picture_has_the_whole_scale_and_the_search_words(explorer):
    explorer.get_by_label("Colour").select_option("cohesion")
    picture = ElementTree.parse(download(explorer, "Picture as SVG")).getroot()
    assert len(picture.findall(f".//{SVG}stop")) == 3
    explorer.get_by_role("searchbox").fill("yeast dough")
    expect(explorer.get_by_label("Legend")).to_contain_text("found")
    picture = ElementTree.parse(download(explorer, "Picture as SVG")).getroot()
    assert "yeast dough" in " ".join(picture.itertext())


def test_the_next_page_opens_at_its_top(explorer, ids):
    click(explorer, ids("Food"))
    rows, panel = explorer.locator(".tie-document"), explorer.locator(".tie-inspector .tie-scroll")
    rows.nth(19).scroll_into_view_if_needed()
    button(explorer, "Next page").click()
    expect(explorer.locator(".tie-list-bar")).to_contain_text("21–40")
    assert is_inside(rows.first, panel)


def test_the_dashed_wedge_lists_its_own_documents(notebook, explorer, ids):
    notebook.run("tax.assign([f'Fruit{n}' for n in range(12)], 'Food')")
    explorer.locator(f'[data-loose="{ids("Food")}"]').click()
    expect(explorer.locator(".tie-document")).to_have_count(12)
    assert set(notebook.value("ex.selected_documents")) == {f"Fruit{n}" for n in range(12)}


def test_a_document_that_fits_no_topic_says_so(notebook):
    explorer = notebook.show(
        "Taxonomy().fit(['red apples', 'late trains'], categories=['Fruit', 'Rail'])"
        ".preview(['zebra']).explore()"
    )
    button(explorer, "Where did the batch go?").click()
    expect(explorer.locator(".tie-source")).to_contain_text("in no topic")


def test_after_a_merge_the_inspector_shows_what_came_of_it(notebook, explorer, ids):
    click(explorer, ids("Sea"))
    notebook.run("tax.merge(['Rail', 'Sea'])")
    expect(explorer).to_have_attribute("data-step", "1")
    expect(explorer.locator(".tie-inspector .tie-facts")).to_contain_text("48 documents")


def test_only_the_widget_advises_a_rebuild(notebook, browser, tmp_path):
    tax = fitted()
    assert tax.add(documents(NEW_WORDS, 1000, "sky")).rebuild_advised
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(Path(tax.export(tmp_path / "topics.html")).as_uri())
        expect(page.locator(".tie-headline")).to_be_visible()
        expect(page.locator(".tie-explorer")).not_to_contain_text("regenerate()")
    explorer = notebook.show("tax = fitted(); tax.add(documents(NEW_WORDS, 1000, 'sky')); tax.explore()")
    expect(explorer.locator(".tie-advice")).to_contain_text("regenerate()")


def test_another_policys_step_through_does_not_open_with_ties_rule(notebook):
    explorer = notebook.show("tax = fitted('ica'); tax.add(week(1)); tax.explore()")
    button(explorer, "Step through").click()
    expect(explorer.locator(".tie-card")).to_contain_text("ica has its own rule")
    expect(explorer.locator(".tie-card")).not_to_contain_text("μ")


def test_a_card_tells_nameless_topics_apart(notebook):
    explorer = notebook.show(
        "from tie_widget.policies import Policy, operators\n"
        "class Nesting(Policy):\n"
        "    def evolve(self, tree, rows):\n"
        "        placements = self.place(tree, rows)\n"
        "        one = operators.insert_child(tree, 0, rows[:9], 'New.')\n"
        "        other = operators.insert_child(tree, 0, rows[9:], 'New.')\n"
        "        operators.move_cluster(tree, one, other, 'Alike.')\n"
        "        return placements\n"
        "tax = fitted(Nesting()); change = tax.add(week(1)); tax.explore()"
    )
    one, other = notebook.value("change.operations['node'][:2].tolist()")
    explorer.locator("ol .tie-entry", has_text="move_cluster").click()
    expect(explorer.locator(".tie-effect")).to_have_text(
        re.compile(f"new topic {one} moved from .* to new topic {other}")
    )


def test_stepping_one_side_of_a_comparison_leaves_the_others_highlights(notebook):
    both = notebook.show("tax = fitted(); both = compare(tax.preview(week(1)), tax.preview(week(1))); both")
    expect(both.last.locator("[data-lit]").first).to_be_attached()
    before = lit(both.last)
    button(both.first, "Step through").click()
    button(both.first, "Next operator").click()
    assert notebook.value("bool(both.left.selected_documents), both.right.selected_documents") == (True, [])
    assert lit(both.last) == before


def test_the_chart_gives_times_to_the_millisecond(notebook):
    explorer = notebook.show(
        "import time; from tie_widget.policies import Tie\n"
        "class Slow(Tie):\n"
        "    def evolve(self, tree, rows):\n"
        "        time.sleep(0.11)\n"
        "        return super().evolve(tree, rows)\n"
        "tax = fitted(Slow()); change = tax.add(week(1)); tax.explore(queue=[week(2)])"
    )
    explorer.locator(".tie-point.tie-evolving").hover(force=True)
    tip = explorer.locator(".tie-timeline .tie-tip").inner_text()
    number, unit = re.search(r"([\d.]+) (ms|s)\b", tip).groups()
    seconds = float(number) / {"ms": 1000, "s": 1}[unit]
    assert seconds == pytest.approx(notebook.value("change.seconds"), rel=0.01)
