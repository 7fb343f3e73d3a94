"""Makes the moves of chance and the bots at every table. Only the server runs one."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from prophecies.classroom.model.room import Room, SharedTable
from prophecies.classroom.model.settings import GAMES
from prophecies.classroom.model.trouble import StoreError
from prophecies.core.rules import Audience
from prophecies.tables.bot_driver import BotDriver, Pace

RECAP_SECONDS = 20  # unless everyone at the table goes on sooner

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, room: Room, bot_pause: float) -> None:
        self.room, self._pace = room, Pace(bot_pause, 0, bot_pause)
        self._workers = ThreadPoolExecutor(1, "bots")
        self._drivers: dict[int, BotDriver] = {}
        self.unsaved: list[tuple[SharedTable, StoreError]] = []  # in the latest step

    def step(self) -> list[SharedTable]:
        """Move at each table where a move is due, and return those tables."""
        moved, self.unsaved = [], []
        for table in self.room.tables.values() if self.room.activity.kind == GAMES else ():
            steps = table.game.steps
            try:
                while self._due(table):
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

    def _due(self, table: SharedTable) -> bool:
        game, kit = table.game, table.kit
        waited = time.time() - table.changed_at
        if not self.room.is_running(table):
            return False
        if game.finished or game.steps >= kit.engine.max_steps or waited < 0:
            return False
        if not game.awaited and waited < RECAP_SECONDS and _is_being_read(table):
            return False
        if table.id not in self._drivers:
            self._drivers[table.id] = BotDriver(kit, game, self._workers, table.draw)
        driver = self._drivers[table.id]
        driver.think()  # during the pause
        pause = driver.pause(Audience.PUBLIC, self._pace)
        if pause is None or waited < pause or not (due := driver.next_move(patience=0)):
            return False
        table.submit(*due)
        return True


def _is_being_read(table: SharedTable) -> bool:
    """Say whether a recap is on show that not everyone present has passed."""
    present = {s for s, p in enumerate(table.places) if p.pupil and p.pupil.online and not p.bot}
    recap = table.kit.board.recap(table.game.look(Audience.PUBLIC), table.names)
    return recap is not None and not (present and present <= table.ready)
