import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget import Taxonomy
from tie_widget.readers.batch import Columns
from tie_widget.readers.reading import read

LONG = 123456789012345671
OTHERS = [None, float("nan"), 1.5, 7, -1, "n/a"]


def is_exact(cell, number=LONG):
    """`==` would round the integer to compare it with a float."""
    return str(cell) == str(number)


@pytest.mark.parametrize("number", [LONG, 2**64 - 1, 10**30 + 1])
@pytest.mark.parametrize("other", OTHERS)
def test_in_records_and_columns(number, other):
    flat = [{"text": "a", "user.id": number}, {"text": "b", "user.id": other}, {"text": "c"}]
    nested = [{"text": "a", "user": {"id": number}}, {"text": "b", "user": {"id": other}}, {"text": "c"}]
    for docs in (flat, nested, {"text": ["a", "b"], "user.id": [number, other]}):
        assert is_exact(read(docs).metadata["user.id"][0], number)


def test_in_arrows_lists_and_structs():
    table = pa.table({"text": ["a", "b"], "list": [[LONG, None], []], "user": [{"id": LONG}, {"id": None}]})
    metadata = read(table).metadata
    assert is_exact(metadata["list"][0][0])
    assert is_exact(metadata["user"][0]["id"])


@pytest.mark.parametrize("other", ["text\nb", "text,user\nb,", "text,user\nb,1.5", "text,user\nb,none"])
def test_across_the_files_of_a_folder(tmp_path, other):
    (tmp_path / "1.csv").write_text(f"text,user\na,{LONG}")
    (tmp_path / "2.csv").write_text(other)
    (tmp_path / "3.json").write_text(json.dumps([{"text": "c", "user": LONG + 2}]))
    users = read(tmp_path).metadata["user"]
    assert is_exact(users[0])
    assert is_exact(users[2], LONG + 2)


@pytest.mark.parametrize("kind", ["int64", "uint64", "Int64", "category", "int64[pyarrow]"])
@pytest.mark.parametrize("other", [{}, *({"user": [cell]} for cell in OTHERS)], ids=str)
def test_across_batches_and_a_saved_file(tmp_path, kind, other):
    tax = Taxonomy().fit(pd.DataFrame({"text": ["red apples"], "user": pd.Series([LONG], dtype=kind)}))
    tax.add(pd.DataFrame({"text": ["late trains"]} | other))
    tax.save(tmp_path / "work.tie")
    assert is_exact(tax.metadata["user"][0])
    assert is_exact(Taxonomy.load(tmp_path / "work.tie").metadata["user"][0])


@given(st.lists(st.none() | st.integers() | st.floats(allow_nan=False), min_size=1, max_size=5))
def test_any_numbers_come_back_as_they_were_given(cells):
    column = read({"text": ["a"] * len(cells), "n": cells}).metadata["n"]
    assert [None if pd.isna(cell) else cell for cell in column.tolist()] == cells


def test_a_decimal_that_a_float_would_round_stays_text(tmp_path):
    (tmp_path / "a.csv").write_text("text,long,float\na,123456789012.12345678,0.30000000000000004")
    assert read(tmp_path / "a.csv").metadata.iloc[0].tolist() == ["123456789012.12345678", 0.1 + 0.2]


def test_an_id_of_19_digits_is_the_same_as_number_and_as_text():
    tweet = 1234567890123456789
    first = read(["a"], id=np.array([tweet]))
    assert read(["a"], id=[str(tweet)], remembered=first.columns).ids == first.ids == [tweet]
    assert read(["a"], id=[2**64], remembered=Columns(integer_ids=True)).ids == [str(2**64)]
