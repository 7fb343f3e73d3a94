"""The teacher's desk. It runs in a Voilà kernel, and meets the server only in the store."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prophecies import catalog
from prophecies.api import reviews
from prophecies.classroom.model import roster
from prophecies.classroom.model.room import GAMES, LOBBY, REPLAY, TUTORIAL, Activity, Room
from prophecies.classroom.pages import debrief, leading, worksheet
from prophecies.classroom.pages.tabs import Tabs
from prophecies.core.words import parse_count
from prophecies.drawing.html import Html, button, h
from prophecies.pages.choosers import GameSettings
from prophecies.pages.framework.page import Action, Download, Frame, Outcome, Page
from prophecies.tables.jobs import BackgroundJob

_REFRESH_MS = 1000
_TABS = {"pupils": "Pupils", "tables": "Tables", "lesson": "Lesson", "results": "Results"}


class TeacherPage(Page):
    section = "teacher"

    def __init__(self, room: Room, address: str, local_only: bool) -> None:
        self.room, self.address, self.local_only = room, address, local_only
        self.kit = room.kit
        self.setup = GameSettings(room.kit)
        self.tab = {LOBBY: "pupils", GAMES: "tables"}.get(room.activity.kind, "lesson")
        self.lead = leading.LeadPage(room)
        self.review: BackgroundJob[dict[str, Any]] = BackgroundJob()
        self.asking = ""
        self.renaming: int | None = None
        self.chosen: Mapping[str, str] = {}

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
        self.setup, self.chosen = GameSettings(catalog.kit_for(action.arg)), {}

    def on_seat(self, action: Action) -> None:
        kit, fields = self.setup.kit, action.fields
        self.chosen = fields
        size, bot = parse_count(fields.get("size")), fields.get("bot", "")
        roster.seat_everyone(
            self.room,
            kit,
            size if size in kit.engine.player_counts else kit.engine.usual_players,
            bot if bot in kit.bots.by_name else kit.bots.default,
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
            tabs = Tabs(
                room,
                self.setup,
                self.address,
                self.local_only,
                self.asking,
                self.renaming,
                self.chosen,
            )
            frame = Frame(h("div.pp-sheet.wide", getattr(tabs, self.tab)(), data_id=self.tab))
        return replace(frame, tick=(_REFRESH_MS, 0))
