"""Dates in a column, however they were typed.

A time counts as its own clock showed it: 21:15 EST on 31 January is in January, as text or as a datetime.
"""

from __future__ import annotations

import calendar
import re
from collections.abc import Hashable
from contextlib import suppress
from datetime import date, tzinfo

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .cells import spell

# From 1990 to 2100. A wider span lets more ids and amounts pass for times.
UNIX_SECONDS = (6.3e8, 4.1e9)
SPREADSHEET_DAYS = (32_874, 73_051)

_WORDS_FOR_TIME = re.compile(r"\b(date\w*|time|\w*stamp|epoch|unix\w*|created|updated|ts|utc|at|day)\b")

_MONTH = f"(?:{'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:], 'sept'])})"
_WEEKDAY = rf"(?:(?:{'|'.join([*calendar.day_name, *calendar.day_abbr])})\W+)?"
_TIME = r"\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[AaPp]\.? ?[Mm]\b\.?)?"

# Such as 01/02/2025, where either of the first two numbers may be the day. In 25/01/31, so may the last.
_THREE_NUMBERS = re.compile(
    _WEEKDAY
    + r"(?P<date>(?P<first>\d\d?)(?P<mark>[./-]) ?(?P<second>\d\d?)(?P=mark) ?(?P<last>\d{4}|\d\d))\b"
)
_PLAIN_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T][\d:.]+(?P<zone>Z|[+-][\d:]+)?)?")
_YEAR_FIRST = r"\d{4}[./-] ?\d\d?\b"
_MONTH_AND_YEAR = r"\d\d?/\d{4}$"
_NAMED_MONTH = rf".*(?<![a-z]){_MONTH}(?![a-z])"
_DATE = re.compile("|".join([_YEAR_FIRST, _MONTH_AND_YEAR, _THREE_NUMBERS.pattern, _NAMED_MONTH]), re.I)
_MONTH_AND_NUMBER = re.compile(
    rf"{_WEEKDAY}(?:{_MONTH}\W*\d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)?\W*{_MONTH})(?:\W+\d?{_TIME})?\W*",
    re.I,
)

# pandas refuses most names of zones, and takes GMT-5 for five hours ahead.
_ZONE = re.compile(
    rf"(?P<time>{_TIME})\s*"
    r"(?P<name>[A-Z]\w+(?:/[\w-]+)+|(?:[A-Z][\w.]+ )+Time|(?![AP]M\b)[A-Z]{1,5}|z|utc|gmt)?\s*"
    r"(?:(?P<sign>[+−-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r"(?P<remark>\s*[(\[].*[)\]]| [A-Z]{3,5})?(?P<year> \d{4})?$"
)
_UTC = ("Z", "UTC", "GMT", "UT")
_BEFORE_THE_TIME = re.compile(r"(?<=[/A-Za-z]\d{4}):(?=\d\d:)| @ ")  # in logs, SAS and Kibana


def dates_of(column: pd.Series, *, expected: bool = False) -> pd.Series | None:
    """The column as dates without a zone, or None if it holds something else. Ambiguous dates are refused.

    Numbers can be dates only if dates are `expected`, or the column's name says so.
    """
    times = _times(column, expected)
    return None if times is None else times["clock"]


def moments_of(column: pd.Series) -> pd.Series | None:
    """The same in UTC, where the offset is known, which puts the times of several zones in order."""
    times = _times(column, expected=False)
    return None if times is None else times["clock"] - times["offset"].fillna(pd.Timedelta(0))


def dates_in_zone(column: pd.Series, zone: tzinfo | None) -> pd.Series | None:
    """The column as dates that can join others of this zone, or None if that would change their clocks."""
    if (times := _times(column, expected=False)) is None:
        return None
    if zone is None:
        return None if times["is_zoned"].any() else times["clock"]
    dates = (times["clock"] - times["offset"]).dt.tz_localize("UTC").dt.tz_convert(zone)
    return dates if dates.dt.tz_localize(None).equals(times["clock"]) else None


