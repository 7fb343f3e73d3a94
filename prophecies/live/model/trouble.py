"""What can go wrong with a class's file, in words that name the file, the cause and the cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message

_FULL = Message(
    "{file} cannot be written, because the disk is full. Free some space on it, and try again."
)
_DAMAGED = Message(
    "{file} is damaged. Put back a copy of it, or start again with another file, using --data."
)
_SHUT = Message(
    "{file} cannot be opened for writing. Check its permissions, or choose another file with "
    "--data."
)
_BY_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # a table or a column is lost
    sqlite3.SQLITE_NOTADB: Message(
        "{file} is damaged, or is no class. Put back a copy of it, or choose another file with "
        "--data."
    ),
    sqlite3.SQLITE_IOERR: Message(
        "{file} cannot be read or written. Check that its disk is connected and is not full, and "
        "try again."
    ),
    sqlite3.SQLITE_BUSY: Message(
        "{file} is locked by another program. Close that program, and try again."
    ),
    sqlite3.SQLITE_READONLY: _SHUT,
    sqlite3.SQLITE_CANTOPEN: _SHUT,
}


class StoreError(RecordError):
    """The class's file has failed."""


class Damage(NamedTuple):
    """A table that cannot be read. Its words never quote the table, whose cards may be in play."""

    sitting: int
    number: int
    seed: str

    def told(self, path: Path) -> Message:
        return Message(
            "Table {table} of game {game} is damaged in {file}, and is left out. The other tables "
            "go on. Its players need a new table.",
            table=self.number,
            game=self.sitting,
            file=path.name,
        )


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Raise a StoreError when the file is at fault."""
    try:
        yield
    except OSError as error:
        words = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else _SHUT
        raise StoreError(words.filled(file=path.name)) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest only refines it
        if code not in _BY_CODE:
            raise
        raise StoreError(_BY_CODE[code].filled(file=path.name)) from error


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """SQLite does not notice a value that has the wrong shape, or that names something lost."""
    try:
        yield
    except StoreError:
        raise
    except (PropheciesError, LookupError) as error:
        raise StoreError(_DAMAGED.filled(file=path.name)) from error
