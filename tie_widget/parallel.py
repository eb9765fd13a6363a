"""Share array work among the cores. NumPy, SciPy and Arrow release the GIL, so threads are enough."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, wraps
from itertools import pairwise
from threading import Lock, current_thread
from typing import ParamSpec, TypeVar

import numpy as np
import pyarrow as pa
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


def map_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result of `work` for each item, in order."""
    # A thread of the pool that waited for the pool might wait for ever.
    in_pool = current_thread().name.startswith(__name__)
    if len(items) < 2 or in_pool:
        return [work(item) for item in items]
    return list(_pool().map(work, items))  # after Ctrl-C, `map` starts nothing more


def with_own_threads(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Hold BLAS to one thread while `work` runs.

    Its idle threads spin on the cores that `map_in_threads` needs, and its results would depend on how many
    there are.
    """

    @wraps(work)
    def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _blas_limit, _one_blas_thread():  # some builds have a limit for each thread
            return work(*args, **kwargs)

    return limited


class _SharedLimit:
    """BLAS's limit for the whole process, from when the first thread comes in until the last goes out.

    A thread of its own keeps it, since threadpoolctl lets only the thread that set a limit lift it.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._holders = 0
        self._limit = ExitStack()
        self._keeper = ThreadPoolExecutor(1)

    def __enter__(self) -> None:
        with self._lock:
            if self._holders == 0:
                self._keeper.submit(self._limit.enter_context, _one_blas_thread()).result()
            self._holders += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._holders -= 1
            if self._holders == 0:
                self._keeper.submit(self._limit.close).result()


_blas_limit = _SharedLimit()
_libraries = cache(ThreadpoolController)  # found at first use, when all are loaded


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    with _libraries().limit(limits=1, user_api="blas"):
        yield


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(pa.cpu_count(), thread_name_prefix=__name__)


def _forget_threads() -> None:
    """A forked process has none of the threads, nor whichever of them held the limit."""
    global _blas_limit
    _blas_limit = _SharedLimit()
    _pool.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_threads)


def blocks(costs: np.ndarray, least: int, most: int) -> list[slice]:
    """Cut a sequence into runs of equal cost, about `most` at most: an even number, or one under `least`.

    The cut never depends on the machine, so neither do sums taken block by block.
    """
    total = int(costs.sum())
    count = 1 if total < least else 2 * math.ceil(total / (2 * most))
    cuts = np.searchsorted(np.cumsum(costs), np.arange(1, count) * (total / count)).tolist()
    edges = sorted({0, *cuts, len(costs)})
    return [slice(start, stop) for start, stop in pairwise(edges)] or [slice(0, 0)]
