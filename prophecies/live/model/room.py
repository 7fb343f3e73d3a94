"""The class as its server knows it, kept in step with the store."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple, TypeVar

from prophecies import bundled, catalog
from prophecies.core.languages import ENGLISH, language, speaking
from prophecies.core.messages import Message, Words, headed
from prophecies.core.rules import AnyRules, Audience, Seat
from prophecies.drawing.html import Html
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson, Situation, Step
from prophecies.kit.rated import RatedMove, Ratings
from prophecies.kit.rated_form import RATINGS
from prophecies.lessons.library import tutorial_of
from prophecies.lessons.reading import read_lesson
from prophecies.library import migration
from prophecies.library.games import Library
from prophecies.library.home import Home
from prophecies.live.model.settings import GAMES, LESSON, REPLAY, Activity, Projected, Settings
from prophecies.live.model.store import (
    ENDED,
    GATHERING,
    Answer,
    MoveRow,
    Pupil,
    QuestionRow,
    Store,
    TableRow,
)
from prophecies.live.model.trouble import Damage, StoreError, decoding
from prophecies.questions.moves import MoveQuestion
from prophecies.records import storage
from prophecies.records.record import Player, Record
from prophecies.records.shapes import shape, shaped
from prophecies.tables.replay_line import ReplayLine
from prophecies.tables.table import Table

T = TypeVar("T")

TITLE = Message("Game {game}, table {table}")
_BOT = Message("Bot {number}")


class Place(NamedTuple):
    """Who has a seat. With both, the bot is standing in for the pupil."""

    pupil: Pupil | None
    bot: str


def drawn(rules: AnyRules, state: Any, seed: str, draws: int) -> Any:
    """Return chance's move. Tables with one seed and size draw alike, also after a restart."""
    return rules.draw(state, Random(f"{seed} {draws}"))


@lru_cache(4)
def led_lesson(notebook: bytes) -> Lesson:
    """It is remembered, so that it can be read on another thread just before it is led."""
    return read_lesson(notebook, is_led=True)