def _times(column: pd.Series, expected: bool) -> pd.DataFrame | None:
    """For each cell its `clock`, whether it `is_zoned`, and its `offset` from UTC if that is known."""
    if column.dtype.kind == "M":
        return _of_datetimes(pd.to_datetime(column))
    if column.dtype.kind not in "Oiuf" or isinstance(column.dtype, pd.CategoricalDtype):
        return None
    if expected or _names_a_time(column.name):
        dates = _of_numbers(column, expected)
        if dates is not None:
            return _of_datetimes(dates)
    if column.dtype.kind != "O":
        return None
    spelt = column.map(lambda cell: spell(cell).strip())
    times = _of_texts([value for value in spelt.unique() if value], column.name)
    return None if times is None else times.reindex(spelt).set_axis(column.index)


def _names_a_time(header: Hashable) -> bool:
    words = re.sub("_|(?<=[a-z])(?=[A-Z])", " ", str(header)).lower()
    return _WORDS_FOR_TIME.search(words) is not None


def _of_datetimes(dates: pd.Series) -> pd.DataFrame:
    clock = dates.dt.tz_localize(None)
    is_zoned = dates.dt.tz is not None
    offset = clock - (dates.dt.tz_convert(None) if is_zoned else pd.NaT)
    return pd.DataFrame({"clock": clock, "is_zoned": is_zoned, "offset": offset})


def _of_numbers(column: pd.Series, expected: bool) -> pd.Series | None:
    """Unix times, in seconds or a fraction of one, days such as 20250131, and a spreadsheet's 45688."""
    try:
        numbers = pd.to_numeric(column).astype(float)
    except (ValueError, TypeError):
        return None
    if numbers.isna().all():
        return None
    usual = numbers.median()
    cells = column.where(numbers.notna())
    if 1900_00_00 < usual < 2100_00_00:
        return _checked(pd.to_datetime(numbers.map(spell), format="%Y%m%d", errors="coerce"), cells)
    if expected and SPREADSHEET_DAYS[0] < usual < SPREADSHEET_DAYS[1]:  # unasked, they could be durations
        days = numbers.where(numbers.between(1, SPREADSHEET_DAYS[1]))
        return _checked(pd.to_datetime(days, unit="D", origin="1899-12-30"), cells)
    for per_second in (1, 1e3, 1e6, 1e9):
        if UNIX_SECONDS[0] < usual / per_second < UNIX_SECONDS[1]:
            seconds = numbers / per_second
            microseconds = (seconds.where(seconds.between(0, UNIX_SECONDS[1])) * 1e6).round()
            return _checked(pd.to_datetime(microseconds, unit="us", utc=True), cells)
    return None


def _of_texts(values: list[str], name: Hashable) -> pd.DataFrame | None:
    if _are_iso_in_one_zone(values):
        with suppress(ValueError):  # the usual column, at three times the speed
            return _of_datetimes(pd.to_datetime(pd.Series(values, values), format="ISO8601"))
    like_dates = [value for value in values if _DATE.match(value)]
    if len(like_dates) <= len(values) / 2:
        return None
    clocks, zones, offsets = zip(*map(_apart_from_zone, values), strict=True)
    if doubtful := next(filter(_MONTH_AND_NUMBER.fullmatch, clocks), None):
        raise _unclear(name, doubtful, "the number is a day or a year")
    dates = _parsed(pd.Series(_with_month_first(clocks, name), values))
    if _checked(dates, pd.Series(values, values, name=name)) is None:
        return None
    offset = pd.to_timedelta(pd.Series(offsets, values, dtype=float), unit="min")
    return pd.DataFrame({"clock": dates, "is_zoned": zones, "offset": offset})


def _are_iso_in_one_zone(values: list[str]) -> bool:
    zones = set()
    for value in values:
        if (iso := _PLAIN_ISO.fullmatch(value)) is None:
            return False
        zones.add(iso["zone"])
    return len(zones) == 1


