"""Makes the moves of chance and the bots at every table."""

import logging
import math
import time
from concurrent.futures import Executor

from prophecies.core.rules import Audience
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES
from prophecies.live.model.trouble import StoreError
from prophecies.tables.runner import Pace, Runner

RECAP_SECONDS = 20  # unless everyone at the table goes on sooner
_THINKING_SECONDS = 0.05  # between looks at a bot that is still thinking
_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, room: Room, bot_pause: float, workers: Executor) -> None:
        self.room, self._pace = room, Pace(bot_pause, 0, bot_pause, RECAP_SECONDS)
        self._workers = workers
        self._runners: dict[int, Runner] = {}
        self._resting: dict[int, tuple[object, float]] = {}  # how a table stood, and until when
        self.unsaved: list[tuple[SharedTable, StoreError]] = []  # in the latest step

    def step(self) -> float:
        """Make the moves that are due. Return when the next one is, unless something changes."""
        self.unsaved, soonest = [], math.inf
        for table in self.room.tables.values() if self.room.activity.kind == GAMES else ():
            stood, due = self._resting.get(table.id, (None, 0))
            if stood != (table.standing, table.changed_at) or due <= time.time():
                due = self._serve(table)
                self._resting[table.id] = (table.standing, table.changed_at), due
            soonest = min(soonest, due)
        return soonest

    def _serve(self, table: SharedTable) -> float:
        try:
            return self._move_at(table)
        except StoreError as error:
            self.unsaved.append((table, error))
        except Exception:  # one table's trouble must not stop the class
            log.exception("Table %s could not go on", table.number)
        return time.time() + _RETRY_SECONDS

    def _move_at(self, table: SharedTable) -> float:
        """Make at most one move, so that each is shown, and no table holds up the others."""
        if not self.room.is_running(table):
            return math.inf
        if table.id not in self._runners:
            self._runners[table.id] = Runner(table.kit, table.game, table.draw)
        runner, now = self._runners[table.id], time.time()
        table.changed_at = min(table.changed_at, now)  # the clock may have been put back
        pace = self._pace._replace(recap=0) if _all_are_ready(table, runner) else self._pace
        if runner.poll(now - table.changed_at, pace, self._workers, table.submit):
            return now
        if not runner.can_run or (pause := runner.pause(Audience.PUBLIC, pace)) is None:
            return math.inf
        return max(table.changed_at + pause, now + _THINKING_SECONDS)


def _all_are_ready(table: SharedTable, runner: Runner) -> bool:
    """Say whether all who are present have passed the recap, or a result that concerns them."""
    present = {s for s, p in enumerate(table.places) if p.pupil and p.pupil.online and not p.bot}
    present &= runner.readers(Audience.PUBLIC) or present
    return bool(present) and present <= table.ready
