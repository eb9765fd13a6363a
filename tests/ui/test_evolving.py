"""The teacher: playing batches, stepping through operators, and going through history."""

import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, lit, spot
from tie_widget.view.palette import PALETTE

pytestmark = pytest.mark.browser
OPERATIONS = "list(zip(tax.history[-1].operations['operator'], tax.history[-1].operations['node'].tolist()))"


def test_a_played_batch_lights_the_touched_nodes_and_adds_a_point_to_the_chart(notebook):
    explorer = notebook.show("tax = fitted(); tax.explore(queue=[week(1), week(2)])")
    assert lit(explorer) == {}
    expect(explorer.locator(".tie-point")).to_have_count(0)
    button(explorer, "Next batch").click()
    expect(explorer.locator(".tie-point.tie-evolving")).to_have_count(1)

    operations, ranks = notebook.value(OPERATIONS), list(PALETTE["operators"])
    weakest_first = sorted(operations, key=lambda operation: -ranks.index(operation[0]))
    assert lit(explorer) == {node: operator for operator, node in weakest_first}
    assert "insert_sibling" in lit(explorer).values()
    expect(explorer.locator(".tie-point.tie-regenerating")).to_have_count(1)
    assert notebook.value("len(tax.history)") == 2


def test_play_runs_through_the_queue_until_paused(notebook):
    explorer = notebook.show("tax = fitted(); tax.explore(queue=[week(n) for n in range(1, 5)])")
    explorer.evaluate(
        """root => new MutationObserver(() => root.dataset.step === '2' && !root.paused &&
            (root.paused = true, root.querySelector('[aria-label=Pause]').click())
        ).observe(root, {attributes: true})"""
    )
    button(explorer, "Play").click()
    expect(explorer).to_have_attribute("data-step", "2")
    notebook.page.wait_for_timeout(2500)
    assert notebook.value("len(tax.history)") == 3
    button(explorer, "Play").click()
    expect(button(explorer, "Replay the history")).to_be_visible()
    assert notebook.value("len(tax.history)") == 5


def test_a_batch_added_in_another_cell_shows_at_once(notebook, explorer):
    expect(explorer.locator(".tie-timeline")).to_be_hidden()
    notebook.run("tax.add(week(1), name='From Python')")
    button(explorer, "Quality for time").click()
    expect(explorer.locator(".tie-point.tie-evolving")).to_be_visible()
    expect(explorer.locator(".tie-headline")).to_contain_text("From Python")
    expect(explorer.locator(".tie-headline")).to_contain_text("19 documents")


def test_the_legend_counts_and_filters(notebook, evolved):
    merged = [node for operator, node in notebook.value(OPERATIONS) if operator == "merge_doc"]
    evolved.get_by_label("Legend").get_by_role("button", name=f"merge_doc {len(merged)}").click()
    assert lit(evolved) == dict.fromkeys(merged, "merge_doc")
    expect(evolved.locator("ol .tie-entry")).to_have_count(len(merged))


def test_the_tooltip_lists_every_operator_that_touched_a_node(notebook, evolved):
    new = next(node for operator, node in notebook.value(OPERATIONS) if operator == "insert_sibling")
    notebook.page.mouse.move(*spot(evolved, new))
    expect(evolved.locator(".tie-stage .tie-tip-line")).to_have_text(["insert_sibling", "label_cluster"])


@pytest.mark.parametrize("story_bytes", [200_000, 0])
def test_stepping_shows_the_tree_as_each_operator_left_it(notebook, story_bytes):
    notebook.run(f"from tie_widget.view import scene; scene.STORY_BYTES = {story_bytes}")
    explorer = notebook.show("tax = fitted(); change = tax.add(week(1)); tax.explore()")
    notebook.run("scene.STORY_BYTES = 200_000")
    button(explorer, "Step through").click()
    far = notebook.value("int((change.placements['standing'] == 'far').sum())")
    expect(explorer.locator(".tie-card")).to_contain_text(f"{far} far")

    size, nodes = 120, set(notebook.value("tax.at(0).nodes.index.tolist()"))
    for operation in notebook.value("change.operations.to_dict('records')"):
        drawn = explorer.locator("[data-node]").evaluate_all("marks => marks.map(mark => +mark.dataset.node)")
        assert set(drawn) == nodes
        button(explorer, "Next operator").click()
        size, nodes = size + len(operation["documents"]), nodes | {operation["node"]}
        assert lit(explorer) == {operation["node"]: operation["operator"]}
        expect(explorer.locator(".tie-card")).to_contain_text(operation["reason"])
        expect(explorer.locator('[data-node="0"]')).to_contain_text(str(size))
    expect(button(explorer, "Next operator")).to_be_disabled()


def test_a_case_keeps_its_nodes_figures_and_documents_on_show_through_its_operators(notebook, evolved, ids):
    arrived = f"change.placements.query('closest == {ids('Fruit')}').sort_values('similarity')"
    judged = notebook.value(f"[f'{{row.standing}} {{row.similarity:.3f}}' for row in {arrived}.itertuples()]")
    evolved.locator("li:has(.tie-finding)", has_text="Fruit").locator(".tie-entry").first.click()
    links = evolved.locator(".tie-chain button")
    expect(links.last).to_have_text("alter_label")
    for link in links.all():
        link.click()
        expect(evolved.locator(".tie-card")).to_have_attribute("data-operator", link.inner_text())
        expect(evolved.locator(".tie-inspector .tie-title")).to_have_text("Fruit")
        expect(evolved.locator(".tie-document .tie-tally")).to_have_text(judged)


