"""The saved games and the samples as tiles. A click reads only the games that come into view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from prophecies import bundled, catalog
from prophecies.api.game import Game
from prophecies.core.dates import dated
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words, all_of, dotted, stacked
from prophecies.core.rules import Audience
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.theme import player
from prophecies.kit import AnyKit
from prophecies.library.games import DAYS_DELETED, Library
from prophecies.library.saved import ENTERED, PLAYED, PUZZLE, SavedGame, title_of
from prophecies.library.skimming import skimmed
from prophecies.pages.framework.controls import Action, button, form_button, go_button, text_field
from prophecies.pages.framework.page import Query
from prophecies.pages.replay.earlier import earlier_notes
from prophecies.pages.replay.renaming import Renaming
from prophecies.records.record import Record, name_key

AT_A_TIME = 9
_KINDS = {PLAYED: Message("Played here"), ENTERED: Message("Tapped in"), PUZZLE: Message("Puzzle")}
_REPLAY = Message.within("a button that opens one game", "Replay")
_SLIPS = Message.counted("{count} slip", "{count} slips")
_COMMENTS = Message.counted("{count} comment", "{count} comments")
_ON_CHANGED_MOVES = Message.counted(
    "{count} note on changed moves", "{count} notes on changed moves"
)


class _Facts(NamedTuple):
    title: Words
    lines: Sequence[Words]
    links: Sequence[tuple[Message, str, str]] = ()  # none if the file cannot be read
    players: Content = None


def _seated(record: Record, scores: Sequence[int] = (), winners: Sequence[int] = ()) -> Html:
    """Show the players in their seats' colours, with their scores, and the winners marked."""
    seats = (
        h(
            "span.won" if seat in winners else "span",
            player(seat, record.names),
            any(scores) and h("b", scores[seat]),
        )
        for seat in range(len(record.names))
    )
    return h("span.pp-seated", seats)


def _facts(game: SavedGame) -> _Facts:
    try:
        if game.sample:
            title = title_of(bundled.sample_records()[game.sample])
            return _Facts(Message("Your notes on {title}", title=title), [])
        reading, changed = game.read(), game.changed
    except (PropheciesError, OSError) as error:
        return _Facts(
            Message("A file that cannot be read"),
            [error.words if isinstance(error, PropheciesError) else str(error)],
        )
    record, played = reading.record, Game(reading.record)
    scores = catalog.kit_for(record.game).stats.scores(played._table.look(Audience.PUBLIC))
    winners = played.winners
    won = Message("Won by {names}", names=all_of(record.names[seat] for seat in winners))
    state = won if winners else Message("Unfinished")
    commented = len([notes for notes in record.all_notes if notes.comment])
    changed_moves = len(earlier_notes(record))
    facts = dotted(
        _SLIPS.filled(count=len(reading.slips)) if reading.slips else state,
        Message("worth checking") if reading.warnings else "",
        _COMMENTS.filled(count=commented) if commented else "",
        _ON_CHANGED_MOVES.filled(count=changed_moves) if changed_moves else "",
    )
    links = [(_REPLAY, f"replay?game={game.key}", "")]
    if game.under_way:
        links.append((Message("Continue"), f"play?game={game.key}", ".main"))
    if reading.written and reading.written.is_sheet:
        links.append((Message("Edit"), f"replay?entry={game.key}", ""))
    origin = _KINDS.get(game.kind, Message("From a file"))
    # Any other title is a time itself.
    lines = [facts, dotted(origin, dated(changed) if record.title else "")]
    return _Facts(title_of(record), lines, links, _seated(record, scores, winners))


