"""The one file of a Game, whichever pages show it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakKeyDictionary

from prophecies.core.errors import PropheciesError
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library.games import Library
from prophecies.library.saved import PLAYED, ChangedElsewhere, SavedGame
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare, new_id
from prophecies.tables.runner import Runner
from prophecies.tables.table import Table

_FILES: "WeakKeyDictionary[Table, GameFile]" = WeakKeyDictionary()


class GameFile:
    """A notebook's game is saved from its next move or note on."""

    def __init__(self, library: Library, table: Table, saved: SavedGame | None = None) -> None:
        self._library, self.saved, self._seen = library, saved, table.record
        _FILES[table] = self

    @classmethod
    def of(cls, library: Library, table: Table) -> "GameFile":
        return _FILES.get(table) or cls(library, table)

    def follow(self, table: Table) -> None:
        """Save what has changed. Notes alone begin no file: the page that takes them keeps them."""
        record = table.record
        if record != self._seen and (self.saved or bare(record.events) != bare(self._seen.events)):
            self.save(table)

    def part_ways(self, table: Table) -> None:
        """Another tab has played on differently, so from here on these are two games."""
        table.adopt_notes(replace(table.record, id=new_id()))
        self.saved = None

    def save(self, table: Table) -> SavedGame:
        """Write the table's game, which takes in the notes that another tab has made meanwhile."""
        with table.lock, self._library.lock():
            saved = self.saved or self._found(table)
            if saved is None:
                self.saved, self._seen = (
                    self._library.add(PLAYED, Reading(table.record)),
                    table.record,
                )
                return self.saved
            with saved.editing():
                stored, record = saved.stored(), table.record
                if not self.saved or stored.record != self._seen:
                    table.adopt_notes(record := self._with_their_notes(record, stored.record))
                if record != stored.record:
                    if saved.kind != PLAYED and bare(record.events) != bare(stored.record.events):
                        self.part_ways(table)  # a sheet or a sample stays as it is
                        return self.save(table)
                    saved.store(replace(stored, record=record))
                self.saved, self._seen = saved, record
                return saved

    def _found(self, table: Table) -> SavedGame | None:
        """Return the saved game of this id, if the table's game is that one or goes on from it."""
        saved, events = self._library.get(table.record.id), bare(table.record.events)
        if not saved or (saved.is_deleted and not saved.sample):
            return None
        theirs = bare(saved.stored().record.events)
        if theirs in (events[: len(theirs)], bare(self._seen.events)):
            return saved
        self.part_ways(table)
        return None

    def _with_their_notes(self, mine: Record, theirs: Record) -> Record:
        if self.saved and bare(theirs.events) != bare(self._seen.events):
            raise ChangedElsewhere
        if theirs == self._seen:
            return mine
        is_edited = not self.saved or with_notes_of(mine, self._seen) != mine
        record = with_notes_of(mine, theirs, *[mine] * is_edited)
        return replace(record, title=theirs.title if mine.title == self._seen.title else mine.title)


class NotesOnGame:
    """Lets Replay edit a notebook's game as it edits a saved one."""

    def __init__(self, library: Library, runner: Runner) -> None:
        self._library, self._runner, self._table = library, runner, runner.table
        self._file = GameFile.of(library, runner.table)

    @property
    def saved(self) -> SavedGame | None:
        return self._file.saved

    def read(self) -> Reading:
        return Reading(self._table.record)

    @contextmanager
    def editing(self) -> Iterator[None]:
        with self._runner.changing(), self._library.lock():
            try:
                if self.saved:
                    self._file.save(self._table)
            except ChangedElsewhere:
                self._file.part_ways(self._table)
            yield

    def save(self, record: Record) -> None:
        formats.check_notes(Reading(record))
        before = self._table.record
        self._table.adopt_notes(record)
        try:
            self._file.save(self._table)
        except PropheciesError:
            self._table.adopt_notes(before)
            raise
