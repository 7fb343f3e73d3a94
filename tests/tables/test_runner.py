import threading
from random import Random

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.tables.jobs import POLL_MS, AtOnce
from prophecies.tables.runner import Pace, Runner
from prophecies.tables.table import Table
from tests.driver import WORKERS
from tests.harness import until

NO_PAUSE = Pace(0, 0, 0)


def first(view, moves, rng):
    return moves[0]


def running(bot, seats=(1, 2)):
    record = record_of(prophecies.new_game(3, seed=1))
    table = Table(catalog.rules_for(record), record, dict.fromkeys(seats, bot), Random(0))
    return table, Runner(catalog.kit_for("seven"), table)


def held_bot():
    """Return a bot that thinks until it is let go, and the seats that it has been asked for."""
    go, asked = threading.Event(), []

    def bot(view, moves, rng):
        asked.append(view.seat)
        go.wait(30)
        return rng.choice(moves)

    return bot, go, asked


def test_a_slow_bot_holds_nobody_up_and_thinks_once():
    bot, go, asked = held_bot()
    table, runner = running(bot)
    assert not runner.poll(0, NO_PAUSE, WORKERS, table.submit)
    table.submit(0, table.rules.parse("3 2 2"))
    assert not runner.poll(0, NO_PAUSE, WORKERS, table.submit)
    go.set()
    until(lambda: runner.poll(0, NO_PAUSE, WORKERS, table.submit))
    assert table.history[-1][0] == 1 and asked == [1]


def test_a_thought_that_is_dropped_ends_before_the_next_begins_and_changes_no_move():
    bot, go, asked = held_bot()
    table, runner = running(bot)
    runner.poll(0, NO_PAUSE, WORKERS, table.submit)
    until(lambda: asked)
    table.rewind(table.steps)
    assert not runner.poll(0, NO_PAUSE, WORKERS, table.submit) and asked == [1]
    go.set()
    runner.run()
    undisturbed, _ = running(bot)
    undisturbed.run(100)
    assert table.history == undisturbed.history and table.awaited == (0,)


def test_the_pace_is_brisk_for_bids_and_lingers_before_a_trick():
    table, runner = running(first)
    pace, pauses = Pace(3, 1, 6), []
    while len(table.look(0).tricks) < 3:
        if (pause := runner.pause(0, pace)) is None:
            table.submit(0, table.rules.moves(table.look(0))[0])
        else:
            view = table.look(0)
            pauses.append((pause, view.bidding, bool(view.table)))
            assert not runner.poll(pause - 0.1, pace, AtOnce(), table.submit)
            assert runner.poll(pause, pace, AtOnce(), table.submit)
    assert set(pauses) == {(1, True, False), (6, False, False), (3, False, True)}


def test_a_frame_that_is_drawn_again_keeps_its_pause_and_a_late_bot_is_asked_sooner():
    bot, go, _ = held_bot()
    table, runner = running(bot)
    pace = Pace(2, 2, 2)
    assert runner.tick(0, pace, WORKERS) == runner.tick(0, pace, WORKERS) == (2000, 1)
    runner.on_tick(1, 0, table.submit)
    assert runner.tick(0, pace, WORKERS) == (POLL_MS, 1)
    go.set()
    until(lambda: runner.on_tick(1, 0, table.submit) or table.steps == 2)
    assert runner.tick(0, pace, WORKERS) == (2000, 2)


def test_a_recap_waits_for_people_and_a_second_press_moves_nothing():
    table, runner = running(first, seats=(0, 1, 2))
    while tick := runner.tick(0, NO_PAUSE, AtOnce()):
        runner.on_tick(tick[1], 0, table.submit)
    steps = table.steps
    runner.on_tick(steps, 0, table.submit)
    assert table.steps == steps and not table.awaited and not table.finished
    assert runner.pause(0, Pace(0, 0, 0, recap=4)) == 4
    runner.go_on(steps, table.submit)
    assert runner.tick(0, NO_PAUSE, AtOnce())
    runner.go_on(steps, table.submit)
    assert table.steps == steps + 1


def test_a_bot_that_fails_moves_at_random_and_is_reported_once():
    table, runner = running(lambda view, moves, rng: 1 / 0, seats=(1,))
    runner.run()
    assert table.awaited == (0, 2)
    assert ["ZeroDivisionError" in str(fault) for fault in runner.faults()] == [True]
    assert not runner.faults()
