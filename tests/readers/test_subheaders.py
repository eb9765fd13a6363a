import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget import batches
from tie_widget.readers.reading import read
from tie_widget.readers.sheets import table_of

ANSWERS = ["The refund took three weeks", "Slow", "The app logs me out", "Refunds should be faster"]
DAYS = ["2025-01-10 09:00:00", "2025-01-11 09:00:00", "2025-02-12 09:00:00", "2025-02-13 09:00:00"]
RECORDS = "".join(f"{day},{n}0,R_{n}x,{ANSWERS[n]}\n" for n, day in enumerate(DAYS))
HEADER = "StartDate,Progress,ResponseId,Q1\n"
QUESTIONS = "Start Date,Progress,Response ID,What should we improve?\n"
IMPORT_IDS = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in "abcd") + "\n"


@pytest.fixture(params=["csv", "tsv", "xlsx"])
def saved(request, tmp_path):
    def save(content):
        path = tmp_path / f"survey.{request.param}"
        table = pd.DataFrame(csv.reader(io.StringIO(content)))
        if request.param == "csv":
            path.write_text(content, "utf-8")
        elif request.param == "tsv":
            table.to_csv(path, sep="\t", header=False, index=False, encoding="utf-16")
        else:
            table.to_excel(path, header=False, index=False)
        return path

    return save


@pytest.mark.parametrize(
    "below",
    [
        QUESTIONS + IMPORT_IDS,
        QUESTIONS,
        IMPORT_IDS,
        QUESTIONS + IMPORT_IDS + ",%,,\n",
        "Startdatum,Fortschritt,Antwort-ID,Was sollen wir verbessern?\n",
        "#date+start,#indicator+num,,#description +i_en\n",
        "yyyy-mm-dd,%,,\n",
        "datetime,integer,string,text\n",
        QUESTIONS + ",(per cent),,\n",
    ],
)
@pytest.mark.parametrize("keywords", [{}, {"text": "Q1"}])
def test_the_rows_under_a_header_are_no_documents(saved, below, keywords):
    path = saved(HEADER + below + RECORDS)
    batch = read(path, id="ResponseId", **keywords)
    assert (batch.texts.to_pylist(), batch.ids[0]) == (ANSWERS, "R_0x")
    assert batch.notes == (f"Rows 1 to {1 + len(below.splitlines())} were read as the header.",)
    assert list(map(len, batches(path, by="StartDate", every="month"))) == [2, 2]


def test_a_question_can_name_its_column(saved):
    path = saved(HEADER + QUESTIONS + IMPORT_IDS + RECORDS)
    assert read(path, text="What should we improve?").texts.to_pylist() == ANSWERS


def test_a_surveys_cells_may_have_spaces_after_their_commas(tmp_path):
    (tmp_path / "a.csv").write_text((HEADER.replace("Q1", "What went wrong?") + RECORDS).replace(",", ", "))
    assert read(tmp_path / "a.csv").texts.to_pylist() == ANSWERS


def test_exports_that_are_pasted_together_repeat_every_row_of_the_header(saved):
    assert read(saved(2 * (HEADER + QUESTIONS + IMPORT_IDS + RECORDS))).texts.to_pylist() == 2 * ANSWERS


@pytest.mark.parametrize("below", [QUESTIONS, QUESTIONS + IMPORT_IDS])
def test_a_survey_that_nobody_has_answered_is_empty(saved, below):
    assert len(read(saved(HEADER + below))) == 0


@pytest.mark.parametrize("open_ended", ["Open-Ended Response", "Respuesta abierta"])
@pytest.mark.parametrize("ticked", ["Card,App,Post,Web,Chat,Shop", "Card,,,,,"])
@pytest.mark.parametrize("keywords", [{}, {"text": "What should we improve?"}])
def test_options_under_a_question_name_its_columns(saved, open_ended, ticked, keywords):
    head = f"RespondentID,What should we improve?,Used,,,,,\n,{open_ended},Card,App,Post,Web,Chat,Shop\n"
    batch = read(saved(head + "".join(f"10{n},{ANSWERS[n]},{ticked}\n" for n in range(4))), **keywords)
    assert batch.texts.to_pylist() == ANSWERS
    assert list(batch.metadata)[:3] == ["RespondentID", "Used - Card", "Used - App"]


@pytest.mark.parametrize(
    "first",
    [
        ",,R_9x,Slow",
        "N/A,N/A,R_9x,Why is it slow?",
        "unknown,-,R_9x,Slow",
        "yesterday,50,R_9x,Slow",
        ",half,R_9x,Slow",
        ",,,#fail",
        "no StartDate,no progress,R_9x,Slow",
        "n/a,,,",
    ],
)
def test_an_odd_first_record_is_kept(saved, first):
    assert len(read(saved(f"{HEADER}{first}\n{RECORDS}"), text="Q1")) == 5


def test_a_first_record_without_an_id_is_kept_beside_a_column_without_a_name(saved):
    path = saved("id,text,\n,The refund took three weeks,urgent\n2,The app logs me out,\n")
    assert len(read(path)) == 2


CELLS = st.sampled_from(["", "7", "N/A", "Slow", "2025-01-06", "Why is it so slow?", "#fail", "text"])


@given(st.lists(st.tuples(st.integers(0, 99).map(str), CELLS, CELLS), min_size=1, max_size=6))
def test_a_numbered_record_is_never_taken_for_part_of_the_header(records):
    assert len(table_of([("id", "text", "score"), *records], {"text"})) == len(records)
