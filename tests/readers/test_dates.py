import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget import Taxonomy, batches
from tie_widget.readers.dates import dates_of

EVENING = pd.Timestamp("2025-01-31 21:15:02")


def days(values, **keywords):
    return dates_of(pd.Series(values), **keywords).dt.strftime("%Y-%m-%d").tolist()


@pytest.mark.parametrize(
    "written",
    [
        "2025/01/31 9:15:02 PM EST",
        "2025/01/31 9:15:02 PM GMT-5",
        "2025/01/31 9:15:02 p.m. GMT+5:30",
        "2025/01/31 9:15:02 PM MEZ",
        "2025-01-31T21:15:02-05:00",
        "2025-01-31T21:15:02.000Z",
        "2025-01-31T21:15:02-08:00[America/Los_Angeles]",
        "2025-01-31 21:15:02 America/Port-au-Prince",
        "2025-01-31 21:15:02 Pacific Standard Time",
        "2025-01-31 21:15:02 -0500 EST",
        "2025-01-31 21:15:02-05",
        "2025-01-31 21:15:02 (UTC-05:00)",
        "Fri, 31 Jan 2025 21:15:02 -0800 (PST)",
        "Fri Jan 31 21:15:02 +0000 2025",
        "Fri Jan 31 21:15:02 PST 2025",
        "Fri Jan 31 2025 21:15:02 GMT-0500 (Eastern Standard Time)",
        "31/Jan/2025:21:15:02 -0700",
        "31JAN2025:21:15:02",
        "Jan 31, 2025 @ 21:15:02.000",
        "1/31/2025, 9:15:02\u202fPM",
        "Friday, 31/01/2025 21:15:02 IST",
    ],
)
def test_a_time_counts_as_its_own_clock_showed_it(written):
    assert dates_of(pd.Series([written, None])).tolist() == [EVENING, pd.NaT]


@given(
    st.datetimes(datetime.datetime(1990, 1, 1), datetime.datetime(2037, 1, 1)),
    st.sampled_from(["UTC", "America/New_York", "Asia/Kolkata", "Pacific/Auckland", "America/Sao_Paulo"]),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S%z", "%Y/%m/%d %I:%M:%S %p %Z", "%a %b %d %H:%M:%S %Z %Y"]),
)
def test_a_zoned_time_is_the_same_as_text_and_as_a_datetime(moment, zone, layout):
    zoned = pd.Series([moment.replace(microsecond=0)]).dt.tz_localize("UTC").dt.tz_convert(zone)
    assert dates_of(zoned.dt.strftime(layout)).tolist() == dates_of(zoned).tolist()


def test_times_of_several_zones_are_put_in_their_true_order():
    table = {"at": ["2025-01-01T09:00-08:00", "2025-01-01T12:00+01:00"], "text": ["later", "sooner"]}
    assert batches(table, by="at", size=2)[0]["text"].tolist() == ["sooner", "later"]


def test_a_time_keeps_its_month_beside_a_batch_in_another_zone():
    first = pd.DataFrame({"text": ["red apples"], "at": pd.to_datetime(["2025-01-05 10:00"], utc=True)})
    tax = Taxonomy().fit(first)
    tax.add([{"text": "late trains", "at": "2025-01-31T21:15:02-05:00"}])
    assert days(tax.metadata["at"]) == ["2025-01-05", "2025-01-31"]


@pytest.mark.parametrize(
    "values",
    [
        [1736154000, 1738573200],
        [1736154000.25, 1738573200.5],
        ["1736154000.000100", "1738573200.000100"],
        [1736154000_000, 1738573200_000],
        [1736154000_000_000, 1738573200_000_000],
        [1736154000_000_000_000, 1738573200_000_000_000],
        [20250106, 20250203],
    ],
)
@pytest.mark.parametrize(("name", "every"), [("ts", None), ("createdAt", None), ("x", "day")])
def test_numbers_are_dates_where_the_name_or_every_says_so(values, name, every):
    parts = batches({name: [*values, None], "text": ["a", "b", "c"]}, by=name, every=every)
    assert [part.attrs["batch name"] for part in parts] == ["2025-01-06", "2025-02-03", f"no {name}"]


def test_a_spreadsheets_count_of_days_is_a_date_only_where_one_is_expected():
    assert days([45663, 45688.9], expected=True) == ["2025-01-06", "2025-01-31"]
    assert dates_of(pd.Series([45663, 45688], name="time")) is None


@pytest.mark.parametrize("name", ["customer", "seat", "candidate_id", "sentiment", "tickets"])
def test_other_long_numbers_are_no_dates(name):
    assert dates_of(pd.Series([1736154000, 1738573200], name=name)) is None


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["13/01/25", "14/01/25", "02/02/25"], ["2025-01-13", "2025-01-14", "2025-02-02"]),
        (["01/13/25", "02/01/25"], ["2025-01-13", "2025-02-01"]),
        (["99/12/31", "00/01/02"], ["1999-12-31", "2000-01-02"]),
        (["31/12/99"], ["1999-12-31"]),
        (["NOV 2015", "15 NOV 2016"], ["2015-11-01", "2016-11-15"]),
    ],
)
def test_a_short_year_is_found_where_the_column_shows_it(values, expected):
    assert days(values) == expected


@pytest.mark.parametrize(
    "values",
    [
        ["25/01/31"],
        ["25/01/31", "25/02/03"],
        ["25.01.06", "25.01.20"],
        ["24/12/31", "25/01/31"],
        ["NOV 15", "DEC 15"],
        ["Nov-15"],
        ["15 Nov"],
        ["Nov 15 10:00:02"],
    ],
)
def test_a_number_that_could_be_the_day_or_the_year_is_refused(values):
    with pytest.raises(ValueError, match=r"not clear whether .*day or .*year"):
        days(values)


def test_a_number_that_is_no_time_among_times_is_named():
    with pytest.raises(ValueError, match="'1738573200000' is not one"):
        days([1736154000, 1736154001, 1738573200_000], expected=True)
