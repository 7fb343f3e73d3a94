"""Entering a real table's game by tapping. Each tap is saved, as a score sheet."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, paragraph
from prophecies.drawing.html import Content, h, signal_button
from prophecies.drawing.layout import panel, stage
from prophecies.files import formats, saving
from prophecies.kit.parts import Entry, Option
from prophecies.library import sheets
from prophecies.library.games import Library
from prophecies.library.saved import ENTERED, ChangedElsewhere, SavedGame, dated
from prophecies.pages.framework.controls import Action, button, labelled, on_signal, picking, select
from prophecies.pages.framework.page import Download, Frame, Go, Page

_BEHIND = Message(
    "Your tap was not noted, because this sheet was changed in another tab. "
    "Here is its latest state."
)


class EntryPage(Page):
    section = "replay"

    def __init__(self, saved: SavedGame) -> None:
        self.saved, self._written = saved, saved.read().written
        if not self._written or not self._written.is_sheet:
            raise RecordError(Message("This is a record, and only a score sheet can be edited."))
        game, sheet, grid = formats.sheet_in(self._written.text.encode())
        self.kit, self.entry = catalog.kit_for(game), sheet.resume_entry(grid)
        self.earlier: list[Entry] = []

    @classmethod
    def begin(cls, library: Library, entry: Entry) -> "EntryPage":
        reading = formats.games_in(entry.grid.as_csv())[0].read_as_written()
        page = cls(library.add(ENTERED, replace(reading, record=dated(reading.record))))
        page.entry = entry
        return page

    @property
    def token(self) -> str:
        return str(len(self.earlier))

    def kept_as(self) -> tuple[str, str]:
        return f"entry {self.saved.key}", sha256(self.entry.grid.as_csv()).hexdigest()

    def trail(self) -> list[Action]:
        return picking(self.entry.taps)

    def pick(self, picked: str) -> None:
        self._change(self.entry.after(picked))

    def house_rule(self, choice: str) -> None:
        name, _, value = choice.partition(":")
        self._change(self.entry.with_option(name, int(value)))

    def _change(self, entry: Entry) -> None:
        self._save(entry)
        self.earlier.append(self.entry)
        self.entry = entry

    def undo(self) -> None:
        self._save(self.earlier[-1])
        self.entry = self.earlier.pop()

    def _save(self, entry: Entry) -> None:
        with self.saved.editing():
            if self.saved.stored().written != self._written:
                raise ChangedElsewhere
            sheets.rewrite(self.saved, entry.grid.as_csv())
            self._written = self.saved.stored().written

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        try:
            return handler(action)
        except ChangedElsewhere:
            page = EntryPage(self.saved)
            page.notice = _BEHIND
            return page

    def replay(self, _: str) -> Go:
        return Go("replay", self.saved.source)

    def download(self) -> Download:
        page = EntryPage(self.saved)  # another tab may have gone on
        name = saving.file_name(self.saved.read().record, ".csv")
        return Download(name, page._commented.grid.as_csv())

    @property
    def _commented(self) -> Entry:
        reading = self.saved.read()
        is_behind = reading.written != self._written
        return self.entry if is_behind else self.entry.with_comments(reading.record)

    def _house_rule(self, option: Option) -> Content:
        value = self.entry.options.get(option.name, option.default_for(self.entry.players))
        choices = {f"{option.name}:{n}": option.words(n) for n in sorted({*option.choices, value})}
        chooser = select(option.label, choices, f"{option.name}:{value}", self.house_rule)
        return labelled(option.label, chooser)

    def frame(self) -> Frame:
        prompt, board, paper = self._commented.show()
        undo = button(
            Message("Undo"),
            self.undo,
            look=".pp-end",
            disabled=not self.earlier,
            data_key="Backspace",
        )
        tools = h(
            "div.pp-tools",
            signal_button(Message("Open in replay"), "replay"),
            button(Message("Download CSV"), self.download),
        )
        rules = [option for option in self.kit.engine.options if option.is_house_rule]
        side = [
            panel(Message("Score sheet"), paper),
            h(
                "fieldset.pp-house",
                h("legend", Message("House rules")),
                map(self._house_rule, rules),
            ),
            panel("", tools, h("p.pp-soft.pp-small", Message("Every tap is saved."))),
        ]
        # No notice: on a phone that would cover the next question, and Undo.
        said = self.entry.said
        asked = h("strong", said and h("small.pp-said", said), prompt)
        body = stage([asked, undo], board, side, look=".entry")
        return Frame(
            on_signal(on_signal(body, "pick", self.pick), "replay", self.replay),
            {"entry": self.saved.key},
            spoken=paragraph(said, prompt),
        )