def _parsed(clocks: pd.Series) -> pd.Series:
    """By the first one's format if all have it, which is several times as fast as finding each one's own."""
    try:
        dates = pd.to_datetime(clocks, format=guess_datetime_format(clocks.iloc[0]) or "mixed", utc=True)
    except ValueError:
        dates = pd.to_datetime(clocks, format="mixed", utc=True, errors="coerce")
    return dates.dt.tz_localize(None).where(dates.dt.year > 1)  # pandas gives the year 1 where there is none


def _checked(dates: pd.Series, cells: pd.Series) -> pd.Series | None:
    """The dates, if every cell gave one, and None if none did."""
    if dates.isna().all():
        return None
    if len(others := cells[dates.isna() & cells.notna()]):
        raise ValueError(
            f"{_called(cells.name)} holds dates, but {spell(others.iloc[0])!r:.60} is not one. "
            "Correct it, or leave it empty."
        )
    return dates


def _apart_from_zone(value: str) -> tuple[str, bool, int | None]:
    """The text without its zone, whether it had one, and that zone's minutes ahead of UTC if it says."""
    value = _BEFORE_THE_TIME.sub(" ", value)
    zone = _ZONE.search(value)
    if zone is None or not (zone["name"] or zone["sign"] or zone["remark"]):
        return value, False, None
    clock = value[: zone.end("time")] + (zone["year"] or "")
    if zone["sign"]:
        minutes = 60 * int(zone["hours"]) + int(zone["minutes"] or 0)
        return clock, True, minutes if zone["sign"] == "+" else -minutes
    return clock, True, 0 if (zone["name"] or "").upper() in _UTC else None


def _with_month_first(values: tuple[str, ...], name: Hashable) -> list[str]:
    """pandas' own `dayfirst` would swap day and month in 2025-01-02 too, where the order is not in doubt."""
    matches = [_THREE_NUMBERS.match(value) for value in values]
    order = _order(list({match["date"]: match for match in matches if match}.values()), name)
    return [
        "/".join(match.group(*order)) + value[match.end() :] if match else value
        for value, match in zip(values, matches, strict=True)
    ]


def _order(dates: list[re.Match[str]], name: Hashable) -> tuple[str, str, str]:
    """Which of the three numbers are the month, the day and the year."""
    if _is_year_first(dates, name):
        return "second", "last", "first"
    day_first = [one["date"] for one in dates if int(one["first"]) > 12 or one["mark"] == "."]
    month_first = [one["date"] for one in dates if int(one["second"]) > 12]
    order_matters = [one["date"] for one in dates if int(one["first"]) != int(one["second"])]
    if order_matters and day_first and month_first:
        raise _unclear(name, f"both {day_first[0]} and {month_first[0]}", "the day or the month comes first")
    if order_matters and not day_first and not month_first:
        raise _unclear(name, order_matters[0], "the day or the month comes first")
    return ("second", "first", "last") if day_first else ("first", "second", "last")


def _is_year_first(dates: list[re.Match[str]], name: Hashable) -> bool:
    """Whether 25/01/31 is in 2025. The last number is taken for the year only if it behaves like one."""
    if not dates or not all(map(_could_start_with_year, dates)):
        return False
    firsts, lasts = ({int(one[end]) for one in dates} for end in ("first", "last"))
    if max(firsts) > 31 or min(firsts) == 0:
        return True
    order_matters = [one["date"] for one in dates if one["first"] != one["last"]]
    last_is_year = len(lasts) < len(firsts) and 2000 + max(lasts) <= date.today().year + 1
    if order_matters and not last_is_year:
        raise _unclear(name, order_matters[0], "the day or the year comes first")
    return False


def _could_start_with_year(one: re.Match[str]) -> bool:
    return len(one["first"]) == 2 and int(one["second"]) <= 12 and 1 <= int(one["last"]) <= 31


def _unclear(name: Hashable, example: str, doubt: str) -> ValueError:
    return ValueError(
        f"{_called(name)} has {example}, so it is not clear whether {doubt}. "
        "Write the dates as 2024-12-31, or convert them with pandas.to_datetime(..., format=...)."
    )


def _called(name: Hashable) -> str:
    return "The list" if name is None else f"The column {name!r}"
