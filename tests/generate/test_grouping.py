import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.generate.grouping import broad_groups, revised_groups

UP_TO_12 = range(2, 13)


def fields(*leaves, within=0.3, across=-0.05):
    """The kinship of fields with so many leaves each, and each leaf's field."""
    field = np.repeat(np.arange(len(leaves)), leaves)
    return np.where(field == field[:, None], within, across), field


def same(one, other):
    return np.array_equal(one == one[:, None], other == other[:, None])


def test_distant_fields_are_the_groups_however_many_there_are():
    for count in (2, 4, 9):
        related, field = fields(*[6] * count)
        assert same(broad_groups(related, np.full(len(field), 20), UP_TO_12), field)


def test_a_crumb_joins_a_group_unless_it_is_like_nothing_else():
    def groups(crumb_to_others):
        related, _ = fields(8, 8, 8, 1)
        related[-1, :-1] = related[:-1, -1] = crumb_to_others
        return broad_groups(related, np.array([50] * 24 + [3]), UP_TO_12).max() + 1

    assert groups(0.0) == 3
    assert groups(-0.3) == 4


def test_a_revision_parts_a_grab_bag_unless_it_is_still():
    related, field = fields(6, 6, 6)
    known, sizes = np.minimum(field, 1), np.full(18, 20)
    assert same(revised_groups(related, sizes, UP_TO_12, known, still=np.zeros(18, bool)), field)
    assert same(revised_groups(related, sizes, UP_TO_12, known, still=np.ones(18, bool)), known)


@given(st.integers(1, 40), st.integers(1, 20), st.integers(0, 5), st.integers(0, 1000))
def test_any_leaves_come_in_an_allowed_number_of_groups(leaves, fewest, more, seed):
    rng = np.random.default_rng(seed)
    points, sizes = rng.normal(size=(leaves, 6)), rng.integers(1, 500, leaves)
    related, counts = points @ points.T / 20, range(fewest, fewest + more + 1)
    fresh = broad_groups(related, sizes, counts)
    revised = revised_groups(related, sizes, counts, rng.integers(0, 30, leaves), rng.random(leaves) < 0.5)
    for groups in (fresh, revised):
        assert set(groups) == set(range(groups.max() + 1))
        assert min(fewest, leaves) <= groups.max() + 1 <= counts[-1]
