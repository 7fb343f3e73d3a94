"""Choosing a game to replay: a sample, an earlier game, an upload, or a season of them."""

from datetime import datetime

from prophecies import bundled, catalog
from prophecies.api.game import Game
from prophecies.api.season import season_of
from prophecies.core.errors import RecordError
from prophecies.core.words import counted, listed
from prophecies.drawing.html import Content, Html, h
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.pages.choosers import game_tabs
from prophecies.pages.context import Context
from prophecies.pages.framework.component import Action, Upload, button, go_button, upload_button
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.learn.tutorial import BlankSheet
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.season import SeasonPage
from prophecies.pages.replay.study import Study
from prophecies.records.record import Record
from prophecies.records.text import LEGACY_ENCODINGS, EncodingError
from prophecies.tables.library import ENTERED, PLAYED, PUZZLE, STUDIED, Saved, saved_names

_AT_A_TIME = 6
_KINDS = {PLAYED: "Played here", ENTERED: "Tapped in", STUDIED: "Copy for notes", PUZZLE: "Puzzle"}


class GameListPage(Page):
    section = "replay"

    def __init__(self, context: Context, kit: AnyKit) -> None:
        self._context, self.kit = context, kit
        self.shown = _AT_A_TIME
        self.refusal = ""
        self.doubt: tuple[Upload, EncodingError] | None = None
        self.deleting = ""

    def upload(self, action: Action) -> Page | None:
        return self._open(action.uploads[0], None) if action.uploads else None

    def encoding(self, name: str) -> Page | None:
        return self._open(self.doubt[0], name) if self.doubt else None

    def _open(self, upload: Upload, encoding: str | None) -> Page | None:
        self.refusal, self.doubt = "", None
        try:
            with formats.naming(upload.name):
                reading = formats.read(upload.read(), encoding)
        except RecordError as error:
            if isinstance(error, EncodingError) and error.previews:
                self.doubt = upload, error
            else:
                self.refusal = str(error)
            return None
        if reading.slips:
            return ReplayPage(
                self._context, Study(reading, {}), formats.find_sheet(upload.content, encoding)
            )
        study = Study(reading, {})
        study.save(study.record, (), study.step)  # so that a reload finds it
        return ReplayPage(self._context, study)

    def season(self, action: Action) -> Page:
        return SeasonPage.of_uploads(self.kit, action.uploads)

    def own_season(self) -> Page:
        games = (
            (saved.name, saved.read)
            for saved in map(Saved, self._own_names())
            if not saved.is_kind(PUZZLE)
        )
        return SeasonPage(self.kit, season_of(self.kit, games, name_copies=False))

    def _own_names(self) -> list[str]:
        """List this game's saved files. Sheets, and files too damaged to say, go with the first."""
        return [
            name
            for name in saved_names()
            if (Saved(name).game or catalog.DEFAULT_GAME) == self.kit.id
        ]

    def show_more(self) -> None:
        self.shown += 4 * _AT_A_TIME

    def ask_delete(self, name: str = "") -> None:
        self.deleting = name

    def delete(self, name: str) -> None:
        Saved(name).path.unlink(missing_ok=True)

    def frame(self) -> Frame:
        names = self._own_names()
        own = bool(names) and [
            h(
                "div.pp-row.spread",
                h("h2", "Your games"),
                bool(self.kit.stats.summaries) and button("Standings of these", self.own_season),
            ),
            h("div.pp-tiles", map(self._saved_tile, names[: self.shown])),
            len(names) > self.shown and h("div.pp-row", button("Show more", self.show_more)),
        ]
        body = h(
            "div.pp-sheet",
            h("div.pp-row.spread", h("h1", "Replay a game"), game_tabs(self.kit, "replay")),
            h(
                "div.pp-tools",
                upload_button("Open a file", self.upload, ".main"),
                bool(self.kit.sheet) and go_button("Tap a game in", "replay?enter=1"),
                bool(self.kit.stats.summaries)
                and upload_button(
                    "Season: a folder", self.season, webkitdirectory=True, multiple=True
                ),
                bool(self.kit.stats.summaries)
                and upload_button("Season: some files", self.season, multiple=True),
                bool(self.kit.sheet) and BlankSheet(self.kit, "Blank score sheet").draw(),
            ),
            self.refusal and h("p.pp-alert.pp-text", self.refusal, role="alert"),
            self._encodings(),
            own,
            h("h2", "Samples"),
            h(
                "div.pp-tiles",
                (
                    _sample_tile(name, record)
                    for name, record in bundled.sample_records().items()
                    if record.game == self.kit.id
                ),
            ),
        )
        return Frame(body)

    def _encodings(self) -> Content:
        if not self.doubt:
            return None
        upload, error = self.doubt
        choices = (
            button(
                [h("bdi", words), h("span.pp-soft.pp-small", LEGACY_ENCODINGS.get(name, name))],
                self.encoding,
                name,
            )
            for name, words in error.previews.items()
        )
        question = (
            f"{upload.name} does not say how its letters are stored. Which spelling is right?"
        )
        return h("div.pp-alert", h("b", question), h("div.pp-row", choices), role="alert")

    def _saved_tile(self, name: str) -> Html:
        saved = Saved(name)
        actions = [go_button("Replay", f"replay?game={name}")]
        try:
            reading = formats.read(saved.read())
            game, record = Game(reading.record), reading.record
            when = f"{datetime.fromtimestamp(saved.path.stat().st_mtime):%d %b %Y, %H:%M}"
        except (RecordError, OSError) as error:
            title, about, actions = name, str(error), []
        else:
            title = record.title or ", ".join(record.names)
            state = f"Won by {listed(record.names[seat] for seat in game.winners)}"
            state = state if game.finished else "Unfinished"
            about = f"{counted(len(reading.slips), 'slip') if reading.slips else state} · {when}"
            about = " · ".join(
                [*(words for kind, words in _KINDS.items() if saved.is_kind(kind)), about]
            )
            if saved.is_kind(PLAYED) and not game.finished:
                actions.append(go_button("Continue", f"play?game={name}", ".main"))
            if saved.is_kind(ENTERED):
                actions.append(go_button("Edit", f"replay?entry={name}"))
        delete = [button("Delete", self.ask_delete, name)]
        if name == self.deleting:
            actions, delete = (
                [],
                [button("Keep it", self.ask_delete), button("Delete for good", self.delete, name)],
            )
        return h(
            "div.pp-tile",
            h("b", title),
            h("span.pp-soft", about),
            h("div.pp-row.pp-small", actions, delete),
        )


def _sample_tile(name: str, record: Record) -> Html:
    return h(
        "button.pp-tile",
        h("b", record.title),
        h("span.pp-brief", record.notes.comment),
        h("span.pp-soft.pp-small", f"{len(record.players)} players, all bots"),
        type="button",
        data_act="go",
        data_arg=f"replay?sample={name}",
    )
