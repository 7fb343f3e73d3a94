"""The server's one view of the class, and the connections that it keeps up to date."""

import logging
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from prophecies.live.model.dealer import Dealer
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.trouble import StoreError
from prophecies.live.pages.projector import ProjectorPage
from prophecies.live.pages.pupil import PupilPage
from prophecies.live.server.coach_queue import Asker, CoachQueue
from prophecies.live.server.coaching import Reviewer
from prophecies.live.server.guesses import Guesses
from prophecies.pages.framework.page import Page

POLL_MS = 50
MAX_TABS = 3  # for one pupil, or for the projector; a further one closes the oldest

log = logging.getLogger(__name__)


class Setup(NamedTuple):
    address: str
    local_only: bool
    max_pupils: int
    bot_pause: float


class Connection(Protocol):
    pupil_id: int | None  # None: the projector

    def show(self) -> None: ...
    def tell(self, notice: str) -> None: ...
    def dismiss(self, reason: str) -> None: ...


class Hub:
    has_debrief = True

    def __init__(self, room: Room, setup: Setup) -> None:
        self.room, self.setup = room, setup
        self.dealer = Dealer(room, setup.bot_pause)
        self.workers = CoachQueue()
        self._advised: SimpleQueue[int] = SimpleQueue()  # pupils whose hints have come
        self._reviewer = Reviewer(room, self.workers)
        self.connections: list[Connection] = []
        self.guesses = Guesses()
        self._reported: set[str] = set()
        self._shown: object = None
        room.store.set_all_away()

    def page_for(self, pupil_id: int | None) -> Page:
        if pupil_id is None:
            return ProjectorPage(self.room, self.setup.address)
        return PupilPage(self.room, pupil_id, self.asker(pupil_id))

    def asker(self, pupil_id: int) -> Asker:
        return Asker(self.workers, lambda: self._advised.put(pupil_id))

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
            try:
                self.room.store.set_online(pupil_id, online)
            except StoreError as error:  # the pupil can still look at their table
                self._report(str(error))

    def damage(self) -> list[str]:
        return [damage.told(self.room.store.path) for damage in self.room.damaged.values()]

    def _report(self, trouble: str) -> None:
        """Say it in the terminal, once."""
        if trouble not in self._reported:
            self._reported.add(trouble)
            log.error(trouble)

    def poll(self) -> None:
        """Pass on what the teacher has changed, and let chance and the bots move."""
        try:
            self.room.refresh()
        except StoreError as error:
            self._report(str(error))
            return
        moved = self.dealer.step()
        for table, failure in self.dealer.unsaved:
            self._report(str(failure))
            for connection in self._watching(table):
                connection.tell(str(failure))
        if self._shown != self.room.version:
            self._shown = self.room.version
            for damage in self.damage():
                self._report(damage)
            for connection in list(self.connections):
                connection.show()
        else:
            for table in moved:
                self.show_table(table)
        advised = {self._advised.get() for _ in range(self._advised.qsize())}
        for connection in [c for c in self.connections if c.pupil_id in advised]:
            connection.show()
        if self.has_debrief:
            try:
                self._reviewer.step()
            except StoreError as error:
                self._report(str(error))

    def show_table(self, table: SharedTable) -> None:
        for connection in self._watching(table):
            connection.show()

    def _watching(self, table: SharedTable) -> list[Connection]:
        """List a table's own phones, and after them the projector."""
        seated = table.people
        found = (c for c in self.connections if c.pupil_id is None or c.pupil_id in seated)
        return sorted(found, key=lambda connection: connection.pupil_id is None)
