"""Checks of a policy's options, made as it is constructed."""

from numbers import Real


def check_between(name: str, value: object, low: float, high: float) -> None:
    if not _is_between(value, low, high):
        raise ValueError(f"{name} must be a number from {low} to {high}; not {value!r}.")


def check_between_or_none(name: str, value: object, low: float, high: float) -> None:
    if value is not None and not _is_between(value, low, high):
        raise ValueError(
            f"{name} must be a number from {low} to {high}, or None to calibrate it; not {value!r}."
        )


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high
