import subprocess
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from tests.ui import lab

ROOT = Path(__file__).parents[2]
IMPORTS = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
import pandas as pd
from tests.view.shelves import *
from tie_widget import Taxonomy, compare
"""


@pytest.fixture(scope="session")
def driver():
    with lab.driver() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(driver, chromium):
    return lab.launch_chromium(driver, chromium)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def page_browser(request, driver, downloads):
    """Gives the browser of a name, for exported pages. Each is started once, when it is first wanted."""
    launchers = {"chromium": lab.launch_chromium, "firefox": lab.launch_firefox}
    return cache(
        lambda name: launchers[name](driver, request.getfixturevalue(name), downloads_path=downloads)
    )


@pytest.fixture(params=["chromium", "firefox"])
def open_page(request, page_browser, tmp_path):
    """Exports a taxonomy, and gives the explorer in that file, opened from disk with no network."""
    options = {"offline": True, "color_scheme": "dark", "reduced_motion": "reduce"}
    with page_browser(request.param).new_context(**options) as context:
        page, path = context.new_page(), tmp_path / "topics.html"
        faults = lab.watch(page, path.as_uri())

        def opened(tax, **options):
            tax.export(path, **options)
            page.goto(path.as_uri())
            page.locator("[data-node]").first.wait_for()
            return page.locator(".tie-explorer")

        yield opened
        assert faults == []


@pytest.fixture
def saved_table(downloads):
    """Gives the CSV file that a page saves. Firefox does not report a download, so its folder is watched."""

    def table(explorer):
        earlier = set(downloads.iterdir())
        explorer.get_by_text("Export", exact=True).click()
        lab.button(explorer, "Selected documents as CSV").click()
        for _ in range(lab.PATIENCE * 10):
            explorer.page.wait_for_timeout(100)
            files = list(set(downloads.iterdir()) - earlier)
            if len(files) == 1 and files[0].suffix in ("", ".csv") and files[0].stat().st_size:
                return pd.read_csv(files[0], index_col="id")
        raise TimeoutError("No file was saved.")

    return table


@pytest.fixture(scope="session")
def shared_notebook(browser, tmp_path_factory):
    """One server, page and kernel for all the tests, since a cold start takes many seconds."""
    with lab.jupyter(browser, tmp_path_factory.mktemp("lab"), reduced_motion="reduce") as notebook:
        notebook.run(IMPORTS)
        yield notebook


@pytest.fixture
def notebook(shared_notebook):
    """Every test also checks that the page logged no error and asked no other server for anything."""
    # A reload restores every widget that the kernel still holds, and JupyterLab gives up on dozens.
    shared_notebook.command("notebook:clear-all-cell-outputs")
    shared_notebook.run("import ipywidgets; ipywidgets.Widget.close_all()")
    shared_notebook.faults.clear()
    yield shared_notebook
    assert shared_notebook.faults == []


@pytest.fixture
def explorer(notebook):
    """A fitted taxonomy `tax`, shown as `ex`."""
    return notebook.show("tax = fitted(); ex = tax.explore(); ex")


@pytest.fixture
def evolved(notebook):
    """The same after one batch, `change`."""
    return notebook.show("tax = fitted(); change = tax.add(week(1), name='Week 1'); ex = tax.explore(); ex")


@pytest.fixture
def ids(notebook):
    """Gives the id of the node of `tax` that has a name."""
    return lambda name: notebook.value(f"node(tax, {name!r})")


@pytest.fixture(scope="session")
def axe(npm):
    """Gives the accessibility violations in an explorer."""
    script = ROOT / "js/node_modules/axe-core/axe.min.js"
    if not script.exists():
        subprocess.run([npm, "ci"], cwd=ROOT / "js", check=True)

    def violations(explorer):
        explorer.page.evaluate(script.read_text("utf-8"))
        found = explorer.evaluate("root => axe.run(root, {preload: false})")["violations"]
        return [
            (rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]
        ]

    return violations
