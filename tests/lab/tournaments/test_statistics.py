"""Intervals mean what they say."""

from random import Random

import pytest

from prophecies.lab import intervals
from prophecies.lab.tournaments.match import PlayedGame
from prophecies.lab.tournaments.schedule import make_plan
from prophecies.lab.tournaments.standings import Standings


def loaded_dice(strengths, games, rng):
    """Standings of a tournament whose winners are drawn with known weights."""
    plan = make_plan(["random"] * len(strengths), games, 0, "seven", 4, 2, None)
    standings = Standings.blank(len(strengths))
    for pairing in plan.pairings():
        winners = rng.choices(range(4), [strengths[bot] for bot in pairing.seats])
        standings.add(
            PlayedGame(pairing, (False,) * 4, tuple(winners), True, [], (0,) * 4, (), b"")
        )
    return plan, standings


def test_wilson_s_interval_is_the_textbook_s():
    assert intervals.wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert intervals.wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_intervals_hold_the_true_share_95_times_in_100():
    rng, held = Random(0), 0
    for _ in range(400):
        plan, standings = loaded_dice([4, 3, 2, 1], 100, rng)
        low, high = standings.interval(0, plan)
        held += low <= 0.4 <= high
    assert 0.93 <= held / 400 <= 0.99


@pytest.mark.parametrize(("bots", "games"), [(4, 24), (4, 120), (12, 240)])
def test_equal_bots_are_seldom_told_apart(bots, games):
    rng = Random(1)
    flukes = sum(bool(loaded_dice([1] * bots, games, rng)[1].told_apart()) for _ in range(150))
    assert flukes / 150 <= 0.08


def test_unequal_bots_are_told_apart_given_games_enough():
    assert loaded_dice([5, 1, 1, 1], 8, Random(2))[1].told_apart() == set()
    found = [loaded_dice([5, 1, 1, 1], 200, Random(n))[1].told_apart() for n in range(100)]
    assert all({(0, 1), (0, 2), (3, 0)} <= apart for apart in found)
    assert sum((1, 2) in apart for apart in found) <= 8
