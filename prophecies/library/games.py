"""The saved games, by id. docs/record-format.md describes the folder."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.messages import Message, Words
from prophecies.library.home import LOCK
from prophecies.library.saved import DELETED, KINDS, PLAYED, SAMPLE, SavedGame
from prophecies.records.locks import locked
from prophecies.records.reading import Reading
from prophecies.records.record import READ_ID, Record, new_id

DAYS_DELETED = 30
_LATEST_GAMES = 10
_KEY = "[a-z0-9-]{1,60}"
FILE_NAME = re.compile(rf"({'|'.join(KINDS)})-(?P<game>{'|'.join(catalog.GAMES)})-{_KEY}\.json")


def key_of(game_id: str) -> str:
    """An id comes from a file or an address bar, so only a plain one stands in a file's name."""
    is_plain = re.fullmatch(_KEY, game_id)
    return game_id if is_plain else sha256(ascii(game_id).encode()).hexdigest()[:16]


class Library:
    """Get the user's from `migration.opened`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.old_names: dict[str, str] = {}  # the id that each of a release's files has now
        self.refusal: Words = ""  # why nothing can be written

    def lock(self, patience: float = 10) -> AbstractContextManager[None]:
        """Every writer takes this one, as `SavedGame.editing` does."""
        return locked(self.folder.parent / LOCK, patience)

    def file(self, game: str, kind: str, game_id: str) -> SavedGame:
        return self.named(f"{kind}-{game}-{key_of(game_id)}.json")

    def sample(self, name: str) -> SavedGame:
        """A sample has a file here from its first note on."""
        if name not in bundled.sample_paths():
            raise RecordError(Message("There is no sample {name}.", name=quoted(name)))
        return self.file(bundled.sample_records()[name].game, SAMPLE, f"{SAMPLE}-{name}")

    def get(self, game_id: str) -> SavedGame | None:
        """Return the game that has this id, even if it was deleted."""
        kind, _, name = game_id.partition("-")
        if kind == SAMPLE and name in bundled.sample_paths():
            return self.sample(name)
        files = [self.file(game, kind, game_id) for game in catalog.GAMES for kind in KINDS]
        found = [file for file in files if file.path.exists()]
        return next(iter(found or [file for file in files if file.is_deleted]), None)

    def at(self, address: str) -> SavedGame:
        """Return the game that an address names."""
        found = self.get(self.old_names.get(address, address))
        if not found:
            raise RecordError(Message("There is no saved game {name}.", name=quoted(address)))
        if found.is_deleted and not found.sample:
            raise PropheciesError(
                Message("That game was deleted. Replay has it under Deleted games.")
            )
        return found

    def add(self, kind: str, reading: Reading) -> SavedGame:
        record = replace(reading.record, id=reading.record.id or new_id())
        if damaged := self.get(record.id):  # any other would have been joined
            damaged.delete()
        saved = self.file(record.game, kind, record.id)
        saved.store(replace(reading, record=record))
        return saved

    def set_aside(self, saved: SavedGame) -> None:
        """Put a copy among the deleted games, before another version takes its place."""
        reading = saved.stored()
        copy = replace(reading, record=replace(reading.record, id=READ_ID + new_id()))
        self.add(saved.kind, copy).delete()

    def names(self, game: str, deleted: bool = False) -> list[str]:
        """List one game's files, the most recently changed first, without opening any."""
        found = _files(self.folder / DELETED if deleted else self.folder, game)
        return [name for _, name in found if deleted or not name.startswith(SAMPLE)]

    def named(self, name: str) -> SavedGame:
        return SavedGame(self.folder / name, self.refusal)

    def games(self, game: str) -> list[SavedGame]:
        return list(map(self.named, self.names(game)))

    def under_way(self, game: str = "") -> Iterator[tuple[SavedGame, Record]]:
        """Yield the unfinished ones among the last played of one game or of each, latest first."""
        seen = Counter[str]()
        for _, name in _files(self.folder, game):
            kind, own, _ = name.split("-", 2)
            seen[own] += kind == PLAYED
            if kind == PLAYED and seen[own] <= _LATEST_GAMES:
                with suppress(PropheciesError):  # the list in Replay says what is wrong with it
                    if (saved := self.named(name)).under_way:
                        yield saved, saved.read().record

    def drop_long_deleted(self) -> None:
        for changed, name in _files(self.folder / DELETED):
            if time.time() - changed / 1e9 > DAYS_DELETED * 24 * 60 * 60:
                with suppress(OSError):
                    (self.folder / DELETED / name).unlink()


def _files(folder: Path, game: str = "") -> list[tuple[int, str]]:
    """List each file's time of change and its name, the latest first."""
    found = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if (name := FILE_NAME.fullmatch(entry.name)) and game in ("", name["game"]):
                with suppress(OSError):
                    found.append((entry.stat().st_mtime_ns, entry.name))
    return sorted(found, reverse=True)
