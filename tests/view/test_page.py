import base64
import gzip
import json
import re
from pathlib import Path

import pytest

from tests.view.browser import ask
from tests.view.shelves import fitted, node, week
from tie_widget.view import page


@pytest.fixture
def tax():
    tax = fitted()
    tax.add(week(1))
    return tax


def held(written):
    packed = re.search(r'id="archive">(.*?)</script>', Path(written).read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def test_a_page_has_texts_and_history_but_no_metadata_and_says_so(tax, tmp_path):
    written = tax.export(tmp_path / "a.html")
    archive = held(written)
    assert (archive["texts"], len(archive["steps"])) == (list(tax.documents["text"]), 2)
    assert (archive["metadata"], archive["state"]["columns"]) == ({}, [])
    assert "139 documents; their texts, no metadata and 1 earlier step" in repr(written)


def test_the_options_say_what_goes_in(tax, tmp_path):
    tax.rename("Sea", "Boats")
    written = tax.export(tmp_path / "a.html", texts=False, metadata=["Year"], history=False)
    archive = held(written)
    assert (archive["texts"], list(archive["metadata"]), len(archive["steps"])) == (None, ["year"], 1)
    assert '"Sea"' not in json.dumps(archive)
    assert "no texts, the metadata 'year' and no earlier steps" in repr(written)


def test_removed_documents_and_undone_batches_stay_out(tax, tmp_path):
    tax.add(week(2).assign(shelf="confidential").head(1))
    text = tax.documents["text"]["fruit2-0"]
    tax.remove(["fruit2-0"])
    tax.add(week(3), name="Undone")
    tax.undo()
    archive = json.dumps(held(tax.export(tmp_path / "a.html", metadata=True)))
    assert "fruit1-0" in archive
    assert not [
        trace for trace in (text, "fruit2-0", "confidential", "fruit3-0", "Undone") if trace in archive
    ]


def test_the_history_from_before_a_removal_stays_without_the_removed_words(tax, tmp_path):
    secret = tax.add([f"zyxwort quibble {word}" for word in ("door", "lamp", "sock", "bell")])
    tax.remove(secret.placements.index)
    tax.add(week(2), name="Later")
    archive = held(tax.export(tmp_path / "a.html"))
    assert len(archive["steps"]) == 5
    assert "zyxwort" not in json.dumps(archive)


def test_without_texts_no_word_of_them_is_there_to_search_by(tmp_path):
    tax = fitted(stop_words=["quibble"])
    tax.add(["piano chord zyxwort quibble"], categories=["Music"])
    with_texts, without = (
        json.dumps(held(tax.export(tmp_path / "a.html", texts=texts))["lexicon"]) for texts in (True, False)
    )
    assert ["zyxwort" in with_texts, "quibbl" in with_texts] == [True, True]
    assert ["zyxwort" in without, "quibbl" in without] == [False, False]


def test_a_removed_documents_forms_and_stop_words_are_not_there_to_search_by(tmp_path):
    tax = fitted(stop_words=["quibble"])
    tax.remove(tax.add(["harvesting quibble"]).placements.index)
    lexicon = json.dumps(held(tax.export(tmp_path / "a.html"))["lexicon"])
    selection = {"step": 2, "query": "harvest"}
    sought = ask(tax.explore(), "find", selection=selection)["answer"]["sought"]
    assert sought == [{"forms": ["harvest"], "typed": None}]
    assert ["harvesting" in lexicon, "quibbl" in lexicon] == [False, False]


def test_a_page_of_a_long_history_holds_some_steps_and_says_so(tmp_path):
    tax = fitted()
    for number in range(50):
        tax.rename(node(tax, f"Sea {number - 1}" if number else "Sea"), f"Sea {number}")
    written = tax.export(tmp_path / "a.html")
    steps = [step["scene"]["step"] for step in held(written)["steps"]]
    assert (steps[0], steps[-20:], len(set(steps))) == (0, list(range(31, 51)), 40)
    assert "39 of the 50 earlier steps" in repr(written)


def test_a_page_too_large_to_open_is_refused_and_the_old_file_kept(tax, tmp_path, monkeypatch):
    (path := tmp_path / "a.html").write_text("before")
    monkeypatch.setattr(page, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="texts=False"):
        tax.export(path)
    assert path.read_text() == "before"


def test_an_export_leaves_the_live_explorers_colours_alone(tax, tmp_path):
    """The page is written first, so that nothing is known of the steps but what it has left behind."""

    def changed(taxonomy):
        taxonomy.remove(taxonomy.get_documents("Food").index[3:])
        taxonomy.add(week(2))
        return taxonomy

    def colours(taxonomy):
        return ask(taxonomy.explore(), "scene", step=len(taxonomy.history) - 1)["answer"]["nodes"]["branch"]

    twin = fitted()
    twin.add(week(1))
    changed(tax).export(tmp_path / "a.html")
    assert colours(tax) == colours(changed(twin))
