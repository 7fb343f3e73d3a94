"""The one file of a Game, whichever pages show it."""

from weakref import WeakKeyDictionary, ref

from prophecies.api.game import Game, record_of
from prophecies.files import formats
from prophecies.files.saved_game import with_changes
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare
from prophecies.tables.library import PLAYED, Saved
from prophecies.tables.note_changes import changes

_FILES: "WeakKeyDictionary[Game, GameFile]" = WeakKeyDictionary()


class GameFile:
    """A notebook's game is saved from its next move or note on."""

    def __init__(self, game: Game, file: Saved) -> None:
        self.file, self._game, self._written = file, ref(game), record_of(game)
        _FILES[game] = self

    @classmethod
    def of(cls, game: Game) -> "GameFile":
        return _FILES.get(game) or cls(game, Saved.new(PLAYED))

    @property
    def source(self) -> dict[str, str]:
        return {"game": self.file.name} if self.file.path.exists() else {}

    @property
    def is_stale(self) -> bool:
        return self.file.is_stale

    def read(self) -> Reading:
        """Return the game with the notes that another tab has added to its file."""
        game, stored = self._game(), formats.read(self.file.read()).record
        record = record_of(game) if game else self._written
        if bare(stored.events) != bare(self._written.events):
            self.file = Saved.new(PLAYED)  # that tab played on, so these are two games
            return Reading(record)
        made, self._written = changes(self._written, stored), stored
        return Reading(with_changes(record, made))

    def save(self, record: Record) -> None:
        self.file.write(storage.dumps(record))
        self._written = record

    def follow(self, record: Record) -> None:
        """Save what has changed. Notes alone begin no file: the page that takes them keeps them."""
        if record != self._written and (
            self.file.path.exists() or bare(record.events) != bare(self._written.events)
        ):
            self.save(record)
