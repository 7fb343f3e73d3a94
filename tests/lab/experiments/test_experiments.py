"""The experiments agree with exact values, and the exercises check themselves."""

from math import comb

import numpy as np
import pandas as pd
import pytest

from prophecies import PropheciesError, lab
from prophecies.lab.experiments import simulation


def no_red(deal):
    return all(card.suit != "R" for card in deal.hands[1])


def test_an_estimate_closes_in_on_the_exact_value():
    outcomes = [no_red(deal) for deal in lab.deals(3_000, seed=0)]
    table = lab.estimate(outcomes)
    assert list(table.trials) == [10, 100, 1_000, 3_000]
    assert list(table.hits) == [sum(outcomes[:n]) for n in table.trials]
    assert table.low.iloc[-1] < comb(33, 10) / comb(44, 10) < table.high.iloc[-1]
    assert (table.high - table.low).is_monotonic_decreasing


def test_a_deal_meets_its_condition_and_can_be_played():
    assert all(map(no_red, lab.deals(5, no_red, players=3)))
    game = lab.deal(no_red, seed=3)
    assert no_red(game.position().view)
    assert game.position().view == lab.deal(no_red, seed=3).position().view
    while not game.finished:
        game.play(game.moves()[0])
    assert game.winners


def test_an_impossible_condition_is_given_up(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TRIES", 50)
    with pytest.raises(PropheciesError, match="None of 50 deals"):
        lab.deal(lambda deal: False)


def test_a_simulation_has_a_row_for_each_seat_in_each_round():
    frame = lab.simulate(["easy", "random", "random"], 20, seed=0)
    assert frame.equals(lab.simulate(["easy", "random", "random"], 20, seed=0))
    assert set(frame.groupby(["game", "round"]).size()) == {3}
    assert frame[frame["round"] == 1].win.sum() == pytest.approx(20)
    finishers = frame[frame.cubes_left == 0]
    assert list(finishers.points) == [{7: 5, 8: 3, 9: 2, 10: 1}[n] for n in finishers.tricks]


def test_numpy_s_numbers_do_what_python_s_do():
    def results(n):
        settings = {"seed": n(1), "jobs": n(1), "seconds": n(2)}
        return (
            lab.deals(n(2), players=n(3), seed=n(1)),
            lab.simulate(["easy"] * 3, n(2), **settings).to_csv(),
            lab.tournament(["easy"], n(3), players=n(3), progress=False, **settings).result(),
            lab.share_chart({"tricks": map(n, (7, 8, 8))}).to_json(),
        )

    assert results(np.int64) == results(int)


def test_charts_draw_with_no_network():
    board = lab.tournament(["easy", "random", "random"], 3, jobs=1)
    tricks = lab.simulate(["random"] * 3, 2, seed=0).tricks
    for chart in (board.chart(), lab.estimate_chart([True], 0.5), lab.share_chart({"a": tricks})):
        shown = chart._repr_mimebundle_()
        assert "<svg" in (shown[0] if isinstance(shown, tuple) else shown)["image/svg+xml"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: lab.estimate([]),
        lambda: lab.estimate([3]),
        lambda: lab.estimate(np.zeros((3, 2))),
        lambda: lab.estimate([True, pd.NA]),
        lambda: lab.tournament(["easy"], 3, players=3.0),
        lambda: lab.deals(0),
        lambda: lab.deals(1, True),
        lambda: lab.simulate([print, "easy", "easy"]),
        lambda: lab.make_bot("mine", play=3),
        lambda: lab.make_bot(print),
        lambda: lab.check("no such exercise", 1),
    ],
)
def test_bad_arguments_in_a_notebook_get_a_message(call):
    with pytest.raises(PropheciesError):
        call()


@pytest.mark.parametrize(
    ("exercise", "right", "wrong"),
    [
        ("no elevens", 0.342, 0.66),
        ("two voids", 10 / 22, 10 / 33),
        ("halve the band", 40_000, 20_000),
        ("count", lambda hand, suit: [c.suit for c in hand].count(suit), lambda hand, suit: 2),
    ],
)
def test_exercises_know_right_from_wrong(exercise, right, wrong):
    assert lab.check(exercise, right)
    for answer in (wrong, ..., "text", None, float("nan"), lambda: 1):
        assert not lab.check(exercise, answer)


@pytest.mark.slow
def test_the_bot_exercises_need_a_measured_lead(monkeypatch):
    monkeypatch.setattr("prophecies.lab.experiments.exercises._GAMES", 32)
    monkeypatch.setattr("prophecies.lab.tournaments.workers.local_cores", lambda: 1)
    steady = lab.make_bot("steady", bid=lambda v: (2, 2, 2, 1), play=lambda v: v.legal[-1])
    assert lab.check("beat random", steady)
    assert not lab.check("beat easy", steady)
    broken = lab.make_bot("broken", bid=lambda v: 1 / 0, play=lambda v: v.legal[0])
    assert "ZeroDivisionError" in lab.check("beat random", broken).remark
