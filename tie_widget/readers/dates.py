"""Dates in a column, however they were typed."""

from __future__ import annotations

import calendar
import re
from datetime import tzinfo

import pandas as pd

from .cells import spell

_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
_NUMERIC = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})\b")
_DATE = re.compile(rf"\d{{4}}[./-]\d\d?\b|\d\d?/\d{{4}}$|{_NUMERIC.pattern}|.*\b({_MONTH})\b", re.IGNORECASE)
_ZONED = re.compile(r":\d\d(?:[.,]\d+)? ?(?:[AP]M )?(?:Z|UTC|GMT|[+-]\d\d)", re.IGNORECASE)


def dates_of(column: pd.Series) -> pd.Series | None:
    """The column as dates, or None if it holds something else. Ambiguous dates are refused."""
    if column.dtype.kind == "M":
        return pd.to_datetime(column).dt.tz_localize(None)
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return None
    spelt = column.map(lambda cell: spell(cell).strip())
    values = [value for value in spelt.unique() if value]
    if 2 * sum(bool(_DATE.match(value)) for value in values) <= len(values):
        return None
    numeric = [match for value in values if (match := _NUMERIC.match(value))]
    day_first = _day_first(numeric, column.name)
    # With the year in front the order is never in doubt, but pandas would swap day and month there too.
    rewritten = [
        _NUMERIC.sub(r"\3/\1/\4" if day_first else r"\1/\3/\4", value, 1) if _NUMERIC.match(value) else value
        for value in values
    ]
    dates = pd.to_datetime(pd.Series(rewritten, values), format="mixed", utc=True, errors="coerce")
    if dates.isna().all():
        return None
    if dates.isna().any():
        raise ValueError(
            f"The column {column.name!r} holds dates, but {dates.index[dates.isna()][0]!r} is not one. "
            "Correct it, or leave it empty."
        )
    return pd.Series(dates.dt.tz_localize(None).reindex(spelt).to_numpy(), column.index)


def dates_in_zone(column: pd.Series, zone: tzinfo | None) -> pd.Series | None:
    """The same, to join dates that have this zone. It is None where only one of the two names a zone."""
    if (dates := dates_of(column)) is None:
        return None
    if any(bool(_ZONED.search(spell(cell))) != (zone is not None) for cell in column[dates.notna()].unique()):
        return None
    return dates.dt.tz_localize("UTC").dt.tz_convert(zone)


def _day_first(numeric: list[re.Match[str]], name: object) -> bool:
    days_first = [match[0] for match in numeric if int(match[1]) > 12 or match[2] == "."]
    months_first = [match[0] for match in numeric if int(match[3]) > 12]
    unclear = [match[0] for match in numeric if int(match[1]) != int(match[3])]
    if unclear and bool(days_first) == bool(months_first):
        shown = f"both {days_first[0]} and {months_first[0]}" if days_first else unclear[0]
        raise ValueError(
            f"The column {name!r} has {shown}, so it is not clear whether the day or the month comes first. "
            "Write the dates as 2024-12-31, or convert them with pandas.to_datetime(..., dayfirst=...)."
        )
    return bool(days_first)
