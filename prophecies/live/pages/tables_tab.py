"""The teacher's tab for seating the class and following its tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from prophecies import catalog
from prophecies.core.messages import Message, Words
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import panel
from prophecies.live.model import roster
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES, Activity
from prophecies.live.pages import displays
from prophecies.pages.choosers import GameSettings
from prophecies.pages.framework.controls import (
    Action,
    Confirmation,
    button,
    form_button,
    labelled,
    select,
)
from prophecies.pages.framework.page import Component


class ChosenGame:
    """The game that the teacher is preparing, which need not be the one that the class plays."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.game(room.kit.id)

    def game(self, game: str) -> None:
        self.kit = catalog.kit_for(game)
        self.settings = GameSettings(self.kit)
        self.fields: Mapping[str, str] = {}  # as for the last deal

    def lobby(self) -> None:
        self._room.lead(Activity(game=self.kit.id))

    def draw(self) -> Content:
        return labelled(
            Message("Game"), select(Message("Game"), catalog.GAMES, self.kit.id, self.game)
        )


@dataclass
class SpoilerSwitch:
    room: Room

    def toggle_spoilers(self) -> None:
        self.room.change(replace(self.room.settings, spoilers=not self.room.settings.spoilers))

    def draw(self) -> Content:
        is_on = self.room.settings.spoilers
        return button(
            Message("Show cards that are still in play"), self.toggle_spoilers, aria_pressed=is_on
        )


@dataclass
class TablesTab(Component):
    room: Room
    sure: Confirmation
    chosen: ChosenGame
    to_lesson: Callable[[], None]

    def seat(self, form: Action) -> None:
        kit, settings, fields = self.chosen.kit, self.chosen.settings, form.fields
        self.chosen.fields = fields
        size, bot = parse_count(fields.get("size")), fields.get("bot", "")
        size = size if size in kit.engine.player_counts else kit.engine.usual_players
        bot = bot if bot in kit.bots.by_name else kit.bots.default
        same_deal, options = fields.get("deal") != "own", settings.options(fields, size)
        roster.seat_everyone(self.room, kit, size, bot, same_deal, options, settings.content)

    def admit(self, pupil_id: int) -> None:
        roster.admit(self.room, pupil_id)

    def stand_in(self, pupil_id: int, by_bot: bool) -> None:
        roster.stand_in(self.room, pupil_id, by_bot)

    def pause(self) -> None:
        self.room.lead(Activity(game=self.room.kit.id))

    def end_games(self) -> None:
        self.room.store.end_games()

    def toggle_hints(self) -> None:
        self.room.change(replace(self.room.settings, hints=not self.room.settings.hints))

    def draw(self) -> Content:
        room = self.room
        hints = button(
            Message("Hints for pupils"), self.toggle_hints, aria_pressed=room.settings.hints
        )
        if not room.tables:
            return [h("div.pp-row", hints), self._form()]
        late = (p for p in room.here.values() if not room.seat_of(p.id))
        is_on = not all(shared.is_over for shared in room.tables.values())
        playing = [
            button(Message("Project all tables"), room.project),
            is_on and button(Message("Pause the games"), self.pause),
        ]
        end = button(Message("Really end them for good"), self.end_games, look=".danger")
        paused = button(Message("Go on with these games"), room.resume, look=".main")
        switches = h(
            "div.pp-row",
            playing if room.activity.kind == GAMES else paused,
            is_on and self.sure.before(end, Message("End the games"), "end"),
            bool(room.store.led()) and button(Message("Back to the lesson"), self.to_lesson),
            hints,
            room.settings.same_deal and SpoilerSwitch(room).draw(),
            (
                button(
                    Message.within("give a pupil a seat", "Seat {name}", name=p.name),
                    self.admit,
                    p.id,
                    look=".main",
                )
                for p in late
            ),
        )
        tiles = h("div.pp-tiles", map(self._table, room.tables.values()))
        return [switches, displays.scores_wait(room, room.tables.values()), tiles, self._form()]

    def _form(self) -> Html:
        kit = self.chosen.kit

        def field(label: Words, name: str, choices: Mapping[str, Words], usual: object) -> Html:
            chosen = self.chosen.fields.get(name, str(usual))
            return labelled(label, select(label, choices, chosen, data_field=name))

        sizes = {str(n): str(n) for n in kit.engine.player_counts}
        deals = {"same": Message("The same at every table"), "own": Message("Different at each")}
        fields = [
            field(Message("Tables of up to"), "size", sizes, kit.engine.usual_players),
            field(Message("Cards"), "deal", deals, "same"),
            field(
                Message("Bots"),
                "bot",
                kit.bots.said,
                kit.bots.default,
            ),
            self.chosen.settings.draw(self._last_options()),
        ]
        label = Message("Seat everyone and deal")
        if all(shared.is_over for shared in self.room.tables.values()):
            deal = form_button(label, self.seat, ".main")
        else:
            leave = form_button(Message("End the games and deal"), self.seat, ".danger")
            deal = self.sure.before(leave, label, "seat", ".main")
        row = h("div.pp-row", self.chosen.draw(), h("div.pp-row", fields, data_id=kit.id), deal)
        away = Message.counted(
            "1 pupil is away, and gets no seat. You can seat them when they are back.",
            "{count} pupils are away, and get no seat. You can seat them when they are back.",
            count := len(self.room.pupils) - len(self.room.here),
        )
        return panel(Message("A new game for everyone"), row, bool(count) and h("p.pp-soft", away))

    def _last_options(self) -> dict[str, int]:
        """Read them from the tables, which outlast a reload and a restart."""
        heads = (
            shared.head for shared in self.room.tables.values() if shared.kit is self.chosen.kit
        )
        return {name: value for head in heads for name, value in head.options.items()}

    def _table(self, shared: SharedTable) -> Html:
        back, over = Message("Give back to {name}"), Message("Bot plays for {name}")
        seats = (
            button(
                (back if p.bot else over).filled(name=p.pupil.name),
                self.stand_in,
                p.pupil.id,
                not p.bot,
            )
            for seat, p in enumerate(shared.places)
            if p.pupil
            and not p.pupil.removed
            and not shared.is_over
            and (p.bot or seat in shared.game.awaited or p.pupil.id not in self.room.here)
        )
        project = button(
            Message.within("show on the projector", "Project"),
            self.room.project,
            shared.id,
            aria_pressed=self.room.settings.projected == shared.id,
            aria_label=Message("Project table {number}", number=shared.number),
        )
        controls = h("div.pp-row.pp-small", project, seats)
        return displays.glance(self.room, shared, controls, at_desk=True)
