"""The files of the latest seasons that were uploaded, so that a season's address opens it again."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from voluptuous import All, ExactSequence

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.pages.framework.controls import Upload
from prophecies.records.disk import write_bytes
from prophecies.records.shapes import by_key, shape, shaped, whole

VERSION = 1
KEPT = 10
_FOLDER = ".seasons"
_FILE = ExactSequence([str, whole, All(str, b64decode)])
_SHAPE = shape({"version": VERSION, "files": [_FILE], "encodings": by_key(str)})


def keep(games: Path, uploads: Sequence[Upload], encodings: dict[str, str]) -> str:
    """Return the key that `load` takes, or none if the files cannot be kept."""
    files = [(name, size, b64encode(content).decode()) for name, size, content in uploads]
    key, folder = sha256(repr(files).encode()).hexdigest()[:12], games / _FOLDER
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stored = {"version": VERSION, "files": files, "encodings": encodings}
        write_bytes(folder / f"{key}.json", json.dumps(stored).encode())
    except (OSError, PropheciesError):
        return ""
    with suppress(OSError):
        for old in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)[KEPT:]:
            old.unlink()
    return key


def load(games: Path, key: str) -> tuple[list[Upload], dict[str, str]]:
    if re.fullmatch("[0-9a-f]+", key):  # it comes from an address bar
        with suppress(OSError, ValueError, PropheciesError):
            stored = shaped(json.loads((games / _FOLDER / f"{key}.json").read_bytes()), _SHAPE, key)
            return [Upload(*file) for file in stored["files"]], stored["encodings"]
    raise PropheciesError(
        Message("Only the last {most} seasons are kept. Choose this one's files again.", most=KEPT)
    )
