"""The games kept on this computer. A game's file never changes its name, which is its identity."""

import os
import re
import secrets
import shutil
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.records.disk import patiently, read_bytes, write_bytes

# A file's name begins with its kind. Every sheet that the pages may edit counts as entered.
PLAYED, ENTERED, OPENED, PUZZLE, SAMPLE = "played", "entered", "opened", "puzzle", "sample"
NOTES_ENDING = ".notes"
DAYS_DELETED = 30
_NAME = re.compile(r"[\w-][\w .-]*\.(json|csv)")
_NAME_OR_NOTES = re.compile(rf"{_NAME.pattern}(\{NOTES_ENDING})?")
_PARTS = re.compile(r"[a-z]+-(?P<began>[\d-]{15})-(?P<mark>[0-9a-f]{6})(-(?P<label>.+))?\.\w+")
_BEGAN, _DAY = "%Y-%m-%d-%H%M", "%A %d %B, %H:%M"
_LABEL_LENGTH = 50  # at four bytes each, the name still fits every file system


class ChangedElsewhere(PropheciesError):
    """Another tab has saved the same game since this one read it."""


def folder() -> Path:
    return Path(os.environ.get("PROPHECIES_HOME") or user_data_path("prophecies")) / "games"


def _latest_first(within: Path, names: re.Pattern[str] = _NAME) -> list[tuple[int, str, str]]:
    """List each file's time of change, its name, and a stamp that any write changes."""
    found = []
    with suppress(OSError), os.scandir(within) as entries:
        for entry in entries:
            if names.fullmatch(entry.name):
                with suppress(OSError):
                    stat = entry.stat()
                    stamp = f"{stat.st_mtime_ns} {stat.st_size} {stat.st_ino}"
                    found.append((stat.st_mtime_ns, entry.name, stamp))
    return sorted(found, reverse=True)


def stamps() -> dict[str, str]:
    """List the saved games as `saved_names` does, each with the stamps of its file and notes."""
    files = {name: stamp for _, name, stamp in _latest_first(folder(), _NAME_OR_NOTES)}
    return {
        name: stamp + files.get(name + NOTES_ENDING, "")
        for name, stamp in files.items()
        if not name.endswith(NOTES_ENDING)
    }


def saved_names() -> list[str]:
    """List the saved games, the most recently changed first."""
    return [name for _, name, _ in _latest_first(folder())]


def saved_games() -> dict[str, str | None]:
    """List the same names, each with its game's id. Sheets and damaged files do not say."""
    within = folder()
    return {name: _game_in(within, name, changed) for changed, name, _ in _latest_first(within)}


@lru_cache(maxsize=20_000)
def _game_in(within: Path, name: str, changed: int) -> str | None:
    with suppress(OSError), (within / name).open("rb") as file:
        if found := re.search(rb'"game": "(\w+)"', file.read(200)):
            return found[1].decode()
    return None


class WatchedFile:
    """A file that remembers what it last held, so that two tabs cannot undo each other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: bytes | None = None

    def read(self) -> bytes:
        self._seen = read_bytes(self.path)
        return self._seen

    @property
    def is_stale(self) -> bool:
        return (read_bytes(self.path) if self.path.is_file() else None) != self._seen

    def forget(self) -> None:
        self._seen = None

    def remove(self) -> None:
        patiently(partial(self.path.unlink, missing_ok=True))
        self.forget()

    def write(self, data: bytes) -> None:
        if self.is_stale:
            raise ChangedElsewhere(
                "This game was changed in another tab. Here is its latest state."
            )
        with suppress(OSError):  # the write will then say what is wrong
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(self.path, data)
        self._seen = data


class Saved(WatchedFile):
    """The file that holds a game's moves."""

    def __init__(self, name: str, deleted: bool = False) -> None:
        if not _NAME.fullmatch(name):  # the name comes from an address bar
            raise RecordError(f"There is no saved game {quoted(name)}.")
        super().__init__((_deleted() / name if deleted else folder()) / name)
        self.name = name

    @classmethod
    def new(cls, kind: str, ending: str = ".json", label: str = "", origin: bytes = b"") -> "Saved":
        """`label` is the name of the file that the game came from, and `origin` its contents."""
        words = re.sub(r"[^\w .-]+", " ", unicodedata.normalize("NFC", label)).split()
        label = " ".join(words)[-_LABEL_LENGTH:]
        name = f"{kind}-{datetime.now():{_BEGAN}}-{_mark(origin or secrets.token_bytes())}"
        saved = cls(f"{name}-{label}{ending}" if label else name + ending)
        return cls.new(kind, ending, label) if saved.path.exists() or saved.is_deleted else saved

    def _part(self, part: str) -> str:
        found = _PARTS.fullmatch(self.name)
        return (found[part] or "") if found else ""

    @property
    def label(self) -> str:
        return self._part("label")

    @property
    def plain_title(self) -> str:
        """What the game is called until it is given a title."""
        with suppress(ValueError):
            return self.label or f"{datetime.strptime(self._part('began'), _BEGAN):{_DAY}}"
        with suppress(OSError):
            return f"{datetime.fromtimestamp(self.path.stat().st_mtime):{_DAY}}"
        return self.name

    @property
    def is_stale(self) -> bool:
        """A game whose file is gone is written again by the tab that goes on with it."""
        return self.path.is_file() and super().is_stale

    def is_kind(self, kind: str) -> bool:
        return self.name.startswith(f"{kind}-")

    def read(self) -> bytes:
        if self.is_deleted:
            raise PropheciesError("That game was deleted. Replay has it under Deleted games.")
        if not self.path.exists():
            raise RecordError(f"There is no saved game {quoted(self.name)}.")
        return super().read()

    @property
    def is_deleted(self) -> bool:
        return not self.path.exists() and (_deleted() / self.name / self.name).exists()

    def write(self, data: bytes) -> None:
        if self.is_deleted:  # a tab has gone on with it, and its notes belong with it
            restore(self.name)
        super().write(data)


def came_from(origin: bytes, names: Iterable[str]) -> list[str]:
    """Pick the games that began as a file with these contents."""
    mark = _mark(origin)
    return [name for name in names if mark in name and Saved(name)._part("mark") == mark]


def _mark(data: bytes) -> str:
    return sha256(data).hexdigest()[:6]


def _deleted() -> Path:
    return folder() / ".deleted"


def deleted_names() -> list[str]:
    """List the games that can be restored, the most recently deleted first."""
    return [name for _, name, _ in _latest_first(_deleted())]


def delete(name: str, along: Iterable[str] = ()) -> None:
    """Set a game aside with its notes and these other files, and drop what has lain there long."""
    files = (folder() / file for file in (Saved(name).name, name + NOTES_ENDING, *along))
    _move([path for path in files if path.exists()], _deleted() / name)
    for when, old, _ in _latest_first(_deleted()):
        if time.time() - when / 1e9 > DAYS_DELETED * 24 * 60 * 60:
            shutil.rmtree(_deleted() / old, ignore_errors=True)


def restore(name: str) -> None:
    aside = Saved(name, deleted=True).path.parent
    files = list(aside.glob("*"))
    if any((folder() / path.name).exists() for path in files):
        raise PropheciesError("That would overwrite what has been saved for this game since.")
    _move(files, folder())
    with suppress(OSError):
        aside.rmdir()


def _move(files: Iterable[Path], to: Path) -> None:
    try:
        for path in files:
            to.mkdir(parents=True, exist_ok=True)
            patiently(partial(path.replace, to / path.name))
    except OSError as error:
        raise RecordError(f"The game's files cannot be moved: {error.strerror}.") from None
