import sys

import docx
import pytest

from tie_widget.readers import documents
from tie_widget.readers.batch import Columns
from tie_widget.readers.reading import read


def pdf(*lines):
    """A one-page PDF. Readers rebuild the table of offsets, so it has none."""
    drawn = " ".join(f"({line}) Tj T*" for line in lines)
    stream = f"BT /F 12 Tf 14 TL 72 700 Td {drawn} ET"
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
trailer <</Root 1 0 R>>
%%EOF"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def by_id(batch):
    return dict(zip(batch.ids, batch.texts.to_pylist(), strict=True))


def test_each_file_is_a_document_under_its_relative_path(tmp_path):
    word = docx.Document()
    word.add_paragraph("Dear ").add_run("café").bold = True
    word.add_table(1, 1).cell(0, 0).text = "in a table"
    word.save(tmp_path / "letter.docx")
    page = "<title>Hi</title><style>p{}</style><nav>Home</nav>"
    page += "<p>One <b>wo</b>rd &amp;\nmore<p>Next<script>x()</script>"
    files = {
        "a/one.txt": "Line one\r\nLine two\r\n",
        "a/b/two.MD": "# Title",
        "empty.txt": "",
        "page.html": page,
        "paper.pdf": pdf("A taxo-", "nomy of papers"),
    }
    batch = read(write(tmp_path, files), remembered=Columns(("Message",), "Ticket"))
    assert by_id(batch) == {
        "a/b/two.MD": "# Title",
        "a/one.txt": "Line one\nLine two",
        "empty.txt": "",
        "letter.docx": "Dear café\nin a table",
        "page.html": "Hi\nOne word & more\nNext",
        "paper.pdf": "A taxonomy of papers",
    }
    assert batch.unread == ()


def test_what_cannot_be_read_is_named_and_the_rest_goes_on(tmp_path):
    files = {
        "ok.txt": "fine",
        "scan.pdf": pdf(),
        "cut.pdf": "%PDF-1.4",
        "old.docx": "no zip",
        "photo.jpg": "x",
    }
    write(
        tmp_path, files | {"list.csv": "text\na", ".git/config": "", "~$old.docx": "", "sub/more.txt": "more"}
    )
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    batch = read(tmp_path)
    why = dict(batch.unread)
    assert batch.ids == ["ok.txt", "sub/more.txt"]
    assert set(why) == {"scan.pdf", "cut.pdf", "old.docx", "photo.jpg", "list.csv", "loop", "gone.txt"}
    assert "OCR" in why["scan.pdf"]
    assert "damaged" in why["cut.pdf"]


def test_a_folder_with_nothing_readable_is_an_error(tmp_path):
    with pytest.raises(ValueError, match=r"scan\.pdf: it has no text"):
        read(write(tmp_path, {"scan.pdf": pdf()}))


def test_a_document_past_the_limit_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_DOCUMENT_BYTES", 10)
    batch = read(write(tmp_path, {"a.txt": "short", "b.txt": "long " * 9, "c.html": "<p>" + "long " * 9}))
    assert [(name, "limit" in why) for name, why in batch.unread] == [("b.txt", True), ("c.html", True)]


def test_a_missing_extra_is_an_error_that_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(ImportError, match=r"\[files\]"):
        read(write(tmp_path, {"a.txt": "fine", "b.pdf": pdf("text")}))


def test_subfolders_can_be_the_categories(tmp_path):
    write(tmp_path, {"law/a.txt": "x", "tax/b.txt": "y", "c.txt": "z"})
    assert read(tmp_path, categories="folder").categories == [(), ("law",), ("tax",)]


def test_accents_in_names_are_spelt_one_way(tmp_path):
    assert read(write(tmp_path, {"cafe\u0301.txt": "x"})).ids == ["caf\u00e9.txt"]


def test_one_document_or_a_list_of_them_can_be_given(tmp_path):
    write(tmp_path, {"a.md": "one\ntwo", "b.txt": "three\nfour"})
    assert by_id(read(tmp_path / "a.md")) == {"a.md": "one\ntwo"}
    assert by_id(read(tmp_path.glob("*.txt"))) == {(tmp_path / "b.txt").as_posix(): "three\nfour"}


def test_file_names_given_as_strings_are_documents_with_a_warning(tmp_path):
    name = str(write(tmp_path, {"a.txt": "private"}) / "a.txt")
    with pytest.warns(UserWarning, match="looks like a file's name"):
        assert read([name]).texts.to_pylist() == [name]


def test_a_folder_of_exports_gives_all_their_rows(tmp_path):
    write(tmp_path, {"jan.csv": "id,text\n098,one\n100,two", "feb.csv": "ID;Text\n100;two\n101;three"})
    batch = read(tmp_path, id="id")
    assert by_id(batch) == {"098": "one", "100": "two", "101": "three"}
    assert (batch.repeats, batch.metadata["file"].tolist()) == (1, ["feb.csv", "feb.csv", "jan.csv"])
