"""Every notebook runs from the top, in a kernel of its own and a temporary folder."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tie_widget import Taxonomy

FOLDER = Path(__file__).parent.parent / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
DEMO = "demo = datasets.docstrings()"


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def on_corpus(name, table, reference=None):
    """The notebook, with the one line changed that names its corpus."""
    notebook = read(name)
    (cell,) = (cell for cell in notebook.cells if DEMO in cell.source)
    against = reference and f"metrics.load_reference({str(reference)!r})"
    line = f"demo = datasets.Stream(pd.read_parquet({str(table)!r}), {against})"
    cell.source = f"import pandas as pd\nfrom tie_widget import metrics\n{cell.source.replace(DEMO, line)}"
    return notebook


def run(notebook, folder):
    """What the notebook printed. An error or a warning in it fails the test."""
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(folder)}}).execute()
    streams = [
        out for cell in notebook.cells for out in cell.get("outputs", ()) if out.output_type == "stream"
    ]
    assert [out.text for out in streams if out.name == "stderr" and "Warning" in out.text] == []
    return "".join(out.text for out in streams)


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_committed_without_outputs_or_widget_state(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") for cell in notebook.cells)


@pytest.mark.notebook
@pytest.mark.parametrize("name", [name for name in NAMES if name != "analysts-week"])
def test_a_notebook_runs(name, tmp_path):
    run(read(name), tmp_path)


@pytest.mark.notebook
@pytest.mark.parametrize(
    ("corpus", "reference", "quality"),
    [("arxiv-10k", None, "held-out cohesion"), ("computing-400", "acm-ccs-2012.xml", "LF+HF")],
)
def test_the_tour_runs_on_other_corpora(corpus, reference, quality, data, tmp_path):
    assert quality in run(
        on_corpus("tour", data(f"{corpus}.parquet"), reference and data(reference)), tmp_path
    )


@pytest.mark.notebook
def test_the_analysts_week_can_be_run_again_without_losing_her_work(tmp_path):
    run(read("analysts-week"), tmp_path)
    assert "Nothing stands out" in (tmp_path / "may.html").read_text("utf-8")
    assert re.findall("<h2>(.*)</h2>", (tmp_path / "june.html").read_text("utf-8"))[0] == "New"
    hers = Taxonomy.load(tmp_path / "week.tie")
    hers.rename("Watch list", "Saturday's idea")
    hers.save(tmp_path / "week.tie")

    # Twice more in a new kernel, with a correction between the two that she has not saved.
    again = read("analysts-week")
    unsaved = nbformat.v4.new_code_cell("tax.rename('All', 'Everything')")
    again.cells += [
        unsaved,
        *(nbformat.v4.new_code_cell(cell.source) for cell in again.cells if cell.cell_type == "code"),
    ]
    run(again, tmp_path)

    hers.rename("All", "Everything")
    after = Taxonomy.load(tmp_path / "week.tie")
    assert [change.kind for change in after.history] == [change.kind for change in hers.history]
    assert after.nodes.equals(hers.nodes)
    assert after.documents.equals(hers.documents)


@pytest.mark.notebook
def test_the_analysts_week_works_on_support_tickets(data, tmp_path):
    run(on_corpus("analysts-week", data("tickets-5k.parquet")), tmp_path)
    kinds = [change.kind for change in Taxonomy.load(tmp_path / "week.tie").history]
    assert set(kinds) >= {"fit", "add", "rename", "assign", "split", "merge", "move", "remove"}
    assert {path.suffix for path in tmp_path.iterdir()} == {".tie", ".xlsx", ".ttl", ".html", ".md"}


@pytest.mark.notebook
def test_the_lessons_cells_can_be_run_again_in_any_order(tmp_path):
    lesson = read("lesson")
    cells = [cell for cell in lesson.cells if cell.cell_type == "code" and DEMO not in cell.source]
    lesson.cells = [nbformat.v4.new_code_cell(cell.source) for cell in [*cells, *cells[::-1], *cells[::-1]]]
    run(lesson, tmp_path)


def test_every_link_leads_to_a_file_that_run_py_lab_serves(monkeypatch):
    project = FOLDER.parent
    script = runpy.run_path(str(project / "run.py"))["lab"]
    monkeypatch.setitem(script.__globals__, "install", lambda extras: None)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    options = dict(option.partition("=")[::2] for option in script([]))
    served = (project / options["--notebook-dir"]).resolve()
    texts = [cell.source for name in NAMES for cell in read(name).cells if cell.cell_type == "markdown"]
    links = [(FOLDER / link).resolve() for link in re.findall(r"\]\((?!http)([^)#]+)", "".join(texts))]
    first = served / options["--LabApp.default_url"].removeprefix("/lab/tree/")
    assert [path for path in [first, *links] if not (path.is_file() and path.is_relative_to(served))] == []
