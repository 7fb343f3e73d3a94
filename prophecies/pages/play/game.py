"""A game at one screen, against bots or passing the device."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.rules import AnyBot, Audience, Seat, Viewer
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.layout import select
from prophecies.files import formats
from prophecies.kit.board import Recap
from prophecies.pages.framework.page import Action, Download, Frame, Go, Page, Query
from prophecies.pages.learn.tutorial import QuizPage
from prophecies.pages.play import bot_files
from prophecies.pages.play.seat import HINTS, OFF, TEACHING, Chair, automatic_move
from prophecies.pages.replay.study import shareable
from prophecies.records import storage
from prophecies.tables.jobs import POLL_MS, BackgroundJob
from prophecies.tables.library import PLAYED, Saved
from prophecies.tables.table import Table

PAUSES_MS = {"slow": 1400, "normal": 800, "fast": 120}
_BOT_PATIENCE_S = 0.05


class PlayPage(Page):
    section = "play"

    def __init__(self, saved: Saved, query: Query) -> None:
        if not saved.is_kind(PLAYED):
            raise RecordError("That game was not played here. Open it in Replay.")
        self.saved = saved
        self.pace = str(query["pace"]) if query.get("pace") in PAUSES_MS else "normal"
        self._load(str(query.get("coach")))
        if not self.table.steps:
            self._change(self.table.advance)

    def _load(self, coach: str) -> None:
        with formats.naming(self.saved.name):
            reading = formats.read(self.saved.read())
        record = reading.require_no_slips(self.saved.name)
        self.kit = catalog.kit_for(record.game)
        self.names, self.people = record.names, record.people
        self.files = bot_files.seated(self.kit, record)
        for bot in self.files.values():
            weakref.finalize(self, bot.close)
        bots: dict[Seat, AnyBot] = {**self.kit.seated_bots(record), **self.files}
        self.table = Table(catalog.rules_for(record), record, bots, Random())
        self.chair = Chair(self.kit, self.table, coach if coach in self._modes() else OFF)
        self.bot_move: BackgroundJob[Any] = BackgroundJob()
        self.holder: Seat | None = None  # who, of several people, has lifted the cover

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game and save it. What cannot be saved did not happen."""
        change()
        try:
            self.saved.write(storage.dumps(self.table.record))
        except PropheciesError:
            self._load(self.chair.mode)
            raise

    @property
    def viewer(self) -> Viewer:
        if len(self.people) == 1:
            return self.people[0]
        if not self.people:
            return Audience.ALL
        if self.kit.engine.is_open(
            self.table.look(Audience.PUBLIC)
        ):  # so there is no need for a cover
            seat = self._next_person()
            return Audience.ALL if seat is None else seat
        return Audience.PUBLIC if self.holder is None else self.holder

    @property
    def token(self) -> str:
        # Counting only people's moves lets a person bid while the bots are still bidding.
        return f"{self.holder} {sum(map(self.table.moves_made, self.people))}"

    def _recap(self) -> Recap | None:
        return self.kit.board.recap(self.table.look(self.viewer), self.names)

    def _move(self, choose: Callable[[Seat], Any]) -> None:
        """Make the viewer's move, if it is their turn and `choose` gives one."""
        turn = self.chair.turn(self.viewer)
        if turn and (move := choose(seat := turn[0])) is not None:
            self._change(lambda: self.table.submit(seat, move))
            if seat not in self.table.awaited and len(self.people) > 1:
                self.holder, self.chair.adviser.made = None, None

    def on_pick(self, action: Action) -> None:
        self._move(lambda seat: self.chair.pick(seat, action.arg))

    def on_insist(self, action: Action) -> None:
        self._move(self.chair.release)

    def on_retry(self, action: Action) -> None:
        self.chair.held = None

    def on_hint(self, action: Action) -> None:
        self.chair.adviser.hinted = self.chair.turn(self.viewer)

    def on_coach(self, action: Action) -> None:
        if action.arg in self._modes():
            self.chair.mode, self.chair.held = action.arg, None

    def on_tick(self, action: Action) -> None:
        self._move(self.chair.cleared)
        if self._recap() or action.arg != str(self.table.steps):
            return
        if forced := self._forced():
            self._change(lambda: self.table.submit(*forced))
        else:
            self.on_resume(action)

    def _forced(self) -> tuple[Seat, object] | None:
        seat = self._next_person()
        move = None if seat is None else automatic_move(self.kit, self.table, seat)
        return None if seat is None or move is None else (seat, move)

    def on_resume(self, action: Action) -> None:
        table = self.table
        if action.number != table.steps or not table.can_advance:
            return
        seat = next((seat for seat in table.awaited if seat in table.bots), None)
        if seat is None:
            self.chair.adviser.made = None
            self._change(table.advance)
            return
        view = table.look(seat)
        question = (table.bots[seat], view, table.rules.moves(view), Random())
        self.bot_move.ask(table.steps, *question, patience=_BOT_PATIENCE_S)
        if self.bot_move.ready(table.steps):
            self._change(lambda: table.submit(seat, self.bot_move.answer()))
            if seat in self.files and self.files[seat].faults:
                self.notice = self.files[seat].faults.pop()

    def on_uncover(self, action: Action) -> None:
        if action.number == self._next_person():
            self.holder = action.number

    def on_take_back(self, action: Action) -> None:
        if self._can_take_back():
            self._change(self._take_back)
            self.chair = Chair(self.kit, self.table, self.chair.mode)
            self.bot_move.drop()

    def _take_back(self) -> None:
        seat = self.people[0]
        self.table.take_back(seat)
        while self._forced() and self.table.moves_made(seat):  # it would only be made again
            self.table.take_back(seat)

    def on_pace(self, action: Action) -> None:
        self.pace = action.arg if action.arg in PAUSES_MS else self.pace

    def on_quiz(self, action: Action) -> Page | None:
        quiz = self.kit.tutorial.quiz(self.table.look(self.viewer))
        return QuizPage(self, quiz, {"game": self.saved.name}) if quiz else None

    def on_download(self, action: Action) -> Download:
        if not self.table.finished:
            self.notice = "The game is under way, so cards you have not seen are saved as unknown."
        return Download(self.saved.name, storage.dumps(shareable(self.table.record)))

    def on_replay(self, action: Action) -> Go:
        return Go("replay", {"game": self.saved.name})

    def _next_person(self) -> Seat | None:
        return next((seat for seat in self.table.awaited if seat in self.people), None)

    def _can_take_back(self) -> bool:
        alone = len(self.people) == 1
        return alone and not self.table.finished and self.table.moves_made(self.people[0]) > 0

    def _modes(self) -> dict[str, str]:
        if self.kit.coach:
            return {OFF: "Off", HINTS: "Odds and hints", TEACHING: "Also stop blunders"}
        return {OFF: "Off", HINTS: "Hints"}

    def frame(self) -> Frame:
        table, chair, recap = self.table, self.chair, self._recap()
        turn = chair.turn(self.viewer)
        who = f"{self.names[turn[0]]}. " if turn and len(self.people) > 1 else ""
        modes = self._modes() if self.people else {}
        coach = bool(modes) and h(
            "label.pp-field", "Coach", select("Coach", modes, chair.mode, data_change="coach")
        )
        frame = chair.frame(self.viewer, self.names, self._dock(recap), coach, self._tools(), who)
        settings = {"pace": self.pace, "coach": chair.mode}
        query = {"game": self.saved.name} | {
            k: v for k, v in settings.items() if v not in ("normal", OFF)
        }
        if (table.can_advance or self._forced()) and not recap:
            return replace(frame, query=query, tick=(self._pause(), table.steps))
        return replace(frame, query=query)

    def _pause(self) -> int:
        """Be brisk where there is nothing to see, and linger where a longer stride ends."""
        table, pause = self.table, PAUSES_MS[self.pace]
        view = table.look(self.viewer)
        if self.bot_move.key == table.steps:
            return POLL_MS
        if table.steps and not self.kit.board.news(table.look(self.viewer, -2), view, self.names):
            return 1
        if len(table.awaited) > 1 or not table.awaited:
            return pause // 3
        return pause * 2 if self.kit.board.moment(view).stride else pause

    def _dock(self, recap: Recap | None) -> Html | None:
        if recap:
            return recap.drawn(self._onward(recap))
        if self.viewer is not Audience.PUBLIC:
            return None
        seat = self._next_person()
        if seat is None or self._forced():
            return h("div.pp-cover", h("p", "Hands stay covered until it is someone's turn."))
        name = self.names[seat]
        return h(
            "div.pp-cover",
            h("h2", f"Pass the device to {name}"),
            button(f"I am {name}: show my hand", "uncover", seat, ".main.big", data_focus=True),
        )

    def _onward(self, recap: Recap) -> Html:
        if recap.resume:
            return button(recap.resume, "resume", self.table.steps, ".main", data_focus=True)
        return h(
            "div.pp-row",
            button("Replay it", "replay", look=".main", data_focus=True),
            bool(self.kit.tutorial.quiz(self.table.look(self.viewer)))
            and button("Take the quiz", "quiz"),
            button("Play again", "go", "play?new=1"),
        )

    def _tools(self) -> Content:
        back = button("Take back", "take_back", disabled=not self._can_take_back(), data_key="u")
        paces = select(
            "Bots' pace", {p: p.title() for p in PAUSES_MS}, self.pace, data_change="pace"
        )
        return [
            h(
                "div.pp-tools",
                len(self.people) == 1 and back,
                button("New game", "go", "play?new=1"),
                button("Download", "download"),
                button("Open in replay", "replay"),
            ),
            bool(self.table.bots) and h("label.pp-field", "Bots' pace", paces),
        ]
