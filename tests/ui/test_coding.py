"""The analyst: settling the least sure documents, and making a topic."""

import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click
from tests.ui.test_correcting import reaches

pytestmark = pytest.mark.browser

MIXED = """
tax = fitted("tie+")
mixed = ["apple pear piano chord", "train ticket ferry deck", "flour oven anchor sail"]
tax.add([*mixed, "train ticket ferry deck cabin", "guitar melody drum"], id=[*"abcde"])
tax.explore()
"""


def settled(sheet, count):
    expect(sheet.get_by_role("status")).to_contain_text(f"{count} document")


def test_each_doubtful_document_is_settled_with_a_key(notebook, axe):
    explorer, keyboard = notebook.show(MIXED), notebook.page.keyboard
    unsure = notebook.value("tax.least_sure().reset_index().to_dict('records')")
    button(explorer, "Least sure…").click()
    sheet = explorer.get_by_role("dialog", name="Least sure documents")
    shown = sheet.get_by_role("region", name="Document")
    expect(shown).to_have_text(unsure[0]["text"])
    assert axe(explorer) == []

    for key, at in [("1", 1), ("u", 0), ("2", 1), ("s", 2)]:
        keyboard.press(key)
        expect(shown).to_have_text(unsure[at]["text"])
    keyboard.press("o")
    keyboard.type("Sea")
    keyboard.press("Enter")
    settled(sheet, 2)
    keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    reaches(explorer, 3)
    answered = [unsure[0]["id"], unsure[2]["id"]]
    names = notebook.value(f"tax.nodes['name'][tax.documents['node'][{answered}]].tolist()")
    assert names == [unsure[0]["runner_up"], "Sea"]


def test_ticked_documents_become_a_topic_after_a_preview(notebook, explorer, ids):
    click(explorer, ids("Music"))
    for at in (0, 1):
        explorer.get_by_role("checkbox").nth(at).check()
    button(explorer, "Make a topic…").click()
    notebook.page.keyboard.type("Jazz")
    notebook.page.keyboard.press("Enter")
    expect(explorer).to_have_attribute("data-preview", "")
    assert notebook.value("len(tax.history)") == 1
    button(explorer, "Commit").click()
    expect(explorer).not_to_have_attribute("data-preview", "")
    assert notebook.value("len(tax.get_documents('Jazz'))") == 2


def test_a_search_becomes_a_topic(notebook):
    explorer = notebook.show(MIXED)
    explorer.get_by_role("searchbox").fill("train ferry")
    button(explorer, "Make a topic…").click()
    notebook.page.keyboard.type("Boat trains")
    notebook.page.keyboard.press("Enter")
    button(explorer, "Commit").click()
    expect(explorer).not_to_have_attribute("data-preview", "")
    assert notebook.value("tax.get_documents('Boat trains').index.tolist()") == ["b", "d"]
