"""The Python examples of the README and the docs run, and their links lead somewhere."""

import contextlib
import doctest
import io
import re
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(
    r"(?P<exempt><!-- not run: .+ -->\n+)?"
    r"^```python\n(?P<code>(?s:.*?))^```"
    r"(\n+```output\n(?P<output>(?s:.*?))^```)?",
    re.MULTILINE,
)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_examples(page, module):
    text = page.read_text(encoding="utf-8")
    for example in EXAMPLE.finditer(text):
        padding = "\n" * text.count(
            "\n", 0, example.start("code")
        )  # so that a traceback shows the page's line
        code = compile(padding + example["code"], str(page), "exec")
        if example["exempt"]:
            continue
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, vars(module))
        if shown := example["output"]:
            assert doctest.OutputChecker().check_output(shown, printed.getvalue(), LOOSELY), (
                f"{page.name} shows\n{shown}but its example prints\n{printed.getvalue()}"
            )


@pytest.fixture
def module(tmp_path, monkeypatch):
    """What a page's examples share. It can be imported, since dataclasses and pickle look for it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("plotly.io.show", lambda *_, **__: None)  # which would open a browser
    monkeypatch.setitem(sys.modules, "page", types.ModuleType("page"))
    return sys.modules["page"]


@pytest.mark.notebook
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run_from_the_top(page, module):
    run_examples(page, module)


def test_a_broken_example_fails_unless_it_says_why_it_is_not_run(tmp_path, module):
    page = tmp_path / "page.md"
    page.write_text(
        "```python\nn = 0\n```\n<!-- not run: slow -->\n```python\nn = 1\n```\n```python\n1 / n\n```\n"
    )
    with pytest.raises(ZeroDivisionError):
        run_examples(page, module)


def test_an_example_must_print_the_output_that_is_shown(tmp_path, module):
    page = tmp_path / "page.md"
    page.write_text("```python\nprint(1 + 1)\n```\n\n```output\n3\n```\n")
    with pytest.raises(AssertionError, match=r"prints\s+2"):
        run_examples(page, module)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_our_own_files_lead_to_them(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
