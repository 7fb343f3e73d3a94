import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.correction import corrected_odds, corrected_wins, odds_terms
from prophecies.games.seven.coach.seats import GOOD, KINDS
from tests.games.seven.coach.positions import last_cube, view_after


@pytest.mark.parametrize("bidding", [False, True])
@pytest.mark.parametrize("rival", KINDS)
def test_a_certain_result_stays_as_it_is(rival, bidding):
    kinds = (GOOD, rival, rival, rival)
    for certain in [(1, 0, 0, 0), (0.5, 0, 0.5, 0)]:
        assert corrected_wins(certain, kinds, bidding) == certain
    for terms in odds_terms(kinds, bidding):
        assert [corrected_odds(n, *terms) for n in (0, 1)] == [0, 1]


@given(st.lists(st.integers(1, 100), min_size=3, max_size=4), st.booleans())
def test_between_good_players_the_order_holds_and_a_lead_shrinks(counts, bidding):
    shares, kinds = sorted(count / sum(counts) for count in counts), (GOOD,) * len(counts)
    wins = corrected_wins(shares, kinds, bidding)
    odds = [corrected_odds(share, *odds_terms(kinds, bidding)[0]) for share in shares]
    assert sum(wins) == pytest.approx(1, abs=0.002) and wins[-1] <= round(shares[-1], 3)
    assert sorted(wins) == list(wins) and sorted(odds) == odds


def test_a_hint_and_the_odds_after_its_move_give_the_same_chance_of_winning():
    best = advise(view_after(last_cube())).best
    after = chances(view_after([*last_cube(), (0, best.move)], 0))
    assert best.win == pytest.approx(after.wins[0], abs=0.03) and best.win < 0.72
