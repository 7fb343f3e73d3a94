"""A friend's phone: the lobby, a table before its deal, their seat, or a table that they watch."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace

from prophecies import catalog
from prophecies.core.messages import Message, all_of
from prophecies.drawing.html import Content, Html, flags, h, joined
from prophecies.live.model import club, roster
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.store import GATHERING
from prophecies.live.pages import displays
from prophecies.live.pages.club import hall
from prophecies.live.pages.club.gathering import Gathering
from prophecies.live.pages.pupil import PupilPage, SeatPage
from prophecies.pages.framework.controls import Action, Confirmation, button, clickable
from prophecies.pages.framework.page import Component, Frame

_LEAVE = Message.within("get up from a table", "Leave")


class FriendPage(PupilPage):
    section, css = "club", staticmethod(hall.css)

    def __init__(self, room: Room, pupil_id: int, workers: Executor) -> None:
        self._sure, self._shows_standings = Confirmation(), False
        super().__init__(room, pupil_id, workers)

    def _follow(self) -> Component:
        room, pupil_id = self.room, self.pupil_id
        table, seated = club.table_of(room, pupil_id), room.seat_of(pupil_id)
        key = table and (table.id, table.stage == GATHERING)
        if (pupil_id, key) != self._key:
            self._key, self.kit = (pupil_id, key), table.kit if table else room.kit
            self._shows_standings = False
            if not table:
                self._shown = _Lobby(room, pupil_id)
            elif table.stage == GATHERING:
                self._shown = Gathering(room, pupil_id)
            elif seated:
                self._shown = _Seat(room, *seated, self._workers)
            else:
                self._shown = _Watching(room, pupil_id, table)
        return self._shown

    def handle(self, action: Action, handler: Callable[[Action], object]) -> None:
        if not action.is_for(self.tick):
            self._sure.forget()
        super().handle(action, handler)

    def leave_table(self) -> None:
        club.go(self.room, self.pupil_id, None)

    def standings(self, is_shown: bool) -> None:
        self._shows_standings = is_shown

    def frame(self) -> Frame:
        """The standings open above the table, so that nobody leaves a seat to read them."""
        frame = super().frame()
        above = h("div.pp-above", self._shows_standings and hall.standings(self.room))
        return replace(frame, body=joined(above, frame.body))

    def bar(self) -> Html:
        name = h("span.pp-soft", h("bdi", self.room.pupils[self.pupil_id].name))
        if not (table := club.table_of(self.room, self.pupil_id)):
            return displays.bar(hall.TITLE, name)
        leave = button(
            _LEAVE if self.pupil_id in table.people else Message("Lobby"), self.leave_table
        )
        if self.pupil_id in table.people and table.stage != GATHERING and not table.game.finished:
            really = button(Message("Let a bot play on"), self.leave_table, look=".danger")
            leave = self._sure.before(really, _LEAVE, "leave")
        is_shown = self._shows_standings
        wins = button(Message("Standings"), self.standings, not is_shown, aria_pressed=is_shown)
        where = displays.TABLE.filled(number=table.number)
        return displays.bar(where, name, wins, leave, look=".pp-table-bar")


class _Lobby(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def open_table(self, game: str) -> None:
        club.open_table(self.room, self.pupil_id, catalog.kit_for(game))

    def visit(self, table_id: int) -> None:
        club.go(self.room, self.pupil_id, self.room.tables.get(table_id))

    def join(self, table_id: int) -> None:
        if (table := self.room.tables.get(table_id)) and table.stage == GATHERING:
            club.join(self.room, self.pupil_id, table)

    def _way_in(self, table: SharedTable) -> Content:
        if table.stage == GATHERING and club.open_seats(self.room, table, self.pupil_id):
            return button(Message("Sit down"), self.join, table.id, look=".main")
        if table.game.finished:
            return button(Message.within("see a finished game", "Look"), self.visit, table.id)
        is_own = self.pupil_id in table.people
        return button(
            Message("Go back") if is_own else Message("Watch"),
            self.visit,
            table.id,
            look=flags(main=is_own),
        )

    def _box(self, game: str) -> Html:
        kit = catalog.kit_for(game)
        counts = kit.engine.player_counts
        players = Message("{least} to {most} players", least=counts[0], most=counts[-1])
        about = h("span", h("b", catalog.SHORT_TITLES[kit.id]), players)
        return clickable(
            "button.pp-box", [hall.art(game), about], self.open_table, game, type="button"
        )

    def frame(self) -> Frame:
        tables = hall.tables(self.room, self._way_in, self.pupil_id)
        waiting = any(
            table.stage == GATHERING or (self.pupil_id in table.people and not table.game.finished)
            for table in self.room.tables.values()
        )
        boxes = [h("h2", Message("Open a table")), h("div.pp-shelf", map(self._box, catalog.GAMES))]
        tonight = tables and [h("h2", Message("Tonight's tables")), tables]
        below = h("div.pp-two", hall.standings(self.room), hall.company(self.room))
        parts = [tonight, boxes] if waiting else [boxes, tonight]
        return Frame(h("div.pp-sheet", parts, below), spoken=Message("The lobby"))


class _Watching(Component):
    def __init__(self, room: Room, pupil_id: int, table: SharedTable) -> None:
        self.room, self.pupil_id, self.table = room, pupil_id, table

    def visit(self, table_id: int) -> None:
        club.go(self.room, self.pupil_id, self.room.tables.get(table_id))

    def frame(self) -> Frame:
        frame = displays.watching(self.room, self.table)
        again = club.rematch_of(self.room, self.table)
        follow = (
            button(Message("Watch the rematch"), self.visit, again.id, look=".main")
            if again
            else None
        )
        return _offering(follow, frame)


def _offering(offers: Content, frame: Frame) -> Frame:
    row = h("div.pp-row.centre.pp-offers", offers, data_id="offers")
    return replace(frame, body=joined(row, frame.body))


class _Seat(SeatPage):
    def rematch(self) -> None:
        club.rematch(self.room, self.pupil_id, self.shared)

    def join_late(self, table_id: int) -> None:
        club.join(self.room, self.pupil_id, self.room.tables[table_id])

    def stand_in(self, pupil_id: int) -> None:
        if not self.room.everyone[pupil_id].online and not self.shared.game.finished:
            roster.stand_in(self.room, pupil_id, True)

    def _rematch(self) -> Content:
        again = club.rematch_of(self.room, self.shared)
        words, label = Message("Same seats, new cards?"), Message("Rematch")
        if again and again.stage == GATHERING:
            keen = all_of(again.names[seat] for seat in again.people.values())
            words = Message("Waiting for a rematch: {names}", names=keen)
        elif again and not again.is_over:
            words = Message("The rematch has begun at table {number}.", number=again.number)
            label = Message("Take over from a bot") if again.free_seats else Message("Watch")
            label = Message("Go back") if self.pupil_id in again.people else label
            return [h("span", words), button(label, self.join_late, again.id, look=".main")]
        elif again or club.is_deserted(self.shared, self.pupil_id):
            words, label = Message("The others have left this table."), Message("Open a new table")
        return [h("span", words), button(label, self.rematch, look=".main")]

    def _offers(self) -> Content:
        shared = self.shared
        if shared.game.finished:
            return self._rematch()
        awaited = (shared.places[seat] for seat in shared.game.awaited if seat != self.seat)
        return [
            button(
                Message("{name} is away: let a bot play", name=pupil.name), self.stand_in, pupil.id
            )
            for pupil, bot in awaited
            if pupil and not pupil.online and not bot
        ]

    def frame(self) -> Frame:
        return _offering(self._offers(), super().frame())
