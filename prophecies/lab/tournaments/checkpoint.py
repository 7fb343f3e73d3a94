"""The standings of a tournament under way, kept on disk so that it can resume."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from platformdirs import user_cache_path

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.lab.tournaments.schedule import Plan
from prophecies.lab.tournaments.standings import Standings
from prophecies.records.disk import write_bytes
from prophecies.records.shapes import shape, shaped
from prophecies.records.storage import parse_json
from prophecies.records.typed import shape_of

FORMAT = "prophecies-tournament"
VERSION = 1
_HEAD = shape({"format": FORMAT, "version": VERSION})


def cache_folder() -> Path:
    return Path(os.environ.get("PROPHECIES_CACHE") or user_cache_path("prophecies")) / "tournaments"


def dumps(standings: Standings) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION, **asdict(standings)}).encode()


def loads(data: bytes) -> Standings | None:
    """Return None for anything damaged or newer: the games can be played again."""
    with suppress(RecordError, UnicodeError):
        fields = shaped(parse_json(data.decode()), _HEAD, FORMAT)
        standings: Standings = shaped(fields, shape_of(Standings), FORMAT)
        return standings
    return None


class Checkpoint:
    """Named after all that decides the result, so that a changed bot starts afresh."""

    def __init__(self, plan: Plan, save: Path | None) -> None:
        from importlib.metadata import version

        self._plan, self._save = plan, save
        key = f"{plan.fingerprint} {version('prophecies')} {save.resolve() if save else None!a}"
        if (revision := catalog.kit_for(plan.game).engine.revision) > 1:
            key += f" {revision}"
        self._path = cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"

    def read(self) -> Standings:
        with suppress(OSError):
            found = loads(self._path.read_bytes())
            if found and len(found.scores) == len(self._plan.entrants) and self._kept(found.games):
                return found
        return Standings.blank(len(self._plan.entrants))

    def _kept(self, games: int) -> bool:
        """Say whether the records of the games already played are still there."""
        save = self._save
        return not save or all((save / self._plan.file_name(n)).exists() for n in range(games))

    def write(self, standings: Standings) -> None:
        with suppress(OSError, RecordError):  # a read-only home only costs the resuming
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(self._path, dumps(standings))

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
