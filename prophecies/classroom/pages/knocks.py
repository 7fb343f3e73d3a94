"""The phones that wait at the door, for whoever keeps it."""

from dataclasses import dataclass

from prophecies.classroom.model import door
from prophecies.classroom.model.room import Room
from prophecies.classroom.model.store import Knock
from prophecies.drawing.html import Content, h
from prophecies.pages.framework.component import button


@dataclass
class Knocks:
    room: Room

    def let_in(self, number: int) -> None:
        door.let_in(self.room, number)

    def turn_away(self, number: int) -> None:
        self.room.store.remove_knock(number)

    def draw(self) -> Content:
        knocks = self.room.knocks.values()
        return h("div.pp-knocks", map(self._knock, knocks), role="status", data_id="knocks")

    def _knock(self, knock: Knock) -> Content:
        pupil = self.room.pupils.get(knock.pupil_id or 0)
        wish = " asks to join, from the same address as someone who was removed."
        if pupil:
            doubt = " Their old phone is still connected." if pupil.online else ""
            wish = f" asks for their seat on a new phone.{doubt}"
        check = [" Check that their phone shows ", h("b", knock.number), "."]
        return h(
            "div.pp-row",
            h("p", h("b", h("bdi", knock.name)), wish, check),
            button("Let in", self.let_in, knock.number, look=".main"),
            button("Turn away", self.turn_away, knock.number),
            data_id=knock.number,
        )