class Tiles:
    """The list is as it was when the page opened, so that no tile moves under a finger."""

    def __init__(self, library: Library, kit: AnyKit, query: Query) -> None:
        self._library, self._kit = library, kit
        self._first = 0
        self._sought = ""
        self._in_deleted = False
        self._found: list[str] | None = None  # in place of all games
        self._facts: dict[str, _Facts] = {}
        self._just_deleted: set[str] = set()
        self.renaming = Renaming(self._rename)
        if query.get("deleted"):
            self.show_deleted(True)
        elif query.get("find"):
            self._find(str(query["find"]))
        if pages := parse_count(query.get("older"), 0):
            self._first = min(pages, max(len(self._listed) - 1, 0) // AT_A_TIME) * AT_A_TIME

    @property
    def query(self) -> Query:
        """A reload, or the way back from a game, finds the list as it was left."""
        older = self._first // AT_A_TIME
        return {"deleted": "1" * self._in_deleted, "find": self._sought, "older": older or ""}

    @property
    def _listed(self) -> list[str]:
        return self._names if self._found is None else self._found

    @cached_property
    def _names(self) -> list[str]:
        return self._library.names(self._kit.id)

    @cached_property
    def _deleted(self) -> list[str]:
        return self._library.names(self._kit.id, deleted=True)

    def show_more(self) -> None:
        self._first += AT_A_TIME

    def show_newer(self) -> None:
        self._first -= AT_A_TIME

    def find(self, action: Action) -> None:
        self._find(action.fields.get("sought", ""))

    def _find(self, sought: str) -> None:
        self._first, self._sought = 0, sought.strip()
        words = name_key(self._sought)
        self._found = self._mentioning(words) if words else None

    def _mentioning(self, words: str) -> list[str]:
        found = ((name, skimmed(self._library.named(name))) for name in self._names)
        return [
            name
            for name, game in found
            if game and words in f"{game.words} {name_key(str(game.title))}"
        ]

    def show_deleted(self, deleted: bool) -> None:
        self._in_deleted, self._first, self._sought = deleted, 0, ""
        self._names = self._library.names(self._kit.id)
        self._deleted = self._library.names(self._kit.id, deleted=True)
        self._found = self._deleted if deleted else None
        self._just_deleted = set(self._deleted) if deleted else set()

    def delete(self, name: str) -> None:
        self._library.named(name).delete()
        self._library.drop_long_deleted()
        self._just_deleted.add(name)

    def restore(self, name: str) -> None:
        self._library.named(name).restore()
        self._just_deleted.remove(name)

    def _rename(self, title: str) -> None:
        game = self._library.named(name := self.renaming.open_for or "")
        with game.editing():
            game.save(replace(game.read().record, title=title))
        del self._facts[name]

    def draw(self, standings: Content) -> Content:
        names = self._listed
        shown = names[self._first : self._first + AT_A_TIME]
        if self._in_deleted:
            back = button(Message("Back to your games"), self.show_deleted, False)
            return [
                h("div.pp-row.spread", h("h2", Message("Deleted games")), back),
                h("p.pp-soft", Message("They can be restored for {days} days.", days=DAYS_DELETED)),
                h("div.pp-tiles", map(self._tile, shown)),
                self._paging(len(names)),
            ]
        deleted = bool(self._deleted) and button(Message("Deleted games"), self.show_deleted, True)
        all_listed = bool(self._names) and self._found is None  # the standings are of them all
        tools = h("div.pp-row", self._finder(), all_listed and standings, deleted)
        samples = (
            item for item in bundled.sample_records().items() if item[1].game == self._kit.id
        )
        return [
            bool(self._names or deleted)
            and [
                h("div.pp-row.spread", h("h2", Message("Your games")), tools),
                h("div.pp-tiles", map(self._tile, shown)),
                not names
                and h(
                    "p.pp-soft",
                    Message("No game mentions that.")
                    if self._sought
                    else Message.within("no games", "None."),
                ),
                self._paging(len(names)),
            ],
            h("h2", Message("Samples")),
            h("div.pp-tiles", (self._sample_tile(name, record) for name, record in samples)),
        ]

    def _finder(self) -> Content:
        words = Message("Title, player or comment")
        field = text_field(words, "sought", self._sought, placeholder=words)
        find = form_button(Message("Find"), self.find, data_submit=True)
        is_needed = len(self._names) > AT_A_TIME or self._sought
        return is_needed and h("div.pp-row", field, find)

    def _paging(self, count: int) -> Content:
        last = min(self._first + AT_A_TIME, count)
        place = Message("{first} to {last} of {all:,}", first=self._first + 1, last=last, all=count)
        return count > AT_A_TIME and h(
            "div.pp-row.centre",
            button(Message("Newer"), self.show_newer, disabled=not self._first),
            h("span.pp-soft", place),
            button(Message("Older"), self.show_more, disabled=last == count),
        )

    def _tile(self, name: str) -> Html:
        deleted = name in self._just_deleted
        if name not in self._facts:
            self._facts[name] = _facts(self._library.named(name))
        title, lines, links, players = self._facts[name]
        about = h("div.pp-soft.pp-small.pp-text", stacked(lines))
        if deleted:
            words = Message("Restore") if self._in_deleted else Message("Undo")
            undo = button(words, self.restore, name, look=".main", data_focus=True)
            row = h(
                "div.pp-row.pp-small", undo, not self._in_deleted and h("b", Message("Deleted."))
            )
            return h(
                "div.pp-tile.own.deleted", h("b", title), h("div.pp-stack", players, about), row
            )
        # Delete and Undo stand at opposite ends, so that a double click does not do both.
        delete = button(Message("Delete"), self.delete, name, look=".pp-push")
        return h(
            "div.pp-tile.own",
            self.renaming.heading(title, bool(links), name, "b"),
            h("div.pp-stack", players, about),
            h("div.pp-row.pp-small", starmap(go_button, links), delete),
        )

    def _sample_tile(self, sample: str, record: Record) -> Html:
        game, address = self._library.sample(sample), f"replay?sample={sample}"
        name, players = (
            game.path.name,
            Message("{players} players, all bots", players=len(record.players)),
        )
        about = [h("b", title_of(record)), h("span.pp-brief", bundled.said(record.notes.comment))]
        if not game.path.exists() and name not in self._just_deleted:
            more = [_seated(record), h("span.pp-soft.pp-small", players)]
            return h("button.pp-tile", about, more, type="button", data_act="go", data_arg=address)
        row = [button(Message("Delete my notes"), self.delete, name, look=".pp-push")]
        if name in self._just_deleted:
            row = [
                button(Message("Undo"), self.restore, name, look=".main"),
                h("b", Message("Notes deleted.")),
            ]
        return h(
            "div.pp-tile.own", about, h("div.pp-row.pp-small", go_button(_REPLAY, address), row)
        )
