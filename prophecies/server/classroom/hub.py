"""The server's one view of the class, and the connections that it keeps up to date."""

import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

from prophecies.classroom.model.dealer import Dealer
from prophecies.classroom.model.room import Room, SharedTable
from prophecies.classroom.pages.projector import ProjectorPage
from prophecies.classroom.pages.pupil import PupilPage
from prophecies.pages.framework.page import Page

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


class Connection(Protocol):
    pupil_id: int | None  # None: the projector

    def show(self) -> None: ...
    def dismiss(self, reason: str) -> None: ...


class Hub:
    def __init__(self, room: Room, setup: Setup) -> None:
        self.room, self.setup = room, setup
        self.dealer = Dealer(room, setup.bot_pause)
        self.workers = ThreadPoolExecutor(2, "hints")
        self.connections: list[Connection] = []
        self._wrong: dict[str, deque[float]] = {}
        self._shown: object = None
        room.store.set_all_away()

    def page_for(self, pupil_id: int | None) -> Page:
        if pupil_id is None:
            return ProjectorPage(self.room, self.setup.address)
        return PupilPage(self.room, pupil_id, self.workers)

    def connect(self, connection: Connection) -> None:
        self.connections.append(connection)
        for old in [s for s in self.connections if s.pupil_id == connection.pupil_id][:-MAX_TABS]:
            old.dismiss("This page is open in other tabs.")
        self._mark(connection.pupil_id)

    def disconnect(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self._mark(connection.pupil_id)

    def _mark(self, pupil_id: int | None) -> None:
        online = any(connection.pupil_id == pupil_id for connection in self.connections)
        if pupil_id is not None:
            self.room.store.set_online(pupil_id, online)

    def poll(self) -> None:
        """Pass on what the teacher has changed, and let chance and the bots move."""
        self.room.refresh()
        moved = self.dealer.step()
        if self._shown != self.room.version:
            self._shown = self.room.version
            for connection in list(self.connections):
                connection.show()
        else:
            for table in moved:
                self.show_table(table)

    def show_table(self, table: SharedTable) -> None:
        seated = {place.pupil.id for place in table.places if place.pupil}
        for connection in sorted(
            self.connections, key=lambda connection: connection.pupil_id is None
        ):
            if connection.pupil_id is None or connection.pupil_id in seated:
                connection.show()

    def is_locked_out(self, address: str) -> bool:
        tries = self._wrong.get(address, ())
        return sum(time.monotonic() - at < 60 for at in tries) >= WRONG_CODES_A_MINUTE

    def count_wrong_code(self, address: str) -> None:
        if len(self._wrong) >= _ADDRESSES_KEPT:
            del self._wrong[next(iter(self._wrong))]
        self._wrong.setdefault(address, deque(maxlen=WRONG_CODES_A_MINUTE)).append(time.monotonic())
