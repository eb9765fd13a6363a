"""The quality-time ratio of Irfan et al. (2018)."""

import math


def r_qt(quality: float, seconds: float) -> float:
    """Quality per minute of run time: the quality-time ratio of Irfan et al. (2018).

    Parameters
    ----------
    quality : float
        Any measure. The paper's is a sum of two: LP+HP, LR+HR or LF+HF.
    seconds : float
        The run time.

    Returns
    -------
    float
        The ratio, or NaN for work that took no time.

    Examples
    --------
    >>> r_qt(0.25 + 0.125, seconds=30)
    0.75
    """
    if seconds < 0:
        raise ValueError(f"A run time cannot be negative, but seconds={seconds}.")
    return quality * 60 / seconds if seconds else math.nan
