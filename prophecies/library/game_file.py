"""The one file of a Game, whichever pages show it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from prophecies.core.errors import PropheciesError
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library.games import Library
from prophecies.library.saved import PLAYED, ChangedElsewhere, SavedGame, dated
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare, new_id
from prophecies.tables.runner import Runner


class GameFile:
    """A notebook's game is saved from its next move, or its first note in Replay."""

    def __init__(self, library: Library, runner: Runner, saved: SavedGame | None = None) -> None:
        self._library, self._runner, self._table = library, runner, runner.table
        self.saved, self._seen = saved, runner.table.record
        runner.keeper = self

    @classmethod
    def of(cls, library: Library, runner: Runner) -> "GameFile":
        return runner.keeper if isinstance(runner.keeper, GameFile) else cls(library, runner)

    def catch_up(self) -> None:
        """Take in another tab's notes, so that a cell changes the latest."""
        if self.saved and not self.saved.is_deleted:
            with suppress(PropheciesError):  # the save after the change will say it
                self.write()

    def follow(self, may_part: bool = True) -> None:
        """Save what has changed. If a tab has played on, this becomes a game of its own."""
        record = self._table.record
        if record != self._seen and (self.saved or bare(record.events) != bare(self._seen.events)):
            try:
                self.write()
            except ChangedElsewhere:
                if not may_part:
                    raise
                self._part_ways()
                self.write()

    def write(self) -> SavedGame:
        table = self._table
        with table.lock, self._library.lock():
            if (saved := self.saved or self._found()) is None:
                table.adopt_notes(dated(table.record))
                self.saved = self._library.add(PLAYED, Reading(table.record))
                self._seen = table.record
                return self.saved
            with saved.editing():
                stored, record = saved.stored(), table.record
                if not self.saved or stored.record != self._seen:
                    table.adopt_notes(record := self._with_their_notes(record, stored.record))
                if saved.kind != PLAYED and bare(record.events) != bare(stored.record.events):
                    self._part_ways()  # a sheet or a sample stays as it is
                    return self.write()
                if record != stored.record:
                    saved.store(replace(stored, record=record))
                self.saved, self._seen = saved, record
                return saved

    def _part_ways(self) -> None:
        self._table.adopt_notes(replace(self._table.record, id=new_id()))
        self.saved = None

    def _found(self) -> SavedGame | None:
        """Return the saved game of this id, if the table's game is that one or goes on from it."""
        record = self._table.record
        if not (saved := self._library.get(record.id)):
            return None
        theirs = bare(saved.stored().record.events)
        if theirs in (bare(record.events[: len(theirs)]), bare(self._seen.events)):
            return saved
        self._part_ways()
        return None

    def _with_their_notes(self, mine: Record, theirs: Record) -> Record:
        if self.saved and bare(theirs.events) != bare(self._seen.events):
            raise ChangedElsewhere
        if theirs == self._seen:
            return mine
        is_edited = not self.saved or with_notes_of(mine, self._seen) != mine
        record = with_notes_of(mine, theirs, *[mine] * is_edited)
        title = theirs.title if mine.title == self._seen.title else mine.title
        return replace(record, title=title, date=theirs.date)

    # With these three, Replay edits a notebook's game as it edits a saved one.

    def read(self) -> Reading:
        return Reading(self._table.record)

    @contextmanager
    def editing(self) -> Iterator[None]:
        with self._runner.changing(), self._library.lock():
            try:
                if self.saved:
                    self.write()
            except ChangedElsewhere:
                self._part_ways()
            yield

    def save(self, record: Record) -> None:
        formats.check_notes(Reading(record))
        before = self._table.record
        self._table.adopt_notes(record)
        try:
            self.write()
        except PropheciesError:
            self._table.adopt_notes(before)
            raise
