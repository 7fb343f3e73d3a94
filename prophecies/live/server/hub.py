"""One class on the server: its connections, and the changes that it passes on to them."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from prophecies.core.messages import Words, in_english
from prophecies.library.home import Home
from prophecies.live.model.classes import Classes, uploads_of
from prophecies.live.model.dealer import Dealer
from prophecies.live.model.news import News
from prophecies.live.model.room import Room
from prophecies.live.model.trouble import StoreError
from prophecies.live.pages.projector import ProjectorPage
from prophecies.live.pages.pupil import PupilPage
from prophecies.live.pages.teacher import Office, TeacherPage
from prophecies.live.server.coach_queue import Asker, Coach, CoachQueue
from prophecies.live.server.coaching import Reviewer
from prophecies.pages.context import Context
from prophecies.pages.framework.page import Page

MAX_TABS = 3  # for one pupil, the teacher or the projector; a further one closes the oldest
# After drawing the screens that show the whole class, rest for so long, and for so many times as
# long as the drawing took.
_REST_SECONDS, _REST_FACTOR = 0.25, 10

log = logging.getLogger(__name__)


class Setup(NamedTuple):
    address: str
    local_only: bool
    max_pupils: int
    bot_pause: float
    lessons: Sequence[Path] = ()


class Connection(Protocol):
    pupil_id: int | None  # None: the teacher's page or the projector
    page: str

    def show(self) -> None: ...
    def tell(self, notice: Words) -> None: ...
    def dismiss(self, reason: str = "") -> None: ...


class Hub:
    """Nothing here runs unless something has happened. Whoever changes the room calls `pass_on`."""

    def __init__(self, room: Room, setup: Setup, coach: Coach) -> None:
        self.room, self.setup = room, setup
        self.connections: list[Connection] = []
        self.wall_language = ""  # the teacher's, once their page has told it
        self._loop = asyncio.get_running_loop()
        self._coach, self._chores = CoachQueue(coach), ThreadPoolExecutor(2, "chores")
        self._dealer = Dealer(room, setup.bot_pause, self._coach)
        self._reviewer = Reviewer(room, self._coach, partial(self._from_a_thread, self._wake))
        self._news = News(room)
        self._reported: set[str] = set()
        self._behind: set[int | None] = set()  # whose screens are to be drawn soon
        self._alarm: asyncio.TimerHandle | None = None
        self._is_resting = self._is_closed = False

    def page_for(self, pupil_id: int | None) -> Page:
        if pupil_id is None:
            return ProjectorPage(self.room, self.setup.address)
        return PupilPage(self.room, pupil_id, self.asker(pupil_id))

    def teachers_page(self, classes: Classes, is_host: bool) -> Page:
        """Another teacher gets a data folder of the class's own, and so nothing of the host's."""
        setup, home = self.setup, Home(None if is_host else uploads_of(self.room.store.path))
        context = Context(self._coach, home=home)
        office = Office(classes, self._chores, setup.lessons, is_host)
        return TeacherPage(self.room, setup.address, setup.local_only, context, office)

    def asker(self, pupil_id: int) -> Asker:
        return Asker(self._coach, partial(self._from_a_thread, partial(self._show, {pupil_id})))

    def _from_a_thread(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call)

    def connect(self, new: Connection) -> None:
        self.connections.append(new)
        tabs = [c for c in self.connections if (c.pupil_id, c.page) == (new.pupil_id, new.page)]
        for old in tabs[:-MAX_TABS]:
            old.dismiss("other tabs")
        self._mark(new.pupil_id)
        self.pass_on(new)

    def speak_on_wall(self, code: str) -> None:
        """A club has no teacher, so each of its host's screens has its own language."""
        if code != self.wall_language and not self.room.settings.club:
            self.wall_language = code
            for wall in [c for c in self.connections if c.page == "projector"]:
                wall.show()

    def disconnect(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self._mark(connection.pupil_id)
            self._loop.call_soon(self.pass_on)

    def _mark(self, pupil_id: int | None) -> None:
        online = any(connection.pupil_id == pupil_id for connection in self.connections)
        if pupil_id is not None:
            try:
                self.room.store.set_online(pupil_id, online)
            except StoreError as error:  # the pupil can still look at their table
                self._report(str(error))

    def close(self) -> None:
        """Have every page load its address again."""
        self._is_closed, leaving, self.connections = True, self.connections, []
        self._coach.close()
        self._chores.shutdown(wait=False, cancel_futures=True)
        for connection in leaving:
            connection.dismiss()

    def damage(self) -> list[Words]:
        return [damage.told(self.room.store.path) for damage in self.room.damaged.values()]

    def _report(self, trouble: str) -> None:
        """Say it in the terminal, once."""
        if trouble not in self._reported:
            self._reported.add(trouble)
            log.error(trouble)

    def pass_on(self, actor: Connection | None = None) -> None:
        """Answer whoever has acted, then show others what has changed, and then let bots move."""
        if not self._is_closed:
            self._tell_news(actor)
            self._wake()

    def _tell_news(self, actor: Connection | None = None) -> None:
        try:
            if self.room.refresh():
                for damage in self.damage():
                    self._report(in_english(damage))
        except StoreError as error:
            self._report(str(error))
        at_once, soon = self._news.take()
        if actor:
            actor.show()
            if actor.pupil_id:  # their other tabs
                at_once.add(actor.pupil_id)
        self._show(at_once, but=actor)
        self._behind = (self._behind | soon) - at_once
        if self._behind and not self._is_resting:
            self._is_resting = True
            self._loop.call_soon(self._catch_up)

    def _show(self, whom: Container[int | None], but: Connection | None = None) -> None:
        for connection in [c for c in self.connections if c.pupil_id in whom and c is not but]:
            connection.show()

    def _catch_up(self) -> None:
        behind, self._behind, began = self._behind, set(), time.thread_time()
        self._is_resting = bool(behind)
        if behind:
            try:
                self._show(behind)
            finally:
                rest = max(_REST_SECONDS, _REST_FACTOR * (time.thread_time() - began))
                self._loop.call_later(rest, self._catch_up)

    def _wake(self, seconds: float = 0) -> None:
        if self._alarm:
            self._alarm.cancel()
        if seconds < math.inf:
            self._alarm = self._loop.call_later(seconds, self._work)

    def _work(self) -> None:
        """Do what nobody does by hand, and sleep until more of it is due."""
        if self._is_closed:
            return
        due = min(self._dealer.step(), self.tidy())
        for table, failure in self._dealer.unsaved:
            self._report(str(failure))
            for connection in list(self.connections):
                if connection.pupil_id in (None, *table.people):
                    connection.tell(failure.words)
        self._tell_news()
        self._wake(due - time.time())

    def tidy(self) -> float:
        """Deal with the games so far. Return when to do so again, unless something changes."""
        try:
            self._reviewer.step()
        except StoreError as error:
            self._report(str(error))
        return math.inf
