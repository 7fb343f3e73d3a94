"""The class in one SQLite file, shared by the server and the teacher's kernel."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from prophecies.core.errors import RecordError

VERSION = 1
_APPLICATION = 0x50524F37  # "PRO7", so that another program's database is never written to
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that a projector could confuse
CODE_LENGTH = 6

_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, token TEXT NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sitting INTEGER NOT NULL, number INTEGER NOT NULL,
    head TEXT NOT NULL, seed TEXT NOT NULL
);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    pupil_id INTEGER REFERENCES pupils ON DELETE SET NULL, bot TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
);
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER, move TEXT NOT NULL, by_bot INTEGER NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (table_id, step)
);
CREATE TABLE activities (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL);
CREATE TABLE answers (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE, question TEXT NOT NULL,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, answer TEXT NOT NULL,
    PRIMARY KEY (activity_id, question, pupil_id)
);
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    review TEXT NOT NULL, PRIMARY KEY (table_id, seat)
)
"""


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writes = 0
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # whoever can read it can read the hands
            # A notebook kernel may run its cell and its callbacks on different threads, in turn.
            self._db = sqlite3.connect(
                path, timeout=10, isolation_level=None, check_same_thread=False
            )
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise RecordError(f"{path.name} cannot be opened as a class: {error}.") from None

    def _prepare(self) -> None:
        version, ours = self.one("PRAGMA user_version"), self.one("PRAGMA application_id")
        if self.one("SELECT count(*) FROM sqlite_master") and ours != _APPLICATION:
            raise RecordError(f"{self.path.name} is another program's database.")
        if version > VERSION:
            raise RecordError(
                f"{self.path.name} has version {version}, which is newer than this copy of "
                f"prophecies reads (up to version {VERSION}). Upgrade prophecies to open it."
            )
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            self._db.execute(f"PRAGMA {pragma}")
        if not version:
            with self.writing():
                for statement in _SCHEMA.split(";"):
                    self.run(statement)
                self.run(f"PRAGMA user_version={VERSION}")
                self.run(f"PRAGMA application_id={_APPLICATION}")
                self.put(code=_new_code(), key=secrets.token_urlsafe(24))

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever any process has changed the class."""
        return self.one("PRAGMA data_version"), self._writes

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make several changes, or none."""
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Read several things as they were at one moment."""
        self._db.execute("BEGIN")
        with self._db:
            yield

    def run(self, sql: str, *values: object) -> int:
        """Change the class, and return the id of any new row."""
        self._writes += 1
        return self._db.execute(sql, values).lastrowid or 0

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Any:
        return self.rows(sql, *values)[0][0]

    def append(self, *event: object) -> None:
        """Log a move. Its table already knows it, so this does not count as a change."""
        self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", event)

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self.rows("SELECT * FROM settings")}

    def put(self, **settings: object) -> None:
        for name, value in settings.items():
            self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def erase(self) -> None:
        """Delete the class, leaving no trace in the file. The teacher's key stays."""
        with self.writing():
            for table in ("tables", "activities", "pupils"):
                self.run(f"DELETE FROM {table}")
            self.run("DELETE FROM settings WHERE name != 'key'")
            self.put(code=_new_code())
        self._db.execute("VACUUM")
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()
