"""Choosing a game to replay: a sample, an earlier game, an upload, or a season of them."""

from collections.abc import Sequence
from pathlib import PurePath

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words, paragraph, stacked
from prophecies.drawing.html import Content, h
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.library.importing import Kept, Versions, bring_in
from prophecies.library.saved import title_of
from prophecies.pages.choosers import game_tabs
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import Action, Upload, button, go_button, upload_button
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.rules import BlankSheet
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.season import OWN, SeasonPage
from prophecies.pages.replay.study import Study
from prophecies.pages.replay.tiles import Tiles
from prophecies.pages.uploads import FileOpener
from prophecies.records.limits import MAX_NAME

_REMARKS_SHOWN = 4


class GameListPage(Page):
    section = "replay"

    def __init__(self, context: Context, kit: AnyKit, query: Query | None = None) -> None:
        self._context, self.kit = context, kit
        self.refusal: Words = ""  # of some games of a file
        self._opener = FileOpener(self._open)
        self._doubts: list[Versions] = []  # each is asked about in turn
        self._answered = 0
        self._is_alone = False  # the file has one game, which then opens
        self.tiles = Tiles(context.library, kit, query or {})

    @property
    def token(self) -> str:
        return str(self._answered)

    def _open(self, upload: Upload, encoding: str | None) -> Page | None:
        games, stem = formats.games_in(upload.read(), encoding), PurePath(upload.name).stem
        kept: list[Kept] = []
        refusals: list[Words] = []
        remarks: list[Words] = []  # on the games that were here already
        self._doubts, self._is_alone = [], len(games) == 1
        for found in reversed(games):  # so that the list has them in the file's order
            numbered = Message("{file} - game {number}", file=stem, number=found.number)
            title = stem if self._is_alone else str(numbered)  # the user's own from here on
            try:
                with formats.naming(found.said(upload.name)):
                    result = bring_in(self._context.library, found, title[-MAX_NAME:])
            except RecordError as error:
                refusals.insert(0, error.words)
                continue
            if isinstance(result, Versions):
                self._doubts.insert(0, result)
                continue
            kept.append(result)
            if result.remark:
                remark = Message("Game {number}: {remark}", number=found.number)
                remarks.insert(0, remark.filled(remark=result.remark))
        self.refusal = stacked(refusals)
        if self._is_alone:
            return self._shown(kept[0], games[0].read().warnings) if kept else None
        if kept:
            self.kit = catalog.kit_for(kept[0].game.read().record.game)
        self.tiles = Tiles(self._context.library, self.kit, {})
        holds = Message.counted(
            "{file} holds {count} game.",
            "{file} holds {count} games.",
            len(games),
            file=upload.name,
        )
        are = Message.counted(
            "One of them is under Your games.", "{count} of them are under Your games.", len(kept)
        )
        are = Message("All are under Your games.") if len(kept) == len(games) else are
        if (more := len(remarks) - _REMARKS_SHOWN) > 0:
            remarks[_REMARKS_SHOWN:] = [
                Message.counted("And so for {count} more.", "And so for {count} more.", more)
            ]
        self.notice = stacked([paragraph(holds, are), *remarks])
        return None

    def _shown(self, kept: Kept, warnings: Sequence[Words] = ()) -> Page:
        """A file may have warnings that the game as it was kept has not."""
        page = ReplayPage(self._context, Study(self._context.library, kept.game))
        page.study.warnings = tuple(dict.fromkeys([*warnings, *page.study.warnings]))
        page.notice = kept.remark
        return page

    def keep(self, which: str) -> Page | None:
        doubt = self._doubts[0]
        answers = {"mine": doubt.keep_mine, "file": doubt.keep_theirs, "both": doubt.keep_both}
        kept = answers[which]()
        del self._doubts[0]
        self._answered += 1
        if self._is_alone:
            return self._shown(kept)
        self.tiles, self.notice = Tiles(self._context.library, self.kit, {}), kept.remark
        return None

    def season(self, action: Action) -> Page:
        return SeasonPage.of_uploads(self._context.library, self.kit, action.uploads)

    def own_season(self) -> Page:
        return SeasonPage.at(self._context.library, self.kit, OWN)

    def _question(self, doubt: Versions) -> Content:
        alike = Message(
            "“{theirs}” looks like another version of your game “{mine}”.",
            theirs=title_of(doubt.theirs.record),
            mine=title_of(doubt.mine.read().record),
        )
        return h(
            "div.pp-alert.caution",
            h("b", alike),
            h("p.pp-text", doubt.difference),
            h("p", Message("Which do you want to keep? It gets the notes of both.")),
            h(
                "div.pp-row",
                button(Message("Keep my game"), self.keep, "mine"),
                doubt.can_replace and button(Message("Keep the file’s version"), self.keep, "file"),
                button(Message("Keep both, as two games"), self.keep, "both"),
            ),
            role="alert",
        )

    def trail(self) -> list[Action]:
        return self.tiles.renaming.trail()

    def frame(self) -> Frame:
        standings = bool(self.kit.stats.summaries) and button(
            Message("Standings of these"), self.own_season
        )
        body = h(
            "div.pp-sheet",
            h(
                "div.pp-banner",
                self.kit.board.cover(),
                h("div.pp-stack", h("h1", Message("Replay a game")), game_tabs(self.kit, "replay")),
            ),
            h(
                "div.pp-tools",
                upload_button(Message("Open a file"), self._opener.upload, ".main"),
                bool(self.kit.sheet) and go_button(Message("Tap a game in"), "replay?enter=1"),
                bool(self.kit.stats.summaries)
                and upload_button(
                    Message("Season: a folder"), self.season, webkitdirectory=True, multiple=True
                ),
                bool(self.kit.stats.summaries)
                and upload_button(Message("Season: some files"), self.season, multiple=True),
                bool(self.kit.sheet) and BlankSheet(self.kit, Message("Blank score sheet")).draw(),
            ),
            self.refusal and h("p.pp-alert.pp-text", self.refusal, role="alert"),
            self._opener.draw(),
            map(self._question, self._doubts[:1]),
            self.tiles.draw(standings),
        )
        return Frame(body, self.tiles.query)
