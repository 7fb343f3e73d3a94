from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from prophecies.live.pages.debrief_chart import _levels


@given(st.lists(st.floats(-9, 0), min_size=1, max_size=15))
def test_names_stay_apart_and_within_the_chart(skills):
    levels = _levels(sorted(skills, reverse=True), -10)
    assert all(high - low > 10 / 15 - 1e-9 for high, low in pairwise(levels))
    assert -10 < levels[-1] <= levels[0] < 0


def test_a_name_with_room_stands_level_with_its_dot():
    assert _levels([-2, -6], -10) == [-2, -6]
