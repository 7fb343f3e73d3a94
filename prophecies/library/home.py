"""The data folder. A page is handed one, and so needs to know no path."""

import json
import math
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from voluptuous import Schema

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.records.disk import clear_parts, parts_in, read_bytes, write_bytes
from prophecies.records.locks import locked
from prophecies.records.shapes import shape, shaped, whole
from prophecies.records.storage import parse_json

_VERSIONED = shape({"version": whole})
LOCK = ".lock"


class Home:
    def __init__(self, path: Path | None = None) -> None:
        """The default is the user's data folder. A read-only one can still be read."""
        self.path = path or Path(os.environ.get("PROPHECIES_HOME") or user_data_path("prophecies"))
        self.notices: list[Words] = []  # for the next page that is drawn
        with suppress(OSError):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.stat().st_mode & stat.S_ISVTX:  # a folder such as /tmp is not ours
                self.path.chmod(0o700)
        self._clear_killed_saves()

    def _clear_killed_saves(self) -> None:
        for folder in (self.path / "lessons", self.path / "games" / ".seasons"):
            clear_parts(folder)
        with suppress(OSError, RecordError):
            for folder in filter(parts_in, (self.path, self.path / "games")):
                with locked(self.path / LOCK, patience=0):  # which every writer there holds
                    clear_parts(folder, older_than=-math.inf)

    def tell(self, notice: Words) -> None:
        if notice not in self.notices:
            self.notices.append(notice)


class SmallFile:
    """A JSON object with a `version`, such as the learner's progress. Tabs may share it."""

    def __init__(self, home: Home, name: str, version: int, schema: Schema) -> None:
        """`schema` takes every version up to `version`."""
        self._home, self._path = home, home.path / name
        self._version, self._schema = version, schema

    def read(self) -> dict[str, Any]:
        """Return what is stored, or nothing. A damaged file is set aside, with a notice."""
        return self._stored() or {}

    def change(self, edit: Callable[[dict[str, Any]], dict[str, Any]]) -> bool:
        """Store what `edit` makes of the latest contents. A failure is told, and gives False."""
        try:
            with locked(self._home.path / LOCK):
                if (old := self._stored()) is None:
                    return False
                if (new := {**edit(old), "version": self._version}) != old:
                    write_bytes(self._path, json.dumps(new).encode())
        except RecordError as error:
            self._home.tell(error.words)
            return False
        return True

    def _stored(self) -> dict[str, Any] | None:
        """None: the file is there, and is not ours to overwrite."""
        name = self._path.name
        if not self._path.exists():
            return {}
        try:
            data = parse_json(read_bytes(self._path).decode("utf-8-sig"))
            if shaped(data, _VERSIONED, name)["version"] <= self._version:
                return dict(shaped(data, self._schema, name))
        except (RecordError, UnicodeError):
            return self._set_aside()
        newer = Message("{file} is of a newer version, and is left as it is. Upgrade prophecies.")
        self._home.tell(newer.filled(file=name))
        return None

    def _set_aside(self) -> dict[str, Any] | None:
        name = self._path.name
        aside = self._path.with_stem(f"{self._path.stem}-damaged-{time.time_ns()}")
        try:
            self._path.rename(aside)
        except OSError:
            self._home.tell(
                Message("{file} is damaged, and its folder cannot be written to.", file=name)
            )
            return None
        damaged = Message("{file} was damaged. It is kept as {copy}, and a new one begins.")
        self._home.tell(damaged.filled(file=name, copy=aside.name))
        return {}