class SharedTable:
    """A table whose events live in the store."""

    def __init__(self, store: Store, row: TableRow) -> None:
        self.store, self.id, self.number, self.seed = store, row.id, row.number, row.seed
        self.row = row
        self.head = storage.loads(row.head)
        self.kit = catalog.kit_for(self.head.game)
        self.game = Table(catalog.rules_for(self.head), self.head, {}, Random())
        self.places: list[Place] = []
        self.changed_at = time.time()
        # Seats for which a bot has moved, or the lesson from which the position came.
        self.helped = {event.seat for event in self.head.events if event.seat is not None}
        self._last_by_bot: dict[Seat | None, bool] = {}
        self.ready: set[Seat] = set()  # those who have read the pause
        self._deal_ends: list[int] = []
        self._searched = 0

    def catch_up(self, pupils: Mapping[int, Pupil]) -> None:
        seats, bots = self.store.seats(self.id), self.kit.bots.by_name
        if len(seats) != len(self.head.players):
            raise LookupError("A seat is missing.")
        self.places = [Place(pupils.get(pupil_id or 0), bot) for pupil_id, bot in seats]
        self.game.bots = {seat: bots[p.bot] for seat, p in enumerate(self.places) if p.bot}
        if [p.bot for p in self._players] != [p.bot for p in self.head.players]:  # views tell them
            self.head = replace(self.head, players=self._players)
            self.game.rules = catalog.rules_for(self.head)
        for row in self.store.moves(self.id, self.game.steps):
            self.game.submit(row.seat, self.game.rules.parse(row.move))
            self._moved(row)

    def _moved(self, row: MoveRow) -> None:
        self.changed_at, self.ready = row.at, set()
        self._last_by_bot[row.seat] = row.by_bot
        if row.by_bot and row.seat is not None:
            self.helped.add(row.seat)

    def submit(self, seat: Seat | None, move: Any) -> None:
        """Make a move. It is on disk before anyone is shown it."""
        step, row = self.game.steps, MoveRow(seat, str(move), seat in self.game.bots, time.time())
        self.game.submit(seat, move)
        try:
            self.store.add_move(self.id, step, row)
        except Exception:
            self.game.rewind(step)
            raise
        self._moved(row)

    def draw(self) -> Any:
        return drawn(self.game.rules, self.game.state, self.seed, self.game.moves_made(None))

    @property
    def stage(self) -> str:
        return self.row.stage

    @property
    def standing(self) -> object:
        """Changes whenever anything at the table does."""
        return self.game.steps, self.places, self.row, len(self.ready)

    @property
    def is_over(self) -> bool:
        return self.game.finished or self.stage == ENDED

    @property
    def was_cut_short(self) -> bool:
        return self.is_over and not self.game.finished

    def has_stand_in(self, seat: Seat) -> bool:
        """Say whether a bot plays a pupil's seat, or made its last move in a game that is over."""
        pupil, bot = self.places[seat]
        return bool(pupil and (self._last_by_bot.get(seat) if self.is_over else bot))

    @property
    def people(self) -> dict[int, Seat]:
        """The seats, by pupil."""
        return {place.pupil.id: seat for seat, place in enumerate(self.places) if place.pupil}

    @property
    def is_attended(self) -> bool:
        return any(place.pupil and not place.bot for place in self.places)

    @property
    def free_seats(self) -> list[Seat]:
        """Those that a person could take, the empty ones before the bots'."""
        seats = (seat for seat, place in enumerate(self.places) if not place.pupil)
        return sorted(seats, key=lambda seat: bool(self.places[seat].bot))

    @property
    def deal_ends(self) -> list[int]:
        """The steps at which a deal had been played out, which is where the score is explained."""
        game, names = self.game, self.names
        for step in range(self._searched + 1, game.steps + 1):
            if self.kit.board.recap(game.look(Audience.PUBLIC, step), names):
                self._deal_ends.append(step)
        self._searched = game.steps
        return self._deal_ends

    @property
    def names(self) -> list[str]:
        """The names as a record has them."""
        return [
            p.pupil.name if p.pupil else f"Bot {seat + 1}" for seat, p in enumerate(self.places)
        ]

    @property
    def _players(self) -> tuple[Player, ...]:
        """A pupil's seat stays a person's while a bot stands in."""
        return tuple(map(Player, self.names, ("" if p.pupil else p.bot for p in self.places)))

    @property
    def labels(self) -> list[str]:
        """The names as a screen shows them, in its language. They tell who is really playing."""

        def label(seat: Seat, place: Place) -> Words:
            if not place.pupil:
                return _BOT.filled(number=seat + 1)
            name = place.pupil.name
            return Message("{name} (bot)", name=name) if self.has_stand_in(seat) else name

        return [str(label(*each)) for each in enumerate(self.places)]

    @property
    def game_id(self) -> str:
        """Tables can share a seed, and classes a table's number, but none has both."""
        return sha256(f"{self.seed} {self.id}".encode()).hexdigest()[:16]

    @property
    def record(self) -> Record:
        return replace(self.game.record, players=self._players, id=self.game_id)