def test_the_strip_has_a_dot_for_each_document_that_arrived(notebook, evolved, ids):
    click(evolved, fruit := ids("Fruit"))
    standings = notebook.value(f"change.placements.query('closest == {fruit}')['standing'].tolist()")
    expect(evolved.locator(".tie-dot")).to_have_count(len(standings))
    expect(evolved.locator('.tie-dot[data-list="far"]')).to_have_count(standings.count("far"))
    evolved.get_by_label("Which documents").select_option("far")
    expect(evolved.locator(".tie-document")).to_have_count(standings.count("far"))


def test_scrubbing_changes_the_taxonomy_only_on_restore(notebook, evolved):
    evolved.get_by_role("slider").click(position={"x": 14, "y": 10})
    expect(evolved.locator(".tie-notice")).to_contain_text("Looking back at Fit")
    expect(evolved.locator('[data-node="0"]')).to_contain_text("120")
    assert notebook.value("len(tax.documents)") == 139
    button(evolved, "Back to now").click()
    expect(evolved).to_have_attribute("data-step", "1")
    evolved.get_by_role("slider").press("ArrowLeft")
    button(evolved, "Restore").click()
    expect(evolved.locator(".tie-notice")).to_have_count(0)
    assert notebook.value("len(tax.documents)") == 120


def test_the_chart_offers_and_names_the_measures_of_a_reference(notebook):
    explorer = notebook.show(
        "tax = fitted(reference=['Food/apple']); change = tax.add(week(1)); tax.explore()"
    )
    button(explorer, "Quality for time").click()
    measures = explorer.get_by_label("Quality measure")
    expect(measures.locator("option")).to_have_text(["LF+HF", "LP+HP", "LR+HR", "held-out cohesion"])
    measures.select_option("LR+HR")
    explorer.locator(".tie-point.tie-evolving").hover(force=True)
    quality = notebook.value("float(change.scores['LR'] + change.scores['HR'])")
    expect(explorer.locator(".tie-timeline .tie-tip")).to_contain_text(f"LR+HR {quality:.3f}")


def test_a_long_regeneration_line_waits_for_its_button(notebook):
    explorer = notebook.show("tax = fitted(); [tax.add([f'plum {n}']) for n in range(13)]; tax.explore()")
    button(explorer, "Quality for time").click()
    notebook.page.wait_for_timeout(1500)
    expect(explorer.locator(".tie-point.tie-regenerating")).to_have_count(0)
    explorer.get_by_role("button", name="Measure regenerating").click()
    expect(explorer.locator(".tie-point.tie-regenerating")).to_have_count(13)


def test_the_growth_tab_has_a_band_for_each_main_topic(notebook, evolved):
    button(evolved, "Growth").click()
    expect(evolved.locator(".tie-layer")).to_have_count(
        notebook.value("int((tax.nodes['depth'] == 1).sum())")
    )


def test_alter_centroid_gives_the_figures_that_the_next_batch_is_judged_by(notebook):
    explorer = notebook.show(
        "from tie_widget import datasets; lesson = datasets.lesson()\n"
        "tax = Taxonomy(policy='tie').fit(lesson.base, text='text', id='id', categories='subject')\n"
        "[tax.add(batch) for batch in lesson.batches[:3]]; tax.explore()"
    )
    following = "tax.preview(['Bake bread dough in the oven.']).placements[['cohesion', 'deviation']]"
    mean, deviation = notebook.value(f"{following}.iloc[0].tolist()")
    button(explorer, "Quality for time").click()
    button(explorer, "Step through").click()
    expect(explorer.locator(".tie-cases li")).to_have_count(4)
    for _ in range(4):
        button(explorer, "Next operator").click()
    effect = explorer.locator(".tie-effect")
    expect(effect).to_contain_text(f"μ {mean:.3f} ± σ {deviation:.3f}")
    expect(effect).to_be_in_viewport(ratio=1)
    button(explorer, "Stop stepping").click()
    expect(explorer.locator(".tie-plot")).to_be_visible()


def test_python_sees_the_step_on_show_and_a_later_topic_brings_back_the_present(notebook, evolved):
    evolved.get_by_role("slider").press("Home")
    expect(evolved).to_have_attribute("data-step", "0")
    assert notebook.value("len(ex.taxonomy.documents)") == 120
    new = next(node for operator, node in notebook.value(OPERATIONS) if operator == "insert_sibling")
    chosen = notebook.run(f"ex.selected_node = {new}", "sorted(ex.selected_documents)")
    assert chosen == notebook.value(f"sorted(tax.get_documents({new}).index)")
    expect(evolved).to_have_attribute("data-step", "1")
    expect(evolved.locator(".tie-inspector .tie-facts")).to_contain_text(f"node {new}")
    assert notebook.value("ex.taxonomy is tax")


def test_growth_tells_opened_nodes_from_those_split_off_and_those_that_shrank(notebook, evolved):
    new = sum(operator.startswith("insert_") for operator, _ in notebook.value(OPERATIONS))
    evolved.get_by_label("Colour").select_option("growth")
    expect(evolved.locator(".tie-key")).to_have_text([f"formed{new}"])
    notebook.run("tax.split(node(tax, 'Music'))")
    expect(evolved.locator(".tie-key-label").first).to_have_text("split or regrouped")
    notebook.run("tax.remove(['Sea0'])")
    expect(evolved.locator(".tie-key-label")).to_have_text(["shrank"])
