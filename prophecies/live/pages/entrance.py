"""The way in, for whoever keeps it: the address, the door, and the phones that wait there."""

from dataclasses import dataclass, replace
from typing import cast

from prophecies import bundled
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.html import Content, h, marked_up
from prophecies.live.model import door, network
from prophecies.live.model.room import Room
from prophecies.live.model.store import Knock
from prophecies.pages.framework.controls import button, labelled, select


def local_only(command: str) -> Message:
    return Message(
        "Phones cannot join yet. Start again with: {command}", command=bundled.command(command)
    )


@dataclass
class AddressChoice:
    room: Room

    def choose_address(self, host: str) -> None:
        self.room.change(replace(self.room.settings, host=host))

    def look_again(self) -> None:
        network.look_again(self.room)

    def draw(self) -> Content:
        if (adapters := self.room.settings.adapters) is None:
            return None
        again = button(Message("Look for networks"), self.look_again)
        if not adapters:
            words = Message(
                "This computer is on no network, so phones cannot join. Connect it first."
            )
            return h("div.pp-alert", words, h("div", again))
        hosts = {host: f"{host} ({name})" for host, name in adapters.items()}
        label, chosen = Message("Address"), network.chosen_host(self.room)
        field = labelled(label, select(label, hosts, chosen, self.choose_address))
        advice = h(
            "span.pp-soft",
            Message("If phones cannot open it, choose the network that they are on."),
        )
        return h("div.pp-row", field, again, advice)


@dataclass
class Door:
    room: Room

    def toggle_closed(self) -> None:
        self.room.change(replace(self.room.settings, closed=not self.room.settings.closed))

    def draw(self) -> Content:
        room, is_closed = self.room, self.room.settings.closed
        switch = button(Message("Let nobody else join"), self.toggle_closed, aria_pressed=is_closed)
        if is_closed or len(room.pupils) == len(room.everyone):
            return switch
        words = Message(
            "Someone who was removed can still join from another phone, under a new name."
        )
        return h("div.pp-alert.caution.pp-ajar", words, h("div", switch))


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
        wish = Message("{name} asks to join, from the same address as someone who was removed.")
        if pupil:
            wish = Message("{name} asks for their seat on a new phone.")
        told: list[Words] = [
            wish.filled(name=h("b", h("bdi", knock.name))),
            Message("Their old phone is still connected.") if pupil and pupil.online else "",
            Message("Check that their phone shows {number}.", number=h("b", knock.number)),
        ]
        return h(
            "div.pp-row",
            h("p", marked_up(cast(Message, paragraph(*told)))),
            button(Message("Let in"), self.let_in, knock.number, look=".main"),
            button(Message("Turn away"), self.turn_away, knock.number),
            data_id=knock.number,
        )
