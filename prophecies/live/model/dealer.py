"""Makes the moves of chance and the bots at every table. Only the server runs one."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES
from prophecies.live.model.trouble import StoreError
from prophecies.tables.runner import Pace, Runner

RECAP_SECONDS = 20  # unless everyone at the table goes on sooner

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, room: Room, bot_pause: float) -> None:
        self.room, self._pace = room, Pace(bot_pause, 0, bot_pause, RECAP_SECONDS)
        self._workers = ThreadPoolExecutor(1, "bots")
        self._runners: dict[int, Runner] = {}
        self.unsaved: list[tuple[SharedTable, StoreError]] = []  # in the latest step

    def step(self) -> list[SharedTable]:
        """Move at each table where a move is due, and return those tables."""
        moved, self.unsaved = [], []
        for table in self.room.tables.values() if self.room.activity.kind == GAMES else ():
            steps = table.game.steps
            try:
                while self._move_at(table):
                    pass
            except StoreError as error:
                self.unsaved.append((table, error))
                table.changed_at = time.time() + 5
            except Exception:  # one table's trouble must not stop the class
                log.exception("Table %s could not go on", table.number)
                table.changed_at = time.time() + 5
            if table.game.steps != steps:
                moved.append(table)
        return moved

    def _move_at(self, table: SharedTable) -> bool:
        waited = time.time() - table.changed_at
        if waited < 0 or not self.room.is_running(table):
            return False
        if table.id not in self._runners:
            self._runners[table.id] = Runner(table.kit, table.game, table.draw)
        pace = self._pace._replace(recap=0) if _all_are_ready(table) else self._pace
        return self._runners[table.id].poll(waited, pace, self._workers, table.submit)


def _all_are_ready(table: SharedTable) -> bool:
    """Say whether everyone who is present has passed the recap."""
    present = {s for s, p in enumerate(table.places) if p.pupil and p.pupil.online and not p.bot}
    return bool(present) and present <= table.ready
