"""All that one server holds, and what a request's cookies let it reach."""

import secrets
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from tornado.web import RequestHandler

from prophecies.live.model import network
from prophecies.live.model.classes import Classes, id_of
from prophecies.live.model.room import Room
from prophecies.live.model.settings import Settings
from prophecies.live.model.store import Knock, Pupil
from prophecies.live.server.club import ClubHub
from prophecies.live.server.coach_queue import Coach
from prophecies.live.server.guesses import Guesses
from prophecies.live.server.hub import Hub, Setup
from prophecies.live.server.proxy import Proxy
from prophecies.pages.framework.page import Download
from prophecies.server.keys import cookie_name, remember, same
from prophecies.server.listening import LOOPBACK
from prophecies.server.viewers import remember_choice

Holder = TypeVar("Holder", Pupil, Knock)


def seat_cookie(settings: Settings) -> str:
    """Deleting a class keeps its key and changes its code, and a copied file may start that way."""
    return cookie_name("seat", settings.key + settings.code)


class School:
    """`host_key` opens every class, and the host's own files. A class's key opens that class."""

    def __init__(
        self,
        classes: Classes,
        setup: Setup,
        coach: Coach,
        host_key: str = "",
        proxy: Proxy | None = None,
        is_club: bool = False,
    ) -> None:
        self.classes, self.setup, self.coach = classes, setup, coach
        self.host_key, self.proxy, self.is_club = host_key, proxy, is_club
        self.guesses, self.chores = Guesses(), ThreadPoolExecutor(1, "chores")
        self.downloads: dict[str, Download] = {}  # by ticket
        self._hubs: dict[Room, Hub] = {}
        classes.on_opening, classes.on_leaving = self._open, self._close
        for room in classes.rooms.values():
            self._open(room)

    def _open(self, room: Room) -> None:
        has_choice = not self.setup.local_only and not self.proxy
        room.change(replace(room.settings, adapters=network.adapters() if has_choice else None))
        self._hubs[room] = (ClubHub if self.is_club else Hub)(room, self.setup, self.coach)

    def _close(self, room: Room) -> None:
        self._hubs.pop(room).close()

    def hub(self, room: Room) -> Hub:
        return self._hubs[room]

    def address_of(self, page: str, room: Room) -> str:
        return f"./{page}?class={id_of(room)}" if self.classes.folder else f"./{page}"

    def ticket_for(self, download: Download) -> str:
        self.downloads[ticket := secrets.token_urlsafe(24)] = download
        return ticket

    def close(self) -> None:
        for room in list(self._hubs):
            self._close(room)


class Visit(RequestHandler):
    """The base of every handler that needs to know who is asking."""

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        remember_choice(self)  # also where the answer is a redirect

    @property
    def named(self) -> list[Room]:
        """The class that the address names, or else all of them."""
        rooms, named = self.school.classes.rooms, self.get_query_argument("class", None)
        return [room for own, room in rooms.items() if named in (None, own)]

    def holds(self, key: str) -> bool:
        return bool(key) and same(self.get_cookie(cookie_name("teacher", key)), key)

    @property
    def is_host(self) -> bool:
        """With one class and no proxy, its key is the host's, on the host's own computer."""
        if self.school.host_key:
            return self.holds(self.school.host_key)
        return self.request.remote_ip == LOOPBACK and self.taught is not None

    @property
    def taught(self) -> Room | None:
        rooms, opens_all = self.named, self.holds(self.school.host_key)
        return next((room for room in rooms if opens_all or self.holds(room.settings.key)), None)

    @property
    def wants_the_list(self) -> bool:
        is_bare = "class" not in self.request.query_arguments
        return is_bare and bool(self.school.classes.folder) and self.is_host

    def holder(self, room: Room, among: Iterable[Holder]) -> Holder | None:
        if not (token := self.get_cookie(seat_cookie(room.settings))):
            return None
        return next((holder for holder in among if same(token, holder.token)), None)

    @property
    def seats(self) -> list[tuple[Room, Pupil]]:
        held = ((room, self.holder(room, room.pupils.values())) for room in self.named)
        return [(room, pupil) for room, pupil in held if pupil]

    def keep(self, cookie: str, secret: str) -> None:
        """The path is spelled as this browser spells it. The host's own link has no TLS."""
        is_own_link = self.request.host == self.settings.get("own_host")
        is_secure = self.school.setup.address.startswith("https:") and not is_own_link
        path = self.request.path.rpartition("/")[0] + "/"
        remember(self, cookie, secret, path=path, secure=is_secure)
