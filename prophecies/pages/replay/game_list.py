"""Choosing a game to replay: a sample, an earlier game, an upload, or a season of them."""

from pathlib import PurePath

from prophecies.core.errors import RecordError
from prophecies.core.words import counted
from prophecies.drawing.html import h
from prophecies.files import formats, own_games
from prophecies.kit import AnyKit
from prophecies.pages.choosers import game_tabs
from prophecies.pages.context import Context
from prophecies.pages.framework.component import Action, Upload, button, go_button, upload_button
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.rules import BlankSheet
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.season import OWN, SeasonPage
from prophecies.pages.replay.study import Study
from prophecies.pages.replay.tiles import Tiles
from prophecies.pages.uploads import FileOpener
from prophecies.records.text import other_spellings

_REMARKS_SHOWN = 4


class GameListPage(Page):
    section = "replay"

    def __init__(self, context: Context, kit: AnyKit, query: Query | None = None) -> None:
        self._context, self.kit = context, kit
        self.refusal = ""  # of some games of a file
        self._opener = FileOpener(self._open)
        self.tiles = Tiles(kit, query or {})

    def _open(self, upload: Upload, encoding: str | None) -> Page | None:
        self.refusal, games = "", formats.games_in(upload.read(), encoding)
        if encoding is None and other_spellings(upload.content):
            return None  # the opener asks first, so that no misspelt game is kept
        pages: list[ReplayPage] = []
        refusals: list[str] = []
        remarks: list[str] = []  # on the games that were here already, or look so
        for found in reversed(games):  # so that the list has them in the file's order
            try:
                with formats.naming(found.name(upload.name)):
                    pages.append(page := self._kept(found, upload))
                if page.notice:
                    remarks.insert(0, f"Game {found.number} is “{page.study.title}”. {page.notice}")
            except RecordError as error:
                refusals.insert(0, str(error))
        self.refusal = "\n".join(refusals)
        if len(games) == 1:
            return pages[0] if pages else None
        home = GameListPage(self._context, pages[0].kit) if pages else self
        home.refusal = self.refusal
        kept = "All are" if len(pages) == len(games) else f"{len(pages)} of them are"
        told = f"{upload.name} holds {counted(len(games), 'game')}. {kept} under Your games."
        if len(remarks) > _REMARKS_SHOWN:
            remarks[_REMARKS_SHOWN:] = [f"And so for {len(remarks) - _REMARKS_SHOWN} more."]
        home.notice = "\n".join([told, *remarks])
        return home

    def _kept(self, found: formats.FoundGame, upload: Upload) -> ReplayPage:
        reading, (ending, data) = found.read(), found.alone()
        label = PurePath(upload.name).stem
        label = label if found.count == 1 else f"{label} - game {found.number}"
        game, remark = own_games.keep(label, ending, data, found.written and reading.record)
        page = ReplayPage(self._context, Study.of_saved(game))
        # They are about this file, and not about the cells that were kept of it or of another.
        if game.written() != data:
            page.study.warnings = ()
        page.study.warnings = tuple(dict.fromkeys([*reading.warnings, *page.study.warnings]))
        page.notice = remark
        return page

    def season(self, action: Action) -> Page:
        return SeasonPage.of_uploads(self.kit, action.uploads)

    def own_season(self) -> Page:
        return SeasonPage.at(self.kit, OWN)

    def frame(self) -> Frame:
        standings = bool(self.kit.stats.summaries) and button("Standings of these", self.own_season)
        body = h(
            "div.pp-sheet",
            h(
                "div.pp-banner",
                self.kit.board.cover(),
                h("div.pp-stack", h("h1", "Replay a game"), game_tabs(self.kit, "replay")),
            ),
            h(
                "div.pp-tools",
                upload_button("Open a file", self._opener.upload, ".main"),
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
            self._opener.draw(),
            self.tiles.draw(standings),
        )
        return Frame(body, self.tiles.query)
