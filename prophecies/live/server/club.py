"""`prophecies club`: the class's server, with a host's screen in place of a teacher."""

import math
import time

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words, paragraph
from prophecies.live.model import club
from prophecies.live.model.room import Room
from prophecies.live.pages.club.friend import FriendPage
from prophecies.live.pages.club.host import HostPage
from prophecies.live.pages.entrance import local_only
from prophecies.live.server.coach_queue import Coach
from prophecies.live.server.hub import Hub, Setup
from prophecies.pages.framework.page import Page

MAX_FRIENDS = 200  # over all evenings
_RETRY_SECONDS = 10


class ClubHub(Hub):
    def __init__(self, room: Room, setup: Setup, coach: Coach) -> None:
        club.begin(room)
        super().__init__(room, setup, coach)
        self._unsaved: list[Words] = []
        self._save_at = 0.0

    def page_for(self, pupil_id: int | None) -> Page:
        if pupil_id is None:
            return HostPage(self.room, self.setup.address, self._troubles)
        return FriendPage(self.room, pupil_id, self.asker(pupil_id))

    def _troubles(self) -> list[Words]:
        troubles = [*self._unsaved, *self.damage()]
        return [local_only("club --lan"), *troubles] if self.setup.local_only else troubles

    def tidy(self) -> float:
        """A club has no reviews. Its finished games go under the host's own."""
        if time.time() < self._save_at:
            return self._save_at
        try:
            club.save_finished(self.room)
            unsaved = []
        except PropheciesError as error:
            safe = Message("A finished game is safe, but not under your games yet.")
            unsaved = [paragraph(safe, error.words)]
            self._save_at = time.time() + _RETRY_SECONDS
        if unsaved != self._unsaved:
            self._unsaved = unsaved
            self._show({None})
        return self._save_at if unsaved else math.inf
