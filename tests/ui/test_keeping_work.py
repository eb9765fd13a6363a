"""Nothing that the user has done is lost or changed without her word."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download
from tests.ui.test_correcting import paste, reaches
from tests.view.shelves import fitted, week

pytestmark = pytest.mark.browser


def drop(explorer, table):
    button(explorer, "What if…").click()
    file = {"name": "week.csv", "mimeType": "", "buffer": table.to_csv(index=False).encode()}
    explorer.locator("input[type=file]").set_input_files(file)


def answer(explorer, question, choice=None):
    """Without a choice, the one that is offered first is taken."""
    field = explorer.get_by_role("dialog").get_by_label(question)
    expect(field).to_be_focused()
    if choice:
        field.select_option(label=choice)
    button(explorer, "Preview").click()


def previewed(notebook, explorer):
    """The texts that the preview on show would add."""
    expect(explorer.get_by_role("dialog")).to_have_count(0)
    reaches(explorer, notebook.value("len(tax.history)"))
    return notebook.value("ex.taxonomy.documents['text'].tolist()[len(tax.documents):]")


def test_the_next_batch_asks_before_it_drops_corrections_but_not_about_itself(notebook):
    explorer = notebook.show("tax = fitted(); ex = tax.explore(queue=[week(1)]); ex")
    notebook.run("tax.rename('Sea', 'Boats'); tax.merge(['Fruit', 'Bread']); tax.restore(0)")
    for choice, steps in ("Cancel", ["fit", "rename", "merge"]), ("Drop and go on", ["fit", "add"]):
        button(explorer, "Next batch").click()
        expect(explorer.locator(".tie-notice")).to_contain_text("drops 2 undone steps: \u2068Rename")
        button(explorer, choice).click()
        reaches(explorer, int(choice != "Cancel"))
        assert notebook.value("[step.kind for step in tax.engine.history.steps]") == steps
    button(explorer, "Undo").click()
    reaches(explorer, 0)
    button(explorer, "Next batch").click()
    reaches(explorer, 1)


def test_play_does_not_bring_a_removed_document_back(notebook):
    explorer = notebook.show("tax = fitted(); tax.explore(queue=[week(1), pd.concat([week(1), week(2)])])")
    button(explorer, "Next batch").click()
    reaches(explorer, 1)
    notebook.run("tax.remove(['fruit1-0'])")
    reaches(explorer, 2)
    button(explorer, "Play").click()
    expect(button(explorer, "Replay the history")).to_be_visible()
    assert notebook.value("len(tax.documents), 'fruit1-0' in tax.documents.index") == (157, False)


@pytest.mark.parametrize(
    ("choice", "size", "changed"),
    [("Keep the old text", 157, False), ("Use the new text", 157, True), ("Skip this batch", 139, False)],
)
def test_a_faulty_batch_is_settled_or_skipped_and_play_goes_on(notebook, choice, size, changed):
    faulty = "week(1).replace({'id': {'sky1-0': 'Sea0'}})"
    explorer = notebook.show(f"tax = fitted(); tax.explore(queue=[{faulty}, week(2)])")
    button(explorer, "Play").click()
    expect(explorer.locator(".tie-notice")).to_contain_text("Already here with another text: id 'Sea0'.")
    button(explorer, choice).click()
    expect(button(explorer, "Replay the history")).to_be_visible()
    assert notebook.value("len(tax.documents), 'apple' in tax.documents['text']['Sea0']") == (size, changed)


@pytest.mark.parametrize(
    ("marks", "questions"),
    [
        (["•", "•", "•"], []),
        (["1.", "2.", "3."], []),
        (["1001", "1002", "1003"], ["holds the id", "holds the text"]),
        (["Ann", "Bo", "Cy"], ["the first row", "holds the id", "holds the text"]),
    ],
)
def test_the_first_pasted_row_is_not_taken_for_a_header(notebook, explorer, marks, questions):
    texts = ["Card declined", "Plum juice", "Late train"]
    paste(explorer, "\n".join(f"{mark}\t{text}" for mark, text in zip(marks, texts, strict=True)))
    for question in questions:
        answer(explorer, question)
    assert previewed(notebook, explorer) == texts


def test_one_blank_id_in_a_cumulative_export_duplicates_nothing(notebook, explorer):
    new = week(1)[["id", "text"]].replace({"id": {"fruit1-2": None}})
    drop(explorer, pd.concat([fitted().documents["text"].reset_index(), new]))
    answer(explorer, "The id is blank in row 124.")
    assert previewed(notebook, explorer) == list(new["text"])


def test_a_file_without_ids_that_is_dropped_twice_is_asked_about(notebook):
    explorer = notebook.show("tax = Taxonomy().fit(list(week(1)['text'])); ex = tax.explore(); ex")
    drop(explorer, week(2)[["text"]])
    button(explorer, "Commit").click()
    expect(explorer.locator(".tie-notice")).to_have_count(0)
    drop(explorer, week(2)[["text"]])
    answer(explorer, "Already here with the same text: 19 of 19 documents")
    expect(explorer.get_by_role("alert")).to_contain_text("no new documents")


def test_a_file_without_text_says_so(explorer):
    drop(explorer, week(1)[["id", "year"]])
    expect(explorer.get_by_role("alert")).to_contain_text("There is no text in the columns 'id', 'year'.")


def test_cancel_stops_a_preview_that_python_is_working_on(notebook, explorer, tmp_path):
    gate = tmp_path / "gate"
    notebook.run(f"""
import os, time
def held_up(*docs, **options):
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.05)
    return Taxonomy.preview(tax, *docs, **options)
tax.preview = held_up""")
    paste(explorer, "plum")
    expect(explorer.get_by_role("dialog")).to_contain_text("Working out the preview")
    button(explorer, "Cancel").click()
    gate.touch()
    assert notebook.value("ex.taxonomy is tax")
    reaches(explorer, 0)


def test_a_second_paste_adds_to_the_first_or_asks(notebook, explorer):
    paste(explorer, "plum")
    assert previewed(notebook, explorer) == ["plum"]
    button(explorer, "What if…").click()
    notebook.page.keyboard.type("\npear")
    button(explorer, "Preview").click()
    assert previewed(notebook, explorer) == ["plum", "pear"]
    for choice, texts in ("Cancel", ["plum", "pear"]), ("Replace it", ["train"]):
        paste(explorer, "train")
        expect(explorer.get_by_role("dialog")).to_contain_text("has not been committed")
        button(explorer, choice).click()
        assert previewed(notebook, explorer) == texts


def test_ticks_are_collected_across_topics_searches_and_changes(notebook, explorer, ids):
    def tick(id):
        explorer.get_by_label(f"Tick document {id}").first.check()

    for name in "Sea", "Music":
        click(explorer, ids(name))
        tick(name)
    notebook.page.keyboard.press("Escape")
    expect(explorer.locator(".tie-document")).to_have_count(2)
    explorer.get_by_role("searchbox").fill("Rail3")
    tick("Rail3")
    notebook.run("tax.rename('Sea', 'Boats'); tax.add(week(1))")
    reaches(explorer, 2)
    expect(explorer.locator(".tie-ticks")).to_contain_text("3 ticked")
    table = pd.read_csv(download(explorer, "Selected documents as CSV"))
    assert list(table["topic"]) == ["Boats", "Music", "Rail"]
    assert notebook.value("ex.selected_documents") == list(table["id"])

    notebook.run("tax.remove(['Rail3'])")
    expect(explorer.locator(".tie-ticks")).to_contain_text("2 ticked")
