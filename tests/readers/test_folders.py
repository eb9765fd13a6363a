import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import docx
import pypdfium2
import pytest

from tests.readers.pdfs import pdf
from tie_widget.readers import files as one_file
from tie_widget.readers.batch import Columns
from tie_widget.readers.reading import read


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
    monkeypatch.setattr(one_file, "MAX_DOCUMENT_BYTES", 10)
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


def table(rows, start=0):
    return "id,text\n" + "".join(
        f"{row},ticket number {row} was late\n" for row in range(start, start + rows)
    )


def papers(count):
    return {f"paper{number}.pdf": pdf("A paper") for number in range(count)}


@pytest.mark.parametrize("notes", [["README.txt"], ["README.md", "LICENSE.txt", "notes.txt", "plan.html"]])
def test_notes_beside_tables_are_named_and_the_rows_are_read(tmp_path, notes):
    exports = {f"{month}.csv": table(100, 100 * month) for month in range(3)}
    batch = read(write(tmp_path, exports | dict.fromkeys(notes, "About these files")))
    assert len(batch) == 300
    assert {name for name, _ in batch.unread} == set(notes)


@pytest.mark.parametrize(
    ("count", "beside"),
    [(30, table(30)), (30, table(100)), (2, table(2)), (2, "x,y\n" + "1,2\n" * 500)],
    ids=["an index", "a longer list", "a short index", "measurements"],
)
def test_a_table_beside_documents_is_named_and_the_documents_are_read(tmp_path, count, beside):
    batch = read(write(tmp_path, papers(count) | {"index.csv": beside}))
    assert len(batch) == count
    assert [name for name, _ in batch.unread] == ["index.csv"]


def test_where_either_could_be_the_corpus_the_user_is_asked(tmp_path):
    with pytest.raises(ValueError, match=r"both 5 files .* 300 rows"):
        read(write(tmp_path, papers(5) | {"tickets.csv": table(300)}))


def test_a_readme_does_not_stand_in_for_tables_that_cannot_be_read(tmp_path):
    with pytest.raises(ValueError, match=r"a\.xlsx: it is damaged"):
        read(write(tmp_path, {"a.xlsx": "no zip", "README.txt": "About"}))


def test_the_keys_of_json_files_in_a_folder_are_kept(tmp_path):
    write(tmp_path, {"a.json": '{"x1": "one"}', "b.json": '{"x2": "two"}'})
    assert by_id(read(tmp_path, id="key")) == {"x1": "one", "x2": "two"}


def test_pdfium_is_called_by_one_thread_at_a_time_and_never_by_the_collector(tmp_path, monkeypatch):
    write(tmp_path, papers(5))
    open_now, most_open = [], []

    def watch(opener, closer):
        opens, closes = getattr(pypdfium2.raw, opener), getattr(pypdfium2.raw, closer)

        def opened(*arguments):
            open_now.append(threading.get_ident())
            most_open.append(len(set(open_now)))
            time.sleep(0.002)
            return opens(*arguments)

        def closed(*arguments):
            closes(*arguments)
            open_now.remove(threading.get_ident())

        monkeypatch.setattr(pypdfium2.raw, opener, opened)
        monkeypatch.setattr(pypdfium2.raw, closer, closed)

    watch("FPDF_LoadPage", "FPDF_ClosePage")
    watch("FPDFText_LoadPage", "FPDFText_ClosePage")
    with ThreadPoolExecutor(3) as pool:
        assert [len(batch) for batch in pool.map(read, [tmp_path] * 3)] == [5, 5, 5]
    assert (max(most_open), open_now) == (1, [])


def test_a_text_box_does_not_run_into_the_words_after_it(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("late")
    inside = "<w:cr/><w:t>train</w:t><w:txbxContent><w:p><w:r><w:t>boxed</w:t></w:r></w:p></w:txbxContent>"
    paragraph._p.append(docx.oxml.parse_xml(f"<w:r {docx.oxml.ns.nsdecls('w')}>{inside}</w:r>"))
    paragraph.add_run("body")
    word.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx").texts[0].as_py().split() == ["late", "train", "boxed", "body"]
