"""Naming the players, for a new game or for one that is to be entered."""

from collections.abc import Callable, Iterable

from prophecies import catalog
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel
from prophecies.drawing.theme import cube
from prophecies.kit import AnyKit
from prophecies.library.games import Library
from prophecies.library.saved import PLAYED, dated
from prophecies.pages.choosers import GameSettings, game_tabs
from prophecies.pages.framework.controls import Action, button, go_button, select, text_field
from prophecies.pages.framework.page import Component, Frame, Go, Page
from prophecies.pages.replay.entry import EntryPage
from prophecies.records.limits import MAX_NAME
from prophecies.records.reading import Reading
from prophecies.records.record import Player, Record, check_names

_PERSON = "person"
# Translators: names that are offered for the players. Their first letters should differ.
_NAMES = (
    Message.within("a player's name", "North"),
    Message.within("a player's name", "East"),
    Message.within("a player's name", "South"),
    Message.within("a player's name", "West"),
    Message.within("a player's name", "Centre"),
)


class SeatingPage(Page):
    def __init__(
        self,
        library: Library,
        kit: AnyKit,
        for_entry: bool,
        bot_files: Iterable[str] = (),
        *,
        like: Record | None = None,
        like_name: str = "",
        unfinished: Component | None = None,
    ) -> None:
        """Fill the form in `like` an earlier game. Its saved name makes that outlast a reload."""
        kit = catalog.kit_for(like.game) if like else kit
        self._library = library
        self._files = bot_files if kit.bots.scripting else ()
        self.kit, self.for_entry, self._unfinished = kit, for_entry, unfinished
        self.section = "replay" if for_entry else "play"
        self.count = kit.engine.usual_players
        self.fields = {f"who{seat}": kit.bots.default for seat in range(len(_NAMES))}
        self.fields["who0"] = _PERSON
        self.settings = GameSettings(kit)
        self._counted: list[Action] = []
        self._query = {"like": like_name} if like and like_name else {}
        if like:
            self._copy(like)

    def _copy(self, record: Record) -> None:
        self.count = len(record.players)
        for seat, player in enumerate(record.players):
            bot = player.bot if player.bot in self._bots() else self.kit.bots.default
            self.fields[f"name{seat}"] = player.name
            self.fields[f"who{seat}"] = bot if player.bot else _PERSON
        self.fields |= {f"option:{name}": str(value) for name, value in record.options.items()}
        if record.content and record.content != self.kit.engine.content():
            self.settings.use(record.content, "the cards of the last game")

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        self.fields |= action.fields  # so that what was typed outlasts any button
        for seat, name in enumerate(_NAMES):  # one that was left alone follows the language
            if self.fields.get(f"name{seat}") == str(name):
                del self.fields[f"name{seat}"]
        return handler(action)

    def trail(self) -> list[Action]:
        return [*self._counted, *self.settings.trail]

    def set_count(self, count: int) -> None:
        self.count, self._counted = count, [Action("set_count", str(count))]

    def start(self) -> Page | Go:
        seats = range(self.count)
        names = [self.fields.get(f"name{seat}", "").strip() or str(_NAMES[seat]) for seat in seats]
        check_names(names)
        options = self.settings.options(self.fields, self.count)
        if self.for_entry and self.kit.sheet:
            return EntryPage.begin(self._library, self.kit.sheet.new_entry(names, options))
        bots = [self.fields[f"who{seat}"] for seat in seats]
        players = (
            Player(n, b if b in self._bots() else "") for n, b in zip(names, bots, strict=True)
        )
        record = catalog.new_record(self.kit, list(players), options, self.settings.content)
        saved = self._library.add(PLAYED, Reading(dated(record)))
        return Go("play", saved.source)

    def frame(self) -> Frame:
        players = Message.counted("{count} player", "{count} players")
        counts = (
            button(
                n,
                self.set_count,
                n,
                aria_label=players.filled(count=n),
                aria_pressed=n == self.count,
            )
            for n in self.kit.engine.player_counts
        )
        title, start = (
            (Message("Enter a game"), Message("Begin"))
            if self.for_entry
            else (Message("New game"), Message("Start"))
        )
        hint = (
            Message(
                "Name the players in clockwise order. You can tap the game in live, or afterwards."
            )
            if self.for_entry
            else Message(
                "Seats go clockwise. Several people can share this screen: "
                "a hand that is secret stays covered between turns."
            )
        )
        settings = self.settings.draw(self.settings.chosen(self.fields))
        unfinished = self._unfinished.draw() if self._unfinished else None
        body = h(
            "div.pp-sheet.narrow",
            not self.for_entry and game_tabs(self.kit, "play", "&new=1"),
            unfinished or h("div.pp-game-cover", self.kit.board.cover()),
            panel(
                "",
                h(
                    "div.pp-row.spread",
                    h("h1", title),
                    h("div.pp-row.pp-counts", Message("Players"), counts),
                ),
                h("div.pp-stack", map(self._seat, range(self.count))),
                h("div.pp-stack", settings),
                button(
                    start, self.start, look=".main.big.pp-start", data_submit=True, data_focus=True
                ),
                h("p.pp-soft.pp-small", hint),
            ),
            not self.for_entry
            and h(
                "div.pp-row.centre",
                go_button(Message("Learn the rules first"), "learn"),
                go_button(Message("Earlier games"), "replay"),
            ),
        )
        return Frame(body, {"enter" if self.for_entry else "new": 1, **self._query})

    def _bots(self) -> dict[str, Words]:
        return self.kit.bots.said | {name: name for name in self._files}

    def _seat(self, seat: int) -> Content:
        name, who = f"name{seat}", f"who{seat}"
        choices = {_PERSON: Message("Person"), **self._bots()}
        typed = self.fields.get(name, str(_NAMES[seat]))
        return h(
            "div.pp-seat-row",
            cube(seat),
            text_field(
                Message("Name of player {number}", number=seat + 1), name, typed, maxlength=MAX_NAME
            ),
            not self.for_entry
            and select(
                Message("Who plays seat {number}", number=seat + 1),
                choices,
                self.fields[who],
                data_field=who,
            ),
        )
