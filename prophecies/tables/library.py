"""The games kept on this computer, one file each."""

import os
import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.records.disk import read_bytes, write_bytes

# A file's name begins with where the game came from.
PLAYED, ENTERED, STUDIED, PUZZLE = "played", "entered", "studied", "puzzle"
_NAME = re.compile(r"[\w-][\w .-]*\.(json|csv)")


class ChangedElsewhere(PropheciesError):
    """Another tab has saved the same game since this one read it."""


def folder() -> Path:
    return Path(os.environ.get("PROPHECIES_HOME") or user_data_path("prophecies")) / "games"


def saved_names() -> list[str]:
    """List the saved games, the most recently changed first."""
    changed = {}
    for path in folder().glob("*"):
        if _NAME.fullmatch(path.name):
            with suppress(OSError):
                changed[path.name] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


class Saved:
    """One saved game. It remembers what it last saw, so that two tabs cannot undo each other."""

    def __init__(self, name: str) -> None:
        if not _NAME.fullmatch(name):  # the name comes from an address bar
            raise RecordError(f"There is no saved game {quoted(name)}.")
        self.name = name
        self.path = folder() / name
        self._seen: bytes | None = None

    @classmethod
    def new(cls, kind: str, ending: str = ".json") -> "Saved":
        return cls(f"{kind}-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}{ending}")

    def is_kind(self, kind: str) -> bool:
        return self.name.startswith(f"{kind}-")

    @property
    def game(self) -> str | None:
        """The game's id, from a look at the top of a record that we wrote."""
        with suppress(OSError), self.path.open("rb") as file:
            if found := re.search(rb'"game": "(\w+)"', file.read(200)):
                return found[1].decode()
        return None

    def read(self) -> bytes:
        if not self.path.exists():
            raise RecordError(f"There is no saved game {quoted(self.name)}.")
        self._seen = read_bytes(self.path)
        return self._seen

    @property
    def is_stale(self) -> bool:
        return self.path.is_file() and read_bytes(self.path) != self._seen

    def write(self, data: bytes) -> None:
        if self.is_stale:
            raise ChangedElsewhere(
                "This game was changed in another tab. Here is its latest state."
            )
        with suppress(OSError):  # the write will then say what is wrong
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(self.path, data)
        self._seen = data
