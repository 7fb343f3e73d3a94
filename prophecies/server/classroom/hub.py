"""The server's one view of the class, and the screens that it keeps up to date."""

import time
from collections import deque
from typing import NamedTuple, Protocol

from prophecies.classroom.model.dealer import Dealer
from prophecies.classroom.model.room import Room, SharedTable

POLL_MS = 50
MAX_TABS = 3  # for one pupil, or for the projector; a further one closes the oldest
WRONG_CODES_A_MINUTE = 10  # from one address
_ADDRESSES_KEPT = 5_000


class Setup(NamedTuple):
    data: str
    address: str
    local_only: bool
    max_pupils: int
    bot_pause: float


class Screen(Protocol):
    pupil_id: int | None  # None: the projector

    def show(self) -> None: ...
    def dismiss(self, reason: str) -> None: ...


class Hub:
    def __init__(self, room: Room, setup: Setup) -> None:
        self.room, self.setup = room, setup
        self.dealer = Dealer(room, setup.bot_pause)
        self.screens: list[Screen] = []
        self._wrong: dict[str, deque[float]] = {}
        self._shown: object = None
        room.store.run("UPDATE pupils SET online = 0")

    def connect(self, screen: Screen) -> None:
        self.screens.append(screen)
        for old in [s for s in self.screens if s.pupil_id == screen.pupil_id][:-MAX_TABS]:
            old.dismiss("This page is open in other tabs.")
        self._mark(screen.pupil_id)

    def disconnect(self, screen: Screen) -> None:
        if screen in self.screens:
            self.screens.remove(screen)
            self._mark(screen.pupil_id)

    def _mark(self, pupil_id: int | None) -> None:
        online = any(screen.pupil_id == pupil_id for screen in self.screens)
        if pupil_id is not None:
            self.room.store.run("UPDATE pupils SET online = ? WHERE id = ?", online, pupil_id)

    def poll(self) -> None:
        """Pass on what the teacher has changed, and let chance and the bots move."""
        self.room.refresh()
        moved = self.dealer.step()
        if self._shown != self.room.version:
            self._shown = self.room.version
            for screen in list(self.screens):
                screen.show()
        else:
            for table in moved:
                self.show_table(table)

    def show_table(self, table: SharedTable) -> None:
        seated = {place.pupil.id for place in table.places if place.pupil}
        for screen in sorted(self.screens, key=lambda screen: screen.pupil_id is None):
            if screen.pupil_id is None or screen.pupil_id in seated:
                screen.show()

    def is_guessing(self, address: str) -> bool:
        tries = self._wrong.get(address, ())
        return sum(time.monotonic() - at < 60 for at in tries) >= WRONG_CODES_A_MINUTE

    def guessed_wrong(self, address: str) -> None:
        if len(self._wrong) >= _ADDRESSES_KEPT:
            del self._wrong[next(iter(self._wrong))]
        self._wrong.setdefault(address, deque(maxlen=WRONG_CODES_A_MINUTE)).append(time.monotonic())
