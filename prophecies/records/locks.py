"""A lock between threads and processes, which a killed process lets go of."""

import sqlite3
from contextlib import suppress
from pathlib import Path


class FileLock:
    """SQLite's own lock on an empty file, since that works alike on every system."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: sqlite3.Connection | None = None

    def take(self, patience: float = 0) -> bool:
        """Return False only if another still holds it. Where no lock can be made, go without."""
        try:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
            self._held = sqlite3.connect(self._path, timeout=patience, isolation_level=None)
            self._held.execute("PRAGMA journal_mode=OFF")  # so that it needs no room on the disk
            self._held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.close()
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def close(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
