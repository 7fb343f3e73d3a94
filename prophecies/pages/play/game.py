"""A game at one screen, against bots or passing the device."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from prophecies.api.game import Game, rewind, runner_of
from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.messages import Message, Words, paragraph, series
from prophecies.core.rules import Audience, Chance, Seat, Viewer, Waiting
from prophecies.drawing.html import Content, Html, h
from prophecies.files import saving
from prophecies.kit.board import Recap, Scene
from prophecies.library import hidden
from prophecies.library.choices import Choices
from prophecies.library.game_file import GameFile
from prophecies.library.games import key_of
from prophecies.library.saved import PLAYED, ChangedElsewhere, SavedGame
from prophecies.library.taken_back import TakenBack
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import Action, button, go_button, labelled, select
from prophecies.pages.framework.page import Download, Frame, Go, Page, Query
from prophecies.pages.learn.lesson import QuizPage
from prophecies.pages.learn.progress import Progress
from prophecies.pages.linking import Link
from prophecies.pages.play import bot_files
from prophecies.pages.play.seat import HINTS, OFF, TEACHING, SeatControls, recent_news
from prophecies.records import storage
from prophecies.tables.runner import Pace

_OFF = Message.within("the coach", "Off")
_PACES_SAID = {
    "slow": Message.within("a pace", "Slow"),
    "normal": Message.within("a pace", "Normal"),
    "fast": Message.within("a pace", "Fast"),
}
PACES = {"slow": Pace.around(1.4), "normal": Pace.around(0.8), "fast": Pace.around(0.12)}

_NOT_MADE = Message(  # it names no move, as a cover may be on by now
    "Your move was not played, because this game was changed in another tab. "
    "Here is its latest state."
)


class PlayPage(Page):
    section = "play"

    def __init__(
        self, context: Context, game: Game | SavedGame, query: Query | None = None
    ) -> None:
        """A Game from a notebook is saved from its next move on."""
        self._context, self._choices = context, Choices(context.home)
        self._link, self._taken_back = Link(context.site), TakenBack(context.home)
        if isinstance(game, SavedGame):
            game = self._loaded(game)
        else:
            bot_files.seat(game, context.bot_files)
        record = runner_of(game).table.record
        chosen = {**self._choices.of_game(record.id, len(record.people) < 2), **(query or {})}
        self._pace = str(chosen["pace"]) if chosen.get("pace") in PACES else "normal"
        self._seat_at(game, str(chosen.get("coach")))
        if self.saved:
            self._remember_choices()
        if not self.table.steps:
            self._change(self.table.advance)

    def _loaded(self, saved: SavedGame) -> Game:
        if saved.kind != PLAYED:
            raise RecordError(Message("That game was not played here. Open it in Replay."))
        game = Game(saved.stored().require_no_slips(saved.path.name))
        GameFile(self._context.library, runner_of(game), saved)
        if missing := bot_files.seat(game, self._context.bot_files):
            raise PropheciesError(
                Message(
                    "This game needs the bot {bot}. Start with --bot and its file.",
                    bot=quoted(missing[0]),
                )
            )
        return game

    def _seat_at(self, game: Game, coach: str) -> None:
        self._game, self._runner = game, runner_of(game)
        self.kit, self.table = self._runner.kit, self._runner.table
        self.names, self.people = self.table.names, self.table.record.people
        self.seat = SeatControls(self.kit, self.table, self._context.workers, self._submit)
        nearest = HINTS if coach == TEACHING else OFF  # for a game that has no coach
        self.seat.mode = coach if coach in self._modes() else nearest
        self._file = GameFile.of(self._context.library, self._runner)
        self._recall_chance()
        self._remembered = 0  # how many of the moves that were taken back are stored
        self._asking = False  # whether all agree to take a move back
        self.holder: Seat | None = None  # who, of several people, has lifted the cover
        self._held_by: Seat | None = None  # who had the device last, covered or not

    @property
    def game(self) -> Game:
        return self._game

    @property
    def saved(self) -> SavedGame | None:
        return self._file.saved

    def follow(self) -> None:
        try:
            self._file.follow()
        except PropheciesError as error:
            self.notice = error.words
        self._remember_chance()
        self._cover_for_others()

    def _recall_chance(self) -> None:
        table = self.table
        table.taken_back = self._taken_back.recalled(table.record.id) | table.taken_back

    def _remember_chance(self) -> None:
        """After a reload, too, a move that was taken back gets the same roll."""
        if self.saved and len(moves := self.table.taken_back) != self._remembered:
            self._taken_back.remember(self.table.record.id, moves)
            self._remembered = len(moves)

    def _cover_for_others(self) -> None:
        """A hand stays up while chance and the bots move, until it is another person's turn."""
        rules, state = self.table.rules, self.table.state
        if self.holder is None or self.holder in self.table.awaited:
            return
        while isinstance(turn := rules.turn(state), Chance):  # any draw shows whose turn it begins
            state = rules.apply(state, None, rules.draw(state, Random(0)))
        due = turn.seats if isinstance(turn, Waiting) else ()
        if (self.holder not in due and set(due).intersection(self.people)) or self._recap():
            self.holder, self.seat.adviser.made = None, None

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game and save it. What cannot be saved did not happen."""
        before = self.table.record
        with self._runner.changing():
            change()
            try:
                self._file.follow(may_part=False)
            except PropheciesError as error:
                self.table.restore(before)
                if isinstance(error, ChangedElsewhere) and self.saved:
                    self._seat_at(self._loaded(self.saved), self.seat.mode)
                raise
        self._remember_chance()

    def about(self) -> Words:
        label = self.kit.board.moment(self.table.look(self.viewer)).label
        return Message(
            "{game}, played by {names}: {moment}.",
            game=self.kit.title,
            names=series(self.names),
            moment=label,
        )

    def picture(self) -> str:
        return self.kit.board.picture(self.table.look(self.viewer), Scene(self.names))

    @property
    def viewer(self) -> Viewer:
        if len(self.people) == 1:
            return self.people[0]
        if not self.people:
            return Audience.ALL
        seat = self._next_person() if self._is_open else self.holder
        return Audience.PUBLIC if seat is None else seat

    @property
    def _is_open(self) -> bool:
        """Whether people at one screen need no cover."""
        return self.kit.engine.is_open(self.table.look(Audience.PUBLIC))

    @property
    def token(self) -> str:
        # Counting only people's moves lets a person bid while the bots are still bidding.
        return f"{self.holder} {self._asking} {sum(map(self.table.moves_made, self.people))}"

    def kept_as(self) -> tuple[str, str]:
        """Only what all can see names the moment, since a covered screen is told it too."""
        moment = self.kit.board.moment(self.table.look(Audience.PUBLIC)).key
        made = sum(map(self.table.moves_made, self.people))
        return f"play {self.table.record.id}", f"{self._next_person()} {made} {moment}"

    def trail(self) -> list[Action] | None:
        return self.seat.trail()

    def _recap(self) -> Recap | None:
        return self.kit.board.recap(self.table.look(self.viewer), self.names)

    def _submit(self, seat: Seat, move: Any) -> None:
        self._recall_chance()  # another tab may have taken this move back
        try:
            self._change(lambda: self.table.submit(seat, move))
        except ChangedElsewhere:
            raise PropheciesError(_NOT_MADE) from None
        self._held_by = seat
        if seat not in self.table.awaited and self.holder != seat and len(self.people) > 1:
            self.seat.adviser.made = None
        self._cover_for_others()

    def set_coach(self, mode: str) -> None:
        self.seat.retry()
        self.seat.mode = mode
        self._remember_choices(coach=mode)

    def set_pace(self, pace: str) -> None:
        self._pace = pace
        self._remember_choices(pace=pace)

    def _remember_choices(self, **changed: str) -> None:
        """What is changed in a game that one person plays is how their next one begins, too."""
        own = {"coach": self.seat.mode, "pace": self._pace}
        usual = changed if len(self.people) < 2 else {}
        self._choices.remember_game(self.table.record.id, own, usual)

    def tick(self, number: int) -> None:
        self.seat.tick()
        # Two tabs may race to make a bot's move. To say so would replace "not played".
        with suppress(ChangedElsewhere):
            self._runner.on_tick(number, self.viewer, self._move_for)

    def resume(self, steps: int) -> None:
        self._runner.go_on(steps, self._move_for)

    def _move_for(self, seat: Seat | None, move: Any) -> None:
        self._change(lambda: self.table.submit(seat, move))
        self._cover_for_others()
        if seat is None:
            self.seat.adviser.made = None
        for fault in self._runner.faults():
            self.notice = fault

    def uncover(self, seat: Seat) -> None:
        self.holder = self._held_by = seat

    def cover(self) -> None:
        self.seat.retry()
        self.holder, self.seat.adviser.made = None, None

    def ask_all(self) -> None:
        self.cover()
        self._asking, self._held_by = True, None

    def play_on(self) -> None:
        self._asking = False

    def take_back(self) -> None:
        self.cover()
        self._asking = False
        if last := self._last_choice():
            self._change(lambda: rewind(self.table, last[0]))

    def _last_choice(self) -> tuple[int, Seat] | None:
        """Find a person's latest move, but for those that would at once be made for them again."""
        table = self.table
        for step, event in reversed(list(enumerate(table.record.events))):
            if event.seat is not None and event.seat in self.people:
                view = table.look(event.seat, step)
                if self.kit.engine.automatic(view, table.rules.moves(view)) is None:
                    return step, event.seat
        return None

    def quiz(self) -> Page | None:
        quiz = self.kit.tutorial.quiz(self.table.look(self.viewer))
        if not (quiz and self.saved):
            return QuizPage(self, quiz, Progress()) if quiz else None
        key, old_names = self.saved.key, self._context.library.old_names
        names = [key, *(name for name, game_id in old_names.items() if key_of(game_id) == key)]
        return QuizPage(
            self, quiz, Progress(self._context.home, *(f"quiz {n}" for n in names)), key
        )

    def download(self) -> Download:
        record = self.saved.stored().record if self.saved else self.table.record
        if hidden.is_under_way(record):
            self.notice = Message(
                "The game is under way, so cards you have not seen are saved as unknown."
            )
            record = hidden.parted(record).shown
        return Download(saving.file_name(record, ".json"), storage.dumps(record))

    def copy_link(self) -> None:
        record, steps = self.table.record, self.table.steps
        if self.viewer is Audience.ALL:
            self._link.to_game(self.token, record, {"step": steps})
        else:
            self._link.to_view(self.token, record, self.viewer, steps)

    def _stored_name(self) -> str:
        return (self.saved or self._file.write()).key  # a notebook's game may be unsaved

    def play_again(self) -> Go:
        return Go("play", {"kind": self.kit.id, "new": 1, "like": self._stored_name()})

    def replay(self) -> Go:
        return Go("replay", {"game": self._stored_name()})

    def _next_person(self) -> Seat | None:
        return next((seat for seat in self.table.awaited if seat in self.people), None)

    def _can_take_back(self) -> bool:
        return not self.table.finished and self._last_choice() is not None

    def _modes(self) -> dict[str, Words]:
        if self.kit.coach:
            return {
                OFF: _OFF,
                HINTS: Message("Odds and hints"),
                TEACHING: Message("Also stop blunders"),
            }
        return {OFF: _OFF, HINTS: Message("Hints")}

    def frame(self) -> Frame:
        viewer, mode = self.viewer, self.seat.mode
        for absent in set(self.table.awaited).difference(self.people, self.table.bots):
            bot = quoted(self.table.record.players[absent].bot)
            self.notice = Message(
                "The game waits for the bot {bot}. Give its file in {call}.",
                bot=bot,
                call="play(…, bots=[…])",
            )
        active = not self._asking and not self._runner.readers(viewer)
        shared = active and len(self.people) > 1 and viewer in self.table.awaited
        called = Message.within("whose turn it is, before a prompt", "{name}.")
        who = called.filled(name=self.names[viewer]) if shared and isinstance(viewer, int) else ""
        modes = select(Message("Coach"), self._modes(), mode, self.set_coach)
        cover = self.holder is not None and button(
            Message("Cover my hand"), self.cover, data_key="c"
        )
        coach = labelled(Message("Coach"), modes) if self.people else None
        parts = (self._dock(), [self._take_back_button(), cover], coach, self._tools())
        frame = self.seat.frame(viewer, self.names, *parts, who, active)
        settings = {"pace": self._pace, "coach": mode}
        query = (self.saved.source if self.saved else {}) | {
            k: v for k, v in settings.items() if v not in ("normal", OFF)
        }
        pace, workers = PACES[self._pace], self._context.workers
        tick = None if self._asking else self._runner.tick(viewer, pace, workers) or frame.tick
        return replace(frame, query=query, tick=tick)

    def _dock(self) -> Html | None:
        if self._asking and (last := self._last_choice()):
            return h(
                "div.pp-cover",
                h("h2", Message("Take back {name}’s last move?", name=self.names[last[1]])),
                h("p", Message("Ask everyone first. What has been seen stays seen.")),
                h(
                    "div.pp-row.centre",
                    button(Message("No, play on"), self.play_on, autofocus=True, data_key="Escape"),
                    button(Message("We all agree"), self.take_back, look=".main"),
                ),
            )
        if recap := self._recap():
            return recap.drawn(self._onward(recap))
        if self._runner.readers(self.viewer):
            return self.seat.result(self.viewer, self.names, self.resume)
        if self.viewer is not Audience.PUBLIC or self._is_open:
            return None
        seat = self._next_person()
        if seat is None or self._runner.automatic():
            return h(
                "div.pp-cover",
                h("p", Message("Hands stay covered until it is someone's turn.")),
                self._lately(),
            )
        name = self.names[seat]
        only, onward = Message("Only {name} may look"), Message("Pass the device to {name}")
        return h(
            "div.pp-cover",
            h("h2", (only if seat == self._held_by else onward).filled(name=name)),
            button(
                Message("I am {name}: show my hand", name=name),
                self.uncover,
                seat,
                look=".main.big",
                data_focus=True,
            ),
            self._lately(),
        )

    def _lately(self) -> Html:
        """Tell how the last move came out. The cover hides the table's own words for it."""
        latest = recent_news(self.kit, self.table, self.viewer, self.names)[:3]
        return h("p.pp-news", paragraph(*reversed(latest)))

    def _onward(self, recap: Recap) -> Html:
        if recap.resume:
            return button(
                recap.resume, self.resume, self.table.steps, look=".main", data_focus=True
            )
        return h(
            "div.pp-row",
            button(Message("Replay it"), self.replay, look=".main", data_focus=True),
            bool(self.kit.tutorial.quiz(self.table.look(self.viewer)))
            and button(Message("Take the quiz"), self.quiz),
            button(Message("Play again"), self.play_again),
        )

    def _take_back_button(self) -> Html:
        if self._asking:  # as the button goes, the focus and a phone's screen move to the question
            return h("span.pp-btn.idle", Message("Take back"), aria_disabled="true")
        handler = self.ask_all if len(self.people) > 1 else self.take_back
        return button(
            Message("Take back"), handler, disabled=not self._can_take_back(), data_key="u"
        )

    def _tools(self) -> Content:
        pace = Message("Bots' pace") if self.table.bots else Message("Pace")
        paces = select(pace, _PACES_SAID, self._pace, self.set_pace)
        return [
            h(
                "div.pp-tools",
                go_button(Message("New game"), "play?new=1"),
                button(Message("Download"), self.download),
                button(Message("Open in replay"), self.replay),
                self._context.site and button(Message("Copy a link"), self.copy_link),
            ),
            self._link.draw(self.token),
            labelled(pace, paces),
        ]
