import csv
import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import assume, given
from hypothesis import strategies as st

from tie_widget.readers import files
from tie_widget.readers.formats.delimited import read_delimited
from tie_widget.readers.reading import read

IDS = ["007", "008", "009"]
TEXTS = ["Declined at the café, twice", "Refund of £40; it has not arrived", '"Instant" refund, says who?']
TABLE = pd.DataFrame({"Ticket": IDS, "Message": TEXTS, "Amount": [12.5, 40, 3], "Tries": [2, 1, 1]})


@pytest.fixture
def saved(tmp_path):
    def save(content, name="export.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return tmp_path / name

    return save


def texts(path, **keywords):
    return read(path, **keywords).texts.to_pylist()


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.csv", lambda path: TABLE.to_csv(path, index=False)),
        ("a.CSV", lambda path: TABLE.to_csv(path, index=False, sep=";", encoding="cp1252")),
        ("a.csv", lambda path: TABLE.to_csv(path, index=False, sep="|", quoting=csv.QUOTE_ALL)),
        ("a.csv", lambda path: TABLE.to_csv(path, index=False, lineterminator="\r", encoding="utf-8-sig")),
        ("a.tsv", lambda path: TABLE.to_csv(path, index=False, sep="\t")),
        ("a.txt", lambda path: TABLE.to_csv(path, index=False, sep="\t", encoding="utf-16")),
        ("a.xlsx", lambda path: TABLE.to_excel(path, index=False, startrow=3, startcol=2)),
        ("a.parquet", TABLE.to_parquet),
        ("a.parquet", TABLE.set_index("Ticket").to_parquet),
        ("a.json", TABLE.to_json),
        ("a.json", lambda path: TABLE.to_json(path, orient="records")),
        ("a.json", lambda path: TABLE.to_json(path, orient="split")),
        ("a.json", lambda path: TABLE.to_json(path, orient="records", lines=True)),
        ("a.json", lambda path: path.write_text(json.dumps(TABLE.to_dict("list")))),
        (
            "a.json",
            lambda path: path.write_text(json.dumps({"n": 3, "r": {"rows": TABLE.to_dict("records")}})),
        ),
        ("a.jsonl", lambda path: TABLE.to_json(path, orient="records", lines=True)),
    ],
)
def test_every_format_gives_the_same_documents(tmp_path, name, write):
    write(tmp_path / name)
    assert texts(str(tmp_path / name)) == TEXTS
    batch = read(tmp_path / name, id="ticket")
    assert (batch.ids, batch.texts.to_pylist()) == (IDS, TEXTS)
    assert batch.metadata.to_dict("list") == {"Amount": [12.5, 40, 3], "Tries": [2, 1, 1]}


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Моя карта была отклонена в магазине, прошу вернуть деньги"),
        ("cp932", "カードの支払いが拒否されました。返金をお願いします"),
        ("cp1250", "Płatność kartą została odrzucona, proszę o zwrot pieniędzy"),
    ],
)
def test_windows_encodings_beyond_western_europe_are_read(saved, encoding, text):
    assert texts(saved(f"id;text\r\n1;{text}\r\n", encoding=encoding)) == [text]


def test_an_accent_far_into_a_file_survives(saved):
    assert texts(saved("text\n" + "plain words only\n" * 20_000 + "café\n"))[-1] == "café"


