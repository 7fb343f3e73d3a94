"""The teacher's desk. It runs in a Voilà kernel, and meets the server only in the store."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prophecies import catalog, reviews
from prophecies.classroom import debrief, displays, leading, roster, worksheet
from prophecies.classroom.room import GAMES, LOBBY, REPLAY, TUTORIAL, Activity, Room, SharedTable
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.layout import panel, select
from prophecies.ui.choosers import GameSettings
from prophecies.ui.page import Action, Download, Frame, Outcome, Page, whole
from prophecies.ui.thinking import Thought

_REFRESH_MS = 1000
_TABS = {"pupils": "Pupils", "tables": "Tables", "lesson": "Lesson", "results": "Results"}


def _pressed(on: object) -> str:
    return str(bool(on)).lower()


class TeacherPage(Page):
    section = "teacher"

    def __init__(self, room: Room, address: str, local_only: bool) -> None:
        self.room, self.address, self.local_only = room, address, local_only
        self.kit = room.kit
        self.setup = GameSettings(room.kit)
        self.tab = {LOBBY: "pupils", GAMES: "tables"}.get(room.activity.kind, "lesson")
        self.lead = leading.LeadPage(room)
        self.review: Thought[dict[str, Any]] = Thought()
        self.asking = ""  # the drastic action that waits for a second click
        self.renaming: int | None = None

    def handle(self, action: Action) -> Outcome:
        self.room.refresh()
        if action.name != "tick":
            confirmed, self.asking = self.asking, ""
            if self._is_drastic(action) and confirmed != f"{action.name}:{action.arg}":
                self.asking = f"{action.name}:{action.arg}"
                return None
        for part in (self, self.setup, self.lead):
            if hasattr(part, f"on_{action.name}"):
                return Page.handle(part, action)
        return None

    def _is_drastic(self, action: Action) -> bool:
        playing = any(not shared.game.finished for shared in self.room.tables.values())
        return action.name in ("remove", "erase") or (action.name == "seat" and playing)

    def _twice(self, label: str, warning: str, name: str, arg: object = "", look: str = "") -> Html:
        sure = self.asking == f"{name}:{arg}"
        return button(warning if sure else label, name, arg, ".danger" if sure else look)

    def on_tab(self, action: Action) -> None:
        self.tab = action.arg if action.arg in _TABS else self.tab

    def on_tick(self, action: Action) -> None:
        self.lead.on_tick(action)
        due = debrief.unreviewed(self.room)
        if due and (self.tab == "results" or self.room.settings.get("projected") == "debrief"):
            shared, seat = due[0]
            self.review.ask((shared.id, seat), reviews.review, shared.record, seat)
            if self.review.ready((shared.id, seat)):
                found = json.dumps(self.review.answer())
                self.room.store.run(
                    "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?)", shared.id, seat, found
                )
                self.on_tick(action)

    def on_toggle(self, action: Action) -> None:
        if action.arg in ("hints", "closed"):
            self.room.store.put(**{action.arg: not self.room.settings.get(action.arg)})

    def on_edit(self, action: Action) -> None:
        self.renaming = action.number

    def on_rename(self, action: Action) -> None:
        roster.rename(self.room, action.number, action.fields.get("nickname", ""))
        self.renaming = None

    def on_remove(self, action: Action) -> None:
        roster.remove(self.room, action.number)

    def on_admit(self, action: Action) -> None:
        roster.admit(self.room, action.number)

    def on_stand_in(self, action: Action) -> None:
        if seated := self.room.seat_of(action.number):
            shared, seat = seated
            roster.stand_in(self.room, shared.id, seat, not shared.places[seat].bot)

    def on_game(self, action: Action) -> None:
        self.setup = GameSettings(catalog.kit_for(action.arg))

    def on_seat(self, action: Action) -> None:
        kit, fields = self.setup.kit, action.fields
        size, bot = whole(fields.get("size")), fields.get("bot", "")
        roster.seat_everyone(
            self.room,
            kit,
            size if size in kit.player_counts else kit.usual_players,
            bot if bot in kit.bots else kit.default_bot,
            fields.get("deal") != "own",
            self.setup.options(fields),
            self.setup.content,
        )

    def on_project(self, action: Action) -> None:
        """Show a table, the debrief, or all tables. The games go on if a lesson had paused them."""
        self.room.store.put(projected=action.number or action.arg or None)
        for shared in list(self.room.tables.values())[:1]:
            self.room.lead(Activity(GAMES, game=shared.kit.id))

    def on_lobby(self, action: Action) -> None:
        self.room.lead(Activity(game=self.setup.kit.id))

    def on_tutorial(self, action: Action) -> None:
        leading.begin_tutorial(self.room, self.setup.kit)

    def on_replay(self, action: Action) -> None:
        leading.begin_replay(self.room, self.setup.kit, action.fields.get("replay", ""))

    def on_worksheet(self, action: Action) -> Download:
        return Download("worksheet.html", worksheet.document_for(self.setup.kit).encode())

    def on_export(self, action: Action) -> Download:
        if action.arg == "records":
            return Download("class-games.zip", debrief.archive(self.room))
        return Download("class-results.xlsx", debrief.spreadsheet(self.room))

    def on_erase(self, action: Action) -> None:
        self.room.store.erase()
        self.tab, self.notice = (
            "pupils",
            "The class and all its data are deleted. There is a new code.",
        )

    def bar(self) -> Html:
        tabs = (
            h(
                "a",
                label,
                href="#",
                data_act="tab",
                data_arg=tab,
                aria_current="page" if tab == self.tab else None,
            )
            for tab, label in _TABS.items()
        )
        wall = h("a.pp-btn.pp-small", "Projector", href="projector", target="projector")
        return h(
            "header.pp-bar.pp-desk",
            h("span.pp-brand", h("i", "7", aria_hidden="true"), h("span", "Teacher")),
            h("nav", tabs),
            wall,
        )

    def frame(self) -> Frame:
        room = self.room
        room.refresh()
        self.kit = room.kit
        if self.tab == "lesson" and room.activity.kind in (TUTORIAL, REPLAY):
            frame = self.lead.frame()
            stop = h(
                "div.pp-title.pp-row",
                button("End this lesson", "lobby"),
                bool(room.tables) and button("Back to the games", "project"),
            )
            frame = replace(frame, body=h("div", frame.body, stop))
        else:
            frame = Frame(h("div.pp-sheet.wide", getattr(self, f"_{self.tab}")(), data_id=self.tab))
        return replace(frame, tick=(_REFRESH_MS, 0))

    def _pupils(self) -> Content:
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

    def _tables(self) -> Content:
        room, kit = self.room, self.setup.kit

        def field(label: str, name: str, choices: Mapping[str, str], chosen: object) -> Html:
            return h(
                "label.pp-field", label, select(label, dict(choices), str(chosen), data_field=name)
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
                        {str(n): str(n) for n in kit.player_counts},
                        kit.usual_players,
                    ),
                    field(
                        "Cards",
                        "deal",
                        {"same": "The same at every table", "own": "Different at each"},
                        "same",
                    ),
                    field("Bots", "bot", {bot: bot.title() for bot in kit.bots}, kit.default_bot),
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

    def _lesson(self) -> Content:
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
                bool(kit.worksheet)
                and panel(
                    "On paper",
                    h("p", "One page of exercises, and a second with the answers."),
                    button("Worksheet", "worksheet"),
                ),
            ),
            h("p.pp-soft", "Games under way wait during a lesson."),
        ]

    def _results(self) -> Content:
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
