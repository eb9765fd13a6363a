import dask.dataframe as dd
import pandas as pd
import pytest

from tie_widget import Taxonomy, batches
from tie_widget.readers.batch import Columns
from tie_widget.readers.reading import read
from tie_widget.readers.sources import Source

TEXTS = ["My card was declined", "The refund has not arrived"]


@pytest.fixture
def folder(tmp_path):
    for name in ("a.txt", "b.md", "c.txt", "d.txt"):
        (tmp_path / name).write_text("\n".join(TEXTS))
    return tmp_path


@pytest.mark.parametrize(
    "docs",
    [
        lambda folder: TEXTS,
        lambda folder: pd.Series(TEXTS, name="Title"),
        lambda folder: dict(enumerate(TEXTS)),
        lambda folder: read({"Title": TEXTS, "Abstract": TEXTS}, text="Title"),
        lambda folder: folder,
        lambda folder: folder / "a.txt",
        lambda folder: folder / "b.md",
        lambda folder: folder.glob("*.txt"),
        lambda folder: batches(folder, size=2)[0],
    ],
)
def test_a_column_that_plain_texts_lack_is_refused(folder, docs):
    with pytest.raises(ValueError, match="text='Abstract' names a column"):
        read(docs(folder), text="Abstract")


def test_plain_texts_answer_to_their_own_name():
    assert len(read(pd.Series(TEXTS, name="Title"), text="title")) == 2
    assert len(read(read({"Title": TEXTS}), text="Title")) == 2


def test_a_dask_column_is_not_taken_for_another():
    tax = Taxonomy().fit(TEXTS)
    frame = dd.from_pandas(pd.DataFrame({"Title": TEXTS}), npartitions=1)
    for docs in (frame, frame["Title"]):
        with pytest.raises(ValueError, match="Abstract"):
            tax.predict(docs, text="Abstract")


def test_in_a_mixed_folder_it_chooses_the_table_that_has_it(folder):
    (folder / "index.csv").write_text("file,Abstract\na.txt,A short account of it\n")
    assert read(folder, text="Abstract").texts.to_pylist() == ["A short account of it"]


def test_a_file_that_lacks_it_among_others_is_named_by_add_too(tmp_path):
    (tmp_path / "jan.csv").write_text("id,Message\n1,My card was declined\n")
    (tmp_path / "feb.csv").write_text("id,Comment\n2,The refund has not arrived\n")
    change = Taxonomy().fit(TEXTS).add(tmp_path, text="Message")
    assert "no column 'Message' in 'feb.csv'" in str(change)


def test_it_comes_before_a_formats_usual_columns_which_batches_keep():
    table = pd.DataFrame({"key": ["a", "b"], "head": ["One", "Two"], "body": TEXTS})
    part = batches(Source(table, usual=Columns(("head", "body"), "key")), size=1)[1]
    batch = read(part, remembered=Columns(("Message",), "Ticket"))
    assert (batch.ids, batch.texts.to_pylist()) == (["b"], [f"Two\n\n{TEXTS[1]}"])
    assert read(part, text="head").texts.to_pylist() == ["Two"]
