"""Themes, sizes, accessibility, and a page or kernel that goes away."""

import pytest
from playwright.sync_api import expect

from tests.ui.conftest import IMPORTS
from tests.ui.lab import button, click

pytestmark = pytest.mark.browser


@pytest.fixture(params=[False, True], ids=["light", "dark"])
def dark(request, notebook, evolved):
    if request.param:
        notebook.theme(dark=True)
    yield request.param
    if request.param:
        notebook.theme(dark=False)


def test_it_follows_the_theme_and_passes_axe_in_each_state(evolved, dark, axe, ids):
    assert (evolved.get_attribute("data-dark") is not None) == dark
    assert axe(evolved) == []
    click(evolved, ids("Fruit"))
    expect(evolved.locator(".tie-document")).to_have_count(20)
    expect(evolved.locator("[data-stale]")).to_have_count(0)
    assert axe(evolved) == []
    for name in "Tree", "Step through", "What if…":
        button(evolved, name).click()
        expect(evolved.locator("[data-stale]:visible")).to_have_count(0)
        assert axe(evolved) == []


@pytest.mark.parametrize("width", [600, 1400])
def test_labels_stay_on_their_arcs_and_nothing_spills(notebook, width):
    names = [
        "Donaudampfschifffahrtsgesellschaft",
        "機械学習と自然言語処理の研究",
        "معالجة اللغات الطبيعية",
        "a b " * 20,
    ]
    explorer = notebook.show(
        f"names = {names}\n"
        "paths = [(names[n % 4], names[n % 3], f'{n} {names[n % 4]}') for n in range(30)]\n"
        "paths = [path for n, path in enumerate(paths) for _ in range(n + 1)]\n"
        "tax = Taxonomy().fit(['tea'] * len(paths), categories=paths); tax.add(['tea']); tax.explore()"
    )
    size = notebook.page.viewport_size
    try:
        notebook.resize(width)
        explorer.locator(".tie-frame").scroll_into_view_if_needed()
        # For each line or block of text, the arcs under its letters.
        under = explorer.locator(".tie-arc-labels text").evaluate_all(
            """texts => texts.map(text => [...new Set(
                Array.from({length: text.getNumberOfChars()}, (_, i) => {
                    const {x, y, width, height} = text.getExtentOfChar(i);
                    const middle = new DOMPoint(x + width / 2, y + height / 2);
                    const point = middle.matrixTransform(text.getScreenCTM());
                    return document.elementFromPoint(point.x, point.y).closest('.tie-arc')?.id;
                })
            )])"""
        )
        assert len(under) > 20
        assert explorer.locator(".tie-arc-labels textPath").count()
        assert [arcs for arcs in under if len(arcs) != 1 or arcs == [None]] == []
        assert explorer.evaluate("root => root.scrollWidth <= root.clientWidth")
    finally:
        notebook.page.set_viewport_size(size)


def test_arcs_move_smoothly_unless_less_motion_is_preferred(notebook, explorer, ids):
    zoom = f"""root => {{
        const arc = root.querySelector('[data-node="{ids("Food")}"]');
        for (const _ of [1, 2]) arc.dispatchEvent(new MouseEvent('click', {{bubbles: true}}));
        return !!root.querySelector('[data-moving]');
    }}"""
    assert not explorer.evaluate(zoom)
    button(explorer, "All").click()
    button(explorer, "Clear the selection").click()
    notebook.page.emulate_media(reduced_motion="no-preference")
    try:
        assert explorer.evaluate(zoom)
    finally:
        notebook.page.emulate_media(reduced_motion="reduce")


def test_it_is_busy_while_python_works(notebook):
    explorer = notebook.show(
        "import time; tax = fitted(); add = tax.add\n"
        "tax.add = lambda docs, **options: time.sleep(1) or add(docs, **options)\n"
        "tax.explore(queue=[week(1)])"
    )
    button(explorer, "Next batch").click()
    expect(explorer.locator(".tie-busy")).to_have_text("Adding Batch 1…")
    expect(explorer).to_have_attribute("data-step", "1")
    expect(explorer.locator(".tie-busy")).to_be_empty()


def test_it_says_when_another_cell_keeps_python_from_answering(notebook, explorer, ids):
    sea, kernel = ids("Sea"), f"{notebook.PANEL}.sessionContext.session.kernel"
    notebook.page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(600)'}})")
    try:
        click(explorer, sea)
        expect(explorer.locator(".tie-notice")).to_contain_text("Waiting for Python")
    finally:
        notebook.page.evaluate(f"{kernel}.interrupt()")
    expect(explorer.locator(".tie-notice")).to_have_count(0)
    expect(explorer.locator(".tie-document")).to_have_count(20)


def test_it_survives_a_page_reload(notebook, evolved, ids):
    click(evolved, ids("Sea"))
    expect(evolved.locator(".tie-document")).to_have_count(20)
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    expect(evolved.locator(".tie-inspector .tie-title")).to_have_text("Sea")
    button(evolved, "Undo").click()
    expect(evolved).to_have_attribute("data-step", "0")


def test_a_reload_in_the_past_brings_pythons_selection_back_to_the_present(notebook, evolved, ids):
    click(evolved, ids("Food"))
    now = notebook.value("ex.selected_documents")
    evolved.get_by_role("slider").press("Home")
    expect(evolved).to_have_attribute("data-step", "0")
    assert len(notebook.value("ex.selected_documents")) == 48 < len(now)
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    expect(evolved.locator(".tie-document")).to_have_count(20)
    assert notebook.value("ex.selected_documents") == now


def test_full_screen_gives_the_picture_the_room(notebook, evolved):
    picture = evolved.locator(".tie-sunburst")
    before = picture.get_attribute("height")
    button(evolved, "Full screen").click()
    expect(picture).not_to_have_attribute("height", before)
    assert float(picture.get_attribute("height")) > float(before)
    button(evolved, "Full screen").click()
    expect(picture).to_have_attribute("height", before)


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_without_its_kernel_it_says_so_and_still_steps(notebook, evolved, end):
    expect(evolved.locator(".tie-news")).not_to_contain_text("Looking for")
    session = f"{notebook.PANEL}.sessionContext"
    notebook.page.evaluate(f"{session}.{end}()")
    try:
        button(evolved, "Step through").click()
        button(evolved, "Next operator").click()
        expect(evolved.locator(".tie-card")).to_contain_text("What it changed")
        expect(evolved.locator(".tie-notice")).to_contain_text("The kernel is gone")
        expect(button(evolved, "Undo")).to_be_disabled()
    finally:
        if end == "shutdown":
            notebook.page.evaluate(f"{session}.changeKernel({{name: 'python3'}}).then(() => {{}})")
        notebook.wait_for_kernel()
        notebook.run(IMPORTS)
