"""Threads that change one taxonomy take turns."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from tests.inputs.writing import texts
from tests.invariants import assert_same, check
from tie_widget import Taxonomy
from tie_widget.policies import TiePlus


class Meeting(TiePlus):
    """Waits a moment for a second thread, which gets here only if nothing keeps them apart."""

    barrier = Barrier(2)

    def evolve(self, tree, rows):
        with suppress(BrokenBarrierError):
            self.barrier.wait(timeout=0.3)
        return super().evolve(tree, rows)


def test_two_batches_at_once_both_arrive_and_the_file_loads(tmp_path):
    tax = Taxonomy(policy=Meeting()).fit(texts(30))
    with ThreadPoolExecutor(2) as pool:
        changes = list(pool.map(tax.add, [texts(10, seed=1), texts(20, seed=2)]))
    assert sorted(change.step for change in changes) == [1, 2]
    assert len(check(tax).documents) == 60
    tax.save(tmp_path / "work.tie")
    assert_same(Taxonomy.load(tmp_path / "work.tie", policy=Meeting()), tax)


def test_first_batches_corrections_and_reading_at_once_lose_nothing():
    tax = Taxonomy()

    def work(number):
        tax.partial_fit(texts(20, seed=number), id=range(20 * number, 20 * number + 20))
        tax.remove(20 * number)
        return len(tax.nodes), len(tax.predict(["apple"]))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert (len(check(tax).documents), len(tax.history)) == (114, 12)
