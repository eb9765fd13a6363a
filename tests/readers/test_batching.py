import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.readers.batching import batches
from tie_widget.readers.reading import read


def cut(values, **keywords):
    """Each batch's name, and the positions of its rows."""
    table = pd.DataFrame({"when": values, "text": [str(row) for row in range(len(values))]})
    parts = map(read, batches(table, by="When", **keywords))
    return [(part.name, list(map(int, part.texts.to_pylist()))) for part in parts]


def test_values_come_in_rising_order_and_rows_without_one_come_last():
    assert cut([2021, None, 2019, 2021]) == [("when 2019", [2]), ("when 2021", [0, 3]), ("no when", [1])]


@pytest.mark.parametrize(
    "values", [["Week 10", "Week 2"], ["April", "March"], pd.Categorical(["high", "low"], ["low", "high"])]
)
def test_words_come_in_the_order_that_people_expect(values):
    assert cut(values) == [(values[1], [1]), (values[0], [0])]


@pytest.mark.parametrize(
    "dates",
    [
        ["2025-02-01", "2025-01-13 09:30", "2025/1/2"],
        ["01/02/2025", "13/01/2025", "2/1/25"],
        ["2/1/2025", "1/13/2025 9:30 AM", "1/2/2025"],
        ["01.02.2025", "03.01.2025", "2.1.2025"],
        ["1 Feb 2025", "January 13, 2025", "2-Jan-25"],
        ["2025-02-01T10:00:00Z", "2025-01-13T10:00:00+02:00", "2025-01-02T10:00:00-05:00"],
        [datetime.date(2025, 2, 1), datetime.date(2025, 1, 13), datetime.date(2025, 1, 2)],
        pd.to_datetime(["2025-02-01", "2025-01-13", "2025-01-02"]).tz_localize("Asia/Tokyo"),
    ],
)
def test_dates_are_understood_however_they_are_written(dates):
    assert cut(dates, every="month") == [("2025-01", [1, 2]), ("2025-02", [0])]


@pytest.mark.parametrize(
    ("dates", "cause"),
    [
        (["01/02/2025", "03/04/2025"], "01/02/2025, so it is not clear"),
        (["13/02/2025", "02/14/2025"], "both 13/02/2025 and 02/14/2025"),
        (["2025-01-01", "2025-01-02", "soon"], "'soon' is not one"),
    ],
)
def test_doubtful_dates_are_refused(dates, cause):
    with pytest.raises(ValueError, match=cause):
        cut(dates)


@pytest.mark.parametrize(
    ("days", "first"), [(30, "2024-01-01"), (200, "2024-01-01/2024-01-07"), (700, "2024-01")]
)
def test_the_period_follows_the_span(days, first):
    assert cut(pd.date_range("2024-01-01", periods=days))[0][0] == first


def test_a_size_cuts_in_the_order_of_the_column():
    times = ["2025-01-01 12:00", "2025-01-01 09:00", "2025-01-01 10:00"]
    assert cut(times, size=2) == [(None, [1, 2]), (None, [0])]


@given(st.lists(st.none() | st.integers(0, 4), max_size=20), st.none() | st.integers(1, 5))
def test_every_row_is_in_exactly_one_batch(values, size):
    parts = cut(values, size=size)
    assert sorted(row for _, rows in parts for row in rows) == list(range(len(values)))
    assert all(0 < len(rows) <= (size or 20) for _, rows in parts)


def test_a_file_keeps_its_ids(tmp_path):
    (tmp_path / "a.csv").write_text("id;text;year\n007;one;2020\n1.10;two;2019\n")
    assert [read(part, id="id").ids for part in batches(tmp_path / "a.csv", by="year")] == [["1.10"], ["007"]]


def test_a_folder_keeps_its_ids_and_warns_of_what_was_not_read(tmp_path):
    for name in ("b/1.txt", "a/2.txt", "a/photo.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("words")
    with pytest.warns(UserWarning, match="a/photo.jpg was not read"):
        parts = batches(tmp_path, by="folder")
    assert [(part.name, part.ids) for part in map(read, parts)] == [("a", ["a/2.txt"]), ("b", ["b/1.txt"])]


def test_a_batch_can_be_cut_further():
    parts = batches(read({"id": [5, 6, 7], "text": ["a", "b", "c"]}, id="id"), size=2)
    assert [read(part, id="id").ids for part in parts] == [[5, 6], [7]]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({}, "Say how"),
        ({"size": 0}, "1 or more"),
        ({"by": "yeer"}, "Did you mean by='year'"),
        ({"by": [1, 2]}, "2 values for 1"),
        ({"by": "year", "every": "month"}, "needs dates"),
        ({"by": "year", "every": "decade"}, "one of 'day'"),
    ],
)
def test_an_impossible_cut_is_explained(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        batches({"year": [2020], "text": ["a"]}, **keywords)