class Room:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.tables: dict[int, SharedTable] = {}  # of the latest sitting
        self._read: dict[int, SharedTable] = {}  # of any
        self.damaged: dict[int, Damage] = {}  # the tables that are left out, by id
        self.version: object = None
        self._line: tuple[int, ReplayLine] | None = None
        self._lessons: dict[tuple[int, str], Lesson] = {}  # the led one, by id and language
        self.coach_trouble: Words = ""  # the server sets this, for the teacher to read
        self.refresh()

    @cached_property
    def library(self) -> Library:
        """The host's own saved games, to which a club adds its own."""
        return migration.opened(Home())

    def aside(self, read: "Callable[[Room], T]") -> Callable[[], T]:
        """Return work for another thread, which reads a copy of the class as it is now."""
        path, copy = self.store.path, self.store.copy()
        return lambda: read(Room(Store(path, copy)))

    def refresh(self) -> bool:
        """Read what has changed in the store, and say whether anything had."""
        store, version = self.store, self.store.version
        if version == self.version:
            return False
        self.version = version
        with store.reading(), decoding(store.path):
            self.damaged = {}
            self.settings = store.settings()
            self.activity = self.settings.activity
            self.everyone = {pupil.id: pupil for pupil in store.pupils()}
            self.pupils = {p.id: p for p in self.everyone.values() if not p.removed}
            self.here = {p.id: p for p in self.pupils.values() if p.online}
            self.knocks = {knock.number: knock for knock in store.knocks()}
            self._sittings: dict[int, dict[int, SharedTable]] = {}
            self.tables = self.sitting(self.settings.sitting)
            answers = store.answers(self.activity.id, self.activity.question)
            self.answers = {who: answer for who, answer in answers.items() if who in self.pupils}
            self.accepted = store.accepted(self.activity.id, self.activity.question)
            self.rated: Ratings = shaped(self.activity.rated or [], shape(RATINGS), "The poll")
        return True

    def sitting(self, number: int) -> dict[int, SharedTable]:
        """Return the tables of one game, by id."""
        if number not in self._sittings:
            tables = {}
            for row in self.store.tables(number):
                try:
                    with decoding(self.store.path):
                        tables[row.id] = self._table(row)
                except StoreError:
                    self.damaged[row.id] = Damage(number, row.number, row.seed)
            self._read |= tables
            self._sittings[number] = tables
        return self._sittings[number]

    def _table(self, row: TableRow) -> SharedTable:
        table = self._read.get(row.id)
        if not table or table.row.head != row.head:  # its rules change while it gathers
            table = SharedTable(self.store, row)
        table.row = row
        table.catch_up(self.everyone)
        return table

    def history(self) -> list[tuple[int, SharedTable]]:
        """List every table that the class has sat at, with its game's number."""
        numbers = range(1, self.settings.sitting + 1)
        return [(number, table) for number in numbers for table in self.sitting(number).values()]

    @property
    def kit(self) -> AnyKit:
        step = self.step if self.activity.kind == LESSON else None
        return catalog.kit_for((step and step.game) or self.activity.game)

    @property
    def line(self) -> ReplayLine:
        """The game that is being replayed."""
        if not self._line or self._line[0] != self.activity.id:
            record = self.store.replayed(self.activity.id)
            line = ReplayLine(self.kit, catalog.rules_for(record), record, record.events)
            self._line = self.activity.id, line
        return self._line[1]

    @property
    def lesson(self) -> Lesson:
        """The lesson that is being led. A tutorial is in the language spoken."""
        key = self.activity.id, language()
        if key not in self._lessons:
            others = {at: lesson for at, lesson in self._lessons.items() if at[0] == key[0]}
            self._lessons = others | {key: self.lesson_of(self.activity)}
        return self._lessons[key]

    def lesson_of(self, activity: Activity) -> Lesson:
        notebook = self.store.notebook(activity.id)
        return led_lesson(notebook) if notebook else tutorial_of(activity.game)

    @property
    def step(self) -> Step | None:
        """The lesson's step, or the question that is asked in a replay."""
        activity = self.activity
        if activity.kind == LESSON:
            return self.lesson.steps[min(activity.step, len(self.lesson.steps)) - 1]
        if activity.kind != REPLAY or activity.asked is None:
            return None
        line, seat, names = self.line, activity.asked, self.line.record.names
        at = Situation(line.kit, line.rules, line.states[: activity.step + 1], seat, names)
        text = Message("What should {name} do?", name=names[seat])
        # A poll that is opened again has its right moves before the coach has rated them anew.
        rated = self.rated or list(map(RatedMove, self.accepted or ()))
        question = MoveQuestion(text=text, situation=at, rated=rated)
        return Step(line.moment(activity.step, seat).label, Html(), question, game=line.kit.id)

    def title_of(self, table: SharedTable) -> Words:
        """Name a table on a page. Its record has the same title in English."""
        sitting = next(number for number, other in self.history() if other is table)
        return TITLE.filled(game=sitting, table=table.number)

    def seat_of(self, pupil_id: int) -> tuple[SharedTable, Seat] | None:
        """In a club, only the table where they are counts."""
        here = self.everyone[pupil_id].table_id if pupil_id in self.everyone else None
        for table in self.tables.values():
            if (table.id == here or not self.settings.club) and pupil_id in table.people:
                return table, table.people[pupil_id]
        return None

    def is_running(self, table: SharedTable) -> bool:
        """A club's table waits for its deal, and while all its people have left."""
        is_dealt = table.stage not in (GATHERING, ENDED)
        return is_dealt and (table.is_attended or not self.settings.club)

    def answer(self, pupil_id: int, answer: Answer) -> None:
        """Keep an answer, unless the right ones have just been revealed."""
        asked = self.activity.id, self.activity.question
        with self.store.writing():
            if self.store.accepted(*asked) is None:
                self.store.set_answer(*asked, pupil_id, answer)
                self.store.put_to(*asked, {pupil_id, *self.here})
        self.refresh()

    @speaking(ENGLISH)
    def give(self, pupil_id: int, notation: str, mark: bool | None) -> None:
        """Keep an answer with its words. The store knows a tutorial in English, as exports do."""
        if (step := self.step) and step.question:
            self.answer(pupil_id, Answer(notation, step.question.say(notation), mark))

    def change(self, settings: Settings) -> None:
        self.store.change(self.settings, settings)
        self.refresh()

    def _replay_title(self) -> Words:
        record = self.line.record
        own = (self.title_of(table) for _, table in self.history() if table.game_id == record.id)
        if title := next(own, bundled.title(record)):
            return Message("Replay: {title}", title=title)
        return Message.within("a game that is gone through again", "Replay")

    @speaking(ENGLISH)  # as the store knows a tutorial
    def lead(self, activity: Activity) -> None:
        """Take all screens to an activity. The one before stays as it was left."""
        shown = self.settings.shown or activity.kind == REPLAY
        self.change(replace(self.settings, activity=activity, projected=None, shown=shown))
        if activity.kind not in (LESSON, REPLAY):
            return
        is_poll = activity.kind == REPLAY
        title = self._replay_title() if is_poll else self.lesson.title
        self.store.keep_place(activity, title)
        if (step := self.step) and (question := step.question):
            text = headed(step.title, question.text) if is_poll else question.text
            solution = "" if is_poll else question.solution
            steps = () if is_poll else self.lesson.steps[: activity.step]
            number = sum(each.question is not None for each in steps)
            self.store.add_question(
                QuestionRow(activity.id, activity.question, title, text, solution, number)
            )

    def reveal(self, accepted: Sequence[str], solution: Words) -> None:
        asked = self.activity.id, self.activity.question
        with self.store.writing():
            if self.store.accepted(*asked) is None:  # else it is only being shown again
                self.store.put_to(*asked, self.here)
            self.store.reveal(*asked, accepted, solution)
        self.refresh()

    def resume(self) -> None:
        """Let the latest games go on."""
        for shared in list(self.tables.values())[:1]:
            self.lead(Activity(GAMES, game=shared.kit.id))

    def project(self, projected: Projected = None) -> None:
        """Change what the wall shows. The phones go on with what they are doing."""
        shown = self.settings.shown or projected not in (None, "invitation")
        self.change(replace(self.settings, projected=projected, shown=shown))
