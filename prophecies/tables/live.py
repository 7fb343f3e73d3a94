"""A table that widgets and pages follow, while cells, clicks and bots all move at it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from prophecies.core.rules import Audience, Seat
from prophecies.kit import AnyKit
from prophecies.tables.bot_driver import BotDriver, Pace
from prophecies.tables.table import Table

_PACE = Pace.around(0.5)
_RECAP_SECONDS = 4
_PATIENCE_SECONDS = 0.4  # quick bots have long moved by then, and slow ones block nobody

log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, kit: AnyKit, table: Table) -> None:
        self.kit, self.table = kit, table
        # One worker, since a bot file's process answers one question at a time.
        self.driver = BotDriver(kit, table, ThreadPoolExecutor(1, "bots"))
        self.watchers: list[Callable[[], None]] = []
        self._running = self._changing = False

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the table within this. The watchers are told when the outermost change is done."""
        with self.table.lock:
            outermost, self._changing = not self._changing, True
            try:
                yield
            finally:
                if outermost:
                    self._changing = False
                    self._tell()

    def _tell(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def submit(self, seat: Seat, move: Any, paced: bool) -> None:
        """Make a move. If `paced`, the bots reply slowly enough to be followed."""
        with self.changing():
            self.table.submit(seat, move)
            if not paced:
                self.catch_up(_PATIENCE_SECONDS)
            self.resume()

    def catch_up(self, seconds: float | None = None) -> None:
        """Make the moves that are due, for some seconds or until a person must move."""
        deadline = None if seconds is None else time.monotonic() + seconds
        with self.table.lock:
            while self._pause() is not None:
                left = 1 if deadline is None else deadline - time.monotonic()
                if left <= 0:
                    return
                self._step(left)

    def resume(self) -> None:
        """Let chance and the bots go on in the background."""
        with self.table.lock:
            if not self._running and self._pause() is not None:
                self._running = True
                threading.Thread(target=self._run, daemon=True).start()

    def _pause(self) -> float | None:
        table = self.table
        pause = self.driver.pause(Audience.PUBLIC, _PACE)
        if pause is None or table.steps >= self.kit.engine.max_steps:
            return None
        recap = self.kit.board.recap(table.look(Audience.PUBLIC), table.names)
        return _RECAP_SECONDS if recap else pause

    def _step(self, patience: float) -> bool:
        if due := self.driver.next_move(patience):
            self.table.submit(*due)
        return due is not None

    def _run(self) -> None:
        steps, since = -1, 0.0
        while True:
            with self.table.lock:
                if (pause := self._pause()) is None:
                    self._running = False
                    return
                if steps != self.table.steps:
                    steps, since = self.table.steps, time.monotonic()
                try:
                    self.driver.think()
                    rested = not self.watchers or time.monotonic() - since >= pause
                    if rested and self._step(0):
                        self._tell()
                except Exception:
                    log.exception("The game could not go on")
                    if steps == self.table.steps:  # and not just a user's observer that failed
                        self._running = False
                        return
            time.sleep(0.02)
