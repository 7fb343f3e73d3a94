"""A game at one screen, against bots or passing the device."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from prophecies.api.game import Game, live_table
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.drawing.html import Content, Html, h
from prophecies.files import formats
from prophecies.kit.board import Recap, Scene
from prophecies.pages.context import Context
from prophecies.pages.framework.component import button, go_button, labelled, select
from prophecies.pages.framework.page import Download, Frame, Go, Page, Query
from prophecies.pages.learn.tutorial import QuizPage
from prophecies.pages.play import bot_files
from prophecies.pages.play.seat import HINTS, OFF, TEACHING, SeatControls
from prophecies.pages.replay.study import shareable
from prophecies.records import storage
from prophecies.tables.bot_driver import Pace
from prophecies.tables.library import PLAYED, ChangedElsewhere, Saved

PACES = {"slow": Pace.around(1.4), "normal": Pace.around(0.8), "fast": Pace.around(0.12)}


class PlayPage(Page):
    section = "play"

    def __init__(self, context: Context, game: Game | Saved, query: Query | None = None) -> None:
        """A Game from a notebook is saved from its next move on."""
        query, self._context = query or {}, context
        self._pace = str(query["pace"]) if query.get("pace") in PACES else "normal"
        self.saved = game if isinstance(game, Saved) else Saved.new(PLAYED)
        if not self.saved.is_kind(PLAYED):
            raise RecordError("That game was not played here. Open it in Replay.")
        self._seat_at(self._loaded() if isinstance(game, Saved) else game, str(query.get("coach")))
        if not self.table.steps:
            self._change(self.table.advance)

    def _loaded(self) -> Game:
        with formats.naming(self.saved.name):
            reading = formats.read(self.saved.read())
        record = reading.require_no_slips(self.saved.name)
        game = Game(record)
        live = live_table(game)
        files = bot_files.seated(live.kit, record, self._context.bot_files)
        for bot in files.values():
            weakref.finalize(game, bot.close)
        live.table.bots = {**live.table.bots, **files}
        return game

    def _seat_at(self, game: Game, coach: str) -> None:
        self._game, self._live = game, live_table(game)
        self.kit, self.table = self._live.kit, self._live.table
        self.names, self.people = self.table.names, self.table.record.people
        self.seat = SeatControls(self.kit, self.table, self._context.workers, self._submit)
        self.seat.mode = coach if coach in self._modes() else OFF
        self._driver = self._live.driver
        self._written = self.table.record
        self.holder: Seat | None = None  # who, of several people, has lifted the cover

    @property
    def game(self) -> Game:
        return self._game

    def follow(self) -> None:
        try:
            self._save()
        except PropheciesError as error:
            self.notice = str(error)
        if self.holder not in self.table.awaited:
            self.holder = None

    def _save(self) -> None:
        if (record := self.table.record) != self._written:
            self.saved.write(storage.dumps(record))
            self._written = record

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game and save it. What cannot be saved did not happen."""
        before = self.table.record
        with self._live.changing():
            change()
            try:
                self._save()
            except PropheciesError as error:
                self.table.restore(before)
                if isinstance(error, ChangedElsewhere):
                    self._seat_at(self._loaded(), self.seat.mode)
                raise

    def about(self) -> str:
        label = self.kit.board.moment(self.table.look(self.viewer)).label
        return f"{self.kit.title}, played by {', '.join(self.names)}: {label}."

    def picture(self) -> str:
        return self.kit.board.picture(self.table.look(self.viewer), Scene(self.names))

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
        self._pace = pace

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
            elif fault := self._driver.fault(seat):
                self.notice = fault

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
        self.saved.write(storage.dumps(self.table.record))  # a notebook's game may be unsaved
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
        return replace(
            frame, query=query, tick=self._driver.tick(viewer, PACES[self._pace]) or frame.tick
        )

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
