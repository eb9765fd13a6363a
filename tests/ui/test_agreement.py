"""The widget and the exported page give the answers that Python does, to one set of cases."""

import random
import re
from functools import cache

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, spot
from tests.view.shelves import node
from tie_widget import Taxonomy, datasets
from tie_widget.tree.search import search

pytestmark = pytest.mark.browser

WRITTEN = {
    "Hockey, playoffs": [
        "A late goal won a hockey game on the ice",
        "Hockey games and the playoffs",
        "The coach's playoff plan for a quasar",
    ],
    "Price, police": [
        "The police said the price had risen again",
        "AI and LLMs set a non-linear price",
        "Write to sales@example.com about the RS-232 cable, in C++",
        "To be or not to be an LLM, thanks in advance",
        "Le train est en retard car il neige sur les voies de l'aéroport",
        "電車が駅に到着しました",
    ],
}
QUERIES = [
    *("AI", "ice", "llm", "LLMs", "arrays", "quasars", "coaches", "coach's", "polyn", "rice", "zebra"),
    *('"hockey game"', "a hockey game", "the sparse matrices", "hockey playo", "not to be", "the"),
    *("nonlinear", "non-linear", "RS-232", "cable 232", "sales@example.com", "C++", "(", "written-3"),
    *("les voies", "l'aéroport", "電車", "駅に到着", "values", "LLM thanks in advance"),
]


@cache
def taxonomy():
    """Real prose and some awkward texts, after a batch and a removal."""
    texts = list(datasets.docstrings().base["text"][:240])
    rows = [(f"doc-{at}", text, ("Code", "AB"[at % 2])) for at, text in enumerate(texts)]
    written = [(text, (name,)) for name, its_texts in WRITTEN.items() for text in its_texts]
    rows = [(f"written-{at}", *row) for at, row in enumerate(written)] + rows
    table = pd.DataFrame(rows, columns=["id", "text", "path"])
    table["flag"] = ["escalated" if at % 50 == 49 else None for at in table.index]
    table["opened"] = pd.Timestamp("2024-03-01 05:00", tz="Asia/Tokyo")
    table["closed"] = "2024-03-01T05:00+09:00"
    tax = Taxonomy(stop_words=["value", "thanks in advance"]).fit(table[:200], id="id", categories="path")
    tax.add(table[200:])
    tax.remove(["doc-0", "doc-1"])
    return tax


def drawn_queries():
    """Runs of words from documents that the taxonomy has, and from some that it has not."""
    rng = random.Random(0)
    for text in rng.sample(list(datasets.docstrings().base["text"][200:280]), 12):
        words = [word for word in text.split() if word.isalpha()]
        start = rng.randrange(len(words))
        yield " ".join(words[start : start + 2])


def listed(explorer):
    return explorer.locator(".tie-source bdi:first-of-type")


def check_searches(explorer):
    tax = taxonomy()
    for query in [*QUERIES, *drawn_queries()]:
        total = len(search(tax.engine.tree, query, every_term=True).rows)
        explorer.get_by_role("searchbox").fill(query)
        expect(explorer.get_by_label("Legend"), query).to_contain_text(re.compile(rf"^{total} document"))
        expect(listed(explorer), query).to_have_text(list(tax.search(query).index[:total]))
        button(explorer, "Clear the selection").click()


def check_most_typical(explorer):
    for step in 2, 1, 0:
        tax = taxonomy().at(step)
        tree = tax.engine.tree
        for name in "Code", "A":
            rows = tree.rows(node(tax, name))
            [similarities] = tree.stats.similarities([node(tax, name)], [rows])
            ranked = pd.Series(-similarities, tree.corpus.ids(rows)).sort_values(kind="stable").index
            click(explorer, node(tax, name))
            expect(listed(explorer)).to_have_text(list(ranked.drop(["doc-0", "doc-1"], errors="ignore")[:20]))
        explorer.get_by_role("slider").press("ArrowLeft")
        expect(explorer).to_have_attribute("data-step", str(max(step - 1, 0)))


def check_stars_and_marks(explorer):
    stars = explorer.locator(".tie-key", has_text="in the name")
    for query, marks, starred in [
        ("ice", ["ice"], 0),
        ("hockey playoffs", ["Hockey", "playoffs"], 1),
        ("a hockey game", ["Hockey", "games", "hockey", "game"], 0),
        ("poli", ["poli"], 1),
    ]:
        explorer.get_by_role("searchbox").fill(query)
        expect(explorer.locator("mark")).to_have_count(len(marks))
        assert sorted(explorer.locator("mark").all_inner_texts()) == sorted(marks)
        expect(stars).to_have_count(starred)


def check_hits_outside_the_zoom(explorer):
    for _ in range(2):
        click(explorer, node(taxonomy(), "Code"))
    explorer.get_by_role("searchbox").fill("hockey")
    expect(explorer.locator(".tie-notice")).to_contain_text("2 of the 2 found are outside")
    button(explorer, "Show all topics").click()
    expect(explorer.locator(f'[data-node="{node(taxonomy(), "Hockey, playoffs")}"]')).to_be_visible()
    expect(explorer.locator(".tie-notice")).to_have_count(0)


def check_columns(explorer):
    code = node(taxonomy(), "Code")
    share = taxonomy().get_documents(code)["flag"].notna().mean()
    notes = {"flag": f"escalated ({share:.0%})", "opened": "2024-03-01", "closed": "2024-03-01"}
    for column, note in notes.items():
        explorer.get_by_label("Colour").select_option(column)
        expect(explorer.get_by_label("Legend")).to_contain_text(column)
        explorer.page.mouse.move(*spot(explorer, code))
        expect(explorer.get_by_role("tooltip")).to_contain_text(f"{column}: {note}")
        explorer.page.mouse.move(0, 0)


CHECKS = [
    check_columns,
    check_searches,
    check_most_typical,
    check_stars_and_marks,
    check_hits_outside_the_zoom,
]


@pytest.mark.parametrize("check", CHECKS)
def test_the_widget(notebook, check):
    check(notebook.show("from tests.ui.test_agreement import taxonomy; taxonomy().explore()"))


@pytest.mark.parametrize("check", CHECKS)
def test_the_page(open_page, check):
    check(open_page(taxonomy(), metadata=True))
