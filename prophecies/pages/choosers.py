"""Components that several pages share: choosing a game, and its settings."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import panel
from prophecies.drawing.theme import player
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.parts import Option
from prophecies.library.games import Library
from prophecies.library.saved import SavedGame, title_of
from prophecies.pages.framework.controls import (
    Action,
    Upload,
    button,
    go_button,
    labelled,
    select,
    upload_button,
)
from prophecies.pages.framework.page import Component, Download
from prophecies.pages.uploads import FileOpener
from prophecies.records.record import Record
from prophecies.records.workbook import write_workbook

_BY_PLAYERS, _BY_CARDS = "players", "cards"


def game_tabs(kit: AnyKit, section: str, more: str = "") -> Content:
    tabs = [
        go_button(title, f"{section}?kind={game}{more}", aria_pressed=game == kit.id)
        for game, title in catalog.SHORT_TITLES.items()
    ]
    return len(tabs) > 1 and h("div.pp-tabs", tabs, role="group", aria_label=Message("Game"))


class UnfinishedGames(Component):
    """Offers to go on with the games that are under way, of any kind."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @cached_property
    def _games(self) -> list[tuple[SavedGame, Record]]:
        return list(self._library.under_way())

    def _rows(self) -> list[Html]:
        steps = Message.counted("{count} step", "{count} steps")
        return [
            h(
                "li",
                h(
                    "div",
                    h("b", catalog.GAMES[record.game]),
                    h("span.pp-soft.pp-small", " · ", steps.filled(count=len(record.events))),
                    h("div.pp-soft.pp-small.pp-text", title_of(record)),
                    h(
                        "div.pp-row.pp-small",
                        (player(n, record.names) for n in range(len(record.names))),
                    ),
                ),
                go_button(Message("Continue"), f"play?game={saved.key}"),
            )
            for saved, record in self._games
        ]

    def draw(self) -> Content:
        rows = self._rows()
        return bool(rows) and panel(Message("Unfinished"), h("ul", rows), look=".pp-unfinished")


class GameSettings:
    """The part of a form that sets a game's options, and takes its cards from a spreadsheet."""

    def __init__(self, kit: AnyKit) -> None:
        self.kit = kit
        self.content: Mapping[str, Any] | None = None
        self._content_name = ""
        self._doubts: Sequence[Words] = ()
        self._opener = FileOpener(self._read_cards)
        self.trail: list[Action] = []  # to the cards that are in use

    def chosen(self, fields: Mapping[str, str]) -> dict[str, int]:
        """Return the options that the form names. The others keep their defaults."""
        chosen = {o.name: fields.get(f"option:{o.name}", "") for o in self.kit.engine.options}
        return {name: parse_count(text) for name, text in chosen.items() if text.isdecimal()}

    def options(self, fields: Mapping[str, str], players: int) -> dict[str, int]:
        """Return the options for a game to begin with, if they suit its cards."""
        options, own = self.chosen(fields), self.kit.engine.own_content
        if self._opener.is_waiting:
            raise RecordError("Choose the spelling of your cards first, or use the built-in ones.")
        if own and self.content:
            options = {**own.suggested(self.content, players), **options}
            own.check(self.content, options)
        return options

    def use(self, content: Mapping[str, Any], name: str, warnings: Sequence[Words] = ()) -> None:
        if own := self.kit.engine.own_content:
            self.content, self._content_name = content, name
            self._doubts = [*warnings, *own.doubts(content)]

    def use_cards(self, action: Action) -> None:
        self._opener.upload(action)

    def built_in_cards(self) -> None:
        self.content, self._content_name, self._doubts = None, "", ()
        self._opener.forget()
        self.trail = [Action("built_in_cards")]

    def _read_cards(self, upload: Upload, encoding: str | None) -> None:
        if own := self.kit.engine.own_content:
            grid = formats.read_grid(upload.read(), own.is_header, encoding)
            if not grid:
                raise RecordError(f"No header row was found. It needs {own.header_hint}.")
            self.use(own.read(grid), upload.name, grid.warnings)
            cells = grid.as_csv()  # small, and with no doubt about its encoding
            self.trail = [Action("use_cards", uploads=[Upload(upload.name, len(cells), cells)])]

    def example(self) -> Download | None:
        own = self.kit.engine.own_content
        return own and Download("cards.xlsx", write_workbook({"Cards": own.example()}))

    def draw(self, chosen: Mapping[str, int] | None = None) -> Content:
        def field(option: Option) -> Html:
            value = (chosen or {}).get(option.name, None if self.content else option.default)
            numbers = sorted({*option.choices, value or option.choices[0]})
            choices: dict[str, Words] = {str(n): option.words(n) for n in numbers}
            if option.default is None:
                choices = {_BY_PLAYERS: Message("One per player"), **choices}
            shown = _BY_PLAYERS if value is None else str(value)
            if own and self.content:
                choices = {_BY_CARDS: "To suit the deck", **choices}
            elif own:  # so that a default that was left alone follows a deck that is loaded
                choices = {_BY_CARDS if n == str(option.default) else n: n for n in choices}
            shown = shown if shown in choices else _BY_CARDS
            chooser = select(option.label, choices, shown, data_field=f"option:{option.name}")
            return labelled(option.label, chooser, data_id=option.name)

        own, options = self.kit.engine.own_content, self.kit.engine.options
        house = [field(option) for option in options if option.is_house_rule]
        return [
            [field(option) for option in options if not option.is_house_rule],
            house and h("fieldset.pp-house", h("legend", Message("House rules")), house),
            own
            and h(
                "div.pp-row.pp-small",
                upload_button(own.label, self.use_cards),
                button("Example to edit", self.example),
            ),
            self._opener.draw(),
            (self._content_name or self._opener.is_waiting)
            and h(
                "div.pp-row.spread.pp-small",
                self._content_name and h("b.pp-text", f"Using {self._content_name}"),
                button("Use the built-in cards", self.built_in_cards),
            ),
            [h("p.pp-alert.caution.pp-small", doubt, role="status") for doubt in self._doubts],
        ]
