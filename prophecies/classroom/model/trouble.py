"""What can go wrong with a class's file, in words that name the file, the cause and the cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from prophecies.core.errors import PropheciesError, RecordError

_FULL = "cannot be written, because the disk is full. Free some space on it, and try again."
_DAMAGED = "is damaged. Put back a copy of it, or start again with another file, using --data."
_SHUT = "cannot be opened for writing. Check its permissions, or choose another file with --data."
_BY_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: "is damaged, or is no class. Put back a copy of it, or choose "
    "another file with --data.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that its disk is connected and is "
    "not full, and try again.",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program, and try again.",
    sqlite3.SQLITE_READONLY: _SHUT,
    sqlite3.SQLITE_CANTOPEN: _SHUT,
}
_UNREADABLE = (PropheciesError, ValueError, TypeError, LookupError, AttributeError)


class StoreError(RecordError):
    """The class's file has failed."""


class Damage(NamedTuple):
    """A table that cannot be read. Its words never quote the table, whose cards may be in play."""

    sitting: int
    number: int
    seed: str

    def told(self, path: Path) -> str:
        return (
            f"Table {self.number} of game {self.sitting} is damaged in {path.name}, and is left "
            "out. The other tables go on. Its players need a new table."
        )


def explained(path: Path, error: OSError | sqlite3.Error) -> StoreError:
    if isinstance(error, OSError):
        words = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else _SHUT
    else:
        words = _BY_CODE.get(_code(error), _DAMAGED)
    return StoreError(f"{path.name} {words}")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest only refines it


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """SQLite does not notice damage inside a value."""
    try:
        yield
    except StoreError:
        raise
    except _UNREADABLE as error:
        raise StoreError(f"{path.name} {_DAMAGED}") from error


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _code(error) in _BY_CODE or "no such " in str(error):  # a lost table or column
            raise explained(path, error) from error
        raise


class _Cursor(sqlite3.Cursor):
    path: Path

    def fetchall(self) -> list[Any]:
        with _explaining(self.path):
            return super().fetchall()


class Database(sqlite3.Connection):
    """A connection that raises a StoreError when the file is at fault."""

    def __init__(self, path: Path) -> None:
        # A notebook kernel may run its cell and its callbacks on different threads, in turn.
        super().__init__(path, timeout=10, isolation_level=None, check_same_thread=False)
        self._path = path
        # Or one bad byte would fail every row of a query.
        self.text_factory = lambda text: text.decode(errors="replace")

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor(_Cursor)
        cursor.path = self._path
        with _explaining(self._path):
            return cursor.execute(sql, values)

    def __exit__(self, *raised: Any) -> Any:
        with _explaining(self._path):  # a full disk mostly shows at the commit
            return super().__exit__(*raised)
