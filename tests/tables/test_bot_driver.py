import threading
from random import Random

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.tables.bot_driver import BotDriver, Pace
from prophecies.tables.table import Table
from tests.driver import WORKERS
from tests.harness import until


def driven(bot):
    record = record_of(prophecies.new_game(3, seed=1))
    table = Table(catalog.rules_for(record), record, {1: bot, 2: bot}, Random(0))
    return table, BotDriver(catalog.kit_for("seven"), table, WORKERS)


def test_a_slow_bot_holds_nobody_up_and_thinks_once():
    go, asked = threading.Event(), []

    def slow(view, moves, rng):
        asked.append(view.seat)
        go.wait(30)
        return moves[0]

    table, driver = driven(slow)
    assert driver.next_move() is None
    table.submit(0, table.rules.parse("3 2 2"))
    assert driver.next_move() is None
    go.set()
    assert until(driver.next_move) == (1, (0, 0, 7)) and asked == [1]


def test_the_pace_is_brisk_for_bids_and_lingers_before_a_trick():
    table, driver = driven(lambda view, moves, rng: moves[0])
    pauses = []
    while len(table.look(0).tricks) < 3:
        if (pause := driver.pause(0, Pace(3, 1, 6))) is None:
            table.submit(0, table.rules.moves(table.look(0))[0])
        else:
            view = table.look(0)
            pauses.append((pause, view.bidding, bool(view.table)))
            table.submit(*until(driver.next_move))
    assert set(pauses) == {(1, True, False), (6, False, False), (3, False, True)}