@pytest.mark.parametrize(
    "layout",
    [
        "sep=;\nid;text\n1;first, of two texts\n2;second, of two texts\n",
        'Export\nMade on:,Monday\n\nid,text,team\n1,"first, of two texts",a\n2,"second, of two texts",b',
        "Export, week 3\n\nid;text\n1;first, of two texts\n;\n2;second, of two texts\n;\n",
        "id;text;;\n1;first, of two texts;;\nid;text;;\n2;second, of two texts;;\n",
        "id;text;cost\n1;first, of two texts;1,50\n2;second, of two texts\nTotal;;1,50\n",
        'id, text\n1, "first, of two texts"\n2, "second, of two texts"\n',
        ',text\n0,"first, of two texts"\n1,"second, of two texts"\n',
        "text\nfirst, of two texts\nsecond, of two texts\n",
        "# Exported: Monday\n# By: sales\ntext\nfirst, of two texts\nsecond, of two texts\n",
        "Weekly export\n\ntext\nfirst, of two texts\nsecond, of two texts\n",
        "first, of two texts\nsecond, of two texts\n",
        "1;first, of two texts\n2;second, of two texts\n",
        "No;What did you think of us?\n1;first, of two texts\n2;second, of two texts\n",
    ],
)
def test_the_table_is_found_however_it_is_laid_out(saved, layout):
    assert texts(saved(layout)) == ["first, of two texts", "second, of two texts"]


def test_a_heading_that_reads_like_a_document_can_be_named(saved):
    path = saved("What did you think of us?\nQuick and very friendly\n")
    assert texts(path, text="what did you think of us?") == ["Quick and very friendly"]


def test_tab_separated_text_may_leave_its_quotes_alone(saved):
    path = saved('id\ttext\n1\t"Instant" it is not\n2\t"never closed\n3\tlast\n', "a.tsv")
    assert texts(path) == ['"Instant" it is not', '"never closed', "last"]


@pytest.mark.parametrize("separator", "\t|")
def test_two_stray_quotes_do_not_swallow_the_rows_between_them(saved, separator):
    lines = ['"Great screen but it broke', "Delivery was late again", 'I wanted the 15"', "Slow refund"]
    rows = [f"id{separator}text", *(f"{number}{separator}{line}" for number, line in enumerate(lines))]
    assert texts(saved("\n".join(rows), "a.tsv")) == lines


