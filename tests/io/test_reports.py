import re

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from tests.trends.themes import NOVEL, documents, grown, with_theme, word
from tie_widget import Taxonomy

MARKUP = "<img src=//x.test/a> [b](//x.test) **c**"


@pytest.fixture(params=[".html", ".md"])
def read(request, tmp_path):
    """Writes a report, and gives it as HTML."""

    def as_html(tax, *arguments, **options):
        text = tax.report(tmp_path / f"report{request.param}", *arguments, **options).read_text("utf-8")
        return MarkdownIt().render(text) if request.param == ".md" else text

    return as_html


def test_a_planted_theme_leads_with_its_figures_and_quotes(read):
    tax = grown(with_theme())
    first = tax.trends().iloc[0]
    tax.rename(first.name, "Planted")
    page = read(tax)
    assert re.findall(r"<h[23]>(?:<bdi>)?(\w+)", page) == ["New", "Planted", "Outline"]
    assert f"{first['count']} documents (12%)" in page
    assert "as of step 2 (rename)" in page
    assert all(quote in page for quote in first["examples"])
    assert "<blockquote" not in read(tax, texts=False)


def test_a_quiet_month_says_that_nothing_stands_out(read):
    months = [documents(150, 10 + month, opened=f"2025-0{month}-15") for month in (3, 4, 5)]
    page = read(Taxonomy().fit(pd.concat(months), text="text"), "opened", every="month")
    assert "2025-05 (150 documents) against those before (300)" in page
    assert "Nothing stands out" in page
    assert re.findall(r"<h2>(\w+)", page) == ["Outline"]


def test_peoples_text_stays_text(read):
    batch = with_theme(plan=MARKUP)
    batch["text"] = "- " + batch["text"] + f" {MARKUP}"
    tax = Taxonomy().fit(pd.concat([documents(400, 0, plan="1. free"), batch]), text="text")
    tax.rename(tax.documents["node"].iloc[-1], MARKUP)
    page = read(tax, "plan", of=MARKUP, title=MARKUP, cite=["plan", "text"])
    assert "&lt;img src=//x.test/a&gt; [b](//x.test) **c**" in page
    assert not re.search(r"<img|<a |<script|<strong>c|<blockquote>\s*<ul>", page)


def test_removed_documents_leave_nothing_in_it(read):
    tax = grown(with_theme(author="Kept"))
    tax.add(documents(20, 3, {10: 1}, author="Gone"), name="Gone")
    tax.remove(tax.metadata.query("author == 'Gone'").index)
    page = read(tax, cite="author", depth=None)
    assert word(NOVEL, 0)[:2] in page
    assert not re.search(rf"\b{word(10, 0)[:2]}\wu\wak|Gone", page)


def test_a_review_cites_typical_papers_by_the_named_columns(read):
    papers = documents(60, 0, {0: 1, 1: 1}, year=2020).rename(columns={"text": "abstract"})
    papers = papers.assign(
        title=[f"Paper {n}?" for n in papers.index], doi=[f"10.1/{n}" for n in papers.index]
    )
    tax = Taxonomy().fit(papers, text=["title", "abstract"], id="doi", categories="theme")
    page = read(tax, cite=["Year", "title", "doi"])
    typical = tax.documents.groupby("node")["similarity"].nlargest(3).index.get_level_values("id")
    assert set(re.findall(r"2020\. Paper \d+\? (10.1/\d+)\.", page)) == set(typical)
    with pytest.raises(ValueError, match="texts=False leaves out"):
        read(tax, cite="title", texts=False)
    with pytest.raises(ValueError, match="authors"):
        read(tax, cite="authors")


def test_it_replaces_an_earlier_report_but_not_the_documents(tmp_path):
    tax, notes = grown(with_theme()), tmp_path / "notes.md"
    notes.write_text("\n".join(tax.documents["text"]))
    with pytest.raises(FileExistsError, match="holds this taxonomy's documents"):
        tax.report(notes)
    for path in tmp_path / "report.md", tmp_path / "report.html":
        assert tax.report(path, cite="text").read_bytes() == tax.report(path, cite="text").read_bytes()
    with pytest.raises(ValueError, match=r"End it in \.html or \.md"):
        tax.report(tmp_path / "report.pdf")
