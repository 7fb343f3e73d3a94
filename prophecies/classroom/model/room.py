"""The class as one process knows it, kept in step with the store."""

import time
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from prophecies import catalog
from prophecies.classroom.model.store import Store
from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.records import storage
from prophecies.records.record import Player, Record
from prophecies.tables.replay_line import ReplayLine
from prophecies.tables.table import Table

LOBBY, GAMES, TUTORIAL, REPLAY = "lobby", "games", "tutorial", "replay"


class Pupil(NamedTuple):
    id: int
    name: str
    token: str
    online: bool


class Place(NamedTuple):
    """Who has a seat. With both, the bot is standing in for the pupil."""

    pupil: Pupil | None
    bot: str


@dataclass(frozen=True)
class Activity:
    """What all screens are doing. The teacher sets it."""

    kind: str = LOBBY
    id: int = 0
    game: str = catalog.DEFAULT_GAME
    step: int = 1
    viewer: str = "0"  # of a replay: a seat, "all" or "public"
    asked: Seat | None = None  # the seat whose move the class is asked for
    values: dict[str, float | None] | None = None  # the coach's, once the answers are revealed

    @property
    def question(self) -> str:
        return f"{self.step}" if self.asked is None else f"{self.step}:{self.asked}"


class SharedTable:
    """A table whose events live in the store."""

    def __init__(self, store: Store, table_id: int, number: int, head: str, seed: str) -> None:
        self.store, self.id, self.number, self.seed = store, table_id, number, seed
        self.head = storage.loads(head)
        self.kit = catalog.kit_for(self.head.game)
        self.places: list[Place] = []
        self._reset()

    def _reset(self) -> None:
        self.game = Table(catalog.rules_for(self.head), self.head, {}, Random())
        self.changed_at = time.time()
        self.helped: set[Seat] = set()  # seats for which a bot has moved
        self.ready: set[Seat] = set()  # those who have read the pause

    def catch_up(self) -> None:
        query = (
            "SELECT seat, move, by_bot, at FROM events "
            "WHERE table_id = ? AND step >= ? ORDER BY step"
        )
        for seat, move, by_bot, at in self.store.rows(query, self.id, self.game.steps):
            self.game.submit(seat, self.game.rules.parse(move))
            self._moved(seat, by_bot, at)

    def _moved(self, seat: Seat | None, by_bot: bool, at: float) -> None:
        self.changed_at, self.ready = at, set()
        if by_bot and seat is not None:
            self.helped.add(seat)

    def submit(self, seat: Seat | None, move: Any, by_bot: bool = False) -> None:
        """Make a move. It is on disk before anyone is shown it."""
        step, now = self.game.steps, time.time()
        self.game.submit(seat, move)
        try:
            self.store.append(self.id, step, seat, str(move), by_bot, now)
        except Exception:
            self._reset()
            self.catch_up()
            raise
        self._moved(seat, by_bot, now)

    def deal(self) -> None:
        """Make chance's move. Tables with one seed and size draw alike, also after a restart."""
        self.submit(None, self.game.drawn(Random(f"{self.seed} {self.game.moves_made(None)}")))

    @property
    def names(self) -> list[str]:
        return [
            p.pupil.name if p.pupil else f"Bot {seat + 1}" for seat, p in enumerate(self.places)
        ]

    @property
    def record(self) -> Record:
        bots = ("" if place.pupil else place.bot for place in self.places)
        return replace(self.game.record, players=tuple(map(Player, self.names, bots)))


class Room:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.tables: dict[int, SharedTable] = {}  # of the latest sitting
        self.version: object = None
        self._course: tuple[int, ReplayLine] | None = None
        self.refresh()

    def refresh(self) -> bool:
        """Read what has changed in the store, and say whether anything had."""
        store, version = self.store, self.store.version
        if version == self.version:
            return False
        self.version = version
        with store.reading():
            self.settings = store.settings()
            self.activity = Activity(**self.settings.get("activity", {}))
            self.pupils = {
                row[0]: Pupil(*row) for row in store.rows("SELECT * FROM pupils ORDER BY id")
            }
            self.tables = self.sitting(self.settings.get("sitting", 0))
            query = "SELECT pupil_id, answer FROM answers WHERE activity_id = ? AND question = ?"
            self.answers: dict[int, str] = dict(
                store.rows(query, self.activity.id, self.activity.question)
            )
        return True

    def sitting(self, number: int) -> dict[int, SharedTable]:
        tables = {}
        for row in self.store.rows(
            "SELECT id, number, head, seed FROM tables WHERE sitting = ?", number
        ):
            table = tables[row[0]] = self.tables.get(row[0]) or SharedTable(self.store, *row)
            seats = self.store.rows(
                "SELECT pupil_id, bot FROM seats WHERE table_id = ? ORDER BY seat", table.id
            )
            table.places = [Place(self.pupils.get(pupil), bot) for pupil, bot in seats]
            table.catch_up()
        return tables

    @property
    def kit(self) -> AnyKit:
        return catalog.kit_for(self.activity.game)

    @property
    def course(self) -> ReplayLine:
        """The game that is being replayed."""
        if not self._course or self._course[0] != self.activity.id:
            record = storage.loads(
                self.store.one("SELECT record FROM activities WHERE id = ?", self.activity.id)
            )
            course = ReplayLine(self.kit, catalog.rules_for(record), record, record.events)
            self._course = self.activity.id, course
        return self._course[1]

    def seat_of(self, pupil_id: int) -> tuple[SharedTable, Seat] | None:
        for table in self.tables.values():
            for seat, place in enumerate(table.places):
                if place.pupil and place.pupil.id == pupil_id:
                    return table, seat
        return None

    def answer(self, pupil_id: int, answer: str) -> None:
        activity = self.activity
        self.store.run(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)",
            activity.id,
            activity.question,
            pupil_id,
            answer,
        )
        self.refresh()

    def lead(self, activity: Activity) -> None:
        self.store.put(activity=vars(activity))
        self.refresh()
