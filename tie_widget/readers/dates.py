"""Dates in a column, however they were typed."""

from __future__ import annotations

import calendar
import re
from collections.abc import Hashable
from datetime import tzinfo

import pandas as pd

from .cells import spell

_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# Such as 01/02/2025, where either of the first two numbers may be the day.
_YEAR_LAST = re.compile(
    r"(?P<first>\d\d?)(?P<mark>[./-]) ?(?P<second>\d\d?)(?P=mark) ?(?P<year>\d{4}|\d\d)\b"
)
_YEAR_FIRST = r"\d{4}[./-]\d\d?\b"
_MONTH_AND_YEAR = r"\d\d?/\d{4}$"
_NAMED_MONTH = rf".*\b({_MONTH})\b"
_DATE = re.compile("|".join([_YEAR_FIRST, _MONTH_AND_YEAR, _YEAR_LAST.pattern, _NAMED_MONTH]), re.IGNORECASE)
_ZONED = re.compile(r":\d\d(?:[.,]\d+)? ?(?:[AP]M )?(?:Z|UTC|GMT|[+-]\d\d)", re.IGNORECASE)


def dates_of(column: pd.Series) -> pd.Series | None:
    """The column as dates, or None if it holds something else. Ambiguous dates are refused."""
    if column.dtype.kind == "M":
        return pd.to_datetime(column).dt.tz_localize(None)
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return None
    spelt = column.map(lambda cell: spell(cell).strip())
    values = [value for value in spelt.unique() if value]
    like_dates = [value for value in values if _DATE.match(value)]
    if len(like_dates) <= len(values) / 2:
        return None
    # pandas' own `dayfirst` would swap day and month in 2025-01-02 too, where the order is not in doubt.
    day_first = _is_day_first(values, column.name)
    month_first = [_with_month_first(value, day_first) for value in values]
    dates = pd.to_datetime(pd.Series(month_first, values), format="mixed", utc=True, errors="coerce")
    if dates.isna().all():
        return None
    if dates.isna().any():
        raise ValueError(
            f"{_called(column.name)} holds dates, but {dates.index[dates.isna()][0]!r:.60} is not one. "
            "Correct it, or leave it empty."
        )
    return pd.Series(dates.dt.tz_localize(None).reindex(spelt).to_numpy(), column.index)


def dates_in_zone(column: pd.Series, zone: tzinfo | None) -> pd.Series | None:
    """The same, to join dates that have this zone. It is None where only one of the two names a zone."""
    if (dates := dates_of(column)) is None:
        return None
    for cell in column[dates.notna()].unique():
        names_a_zone = _ZONED.search(spell(cell)) is not None
        if names_a_zone != (zone is not None):
            return None
    return dates.dt.tz_localize("UTC").dt.tz_convert(zone)


def _is_day_first(values: list[str], name: Hashable) -> bool:
    dates = [date for value in values if (date := _YEAR_LAST.match(value))]
    day_first = [date[0] for date in dates if int(date["first"]) > 12 or date["mark"] == "."]
    month_first = [date[0] for date in dates if int(date["second"]) > 12]
    order_matters = [date[0] for date in dates if int(date["first"]) != int(date["second"])]
    if order_matters and day_first and month_first:
        raise _unclear(name, f"both {day_first[0]} and {month_first[0]}")
    if order_matters and not day_first and not month_first:
        raise _unclear(name, order_matters[0])
    return bool(day_first)


def _unclear(name: Hashable, example: str) -> ValueError:
    return ValueError(
        f"{_called(name)} has {example}, so it is not clear whether the day or the month comes first. "
        "Write the dates as 2024-12-31, or convert them with pandas.to_datetime(..., dayfirst=...)."
    )


def _called(name: Hashable) -> str:
    return "The list" if name is None else f"The column {name!r}"


def _with_month_first(value: str, day_first: bool) -> str:
    if (date := _YEAR_LAST.match(value)) is None:
        return value
    order = r"\g<second>/\g<first>/\g<year>" if day_first else r"\g<first>/\g<second>/\g<year>"
    return date.expand(order) + value[date.end() :]
