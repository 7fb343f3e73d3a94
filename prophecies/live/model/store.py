"""The class in one SQLite file. Only its server writes to it."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Seat
from prophecies.kit.rated_form import from_columns, ratings_data
from prophecies.live.model.schema import MIGRATIONS, VERSION
from prophecies.live.model.settings import Activity, Settings
from prophecies.live.model.trouble import decoding, explaining
from prophecies.records import storage
from prophecies.records.record import Record
from prophecies.records.shapes import shape, shaped
from prophecies.records.stored_words import stored_words, words_data
from prophecies.records.typed import shape_of

T = TypeVar("T")

_APPLICATION = 0x50524F37  # "PRO7", so that another program's database is never written to
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that a projector could confuse
CODE_LENGTH = 6
GATHERING, DEALT, SAVED = "gathering", "dealt", "saved"  # a club's table goes through all three
ENDED = "ended"  # a class's table takes no more moves, whether or not its game was finished


@dataclass(frozen=True)
class _OldPoll:
    values: dict[str, float | None] | None = None
    wins: dict[str, float] | None = None
    reasons: dict[str, str] | None = None


class Answer(NamedTuple):
    notation: str
    words: Words
    mark: bool | None = None  # None: nobody knows yet


class QuestionRow(NamedTuple):
    activity_id: int
    question: str
    lesson: Words
    text: Words
    solution: Words
    number: int = 0  # among its lesson's questions, as on the pupils' sheet
    left_out: bool = False  # of the marks, by the teacher


@dataclass(frozen=True)
class Draft:
    """What a pupil has done towards an answer or a move."""

    parts: list[str] = field(default_factory=list)
    picks: list[str] = field(default_factory=list)
    typed: str = ""
    answer: str | None = None  # once the work has been sent as one
    moves: int = 0  # at a table, how many the seat had made before these picks
    quiz: dict[str, object] | None = None  # the progress in the quiz that ends a game


class Pupil(NamedTuple):
    id: int
    name: str
    token: str
    online: bool
    removed: bool  # their results and answers stay theirs
    address: str
    table_id: int | None  # in a club, where they sit or watch
    school_id: str | None  # None until they have been asked; it may then be empty


class Knock(NamedTuple):
    number: int
    name: str
    token: str
    address: str
    pupil_id: int | None


class TableRow(NamedTuple):
    id: int
    number: int
    head: str  # a record of what stood before the first move at this table
    seed: str
    stage: str
    rematch_of: int | None


class MoveRow(NamedTuple):
    seat: Seat | None
    move: str
    by_bot: bool
    at: float


def files_of(path: Path) -> list[Path]:
    return [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", ".lock")]


def _give_up_if_busy(status: int, *_: int) -> None:
    """A backup would otherwise try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise RecordError(
            Message("Another program has the class's file open. Close it, and try again.")
        )


def new_key() -> str:
    return secrets.token_urlsafe(24)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def _cell(value: object) -> object:
    """A message is stored as a BLOB of JSON, so that no person's text can be taken for one."""
    return json.dumps(words_data(value)).encode() if isinstance(value, Message) else value


@lru_cache(256)  # many pupils give the same answer, and all are read after each change
def _message(cell: bytes) -> Words:
    data = storage.parse_json(cell.decode(errors="replace"))
    words: Words = shaped(data, shape(stored_words), "A message")
    return words


def _without_log(file: bytes) -> bytes:
    """Two bytes of the header say that a database has a write-ahead log beside it."""
    return b"".join((file[:18], b"\1\1", file[20:]))


