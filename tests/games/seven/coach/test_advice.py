import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from statistics import mean

import pytest

from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.advice import advise, chances, warm_up
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.engine.rules import SevenProphecies
from tests.games.seven.coach.positions import (
    hidden_cards_swapped,
    last_cube,
    play_round,
    unplayed_unknown,
    view_after,
)

EVENTS = play_round(4, 3, easy)


def choices(events):
    views = (view_after(events[:step]) for step in range(1, len(events)))
    return [view for view in views if len(view.legal) > 1]


def test_a_sure_finish_is_worth_five_and_missing_it_is_a_blunder():
    best, other = advise(view_after(last_cube())).options
    assert (str(best.move), best.value, best.cost, best.margin) == ("B3", 5, 0, 0)
    assert best.odds == (1, 1, 1, 1) and best.win > 0.6
    assert other.blunder
    assert other.odds[0] == 0
    assert other.cost == pytest.approx(5 - other.value)


@pytest.mark.parametrize("players", [3, 4])
def test_every_bid_is_ranked(players):
    advice = advise(view_after(play_round(players, 0)[:1], 0))
    assert sorted(option.move for option in advice.options) == sorted(BIDS[players])
    wins = [option.win for option in advice.options]
    assert wins == sorted(wins, reverse=True)
    assert all(list(option.odds) == sorted(option.odds) for option in advice.options)
    greedy = next(option for option in advice.options if option.move[0] == 7)
    assert greedy.odds[3] < advice.best.odds[3]


@pytest.mark.parametrize("seed", [1, 3, 8])
def test_a_poor_bid_does_not_pass_as_a_tie_for_want_of_deals(seed):
    advice = advise(view_after(play_round(4, seed)[:1], 0))
    assert max(option.win_cost for option in advice.options if not option.mistake) < 0.035


def test_neither_noise_nor_a_small_cost_is_a_mistake():
    best = advise(view_after(last_cube())).best
    assert not replace(best, win_cost=0.03, tie=True).mistake
    assert not replace(best, cost=2.0, win_cost=0.012, tie=False).mistake
    assert replace(best, cost=-1.0, win_cost=0.013, tie=False).mistake


def test_margins_cover_what_other_seeds_find():
    inside = []
    for view in [view for view in choices(EVENTS) if len(view.legal) == 2][:4]:
        runs = [advise(view, seed) for seed in range(8)]
        gaps = [run.option(view.legal[0]).value - run.option(view.legal[1]).value for run in runs]
        margins = [run.options[1].margin + 0.01 for run in runs]  # values are rounded
        assert max(margins) < 0.2
        inside += [abs(gap - mean(gaps)) <= m for gap, m in zip(gaps, margins, strict=True)]
    assert len(inside) == 32
    assert mean(inside) >= 0.85


def test_hidden_cards_change_neither_advice_nor_chances():
    events = EVENTS[:14]
    view = view_after(events)
    other = view_after(hidden_cards_swapped(events, view.seat, 0))
    assert advise(view, 1) == advise(other, 1)
    assert chances(view, 1) == chances(other, 1) != chances(view, 2)


def test_answers_do_not_depend_on_threads_or_on_other_callers(monkeypatch):
    view = choices(EVENTS)[3]

    def answers(_=None):
        return advise(view, 7), chances(view, 7), Simulation(view, 7).at_random(20_000).tobytes()

    monkeypatch.setattr("prophecies.games.seven.coach.threads._cores", lambda: 1)
    alone = answers()
    monkeypatch.setattr("prophecies.games.seven.coach.threads._cores", lambda: 3)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(answers, range(2))) == [alone, alone]


def test_a_spawned_process_gives_the_same_answer():
    warm_up()
    view = choices(EVENTS)[5]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(advise, view, -3).result() == advise(view, -3)


@pytest.mark.parametrize("viewer", [0, Audience.PUBLIC, Audience.ALL])
@pytest.mark.parametrize("step", [1, 3, 5, 18])
def test_any_viewer_gets_chances_for_every_seat(viewer, step):
    found = chances(view_after(EVENTS[:step], viewer))
    assert len(found.odds) == len(found.points) == 4
    for odds, points in zip(found.odds, found.points, strict=True):
        assert 0 <= odds[0] <= odds[1] <= odds[2] <= odds[3] <= 1
        for_fulfilling = 2 * odds[0] + sum(odds[1:])
        assert for_fulfilling - 0.01 <= points <= for_fulfilling + 1 - odds[3] + 0.01
    assert sum(odds[3] for odds in found.odds) > 0
    assert sum(found.wins) == pytest.approx(1, abs=0.003)


def test_chances_are_certain_once_the_round_is_over():
    found = chances(view_after([*last_cube(), (0, Card.parse("B3"))], Audience.PUBLIC))
    assert found.odds == ((1, 1, 1, 1), (0, 0, 0, 0), (0, 0, 0, 0))
    assert found.points == (5, 1, 1)


def test_questions_without_an_answer_are_refused():
    rules = SevenProphecies(4)
    with pytest.raises(PropheciesError, match="No cards have been dealt"):
        chances(rules.view(rules.start(), 0))
    for viewer in (0, Audience.PUBLIC):
        with pytest.raises(PropheciesError, match="no bid or card to choose"):
            advise(view_after(EVENTS[:2], viewer))
    with pytest.raises(PropheciesError, match="lacks 10 cards"):
        advise(view_after(unplayed_unknown(EVENTS[:1], {0}), 0))


def test_the_data_types_load_no_heavy_library_and_importing_compiles_nothing():
    code = """if True:
        import sys, prophecies.games.seven.coach.kit
        print(sorted({"numba", "numpy"} & set(sys.modules)))
        from numba.core import event
        with event.install_recorder("numba:compile") as compiles:
            from prophecies.games.seven.coach import advice, bots, continuation
        print(compiles.buffer)
    """
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["[]", "[]"]
