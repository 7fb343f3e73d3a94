"""The host's screen, which all can see: the invitation, the tables and the standings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from prophecies import catalog
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h, joined
from prophecies.drawing.layout import panel
from prophecies.live.model import club
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.store import GATHERING, Pupil
from prophecies.live.pages import displays
from prophecies.live.pages.club import hall
from prophecies.live.pages.entrance import AddressChoice, Door, Knocks
from prophecies.pages.framework.controls import Action, Confirmation, button
from prophecies.pages.framework.page import Frame, Page


class HostPage(Page):
    section, css = "club", staticmethod(hall.css)

    def __init__(self, room: Room, address: str, troubles: Callable[[], Sequence[Words]]) -> None:
        self.room, self.address, self.kit = room, address, room.kit
        self._troubles, self._knocks, self._sure = troubles, Knocks(room), Confirmation()
        self._watched = 0  # a table's id
        self._is_managing = False

    def handle(self, action: Action, handler: Callable[[Action], object]) -> None:
        self._sure.forget()
        handler(action)
        self.room.refresh()

    def watch(self, table_id: int) -> None:
        self._watched = table_id

    def manage(self, is_on: bool) -> None:
        self._is_managing = is_on

    def new_evening(self) -> None:
        club.new_evening(self.room)

    def remove(self, pupil_id: int) -> None:
        club.remove(self.room, self.room.everyone[pupil_id])

    def let_back(self, pupil_id: int) -> None:
        self.room.store.set_removed(pupil_id, False)

    def bar(self) -> Html:
        if self._watched in self.room.tables:
            return displays.bar(
                hall.TITLE, button(Message("All tables"), self.watch, 0), look=".pp-host-bar"
            )
        play = h(
            "a.pp-btn",
            Message("Play here"),
            href=f"./?code={self.room.settings.code}",
            target="play",
        )
        manage = button(
            Message.within("the button for the host's tools", "Host"),
            self.manage,
            not self._is_managing,
            aria_pressed=self._is_managing,
        )
        return displays.bar(hall.TITLE, play, manage, look=".pp-host-bar")

    def _friend(self, pupil: Pupil) -> Content:
        if pupil.removed:
            return button(Message("Let {name} back in", name=pupil.name), self.let_back, pupil.id)
        really = button(
            Message("Really remove {name}", name=pupil.name), self.remove, pupil.id, look=".danger"
        )
        return self._sure.before(
            really, Message("Remove {name}", name=pupil.name), f"remove {pupil.id}"
        )

    def _managing(self) -> Content:
        anew = button(Message("Really clear the tables and wins"), self.new_evening, look=".danger")
        evening = self._sure.before(anew, Message("Start a new evening"), "evening")
        switches = h("div.pp-row", evening, Door(self.room).draw())
        friends = h("div.pp-row.pp-small", map(self._friend, self.room.everyone.values()))
        return panel(Message("For the host"), switches, friends)

    def _way_in(self, table: SharedTable) -> Content:
        return table.stage != GATHERING and button(Message("Watch"), self.watch, table.id)

    def _hall(self) -> Frame:
        room = self.room
        covers = (h("div", catalog.kit_for(game).board.cover()) for game in catalog.GAMES)
        empty = h(
            "div.pp-felt",
            h("div.pp-covers", covers),
            h("h2", Message("Open a table on your phone")),
        )
        alerts = (h("p.pp-alert", trouble) for trouble in self._troubles())
        main = h(
            "div.pp-stack",
            alerts,
            (self._is_managing or not room.pupils) and AddressChoice(room).draw(),
            self._is_managing and self._managing(),
            hall.tables(room, self._way_in) or empty,
        )
        side = h("div.pp-stack", hall.standings(room), hall.company(room))
        invitation = displays.invitation(room, self.address)
        return Frame(h("div.pp-sheet.wide.pp-hall", invitation, main, side))

    def frame(self) -> Frame:
        table = self.room.tables.get(self._watched)
        self.kit = table.kit if table else self.room.kit
        frame = displays.watching(self.room, table) if table else self._hall()
        wall = h("div.pp-wall", frame.body, data_fit=1.25)
        place = self._watched, self._is_managing
        return replace(frame, body=joined(self._knocks.draw(), wall), place=place)