class Store:
    def __init__(self, path: Path, copy: bytes | None = None) -> None:
        """A `copy` is opened in memory, and `path` then only names it."""
        self.path, self._is_copy = path, copy is not None
        self._writes = 0
        with explaining(path):
            if copy is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)
            # Every class waits while one waits for a lock. A copy is read on another thread.
            self._db = sqlite3.connect(
                ":memory:" if self._is_copy else path,
                timeout=0.5,
                isolation_level=None,
                check_same_thread=False,
            )
            if copy:
                self._db.deserialize(_without_log(copy))
        # Or one bad byte would fail every row of a query.
        self._db.text_factory = lambda text: text.decode(errors="replace")
        self._prepare()

    def _prepare(self) -> None:
        version, ours = self._one("PRAGMA user_version"), self._one("PRAGMA application_id")
        kinds = {kind for (kind,) in self._rows("SELECT type FROM sqlite_master")}
        if self._is_copy and not kinds:
            empty = Message(
                "{file} holds no class. A copy of a class's file that is made while its server "
                "runs can be empty. Use a backup from the teacher's page."
            )
            raise RecordError(empty.filled(file=self.path.name))
        has_code = self._is_copy and kinds - {"table", "index"}  # a trigger or a view would run
        if has_code or (kinds and ours != _APPLICATION):
            raise RecordError(Message("{file} is another program's database.", file=self.path.name))
        if version > VERSION:
            newer = Message(
                "{where} has version {version}, which is newer than this copy of prophecies reads "
                "(up to version {newest}). Upgrade prophecies to open it."
            )
            raise RecordError(newer.filled(where=self.path.name, version=version, newest=VERSION))
        for file in () if self._is_copy else files_of(self.path):  # they hold the key and the hands
            with suppress(OSError):  # some disks know no owners
                file.chmod(0o600)
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            self._rows(f"PRAGMA {pragma}")
        if version < VERSION:
            with self.writing():
                self._migrate(version)

    def _migrate(self, version: int) -> None:
        for migration in MIGRATIONS[version:]:
            for statement in migration.split(";"):
                self._run(statement)
        if version < 3:
            self._rate_polls("activities", "state", "state NOT NULL")
            self._rate_polls("settings", "value", "name = 'activity'")
        self._run(f"PRAGMA user_version={VERSION}")
        if not version:
            self._run(f"PRAGMA application_id={_APPLICATION}")
            self._put(code=new_code(), key=new_key())

    def _rate_polls(self, table: str, column: str, which: str) -> None:
        """Before version 3, a poll had a mapping for each of the coach's fields."""
        query = f"SELECT rowid, {column} FROM {table} WHERE {which} AND json_valid({column})"
        for row, text in self._rows(query):
            poll, state = self._as(_OldPoll, self._json(text)), self._as(Activity, self._json(text))
            if poll.values is not None:
                best = list(poll.values)[:1]
                if (right := self.accepted(state.id, state.question)) is None:
                    right = best  # all that version 1 knew
                    asked = state.id, state.question, "Replay", f"Step {state.step}", ""
                    self.add_question(QuestionRow(*asked))
                    self.reveal(state.id, state.question, right, "")
                columns = poll.values, poll.wins or {}, poll.reasons or {}
                rated = from_columns("".join(best), right, *columns)
                state = replace(state, rated=ratings_data(rated))
            query = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
            self._run(query, json.dumps(asdict(state)), row)

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever the class has changed, except by a move."""
        return self._one("PRAGMA data_version"), self._writes

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make several changes, or none."""
        self._rows("BEGIN IMMEDIATE")
        with explaining(self.path), self._db:  # a full disk mostly shows at the commit
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Read several things as they were at one moment."""
        self._rows("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()  # a commit would fail once any damaged page has been met

    def _run(self, sql: str, *values: object) -> int:
        """Change the class, and return the id of any new row."""
        self._writes += 1
        with explaining(self.path):
            return self._db.execute(sql, [*map(_cell, values)]).lastrowid or 0

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with explaining(self.path):
            return self._db.execute(sql, values).fetchall()

    def _all(self, kind: type[T], sql: str, *values: object) -> list[T]:
        return [self._as(kind, row) for row in self._rows(sql, *values)]

    def _as(self, kind: type[T], data: object) -> T:
        with decoding(self.path):
            found: T = shaped(data, shape_of(cast(Any, kind)), kind.__name__)
        return found

    def _json(self, text: object) -> Any:
        with decoding(self.path):
            return storage.parse_json(self._as(str, text))

    def _words(self, cell: object) -> Words:
        if not isinstance(cell, bytes):
            return cell if isinstance(cell, str) else self._as(str, cell)
        with decoding(self.path):
            return _message(cell)

    def _one(self, sql: str, *values: object) -> Any:
        return self._rows(sql, *values)[0][0]

    def settings(self) -> Settings:
        rows = self._rows("SELECT * FROM settings")
        return self._as(Settings, {name: self._json(value) for name, value in rows})

    def change(self, old: Settings, new: Settings) -> None:
        """Write only the settings that differ."""
        before = asdict(old)
        self._put(**{name: value for name, value in asdict(new).items() if value != before[name]})

    def _put(self, **settings: object) -> None:
        for name, value in settings.items():
            self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def pupils(self) -> list[Pupil]:
        return self._all(Pupil, "SELECT * FROM pupils ORDER BY id")

    def add_pupil(self, name: str, token: str, address: str) -> None:
        query = "INSERT INTO pupils (name, token, address) VALUES (?, ?, ?)"
        self._run(query, name, token, address)

    def move_pupil(self, pupil_id: int, token: str, address: str) -> None:
        self._run("UPDATE pupils SET token = ?, address = ? WHERE id = ?", token, address, pupil_id)

    def rename_pupil(self, pupil_id: int, name: str) -> None:
        self._run("UPDATE pupils SET name = ? WHERE id = ?", name, pupil_id)

    def set_school_id(self, pupil_id: int, school_id: str | None) -> None:
        self._run("UPDATE pupils SET school_id = ? WHERE id = ?", school_id, pupil_id)

    def set_removed(self, pupil_id: int, removed: bool) -> None:
        self._run("UPDATE pupils SET removed = ? WHERE id = ?", removed, pupil_id)
        self._run("DELETE FROM knocks WHERE pupil_id = ?", pupil_id)

    def knocks(self) -> list[Knock]:
        return self._all(Knock, "SELECT * FROM knocks ORDER BY rowid")

    def add_knock(self, knock: Knock) -> None:
        self._run("INSERT INTO knocks VALUES (?, ?, ?, ?, ?)", *knock)

    def remove_knock(self, number: int) -> None:
        self._run("DELETE FROM knocks WHERE number = ?", number)

    def set_table(self, pupil_id: int, table_id: int | None) -> None:
        self._run("UPDATE pupils SET table_id = ? WHERE id = ?", table_id, pupil_id)

    def set_online(self, pupil_id: int, online: bool) -> None:
        self._run("UPDATE pupils SET online = ? WHERE id = ?", online, pupil_id)

    def set_all_away(self) -> None:
        self._run("UPDATE pupils SET online = 0")

    def tables(self, sitting: int) -> list[TableRow]:
        query = "SELECT id, number, head, seed, stage, rematch_of FROM tables WHERE sitting = ?"
        return self._all(TableRow, query, sitting)

    def add_table(self, sitting: int, number: int, head: Record, seed: str) -> int:
        query = "INSERT INTO tables (sitting, number, head, seed) VALUES (?, ?, ?, ?)"
        return self._run(query, sitting, number, storage.dumps(head).decode(), seed)

    def set_stage(self, table_id: int, stage: str, rematch_of: int | None = None) -> None:
        query = "UPDATE tables SET stage = ?, rematch_of = coalesce(?, rematch_of) WHERE id = ?"
        self._run(query, stage, rematch_of, table_id)

    def end_games(self) -> None:
        self._run("UPDATE tables SET stage = ? WHERE stage = ?", ENDED, DEALT)

    def reset_table(self, table_id: int, head: Record) -> None:
        """Give a table that is still gathering other rules, and no seats."""
        self._run("UPDATE tables SET head = ? WHERE id = ?", storage.dumps(head).decode(), table_id)
        self._run("DELETE FROM seats WHERE table_id = ?", table_id)

    def remove_table(self, table_id: int) -> None:
        self._run("DELETE FROM tables WHERE id = ?", table_id)

    def seats(self, table_id: int) -> list[tuple[int | None, str]]:
        """By seat: the pupil's id, and the bot that plays there."""
        return self._rows(
            "SELECT pupil_id, bot FROM seats WHERE table_id = ? ORDER BY seat", table_id
        )

    def set_seat(self, table_id: int, seat: Seat, pupil_id: int | None, bot: str) -> None:
        self._run("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", table_id, seat, pupil_id, bot)

    def moves(self, table_id: int, first: int) -> list[MoveRow]:
        query = "SELECT seat, move, by_bot, at FROM events WHERE table_id = ? AND step >= ?"
        return self._all(MoveRow, f"{query} ORDER BY step", table_id, first)

    def add_move(self, table_id: int, step: int, move: MoveRow) -> None:
        """Log a move. Its table already knows it, so this does not count as a change."""
        self._rows("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", table_id, step, *move)

    def add_activity(self, record: Record | None = None, notebook: bytes = b"") -> int:
        """Keep a game to replay, or a lesson. With neither, it is a game's tutorial."""
        text = storage.dumps(record).decode() if record else ""
        return self._run("INSERT INTO activities (record, notebook) VALUES (?, ?)", text, notebook)

    def keep_place(self, activity: Activity, title: Words) -> None:
        query = "UPDATE activities SET title = ?, state = ?, led_at = ? WHERE id = ?"
        self._run(query, title, json.dumps(asdict(activity)), time.time(), activity.id)

    def led(self) -> list[tuple[Words, Activity]]:
        """List the lessons and replays by title, each where it was left, the latest first."""
        query = "SELECT title, state FROM activities WHERE state NOT NULL ORDER BY led_at DESC"
        rows = self._rows(query)
        return [(self._words(title), self._as(Activity, self._json(at))) for title, at in rows]

    def tutorials(self) -> dict[int, str]:
        """Give the game of each activity that is a tutorial, by its id."""
        query = "SELECT state FROM activities WHERE state NOT NULL AND record = ''"
        rows = self._rows(f"{query} AND length(notebook) = 0")
        return {led.id: led.game for led in (self._as(Activity, self._json(at)) for (at,) in rows)}

    def replayed(self, activity_id: int) -> Record:
        return storage.loads(self._one("SELECT record FROM activities WHERE id = ?", activity_id))

    def notebook(self, activity_id: int) -> bytes:
        return bytes(self._one("SELECT notebook FROM activities WHERE id = ?", activity_id))

    def add_question(self, row: QuestionRow) -> None:
        self._run("INSERT OR IGNORE INTO questions VALUES (?, ?, ?, ?, ?, NULL, ?, ?)", *row)

    def leave_out(self, activity_id: int, question: str, left_out: bool) -> None:
        query = "UPDATE questions SET left_out = ? WHERE activity_id = ? AND question = ?"
        self._run(query, left_out, activity_id, question)

    def put_to(self, activity_id: int, question: str, pupils: Iterable[int]) -> None:
        """Note that these pupils were there while a question was being answered."""
        query = "INSERT OR IGNORE INTO asked SELECT ?, ?, value FROM json_each(?)"
        self._run(query, activity_id, question, json.dumps(list(pupils)))

    def asked(self, activity_id: int, question: str) -> set[int]:
        query = "SELECT pupil_id FROM asked WHERE activity_id = ? AND question = ?"
        return {pupil_id for (pupil_id,) in self._rows(query, activity_id, question)}

    def questions(self) -> list[QuestionRow]:
        """List all that the screens have shown, lesson by lesson."""
        query = f"SELECT {', '.join(QuestionRow._fields)} FROM questions"
        order = "ORDER BY activity_id, CAST(question AS INT), question"
        rows = self._rows(f"{query} {order}")
        return [self._as(QuestionRow, (*r[:2], *map(self._words, r[2:5]), *r[5:])) for r in rows]

    def accepted(self, activity_id: int, question: str) -> list[str] | None:
        """Return the right answers, once they have been revealed."""
        query = "SELECT accepted FROM questions WHERE activity_id = ? AND question = ?"
        found = [text for (text,) in self._rows(query, activity_id, question) if text]
        return self._as(list[str], self._json(found[0])) if found else None

    def reveal(
        self, activity_id: int, question: str, right: Sequence[str], solution: Words
    ) -> None:
        """Within `writing`, close a question, and mark the answers that have no mark yet."""
        query = (
            "UPDATE questions SET accepted = ?, solution = ? WHERE activity_id = ? AND question = ?"
        )
        self._run(query, json.dumps(list(right)), solution, activity_id, question)
        for pupil_id, answer in self.answers(activity_id, question).items():
            if right and answer.mark is None:
                marked = answer._replace(mark=answer.notation in right)
                self.set_answer(activity_id, question, pupil_id, marked)

    def answers(self, activity_id: int, question: str) -> dict[int, Answer]:
        """Return the answers by pupil."""
        query = "SELECT pupil_id, answer, words, mark FROM answers"
        rows = self._rows(f"{query} WHERE activity_id = ? AND question = ?", activity_id, question)
        return {
            pupil_id: self._as(Answer, (notation, self._words(words), mark))
            for pupil_id, notation, words, mark in rows
        }

    def set_answer(self, activity_id: int, question: str, pupil_id: int, answer: Answer) -> None:
        query = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)"
        self._run(query, activity_id, question, pupil_id, *answer)

    def draft(self, pupil_id: int, topic: str) -> Draft:
        """A damaged draft is left out, so that its pupil can begin again."""
        query = "SELECT draft FROM drafts WHERE pupil_id = ? AND topic = ?"
        for (text,) in self._rows(query, pupil_id, topic):
            with suppress(RecordError):
                return self._as(Draft, self._json(text))
        return Draft()

    def keep_draft(self, pupil_id: int, topic: str, draft: Draft) -> None:
        """No other pupil's screen shows it, so this does not count as a change.

        It is written at every tap, so it does not wait for the disk. Only a power cut can lose it.
        """
        self._rows("PRAGMA synchronous=NORMAL")
        try:
            query = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)"
            self._rows(query, pupil_id, topic, json.dumps(vars(draft)))
        finally:
            self._rows("PRAGMA synchronous=FULL")

    def reviews(self, table_id: int) -> dict[Seat, dict[str, Any]]:
        """A damaged review is left out, and so is made again."""
        query = "SELECT seat, review FROM reviews WHERE table_id = ? AND json_valid(review)"
        rows = self._rows(query, table_id)
        return {seat: json.loads(review) for seat, review in rows}

    def add_review(self, table_id: int, seat: Seat, review: dict[str, Any]) -> None:
        self._run(
            "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", table_id, seat, json.dumps(review)
        )

    def copy(self) -> bytes:
        """Return the whole class as one file, with all that is still in the write-ahead log."""
        with explaining(self.path):
            return _without_log(self._db.serialize())

    def check(self) -> None:
        with decoding(self.path):
            if self._one("PRAGMA quick_check") != "ok":
                raise LookupError("A page is damaged.")

    def replace_with(self, other: "Store") -> None:
        """Become a copy of the other, in one step."""
        self._writes += 1
        with explaining(self.path):
            other._db.backup(self._db, progress=_give_up_if_busy)

    def erase(self) -> None:
        """Delete the class, leaving no trace in the file. The key and the address stay."""
        with self.writing():
            for table in ("tables", "activities", "knocks", "pupils"):
                self._run(f"DELETE FROM {table}")
            self._run("DELETE FROM settings WHERE name NOT IN ('key', 'adapters', 'host')")
            self._put(code=new_code())
        self._rows("VACUUM")
        if self._one("PRAGMA wal_checkpoint(TRUNCATE)"):  # it was busy
            held = Message(
                "The class is empty, but its names are still on the disk, because another program "
                "has {file} open. Close that program, and delete the class again."
            )
            raise RecordError(held.filled(file=self.path.name))

    def close(self) -> None:
        self._db.close()
