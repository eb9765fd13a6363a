"""PDF and Word files."""

import zipfile
from pathlib import Path

import docx
import pytest

from tests.inputs.writing import texts
from tests.readers.pdfs import FONT, book, stream
from tie_widget.readers.pages import without_running_lines
from tie_widget.readers.reading import read

SAMPLES = Path(__file__).parents[1] / "inputs" / "samples"


def text_of(path):
    return read(path).texts[0].as_py()


def bodies(pages, lines=8):
    return ["\n".join(texts(lines, seed=page)) for page in range(pages)]


@pytest.fixture
def printed(tmp_path):
    def text(*arguments, **options):
        (tmp_path / "a.pdf").write_text(book(*arguments, **options))
        return text_of(tmp_path / "a.pdf")

    return text


def test_arabic_words_are_not_backwards():
    assert text_of(SAMPLES / "arabic.pdf") == "تأخر القطار في المحطة اليوم"


def test_the_two_letters_of_an_arabic_ligature_keep_their_order(printed):
    letters = "5 beginbfchar <61> <0627> <62> <0644> <63> <0633> <64> <06440627> <65> <0645> endbfchar"
    assert printed([["edcba"]], font=f"{FONT} /ToUnicode 3 0 R", objects=stream(3, letters)) == "السلام"


def test_a_form_holds_its_answers():
    assert text_of(SAMPLES / "filled_form.pdf") == "Your comment:\nThe refund took three weeks"


def test_choices_and_typed_notes_are_read_but_no_ticks_or_passwords(printed):
    kinds = [
        "/Widget /FT /Tx /T (a) /V <FEFF00630061006600E9>",
        "/Widget /FT /Ch /Ff 131072 /T (b) /V (Monthly) /Opt [(Monthly) (Yearly)]",
        "/Widget /FT /Btn /T (c) /V /Off",
        "/Widget /FT /Tx /Ff 8192 /T (d) /V (secret)",
        "/FreeText /Contents (Too slow)",
    ]
    objects = [f"{at} 0 obj <</Rect [0 0 99 9] /Subtype {kind}>> endobj" for at, kind in enumerate(kinds, 3)]
    text = printed([["Your view"]], "3 0 R 4 0 R 5 0 R 6 0 R 7 0 R", objects="\n".join(objects))
    assert text.splitlines() == ["Your view", "café", "Monthly", "Too slow"]


def test_a_pdf_keeps_its_page_breaks_even_after_a_blank_cover(printed):
    assert printed([[], ["Pears"], ["Trains"]]) == "\fPears\n\fTrains"


@pytest.mark.parametrize("count", [2, 3, 30])
@pytest.mark.parametrize(
    "layout",
    [
        "Acme annual report 2024\n{body}\n{page}",
        "{body}\nConfidential\nPage {page} of 99",
        "Journal of Pears 12 (2021) {page}\nDraft\n{body}",
    ],
)
def test_running_lines_are_left_out(layout, count):
    pages = [layout.format(body=body, page=page) for page, body in enumerate(bodies(count), 98)]
    assert without_running_lines(pages) == bodies(count)


def test_headers_may_alternate_and_change_with_the_chapter():
    headers = [f"{page} Our book" if page % 2 else f"Chapter {page // 12}: on {page}" for page in range(24)]
    pages = [f"{header}\n{body}" for header, body in zip(headers, bodies(24), strict=True)]
    assert without_running_lines(pages) == bodies(24)


@pytest.mark.parametrize(
    "pages",
    [
        ["The same words"] * 5,
        ["Only one page\n1"],
        [f"Sample {page * page + 40} was heated.\n{body}" for page, body in enumerate(bodies(6), 1)],
        [f"Answer:\n{body}\nAnswer:\n{body}" for body in bodies(6)],
    ],
    ids=["equal pages", "one page", "other numbers", "also in the body"],
)
def test_what_only_looks_like_a_running_line_stays(pages):
    assert without_running_lines(pages) == pages


def test_a_strict_word_file_is_read_whatever_its_main_part_is_called(tmp_path):
    strict = "http://purl.oclc.org/ooxml"
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        link = f'<Relationship Type="{strict}/officeDocument/relationships/officeDocument" Target="/b.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        body = "<body><p><r><t>The train was late</t></r></p></body>"
        archive.writestr("b.xml", f'<document xmlns="{strict}/wordprocessingml/main">{body}</document>')
    assert text_of(tmp_path / "a.docx") == "The train was late"


@pytest.mark.parametrize("mark", ["cr", "br", "tab", "ptab", "sym"])
def test_a_mark_in_a_word_file_parts_two_words(tmp_path, mark):
    word = docx.Document()
    run = f"<w:r {docx.oxml.ns.nsdecls('w')}><w:t>late</w:t><w:{mark}/><w:t>train</w:t></w:r>"
    word.add_paragraph()._p.append(docx.oxml.parse_xml(run))
    word.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx").split() == ["late", "train"]