def test_a_quoted_cell_among_tabs_may_still_span_lines(saved):
    assert texts(saved('id\ttext\tn\n1\t"Late\nagain"\t5\n', "a.tsv"), text="text") == ["Late\nagain"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "title", ['On "Rails of Tomorrow"', '"Rails, Roads" today', 'He said "go", and left', 'A 15" screen']
)
def test_quotes_inside_a_quoted_cell_need_not_be_doubled(saved, separator, title):
    rows = [("Year", "Title", "Abstract"), ("2021", title, "One, two"), ("2022", "Plain", "Three\nfour")]
    batch = read(
        saved("\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)), text="Abstract"
    )
    assert batch.texts.to_pylist() == ["One, two", "Three\nfour"]
    assert batch.metadata["Title"].tolist() == [title, "Plain"]


def test_a_quote_that_never_closes_does_not_swallow_rows_up_to_the_next(saved):
    with pytest.raises(ValueError, match="row 2 has a quotation mark"):
        read(saved('id,text\n1,"never closed\n2,lost\n3,"quoted"\n'))


def test_the_line_that_keeps_a_file_from_being_utf_8_is_named(saved):
    path = saved("id,text\n1,Le café était très cher\n".encode() + b"2,it\x92s pasted from Windows\n")
    assert "Line 3 of export.csv is not UTF-8" in read(path).notes[0]


def workbook(path, rows, engine="openpyxl"):
    pd.DataFrame(rows[1:], columns=rows[0]).to_excel(path / "a.xlsx", index=False, engine=engine)
    return path / "a.xlsx"


def test_a_workbooks_errors_are_named_and_are_no_blanks(tmp_path):
    batch = read(workbook(tmp_path, [("text", "team"), ("Late again", "#N/A"), ("#NAME?", "Cards")]))
    assert (batch.texts.to_pylist(), batch.metadata["team"][0]) == (["Late again", "#NAME?"], "#N/A")
    assert batch.notes == ("a.xlsx has an error such as #N/A in B2, A3.",)


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_a_workbooks_formulas_without_values_are_named(tmp_path, engine):
    rows = [("Body", "Whole"), ("Late again", "=UPPER(A2)"), ("Slow", "=UPPER(A3)"), ("=very bad", "=A4")]
    path = workbook(tmp_path, rows, engine)
    with pytest.raises(ValueError, match="'Whole' has formulas, but not their values"):
        read(path, text="Whole")
    batch = read(path, text="Body")
    assert batch.texts.to_pylist() == ["Late again", "Slow", "=very bad"]
    assert "a formula but no value in B2, B3, A4, B4" in batch.notes[0]


def test_a_formulas_stored_value_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write_formula("A2", '="Late "&"again"', value="Late again")
    batch = read(tmp_path / "a.xlsx")
    assert (batch.texts.to_pylist(), batch.notes) == (["Late again"], ())


def test_quotes_may_be_escaped_with_backslashes(saved):
    assert texts(saved('id,text\n1,"She said \\"no\\", twice"\n')) == ['She said "no", twice']


def test_cells_become_numbers_only_where_nothing_is_lost(saved):
    path = saved(
        "text;year;price;zip;arxiv;euro;word\na;2020;1.50;01234;2101.00010;1,5;NA\nb;;2;99999;2101.00011;2;null\n"
    )
    metadata = read(path).metadata
    assert metadata.iloc[0].tolist() == [2020, 1.5, "01234", "2101.00010", "1,5", "NA"]
    assert pd.isna(metadata["year"][1])


def test_ids_that_look_like_decimals_stay_apart(saved):
    assert read(saved("clause,text\n1.1,a\n1.10,b\n"), id="clause").ids == ["1.1", "1.10"]


def test_a_repeated_header_name_keeps_both_columns(saved):
    assert list(read(saved("text,tag,tag\na,b,c\n")).metadata) == ["tag", "tag (2)"]


def test_a_long_cell_is_read(saved):
    assert len(texts(saved(f"id,text\n1,{'word ' * 50_000}\n"))[0]) == 250_000


WORDS = st.text(st.sampled_from('abé ,;|\t"\n'), max_size=12).map(lambda text: f"a{text}z")


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=6), st.sampled_from(",;\t|"), st.booleans())
def test_whatever_a_csv_writer_wrote_comes_back(rows, separator, named):
    # Such cells are taken for the rows of a file without quoting.
    assume(separator in ",;" or not any("\n" in "".join(row) and separator in "".join(row) for row in rows))
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("Subject", "Body"), *rows])
    table = read_delimited(out.getvalue(), {"body"} if named else set()).table
    assert list(table.itertuples(index=False, name=None)) == rows


def test_plain_text_has_a_document_on_each_line(saved):
    lines = ["First, with a comma", "Second, with another", "Third\twith a tab", "Fourth"]
    assert texts(saved("\r\n\r\n".join(lines), "notes.txt")) == lines


def test_plain_text_is_a_table_if_a_column_is_asked_for(saved):
    assert read(saved("id,text\n7,a text\n", "a.txt"), id="id").ids == [7]


def test_a_line_that_mentions_the_column_is_no_header(saved):
    lines = ["The first document", "It lacks a title, text, and more"]
    assert texts(saved("\n".join(lines), "a.txt"), text="text") == lines


def test_an_open_file_is_read_as_its_path(saved):
    with saved("id,text\n7,a text\n").open() as file:
        assert texts(file) == ["a text"]


def test_json_may_map_ids_to_texts_and_nest_its_fields(saved):
    assert read(saved('{"a": "one", "b": "two"}', "a.json")).ids == ["a", "b"]
    path = saved('{"id": 9007199254740993, "post": {"body": "one"}}\n{"post": {"body": "two"}}', "a.jsonl")
    batch = read(path, text="post.body")
    assert (batch.texts.to_pylist(), batch.metadata["id"][0]) == (["one", "two"], 9007199254740993)


