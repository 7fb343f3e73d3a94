"""One saved game: one record file, with its moves, its notes and its sheet as written."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from prophecies import bundled
from prophecies.core import dates
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message, Words, series
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library import hidden
from prophecies.library.home import LOCK
from prophecies.records.disk import patiently, read_bytes, write_bytes
from prophecies.records.locks import locked
from prophecies.records.notes import is_earlier
from prophecies.records.reading import Reading
from prophecies.records.record import Record

# A file's name is KIND-GAME-KEY.json, where the kind says how the game came here.
KINDS = PLAYED, ENTERED, OPENED, PUZZLE, SAMPLE = "played", "entered", "opened", "puzzle", "sample"
DELETED = ".deleted"
BEGAN = "%Y-%m-%d %H:%M"  # the `date` of a game that began here


class ChangedElsewhere(PropheciesError):
    def __init__(self) -> None:
        super().__init__(Message("This game was changed in another tab. Here is its latest state."))


def title_of(record: Record) -> Words:
    """Until a game is given a title, it goes by when it began."""
    with suppress(ValueError):
        return bundled.title(record) or dates.dated(datetime.strptime(record.date, BEGAN))
    return series(filter(None, [*record.names, record.date]))


def dated(record: Record) -> Record:
    return replace(record, date=record.date or f"{datetime.now():{BEGAN}}")


class SavedGame:
    def __init__(self, path: Path, refusal: Words = "") -> None:
        """`refusal` says why nothing can be written, if that is known."""
        self.path, self._refusal = path, refusal
        self._aside = path.parent / DELETED / path.name
        self.kind, _, self.key = path.stem.split("-", 2)
        self.sample = self.key.removeprefix(f"{SAMPLE}-") if self.kind == SAMPLE else ""
        self._data = b""
        self._stored: Reading | None = None
        self._shown: tuple[Reading, hidden.Parted | None] | None = None

    @property
    def source(self) -> dict[str, str]:
        """The address that opens it."""
        return {"sample": self.sample} if self.sample else {"game": self.key}

    @property
    def is_deleted(self) -> bool:
        return not self.path.exists() and self._aside.exists()

    @property
    def changed(self) -> datetime:
        return datetime.fromtimestamp(
            (self._aside if self.is_deleted else self.path).stat().st_mtime
        )

    def contents(self) -> bytes:
        if self.sample and not self.path.exists():
            return read_bytes(bundled.sample_paths()[self.sample])
        if self._data and not self.path.exists() and not self._aside.exists():
            return self._data  # a tab that goes on with the game writes it again
        return read_bytes(self._aside if self.is_deleted else self.path)

    def stored(self) -> Reading:
        """Return all that the file holds now, hidden cards too."""
        with formats.naming(self.path.name):
            if (data := self.contents()) != self._data or not self._stored:
                self._stored, self._data, self._shown = formats.read(data), data, None
        return self._stored

    def _parts(self) -> tuple[Reading, hidden.Parted | None]:
        stored = self.stored()
        if not self._shown:
            record = stored.record
            is_hidden = self.kind == PLAYED and hidden.is_under_way(record)
            parts = hidden.parted(record) if is_hidden else None
            if parts:
                record = parts.shown
            elif any(is_earlier(line) for notes in record.all_notes for line in notes.lines):
                record = with_notes_of(record, record)  # a move may have been made again since
            self._shown = replace(stored, record=record), parts
        return self._shown

    def read(self) -> Reading:
        """Return the game as it may be shown now."""
        return self._parts()[0]

    @property
    def under_way(self) -> bool:
        return self._parts()[1] is not None

    def _lock(self) -> AbstractContextManager[None]:
        if self._refusal:
            raise RecordError(self._refusal)
        return locked(self.path.parents[1] / LOCK)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Read and then write within this, and no other writer comes in between."""
        with self._lock():
            if self.is_deleted and not self.sample:  # a tab is going on with it
                self.restore()
            yield

    def save(self, record: Record) -> None:
        """Store the notes and title of what `read` returned, within the same `editing`."""
        stored, (shown, parts) = self.stored(), self._parts()
        parts = parts and parts._replace(shown=record)
        whole = hidden.rejoined(stored.record, parts) if parts else record
        formats.check_notes(reading := replace(stored, record=whole))
        self.store(reading)
        self._shown = replace(shown, record=record), parts

    def store(self, reading: Reading) -> None:
        data = formats.packed(reading)
        with self.editing():
            with suppress(OSError):  # the write will then say what is wrong
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_bytes(self.path, data)
        self._stored, self._data, self._shown = reading, data, None

    def delete(self) -> None:
        with self.editing():
            if self.path.exists():
                _move(self.path, self._aside)

    def restore(self) -> None:
        with self._lock():
            if self.path.exists() and self._aside.exists():
                raise PropheciesError(
                    Message("That would overwrite what has been saved for this game since.")
                )
            if self._aside.exists():
                _move(self._aside, self.path)


def _move(path: Path, to: Path) -> None:
    try:
        to.parent.mkdir(exist_ok=True)
        patiently(lambda: path.replace(to))
        os.utime(to)  # a deleted game's days count from now
    except OSError as error:
        why = Message("The game's file cannot be moved: {reason}.", reason=error.strerror)
        raise RecordError(why) from None
