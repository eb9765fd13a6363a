"""The inspector says where a passage is from."""

import pytest
from playwright.sync_api import expect

from tests.ui.lab import click

pytestmark = pytest.mark.browser
NAME = "Berg and others - 2021 - A long report on the frost in the pear orchards of the north.pdf"


def test_a_passage_shows_its_document_and_page_however_long_the_name(notebook, ids):
    explorer = notebook.show(
        "from tie_widget import passages\n"
        f"cut = passages({{{NAME!r}: 'Late trains.\\fRipe pears.'}})\n"
        "tax = Taxonomy().fit(cut, categories=['Rail', 'Fruit']); tax.explore()"
    )
    click(explorer, ids("Fruit"))
    place = explorer.locator(".tie-document .tie-place")
    expect(place).to_have_text("p. 2, passage 1")
    place.scroll_into_view_if_needed()
    expect(place).to_be_in_viewport(ratio=0.95)
    place.click()
    expect(explorer.locator(".tie-document dd")).to_have_text([NAME, "2", "1"])
