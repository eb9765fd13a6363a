"""All that is printed keeps what the documents say apart from how the tree was reorganised."""

import pandas as pd

from tests.trends.themes import documents, grown, with_theme
from tie_widget.report import news


def test_reorganisation_is_not_passed_off_as_news(tmp_path):
    tax = grown(documents(150, 1), policy="tie")
    before, after = (change.n_nodes for change in tax.history)
    lines = str(tax.history[-1]).splitlines()
    assert lines[1].startswith("Nothing stands out")
    assert lines[2].startswith(f"Reorganised, from {before} nodes to {after}: {after - before} nodes formed")
    assert "new" not in str(tax.history[-1]).lower()
    assert set(tax.diff()["verdict"]) == {"steady"}
    assert "new" not in set(tax.diff()["change"])
    assert (
        pd.read_excel(tax.export(tmp_path / "topics.xlsx"), "News", engine="openpyxl").iloc[0, 0] == lines[1]
    )


def test_real_news_leads_everywhere_and_agrees_with_trends(tmp_path):
    tax = grown(with_theme())
    first = tax.trends().iloc[0]
    said = f"New: “{first['name']}” ({first['count']} against 0 expected)."
    assert str(tax.history[-1]).splitlines()[1] == said
    assert (tax.diff().index[0], *tax.diff().iloc[0][["verdict", "change"]]) == (first.name, "new", "new")
    sheets = pd.read_excel(tax.export(tmp_path / "topics.xlsx"), None, engine="openpyxl")
    assert sheets["News"].iloc[0, 0] == said
    assert sheets["Changes"]["node"][0] == first.name


def test_the_news_is_worked_out_once_and_only_when_asked_for(monkeypatch):
    asked, compare = [], news.compare
    monkeypatch.setattr(news, "compare", lambda *arguments: asked.append(1) or compare(*arguments))
    tax = grown(with_theme())
    tax.explore()
    repr(tax.history)
    assert not asked
    assert str(tax.history[-1]) == str(tax.history[-1])
    tax.diff()
    assert len(asked) == 1


def test_a_change_keeps_its_news_whatever_happens_later():
    said = str(grown(with_theme()).history[-1]).splitlines()[1:]
    tax = grown(with_theme())
    tax.add(documents(100, 3))
    assert str(tax.history[1]).splitlines()[1:] == said
    tax = grown(with_theme())
    undone = tax.undo()
    tax.add(documents(100, 3))
    assert str(undone).splitlines()[1:] == said


def test_an_explorer_is_shown_before_the_news_is_worked_out(monkeypatch):
    tax = grown(with_theme())
    monkeypatch.setattr(news, "compare", None)
    assert "documents added" in repr(tax.explore())
