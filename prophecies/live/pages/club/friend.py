"""A friend's phone: the lobby, a table before its deal, their seat, or a table that they watch."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace

from prophecies import catalog
from prophecies.core.rules import Seat
from prophecies.core.words import listed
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


class FriendPage(PupilPage):
    section, css = "club", staticmethod(hall.css)

    def __init__(self, room: Room, pupil_id: int, workers: Executor) -> None:
        self._sure = Confirmation()
        super().__init__(room, pupil_id, workers)

    def _follow(self) -> Component:
        room, pupil_id = self.room, self.pupil_id
        table, seated = club.table_of(room, pupil_id), room.seat_of(pupil_id)
        key = table and (table.id, table.stage == GATHERING)
        if (pupil_id, key) != self._key:
            self._key, self.kit = (pupil_id, key), table.kit if table else room.kit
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
        self.room.refresh()

    def leave_table(self) -> None:
        club.go(self.room, self.pupil_id, None)

    def bar(self) -> Html:
        name, table = self.room.pupils[self.pupil_id].name, club.table_of(self.room, self.pupil_id)
        if not table:
            return displays.bar(hall.TITLE, h("span.pp-soft", h("bdi", name)))
        leave = button("Lobby", self.leave_table)
        if self.pupil_id in table.people and table.stage != GATHERING and not table.game.finished:
            really = button("Let a bot play on", self.leave_table, look=".danger")
            leave = self._sure.before(really, "Leave", "leave")
        return displays.bar(name, h("span.pp-soft", f"Table {table.number}"), leave)


class _Lobby(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def open_table(self, game: str) -> None:
        club.open_table(self.room, self.pupil_id, catalog.kit_for(game))

    def visit(self, table_id: int) -> None:
        club.go(self.room, self.pupil_id, self.room.tables.get(table_id))

    def join(self, table_id: int) -> None:
        self.visit(table_id)
        table = self.room.tables.get(table_id)
        if table and table.stage == GATHERING and (free := self._open_seats(table)):
            club.sit(self.room, self.pupil_id, table, free[0])

    def _open_seats(self, table: SharedTable) -> list[Seat]:
        return [seat for seat in table.free_seats if seat not in club.kept_seats(self.room, table)]

    def _way_in(self, table: SharedTable) -> Content:
        if table.stage == GATHERING and self._open_seats(table):
            return button("Sit down", self.join, table.id, look=".main")
        if table.game.finished:
            return button("Look", self.visit, table.id)
        is_own = self.pupil_id in table.people
        return button(
            "Go back" if is_own else "Watch", self.visit, table.id, look=flags(main=is_own)
        )

    def _box(self, game: str) -> Html:
        kit = catalog.kit_for(game)
        counts = kit.engine.player_counts
        about = h(
            "span", h("b", catalog.SHORT_TITLES[kit.id]), f"{counts[0]} to {counts[-1]} players"
        )
        art = h("span.pp-art", kit.board.cover(), aria_hidden="true")
        return clickable("button.pp-box", [art, about], self.open_table, game, type="button")

    def frame(self) -> Frame:
        tables = hall.tables(self.room, self._way_in, self.pupil_id)
        waiting = any(
            table.stage == GATHERING or (self.pupil_id in table.people and not table.game.finished)
            for table in self.room.tables.values()
        )
        boxes = [h("h2", "Open a table"), h("div.pp-shelf", map(self._box, catalog.GAMES))]
        tonight = tables and [h("h2", "Tonight's tables"), tables]
        below = h("div.pp-two", hall.standings(self.room), hall.company(self.room))
        parts = [tonight, boxes] if waiting else [boxes, tonight]
        return Frame(h("div.pp-sheet", parts, below), spoken="The lobby")


class _Watching(Component):
    def __init__(self, room: Room, pupil_id: int, table: SharedTable) -> None:
        self.room, self.pupil_id, self.table = room, pupil_id, table

    def visit(self, table_id: int) -> None:
        club.go(self.room, self.pupil_id, self.room.tables.get(table_id))

    def frame(self) -> Frame:
        frame = displays.watching(self.room, self.table)
        again = [t.id for t in self.room.tables.values() if t.row.rematch_of == self.table.id]
        follow = (button("Watch the rematch", self.visit, at, look=".main") for at in again[-1:])
        return _offering(follow, frame)


def _offering(offers: Content, frame: Frame) -> Frame:
    row = h("div.pp-row.centre.pp-offers", offers, data_id="offers")
    return replace(frame, body=joined(row, frame.body))


class _Seat(SeatPage):
    def rematch(self) -> None:
        if pupil := self.shared.places[self.seat].pupil:
            club.rematch(self.room, pupil.id, self.shared)

    def stand_in(self, pupil_id: int) -> None:
        if not self.room.everyone[pupil_id].online and not self.shared.game.finished:
            roster.stand_in(self.room, pupil_id, True)

    def _offers(self) -> Content:
        shared = self.shared
        if shared.game.finished:
            again = club.rematch_of(self.room, shared)
            keen = again and listed(again.names[seat] for seat in again.people.values())
            words = f"Waiting for a rematch: {keen}" if keen else "Same seats, new cards?"
            return [h("span", words), button("Rematch", self.rematch, look=".main")]
        awaited = (shared.places[seat] for seat in shared.game.awaited if seat != self.seat)
        return [
            button(f"{pupil.name} is away: let a bot play", self.stand_in, pupil.id)
            for pupil, bot in awaited
            if pupil and not pupil.online and not bot
        ]

    def frame(self) -> Frame:
        return _offering(self._offers(), super().frame())