def test_a_workbook_gives_its_main_sheet_and_names_the_others(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Exported for the weekly meeting"])
    book.create_sheet("Empty")
    sheet = book.create_sheet("Data")
    for row in [("No", "Message", "Opened"), (1, TEXTS[0], datetime.date(2025, 3, 1)), (2, 404, None)]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    batch = read(tmp_path / "a.xlsx", id="No")
    assert (batch.ids, batch.texts.to_pylist()) == ([1, 2], [TEXTS[0], "404"])
    assert batch.metadata["Opened"][0] == pd.Timestamp("2025-03-01")
    assert [name for name, _ in batch.unread] == ["a.xlsx, sheet Notes"]


@pytest.mark.parametrize("content", ["", "\n\n", "id,text\n", "No,Message\n"])
def test_an_export_without_rows_is_an_empty_batch(saved, content):
    assert len(read(saved(content))) == 0


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,fine\n2,fine too\n3,one, two\n", "row 4 has 3 cells"),
        ("a.csv", "id,text\n1,one, two\n2,one, two\n3,one, two\n", "row 2 has 3 cells"),
        ("a.csv", 'id,text\n1,fine\n2,"never closed\n3,lost\n', "row 3 has a quotation mark"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "not valid JSON at line 3"),
        ("a.json", "[" * 60 + "]" * 60, "nested more than 50"),
        pytest.param("a.json", "[" * 100_000, "nested more than 50", id="endless"),
        ("a.json", '{"open": [{"text": "a"}], "closed": [{"text": "b"}]}', "'open', 'closed'"),
        ("a.xlsx", "id,text\n", "damaged"),
        ("a.parquet", "id,text\n", "damaged"),
        ("a.pptx", "", "ends in none of .*csv"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(saved, name, content, cause):
    with pytest.raises(ValueError, match=f"Cannot read {name}: .*{cause}"):
        read(saved(content, name))


def test_a_table_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_TABLE_BYTES", 5)
    with pytest.raises(ValueError, match="over the limit"):
        read(saved("id,text\n"))


@pytest.mark.parametrize(
    "document", ["My card was declined", "word " * 2000, "", "~nobody-at-all said", "a\0b"]
)
def test_a_bare_string_is_a_path(document):
    with pytest.raises(FileNotFoundError, match="put a single document in a list"):
        read(document)


def one_column(path, lines):
    if path.suffix == ".xlsx":
        pd.Series(lines).to_excel(path, index=False, header=False)
    else:
        path.write_text("\n".join(lines), "utf-8")
    return path


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.txt"])
@pytest.mark.parametrize("first", [["Slow"], ["No comment"], ["Why:"], ["42"], ["Too slow", "", "Bad app"]])
def test_a_short_first_line_is_a_document(tmp_path, name, first):
    lines = [*first, "The app crashes every day", "Fine"]
    assert texts(one_column(tmp_path / name, lines)) == list(filter(None, lines))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("heading", ["Comment", "Customer feedback", "review_body", "Q7", "Kommentar"])
def test_a_usual_heading_over_one_column_is_no_document(tmp_path, name, heading):
    batch = read(one_column(tmp_path / name, [heading, "Slow", "Fine"]))
    assert (batch.texts.to_pylist(), batch.notes) == (["Slow", "Fine"], ())


def test_an_unusual_heading_is_kept_and_the_summary_says_how_to_name_it(saved):
    path = saved("Grievance\nSlow\n")
    assert "name it with text=" in read(path).notes[0]
    assert texts(path, text="grievance") == ["Slow"]


@pytest.mark.parametrize(
    "layout",
    [
        "1,Slow\n2,The app crashes daily\n",
        "2025-01-06T10:00,Slow,web\n2025-01-07T09:00,The app crashes daily,web\n",
        "No,Grievance,2024\n1,Slow,5\n2,The app crashes daily,6\n",
        "0,1\n1,Slow\n2,The app crashes daily\n",
    ],
)
def test_a_short_first_row_beside_numbers_is_a_document(saved, layout):
    assert texts(saved(layout)) == ["Slow", "The app crashes daily"]
