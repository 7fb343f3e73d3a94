"""The four tabs of the teacher's page, drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

from prophecies import catalog
from prophecies.classroom.model import roster
from prophecies.classroom.model.room import GAMES, Room, SharedTable
from prophecies.classroom.pages import debrief, displays, leading
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.layout import panel, select
from prophecies.pages.choosers import GameSettings


def _pressed(on: object) -> bool:
    return bool(on)


@dataclass(frozen=True)
class Tabs:
    room: Room
    setup: GameSettings
    address: str
    local_only: bool
    asking: str  # the drastic action that waits for a second click
    renaming: int | None
    chosen: Mapping[str, str]  # for the last game

    def _twice(self, label: str, warning: str, name: str, arg: object = "", look: str = "") -> Html:
        sure = self.asking == f"{name}:{arg}"
        return button(warning if sure else label, name, arg, ".danger" if sure else look)

    def pupils(self) -> Content:
        room = self.room
        local = self.local_only and h(
            "p.pp-alert", "Phones cannot join yet. Start again with: prophecies classroom --lan"
        )
        switches = h(
            "div.pp-row",
            button("Seat the class", "tab", "tables", ".main"),
            button("Show this on the projector", "lobby"),
            button(
                "Let nobody else join",
                "toggle",
                "closed",
                aria_pressed=_pressed(room.settings.get("closed")),
            ),
        )
        return [
            local,
            displays.invitation(room, self.address),
            switches,
            h("h2", f"{counted(len(room.pupils), 'pupil')} here"),
            h("div.pp-tiles", map(self._pupil, room.pupils)),
        ]

    def _pupil(self, number: int) -> Html:
        pupil, seated = self.room.pupils[number], self.room.seat_of(number)
        about = ", ".join(
            filter(None, [seated and f"table {seated[0].number}", "" if pupil.online else "away"])
        )
        parts: Content = [
            h("div.pp-row.spread", h("b", h("bdi", pupil.name)), h("span.pp-soft.pp-small", about)),
            h(
                "div.pp-row.pp-small",
                button("Rename", "edit", number),
                self._twice("Remove", "Really remove", "remove", number),
            ),
        ]
        if self.renaming == number:
            field = h(
                "input.pp-input",
                type="text",
                value=pupil.name,
                maxlength=roster.MAX_NICKNAME,
                aria_label="Nickname",
                data_field="nickname",
                autofocus=True,
            )
            parts = [
                field,
                h(
                    "div.pp-row.pp-small",
                    button("Save", "rename", number, ".main", data_submit=True),
                    button("Cancel", "edit", 0),
                ),
            ]
        return h("div.pp-tile", parts, data_id=number, role="group", aria_label=pupil.name)

    def _game_chooser(self) -> Content:
        return h(
            "label.pp-field",
            "Game",
            select("Game", dict(catalog.GAMES), self.setup.kit.id, data_change="game"),
        )

    def tables(self) -> Content:
        room, kit = self.room, self.setup.kit

        def field(label: str, name: str, choices: Mapping[str, str], chosen: object) -> Html:
            return h(
                "label.pp-field",
                label,
                select(label, dict(choices), self.chosen.get(name, str(chosen)), data_field=name),
            )

        form = panel(
            "A new game for everyone",
            h(
                "div.pp-row",
                self._game_chooser(),
                h(
                    "div.pp-row",
                    field(
                        "Tables of up to",
                        "size",
                        {str(n): str(n) for n in kit.engine.player_counts},
                        kit.engine.usual_players,
                    ),
                    field(
                        "Cards",
                        "deal",
                        {"same": "The same at every table", "own": "Different at each"},
                        "same",
                    ),
                    field(
                        "Bots",
                        "bot",
                        {bot: bot.title() for bot in kit.bots.by_name},
                        kit.bots.default,
                    ),
                    self.setup.controls(),
                    data_id=kit.id,
                ),
                self._twice(
                    "Seat everyone and deal", "Leave the games under way", "seat", look=".main"
                ),
            ),
        )
        if not room.tables:
            return form
        late = [
            button(f"Seat {p.name}", "admit", p.id, ".main")
            for p in room.pupils.values()
            if not room.seat_of(p.id)
        ]
        paused = room.activity.kind != GAMES
        switches = h(
            "div.pp-row",
            button(
                "Go on with these games" if paused else "Project all tables",
                "project",
                look=".main" * paused,
            ),
            button(
                "Hints for pupils",
                "toggle",
                "hints",
                aria_pressed=_pressed(room.settings.get("hints")),
            ),
            late,
        )
        return [switches, h("div.pp-tiles", map(self._table, room.tables.values())), form]

    def _table(self, shared: SharedTable) -> Html:
        projected = self.room.settings.get("projected") == shared.id
        seats = (
            button(
                f"Give back to {p.pupil.name}" if p.bot else f"Bot plays for {p.pupil.name}",
                "stand_in",
                p.pupil.id,
            )
            for seat, p in enumerate(shared.places)
            if p.pupil
            and not shared.game.finished
            and (p.bot or seat in shared.game.awaited or not p.pupil.online)
        )
        project = button(
            "Project",
            "project",
            shared.id,
            aria_pressed=_pressed(projected),
            aria_label=f"Project table {shared.number}",
        )
        return displays.glance(shared, h("div.pp-row.pp-small", project, seats), clock=True)

    def lesson(self) -> Content:
        kit = self.setup.kit
        games = select(
            "Game to replay",
            leading.replay_choices(self.room, kit),
            "",
            data_field="replay",
            data_id=kit.id,
        )
        return [
            h("div.pp-row", self._game_chooser()),
            h(
                "div.pp-tiles",
                panel(
                    "The tutorial",
                    h("p", "All screens show the step that you choose. You see who has passed it."),
                    button("Lead the tutorial", "tutorial", look=".main"),
                ),
                panel(
                    "A replay",
                    h("p", "Step through a game, and ask the class for its move at any point."),
                    games,
                    button("Lead this replay", "replay", look=".main"),
                ),
                bool(kit.tutorial.worksheet)
                and panel(
                    "On paper",
                    h("p", "One page of exercises, and a second with the answers."),
                    button("Worksheet", "worksheet"),
                ),
            ),
            h("p.pp-soft", "Games under way wait during a lesson."),
        ]

    def results(self) -> Content:
        due = len(debrief.unreviewed(self.room))
        return [
            h(
                "div.pp-row",
                bool(self.room.tables)
                and button("Project the debrief", "project", "debrief", ".main"),
                button("Results as a spreadsheet", "export", "results"),
                button("Every game as a record", "export", "records"),
                self._twice("Delete the class", "Really delete all names and games", "erase"),
            ),
            bool(due)
            and h(
                "p",
                f"The coach has {counted(due, 'pupil')} left to review, at a few seconds each.",
                role="status",
            ),
            debrief.tables(self.room)
            if self.room.tables
            else h("p.pp-soft", "No game has been played yet."),
        ]
