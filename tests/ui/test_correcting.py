"""The analyst: corrections by hand, and what-if."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.ui.lab import button, click, download, drag, spot
from tests.view.shelves import week

pytestmark = pytest.mark.browser


def reaches(explorer, step):
    expect(explorer).to_have_attribute("data-step", str(step))
    expect(explorer).to_have_attribute("aria-busy", "false")


def paste(explorer, text, reading=""):
    button(explorer, "What if…").click()
    explorer.get_by_label("Documents", exact=True).fill(text)
    expect(explorer.get_by_role("dialog").get_by_role("status")).to_contain_text(reading)
    explorer.page.keyboard.press("Control+Enter")


def test_rename_in_place_then_undo_and_redo(notebook, explorer, ids):
    click(explorer, sea := ids("Sea"))
    for name, key in ("Never mind", "Escape"), ("Boats", "Enter"):
        button(explorer, "Rename").click()
        notebook.page.keyboard.type(name)
        notebook.page.keyboard.press(key)
    for step, name, press in (1, "Boats", "Undo"), (0, "Sea", "Redo"), (1, "Boats", None):
        reaches(explorer, step)
        assert notebook.value(f"tax.nodes['name'][{sea}]") == name
        if press:
            button(explorer, press).click()
    expect(button(explorer, "Redo")).to_be_disabled()


@pytest.mark.parametrize("picture", ["Sunburst", "Tree"])
def test_a_node_is_dragged_under_another_but_not_under_its_own_child(notebook, explorer, ids, picture):
    button(explorer, picture).click()
    drag(notebook.page, spot(explorer, ids("Food")), spot(explorer, ids("Fruit")))
    drag(notebook.page, spot(explorer, ids("Rail")), spot(explorer, ids("Music")))
    reaches(explorer, 1)
    assert notebook.value(f"int(tax.nodes['parent'][{ids('Rail')}])") == ids("Music")
    expect(explorer.locator(".tie-notice")).to_have_count(0)


def test_a_node_is_moved_by_keyboard(notebook, explorer, ids):
    click(explorer, ids("Music"))
    button(explorer, "Move under…").press("Enter")
    for key in "ArrowUp", "Enter":
        notebook.page.keyboard.press(key)
    reaches(explorer, 1)
    assert notebook.value(f"int(tax.nodes['parent'][{ids('Music')}])") == ids("Travel")


def test_merge_split_and_pin(notebook, explorer, ids):
    click(explorer, ids("Fruit"))
    button(explorer, "Merge with…").click()
    click(explorer, ids("Music"))
    reaches(explorer, 1)
    click(explorer, ids("Sea"))
    button(explorer, "Split").click()
    reaches(explorer, 2)
    for step, name in (3, "Unpin"), (4, "Pin"):
        button(explorer, name).click()
        reaches(explorer, step)
    expect(explorer.locator(".tie-inspector .tie-facts")).to_contain_text("pinned")
    assert notebook.value("[change.kind for change in tax.history[1:]]") == ["merge", "split", "unpin", "pin"]
    assert notebook.value("tax.documents['node'][['Fruit0', 'Music0']].nunique()") == 1


def test_documents_are_reassigned_by_ticking_or_dragging(notebook, explorer, ids):
    click(explorer, ids("Sea"))
    documents = explorer.locator(".tie-document")
    expect(documents).to_have_count(20)
    first, second = documents.locator("bdi").all_inner_texts()[:2]
    documents.first.get_by_role("checkbox").check()
    button(explorer, "Move to…").click()
    click(explorer, ids("Music"))
    reaches(explorer, 1)
    expect(documents.first.locator("bdi")).not_to_have_text(first)
    second, box = documents.first.locator("bdi").inner_text(), documents.first.bounding_box()
    drag(notebook.page, (box["x"] + 60, box["y"] + 14), spot(explorer, ids("Bread")))
    reaches(explorer, 2)
    assert notebook.value(f"tax.documents['node'][{[first, second]}].tolist()") == [
        ids("Music"),
        ids("Bread"),
    ]


def test_the_past_cannot_be_corrected(evolved, ids):
    evolved.get_by_role("slider").press("Home")
    reaches(evolved, 0)
    click(evolved, ids("Sea"))
    for name in "Rename", "Split", "Merge with…", "Undo":
        expect(button(evolved, name)).to_be_disabled()


@pytest.mark.parametrize(("decision", "size"), [("Commit", 122), ("Discard", 120)])
def test_pasted_text_is_previewed_then_committed_or_discarded(notebook, explorer, decision, size):
    button(explorer, "What if…").click()
    notebook.page.keyboard.type("plum juice\nnight train")
    button(explorer, "Preview").click()
    expect(explorer.locator(".tie-notice")).to_contain_text("Preview, not committed")
    expect(explorer.locator('[data-node="0"]')).to_contain_text("122")
    assert notebook.value("len(tax.documents)") == 120
    button(explorer, decision).click()
    expect(explorer.locator(".tie-notice")).to_have_count(0)
    expect(explorer.locator('[data-node="0"]')).to_contain_text(str(size))
    assert notebook.value("len(tax.documents)") == size


def test_a_dropped_file_asks_for_its_column(notebook, explorer):
    files = notebook.page.evaluate_handle(
        "text => { const it = new DataTransfer(); it.items.add(new File([text], 'week.csv')); return it; }",
        week(1).rename(columns={"text": "body"}).to_csv(index=False),
    )
    explorer.dispatch_event("drop", {"dataTransfer": files})
    explorer.get_by_label("Which column holds the text?").select_option("body")
    button(explorer, "Preview").click()
    button(explorer, "Commit").click()
    expect(explorer.locator(".tie-notice")).to_have_count(0)
    assert notebook.value("tax.history[1].name, tax.documents['text'].tolist()[120:]") == (
        "week.csv",
        week(1)["text"].tolist(),
    )


def test_a_file_larger_than_a_kernel_message_arrives_whole(notebook, explorer, tmp_path):
    week(1).assign(note="x" * 600_000).to_json(path := tmp_path / "big.jsonl", orient="records", lines=True)
    assert path.stat().st_size > 10 * 2**20
    button(explorer, "What if…").click()
    explorer.locator("input[type=file]").set_input_files(path)
    button(explorer, "Commit").click()
    expect(explorer.locator(".tie-notice")).to_have_count(0)
    assert notebook.value("int(tax.metadata['note'].str.len().sum())") == 19 * 600_000


def test_a_file_that_cannot_be_read_is_named_in_the_sheet(explorer):
    button(explorer, "What if…").click()
    explorer.locator("input[type=file]").set_input_files({"name": "a.xlsx", "mimeType": "", "buffer": b"no"})
    expect(explorer.get_by_role("alert")).to_contain_text("a.xlsx")
    button(explorer, "Cancel").click()
    expect(button(explorer, "What if…")).to_be_focused()


def test_a_stale_preview_says_so_and_gives_way_to_a_new_one(notebook):
    explorer = notebook.show("tax = fitted(); tax.preview(week(1)).explore()")
    notebook.run("tax.add(week(2))")
    expect(explorer.locator(".tie-notice")).to_contain_text("out of date")
    expect(button(explorer, "Commit")).to_have_count(0)
    paste(explorer, "plum")
    button(explorer, "Commit").click()
    reaches(explorer, 2)


@pytest.mark.parametrize(
    ("pasted", "reading", "texts"),
    [
        ("plum\npear jam\n", "2 documents, one for each line", ["plum", "pear jam"]),
        ("plum\npear\n \n\nbread", "2 documents, one for each paragraph", ["plum\npear", "bread"]),
        ("id\ttext\na\tplum\nb\tpear jam", "A table", ["plum", "pear jam"]),
    ],
)
def test_a_paste_says_how_it_is_read_and_where_its_documents_went(notebook, explorer, pasted, reading, texts):
    paste(explorer, pasted, reading)
    button(explorer, "Where did the batch go?").click()
    expect(explorer.locator(".tie-document")).to_have_count(2)
    assert notebook.value("ex.taxonomy.documents['text'][ex.selected_documents].tolist()") == texts
    assert sorted(pd.read_csv(download(explorer, "Selected documents as CSV"))["text"]) == sorted(texts)


def test_a_change_asks_before_it_drops_an_undone_batch(notebook, evolved, ids):
    evolved.get_by_role("tree").press("Control+z")
    reaches(evolved, 0)
    click(evolved, ids("Sea"))
    for answer, steps in ("Cancel", ["fit", "add"]), ("Drop and go on", ["fit", "split"]):
        button(evolved, "Split").click()
        expect(evolved.locator(".tie-notice")).to_contain_text("drops 1 undone step, with 19 documents")
        button(evolved, answer).click()
        reaches(evolved, int(answer != "Cancel"))
        assert notebook.value("[step.kind for step in tax.engine.history.steps]") == steps


def test_a_name_that_is_being_typed_outlives_a_batch(notebook, explorer, ids):
    click(explorer, sea := ids("Sea"))
    button(explorer, "Rename").click()
    notebook.page.keyboard.type("Boats")
    notebook.run("tax.add(week(1))")
    reaches(explorer, 1)
    notebook.page.keyboard.type(" and ships\n")
    reaches(explorer, 2)
    assert notebook.value(f"tax.nodes['name'][{sea}]") == "Boats and ships"
