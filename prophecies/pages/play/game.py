"""A game at one screen, against bots or passing the device."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.rules import AnyBot, Audience, Seat, Viewer
from prophecies.drawing.html import Content, Html, h
from prophecies.files import formats
from prophecies.kit.board import Recap
from prophecies.pages.context import Context
from prophecies.pages.framework.component import button, go_button, labelled, select
from prophecies.pages.framework.page import Download, Frame, Go, Page, Query
from prophecies.pages.learn.tutorial import QuizPage
from prophecies.pages.play import bot_files
from prophecies.pages.play.seat import HINTS, OFF, TEACHING, SeatControls
from prophecies.pages.replay.study import shareable
from prophecies.records import storage
from prophecies.tables.bot_driver import BotDriver, Pace
from prophecies.tables.library import PLAYED, Saved
from prophecies.tables.table import Table

PACES = {"slow": Pace.around(1.4), "normal": Pace.around(0.8), "fast": Pace.around(0.12)}


class PlayPage(Page):
    section = "play"

    def __init__(self, context: Context, saved: Saved, query: Query) -> None:
        if not saved.is_kind(PLAYED):
            raise RecordError("That game was not played here. Open it in Replay.")
        self._context, self.saved = context, saved
        self._pace = str(query["pace"]) if query.get("pace") in PACES else "normal"
        self._load(str(query.get("coach")))
        if not self.table.steps:
            self._change(self.table.advance)

    def _load(self, coach: str) -> None:
        with formats.naming(self.saved.name):
            reading = formats.read(self.saved.read())
        record, workers = reading.require_no_slips(self.saved.name), self._context.workers
        self.kit = catalog.kit_for(record.game)
        self.names, self.people = record.names, record.people
        self.files = bot_files.seated(self.kit, record, self._context.bot_files)
        for bot in self.files.values():
            weakref.finalize(self, bot.close)
        bots: dict[Seat, AnyBot] = {**self.kit.seated_bots(record), **self.files}
        self.table = Table(catalog.rules_for(record), record, bots, Random())
        self.seat = SeatControls(self.kit, self.table, workers, self._submit)
        self.seat.mode = coach if coach in self._modes() else OFF
        self._driver = BotDriver(self.kit, self.table, workers, PACES[self._pace])
        self.holder: Seat | None = None  # who, of several people, has lifted the cover

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game and save it. What cannot be saved did not happen."""
        change()
        try:
            self.saved.write(storage.dumps(self.table.record))
        except PropheciesError:
            self._load(self.seat.mode)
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

    def _submit(self, seat: Seat, move: Any) -> None:
        self._change(lambda: self.table.submit(seat, move))
        if seat not in self.table.awaited and len(self.people) > 1:
            self.holder, self.seat.adviser.made = None, None

    def set_coach(self, mode: str) -> None:
        self.seat.retry()
        self.seat.mode = mode

    def set_pace(self, pace: str) -> None:
        self._pace, self._driver.pace = pace, PACES[pace]

    def tick(self, number: int) -> None:
        self.seat.tick()
        if not self._recap():
            self.resume(number)

    def resume(self, steps: int) -> None:
        if steps == self.table.steps and (due := self._driver.next_move()):
            seat, move = due
            self._change(lambda: self.table.submit(seat, move))
            if seat is None:
                self.seat.adviser.made = None
            elif seat in self.files and self.files[seat].faults:
                self.notice = self.files[seat].faults.pop()

    def uncover(self, seat: Seat) -> None:
        self.holder = seat

    def take_back(self) -> None:
        self.seat.retry()
        self.seat.adviser.made = None
        self._change(self._rewind)

    def _rewind(self) -> None:
        seat = self.people[0]
        self.table.take_back(seat)
        while self._driver.automatic() and self.table.moves_made(seat):  # or it is made again
            self.table.take_back(seat)

    def quiz(self) -> Page | None:
        quiz = self.kit.tutorial.quiz(self.table.look(self.viewer))
        return QuizPage(self, quiz, {"game": self.saved.name}) if quiz else None

    def download(self) -> Download:
        if not self.table.finished:
            self.notice = "The game is under way, so cards you have not seen are saved as unknown."
        return Download(self.saved.name, storage.dumps(shareable(self.table.record)))

    def replay(self) -> Go:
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
        viewer, mode = self.viewer, self.seat.mode
        shared = len(self.people) > 1 and viewer in self.table.awaited
        who = f"{self.names[viewer]}. " if shared and isinstance(viewer, int) else ""
        modes = select("Coach", self._modes(), mode, self.set_coach)
        coach = labelled("Coach", modes) if self.people else None
        frame = self.seat.frame(viewer, self.names, self._dock(), coach, self._tools(), who)
        settings = {"pace": self._pace, "coach": mode}
        query = {"game": self.saved.name} | {
            k: v for k, v in settings.items() if v not in ("normal", OFF)
        }
        return replace(frame, query=query, tick=self._driver.tick(viewer) or frame.tick)

    def _dock(self) -> Html | None:
        if recap := self._recap():
            return recap.drawn(self._onward(recap))
        if self.viewer is not Audience.PUBLIC:
            return None
        seat = self._next_person()
        if seat is None or self._driver.automatic():
            return h("div.pp-cover", h("p", "Hands stay covered until it is someone's turn."))
        name = self.names[seat]
        return h(
            "div.pp-cover",
            h("h2", f"Pass the device to {name}"),
            button(
                f"I am {name}: show my hand", self.uncover, seat, look=".main.big", data_focus=True
            ),
        )

    def _onward(self, recap: Recap) -> Html:
        if recap.resume:
            return button(
                recap.resume, self.resume, self.table.steps, look=".main", data_focus=True
            )
        return h(
            "div.pp-row",
            button("Replay it", self.replay, look=".main", data_focus=True),
            bool(self.kit.tutorial.quiz(self.table.look(self.viewer)))
            and button("Take the quiz", self.quiz),
            go_button("Play again", "play?new=1"),
        )

    def _tools(self) -> Content:
        back = button("Take back", self.take_back, disabled=not self._can_take_back(), data_key="u")
        paces = select("Bots' pace", {p: p.title() for p in PACES}, self._pace, self.set_pace)
        return [
            h(
                "div.pp-tools",
                len(self.people) == 1 and back,
                go_button("New game", "play?new=1"),
                button("Download", self.download),
                button("Open in replay", self.replay),
            ),
            bool(self.table.bots) and labelled("Bots' pace", paces),
        ]
