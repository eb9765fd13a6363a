from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from tie_widget.parallel import blocks, map_in_threads, with_own_threads


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_blas_stays_limited_until_the_last_of_two_overlapping_threads_is_done():
    @with_own_threads
    def work(started, may_end):
        started.set()
        assert may_end.wait(60)
        return blas_threads()

    with ThreadPoolExecutor(2) as pool:
        before, running = blas_threads(), []
        for _ in range(2):
            started, may_end = Event(), Event()
            running.append((pool.submit(work, started, may_end), may_end))
            assert started.wait(60)
        seen = []
        for future, may_end in running:
            may_end.set()
            seen.append(future.result())
        assert all(1 in threads for threads in seen)
        assert blas_threads() == before


def test_work_in_threads_may_itself_map_in_threads():
    sums = map_in_threads(lambda count: sum(map_in_threads(abs, range(count))), range(40))
    assert sums == [sum(range(count)) for count in range(40)]


@given(st.lists(st.integers(0, 50)))
def test_blocks_cover_a_sequence_once_and_in_order(costs):
    runs = blocks(np.array(costs, int), least=20, most=40)
    assert [cost for run in runs for cost in costs[run]] == costs
