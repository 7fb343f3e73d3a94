"""A saved game together with its notes. docs/record-format.md describes the files."""

from dataclasses import replace

from prophecies import bundled, catalog
from prophecies.core.errors import RecordError
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import Audience, Over
from prophecies.files import formats
from prophecies.kit.coach import REVIEWS
from prophecies.records import storage
from prophecies.records.disk import read_bytes
from prophecies.records.reading import Reading
from prophecies.records.record import Record
from prophecies.tables import library, note_changes
from prophecies.tables.library import NOTES_ENDING, PLAYED, SAMPLE, Saved, WatchedFile

NOTES_VERSION = 1
_TOPIC = "notes"


def is_finished(record: Record) -> bool:
    rules = catalog.rules_for(record)
    return isinstance(rules.turn(states_along(rules, record.events)[-1]), Over)


def shareable(record: Record) -> Record:
    """Return a game that is being played here without what its people may not see yet."""
    people = record.people
    if not people or is_finished(record):
        return record
    viewer = people[0] if len(people) == 1 else Audience.PUBLIC
    conceal = catalog.kit_for(record.game).engine.conceal
    # A notebook can study the game with all hands open, and so guess at or review any of them.
    events = tuple(
        event
        if event.seat == viewer
        else replace(event, notes=replace(event.notes, annotations={}))
        for event in conceal(catalog.rules_for(record), record.events, viewer)
    )
    notes = replace(note_changes.without(record.notes, REVIEWS), lines=())
    return replace(record, events=events, notes=notes)


def with_changes(record: Record, made: Record) -> Record:
    kit, rules = catalog.kit_for(record.game), catalog.rules_for(record)
    return note_changes.with_changes(kit, rules, record, made)


class SavedGame:
    """Notes go into the game's record. Where that would lose something, they lie beside it.

    That is so for a sample, a sheet, a file with slips, and a game under way, whose notes are
    made without its hidden cards.
    """

    def __init__(self, name: str, deleted: bool = False) -> None:
        self.name, self.file = name, Saved(name, deleted)
        self.notes = WatchedFile(self.file.path.with_name(name + NOTES_ENDING))
        stem = name.removeprefix(f"{SAMPLE}-").removesuffix(".json")
        is_sample = self.file.is_kind(SAMPLE) and not self.file.path.exists()
        self.sample = stem if is_sample and stem in bundled.sample_paths() else ""
        self.under_way = self.keeps_notes_apart = self._is_read = False
        self._damage = ""

    @classmethod
    def of_sample(cls, sample: str) -> "SavedGame":
        return cls(f"{SAMPLE}-{sample}.json")

    @property
    def source(self) -> dict[str, str]:
        """The address that opens it."""
        return {"sample": self.sample} if self.sample else {"game": self.name}

    @property
    def is_stale(self) -> bool:
        return not self._is_read or self.file.is_stale or self.notes.is_stale

    def bring_back(self) -> None:
        """Restore it if it was deleted, since a tab is going on with it."""
        if self.file.is_deleted:
            library.restore(self.name)

    def written(self) -> bytes:
        """Return the file of its moves, with whatever follows a slip."""
        return read_bytes(bundled.sample_paths()[self.sample] if self.sample else self.file.path)

    def read_moves(self) -> Reading:
        """Read it without the notes that lie beside it."""
        with formats.naming(self.name):
            reading = formats.read(self.written() if self.sample else self.file.read())
        self.under_way = self.file.is_kind(PLAYED) and not is_finished(reading.record)
        is_sheet = self.file.path.suffix != ".json"
        self.keeps_notes_apart = bool(self.sample or is_sheet or reading.slips or self.under_way)
        self._moves = shareable(reading.record) if self.under_way else reading.record
        return replace(reading, record=self._moves)

    def read(self) -> Reading:
        reading, self._damage, self._is_read = self.read_moves(), "", True
        if not self.notes.path.exists():
            self.notes.forget()
            return reading
        try:
            return replace(reading, record=with_changes(reading.record, self._read_notes()))
        except RecordError as error:
            self._damage = f"The notes cannot be read, and are left as they are. {error}"
            return replace(reading, warnings=(*reading.warnings, self._damage))

    def _read_notes(self) -> Record:
        name = self.notes.path.name
        with formats.naming(name):
            reading = formats.read(self.notes.read())
        made = reading.require_no_slips(name)
        if made.notes.annotations.get(_TOPIC) != {"version": NOTES_VERSION}:
            raise RecordError(f"{name}: They are of another version. Upgrade prophecies.")
        if (made.game, len(made.players)) != (self._moves.game, len(self._moves.players)):
            raise RecordError(f"{name}: They are of another game.")
        return replace(made, notes=note_changes.without(made.notes, _TOPIC))

    def save(self, record: Record) -> None:
        """Store the notes and title of what `read` returned."""
        if self._damage:
            raise RecordError(self._damage)
        self.bring_back()
        if not self.keeps_notes_apart:
            self.file.write(_readable(record))
            self._moves = record
            self.notes.remove()
            return
        made = note_changes.changes(self._moves, record)
        if not made.title and all(notes == Notes() for notes in made.all_notes):
            self.notes.remove()
            return
        annotations = {_TOPIC: {"version": NOTES_VERSION}, **made.notes.annotations}
        self.notes.write(
            _readable(replace(made, notes=replace(made.notes, annotations=annotations)))
        )


def _readable(record: Record) -> bytes:
    """Never write what could not be opened again, such as side lines nested too deep."""
    storage.loads((data := storage.dumps(record)).decode())
    return data
