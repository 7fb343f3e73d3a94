"""Naming the players, for a new game or for one that is to be entered."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from prophecies import catalog, files
from prophecies.core.errors import RecordError
from prophecies.drawing.html import Content, button, h
from prophecies.drawing.kit import Kit
from prophecies.drawing.layout import panel, select
from prophecies.drawing.theme import cube
from prophecies.records import storage
from prophecies.records.limits import MAX_NAME
from prophecies.records.record import DEFAULT_NAMES, Player, check_names
from prophecies.records.workbook import write_workbook
from prophecies.tables.library import PLAYED, Saved
from prophecies.ui.choosers import game_tabs, upload_button
from prophecies.ui.entry import EntryPage
from prophecies.ui.page import Action, Download, Frame, Go, Outcome, Page, whole

_PERSON = "person"


class SeatingPage(Page):
    def __init__(self, kit: Kit, for_entry: bool) -> None:
        self.kit, self.for_entry = kit, for_entry
        self.section = "replay" if for_entry else "play"
        self.count = kit.usual_players
        self.fields = {f"name{seat}": name for seat, name in enumerate(DEFAULT_NAMES)}
        self.fields |= {f"who{seat}": kit.default_bot for seat in range(len(DEFAULT_NAMES))}
        self.fields["who0"] = _PERSON
        self.fields |= {f"option:{option.name}": str(option.default) for option in kit.options}
        self.content: Mapping[str, Any] | None = None
        self.content_name = ""
        self.refusal = ""

    def on_content(self, action: Action) -> None:
        self.fields |= action.fields
        own, self.refusal = self.kit.own_content, ""
        if not own or not action.uploads:
            return
        upload = action.uploads[0]
        try:
            with files.naming(upload.name):
                grid = files.read_grid(upload.read(), own.is_header)
                if not grid:
                    raise RecordError(f"No header row was found. It needs {own.header_hint}.")
                self.content, self.content_name = own.read(grid), upload.name
        except RecordError as error:
            self.refusal = str(error)

    def on_example(self, action: Action) -> Download | None:
        own = self.kit.own_content
        return own and Download("cards.xlsx", write_workbook(own.example(), "Cards"))

    def on_count(self, action: Action) -> None:
        self.fields |= action.fields
        if action.number in self.kit.player_counts:
            self.count = action.number

    def on_start(self, action: Action) -> Outcome:
        self.fields |= action.fields
        seats = range(self.count)
        names = [self.fields[f"name{seat}"].strip() or DEFAULT_NAMES[seat] for seat in seats]
        check_names(names)
        if self.for_entry and self.kit.sheet:
            return EntryPage.begin(self.kit, self.kit.sheet.new_entry(names))
        bots = [self.fields[f"who{seat}"] for seat in seats]
        players = (
            Player(n, b if b in self.kit.bots else "") for n, b in zip(names, bots, strict=True)
        )
        options = {o.name: whole(self.fields[f"option:{o.name}"]) for o in self.kit.options}
        record = catalog.new_record(self.kit, list(players), options, self.content)
        saved = Saved.new(PLAYED)
        saved.write(storage.dumps(replace(record, date=str(date.today()))))
        return Go("play", {"game": saved.name})

    def frame(self) -> Frame:
        counts = (
            button(f"{n} players", "count", n, aria_pressed=str(n == self.count).lower())
            for n in self.kit.player_counts
        )
        title, start = ("Enter a game", "Begin") if self.for_entry else ("New game", "Start")
        hint = (
            "Name the players in clockwise order. You can tap the game in live, or afterwards."
            if self.for_entry
            else "Seats go clockwise. Several people can share this screen: "
            "hands stay covered between turns."
        )
        body = h(
            "div.pp-sheet.narrow",
            not self.for_entry and game_tabs(self.kit, "play", "&new=1"),
            self.kit.cover(),
            panel(
                "",
                h("div.pp-row.spread", h("h1", title), h("div.pp-row", counts)),
                map(self._seat, range(self.count)),
                not self.for_entry and self._options(),
                h("p.pp-soft.pp-small", hint),
                button(start, "start", look=".main.big", data_submit=True, data_focus=True),
            ),
            not self.for_entry
            and h(
                "div.pp-row.centre",
                button("Learn the rules first", "go", "learn"),
                button("Earlier games", "go", "replay"),
            ),
        )
        return Frame(body, {"enter" if self.for_entry else "new": 1})

    def _options(self) -> Content:
        fields = (
            h(
                "label.pp-field",
                option.label,
                select(
                    option.label,
                    {str(n): str(n) for n in option.choices},
                    self.fields[f"option:{option.name}"],
                    data_field=f"option:{option.name}",
                ),
            )
            for option in self.kit.options
        )
        own = self.kit.own_content
        return [
            fields,
            own
            and h(
                "div.pp-row.pp-small",
                upload_button(own.label, "content"),
                button("Example to edit", "example"),
                self.content_name and h("b", f"Using {self.content_name}"),
            ),
            self.refusal and h("p.pp-alert.pp-text", self.refusal, role="alert"),
        ]

    def _seat(self, seat: int) -> Content:
        number = seat + 1
        choices = {_PERSON: "Person"} | {bot: f"{bot.title()} bot" for bot in self.kit.bots}
        return h(
            "div.pp-seat-row",
            cube(seat),
            h(
                "input.pp-input",
                type="text",
                value=self.fields[f"name{seat}"],
                maxlength=MAX_NAME,
                aria_label=f"Name of player {number}",
                data_field=f"name{seat}",
            ),
            not self.for_entry
            and select(
                f"Who plays seat {number}",
                choices,
                self.fields[f"who{seat}"],
                data_field=f"who{seat}",
            ),
        )
