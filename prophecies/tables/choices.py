"""What a person chose on a page and expects to find again, such as the coach and the pace."""

import json
from contextlib import suppress
from pathlib import Path

from prophecies.core.errors import RecordError
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.tables.library import folder

VERSION = 1


def _path() -> Path:
    return folder().parent / "choices.json"


def recalled() -> dict[str, str]:
    """A file that cannot be read only brings back the defaults."""
    with suppress(RecordError, ValueError, TypeError, KeyError, AttributeError):
        return {
            name: str(value) for name, value in json.loads(read_bytes(_path()))["choices"].items()
        }
    return {}


def remember(name: str, value: str) -> None:
    stored = {"version": VERSION, "choices": {**recalled(), name: value}}
    with suppress(RecordError, OSError):  # the page's address still holds the choice
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_bytes(_path(), json.dumps(stored).encode())
