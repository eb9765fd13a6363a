"""Spread array work over the cores. NumPy, SciPy and Arrow release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, wraps
from itertools import pairwise
from threading import current_thread
from typing import ParamSpec, TypeVar

import numpy as np
import pyarrow as pa
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")


Arguments = ParamSpec("Arguments")
_libraries = cache(ThreadpoolController)


def with_own_threads(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Hold BLAS to one thread meanwhile. Its idle threads spin on the cores that `map_in_threads` needs,
    and its results would depend on how many there are."""

    @wraps(work)
    def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _libraries().limit(limits=1, user_api="blas"):
            return work(*args, **kwargs)

    return limited


def map_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) < 2 or current_thread().name.startswith(__name__):
        return [work(item) for item in items]
    return list(_pool().map(work, items))  # after Ctrl-C, `map` starts nothing more


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(pa.cpu_count(), __name__)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a forked process has none of the threads


def blocks(costs: np.ndarray, least: int, most: int) -> list[slice]:
    """Cut a sequence into runs of equal cost: one if it costs under `least`, else an even number.

    The cut never depends on the machine, so neither do sums taken block by block.
    """
    total = int(costs.sum())
    count = 1 if total < least else 2 * -(-total // (2 * most))
    cuts = np.searchsorted(np.cumsum(costs), np.arange(1, count) * (total / count)).tolist()
    return [slice(*run) for run in pairwise(sorted({0, *cuts, len(costs)}))] or [slice(0, 0)]
