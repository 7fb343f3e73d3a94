"""A table before its deal. Anyone who sits at it can set it up and start it."""

from prophecies import catalog
from prophecies.core.messages import Message, Words, all_of
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.layout import panel
from prophecies.drawing.theme import cube, initials
from prophecies.kit.parts import Option
from prophecies.live.model import club
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.pages import displays
from prophecies.pages.framework.controls import button, select
from prophecies.pages.framework.page import Component, Frame


class Gathering(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    @property
    def _table(self) -> SharedTable:
        table = club.table_of(self.room, self.pupil_id)
        assert table
        return table

    @property
    def token(self) -> str:
        return str(len(self._table.places))  # seats are renumbered when one goes

    def sit(self, seat: Seat) -> None:
        club.sit(self.room, self.pupil_id, self._table, seat)

    def bot(self, choice: str) -> None:
        seat, _, name = choice.partition(" ")
        club.set_bot(self.room, self._table, int(seat), name)

    def free(self, pupil_id: int) -> None:
        if pupil_id in self._table.people:
            club.go(self.room, pupil_id, None)

    def seats(self, count: int) -> None:
        club.arrange(self.room, self._table, count, self._table.head.options)

    def rule(self, name: str, value: int) -> None:
        table = self._table
        club.arrange(self.room, table, len(table.places), {**table.head.options, name: value})

    def deal(self) -> None:
        club.deal(self.room, self._table)

    def _chair(self, seat: Seat, is_seated: bool) -> Content:
        table = self._table
        pupil, bot = table.places[seat]
        is_own = pupil is not None and pupil.id == self.pupil_id
        parts: list[Content]
        if pupil:
            away = is_seated and not pupil.online and not is_own
            parts = [
                h("b", h("bdi", pupil.name)),
                button(Message("Away: free the seat"), self.free, pupil.id)
                if away
                else is_own and Message.within("beside one's own name", "You"),
            ]
        elif owner := club.kept_seats(self.room, table).get(seat):
            parts = [h("b", h("bdi", owner.name)), Message("Has yet to tap Rematch")]
        else:
            bots = {f"{seat} {name}": said for name, said in table.kit.bots.said.items()}
            choices = {f"{seat} ": Message("Free seat"), **bots}
            chosen, label = f"{seat} {bot}", displays.SEAT.filled(number=seat + 1)
            parts = [
                select(label, choices, chosen, self.bot) if is_seated else h("b", choices[chosen]),
                button(Message("Sit here"), self.sit, seat, look=flags(main=not is_seated)),
            ]
        mark = cube(seat, initials(table.names)[seat] if pupil else "")
        return h(f"li.s{seat}{flags(taken=pupil or bot, own=is_own)}", mark, parts)

    def _rule(self, option: Option, is_seated: bool) -> Content:
        table = self._table
        now = table.head.options.get(option.name, option.default_for(len(table.places)))
        choices = (
            button(
                option.words(value),
                self.rule,
                option.name,
                value,
                aria_pressed=value == now,
                disabled=not is_seated,
            )
            for value in sorted({*option.choices, now})
        )
        return _choice(option.label, choices)

    def frame(self) -> Frame:
        table = self._table
        kit, is_seated = table.kit, self.pupil_id in table.people
        sizes = (
            button(
                count,
                self.seats,
                count,
                aria_pressed=count == len(table.places),
                disabled=not is_seated or count < len(table.people),
            )
            for count in kit.engine.player_counts
        )
        empty = sum(not place.pupil and not place.bot for place in table.places)
        label = Message.within("a button that deals the cards", "Deal")
        if empty:
            label = Message.counted(
                "Deal, with {count} more bot", "Deal, with {count} more bots", empty
            )
        words = (
            Message("Friends can sit down until you deal.")
            if is_seated
            else Message("Take a seat, or watch.")
        )
        before = self.room.tables.get(table.row.rematch_of or 0)
        if (
            before
            and [*table.people] == [self.pupil_id]
            and club.is_deserted(before, self.pupil_id)
        ):
            words = Message("The others have left, so these seats are open to anyone.")
        if kept := [pupil.name for pupil in club.kept_seats(self.room, table).values()]:
            words = Message("The rematch waits for {names}.", names=all_of(kept))
            label = Message("Deal without them")
        felt = h(
            "div.pp-felt",
            h("h2", catalog.SHORT_TITLES[kit.id]),
            h("ul.pp-chairs", (self._chair(seat, is_seated) for seat in range(len(table.places)))),
            h("p", words),
            is_seated and button(label, self.deal, look=".main.big"),
        )
        rules = (self._rule(option, is_seated) for option in kit.engine.options)
        house = panel(Message("House rules"), _choice(Message("Seats"), sizes), rules)
        return Frame(h("div.pp-sheet.narrow", felt, house), spoken=words)


def _choice(label: Words, buttons: Content) -> Content:
    tabs = h("div.pp-tabs", buttons, role="group", aria_label=label)
    return h("div.pp-choose", h("span.pp-soft", label), tabs)
