import io
import tempfile
from decimal import Decimal

import openpyxl
import pandas as pd
import pytest

from tie_widget.io.spreadsheets import write_xlsx


def written(value):
    file = io.BytesIO()
    write_xlsx({"Sheet": pd.DataFrame({"cell": [value]}, dtype=object)}, file)
    return openpyxl.load_workbook(file).active["A2"].value


@pytest.mark.parametrize(
    "digits", ["12345678901234567891", "0.12345678901234567891", "1234567890.1234567891", "1E-400"]
)
def test_a_decimal_that_excel_would_round_is_written_as_text(digits):
    assert written(Decimal(digits)) == digits


def test_a_short_decimal_stays_a_number():
    assert written(Decimal("12.500000000000000000000")) == 12.5


@pytest.mark.parametrize("text", ["<r>a & b</r>", "_x0041_", " padded "])
def test_text_that_looks_like_the_files_own_markup_stays_text(text):
    assert written(text) == text


def test_nothing_is_ever_in_the_temporary_folder_for_a_kill_to_leave(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen = []

    class Watched(io.BytesIO):
        def write(self, data):
            seen.extend(tmp_path.iterdir())
            return super().write(data)

    file = Watched()
    write_xlsx({"Documents": pd.DataFrame({"text": ["private"] * 10})}, file)
    assert file.getvalue().startswith(b"PK")
    assert seen == []
