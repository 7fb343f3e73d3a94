"""`prophecies club`: the class's server, with a host's screen and no kernel."""

import time
from typing import Any

from tornado.web import RedirectHandler

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.live.model import club
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.pages.club.friend import FriendPage
from prophecies.live.pages.club.host import HostPage
from prophecies.live.server.app import Classroom
from prophecies.live.server.hub import Hub, Setup
from prophecies.pages.framework.page import Page

MAX_FRIENDS = 200  # over all evenings
_RETRY_SECONDS = 10


class ClubHub(Hub):
    has_debrief = False

    def __init__(self, room: Room, setup: Setup) -> None:
        super().__init__(room, setup)
        club.begin(room)
        self._unsaved: list[str] = []
        self._save_at = 0.0

    def page_for(self, pupil_id: int | None) -> Page:
        if pupil_id is None:
            return HostPage(self.room, self.setup.address, self._troubles)
        return FriendPage(self.room, pupil_id, self.asker(pupil_id))

    def _troubles(self) -> list[str]:
        local = f"Phones cannot join yet. Start again with: {bundled.command('club --lan')}"
        troubles = [*self._unsaved, *self.damage()]
        return [local, *troubles] if self.setup.local_only else troubles

    def poll(self) -> None:
        super().poll()
        if time.monotonic() < self._save_at:
            return
        try:
            club.save_finished(self.room)
            self._unsaved = []
        except PropheciesError as error:
            self._unsaved = [f"A finished game is safe, but not under your games yet. {error}"]
            self._save_at = time.monotonic() + _RETRY_SECONDS
            for connection in list(self.connections):
                connection.show()

    def show_table(self, table: SharedTable) -> None:
        """Watchers follow a table too, and the lobby shows its score."""
        super().show_table(table)
        for connection in list(self.connections):
            who = connection.pupil_id
            is_elsewhere = who in table.people or who not in self.room.pupils
            if who and not is_elsewhere and club.table_of(self.room, who) in (table, None):
                connection.show()


class Club(Classroom):
    usual_port, is_club, entrance, hub_class = 8909, True, "host", ClubHub
    guarded, kept = "host|projector", ()

    def keeper_route(self) -> Any:
        return f"{self.base_url}host", RedirectHandler, {"url": "projector", "permanent": False}
