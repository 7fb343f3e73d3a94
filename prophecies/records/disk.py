"""Reading within the size limit, and writing all or nothing."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message
from prophecies.records.limits import MAX_BYTES, check_size

T = TypeVar("T")

_OPEN_FILES_BLOCK = os.name == "nt"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # seconds


def cache_folder() -> Path:
    """Return the folder for what can be made or fetched again."""
    return Path(os.environ.get("PROPHECIES_CACHE") or user_cache_path("prophecies"))


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses a file that is open elsewhere, as in a virus scanner for a moment."""
    if not _OPEN_FILES_BLOCK:
        return action()
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    # Translators: this is the {reason} why a file cannot be read or written.
    reason = Message("it is open in another program, or protected. Close it there and try again")
    raise PermissionError(errno.EACCES, reason)


def read_bytes(
    path: Path, most: int = MAX_BYTES, check: Callable[[int], None] = check_size
) -> bytes:
    """Read a file. The error names no path, since the caller knows how to name the file."""
    try:
        with patiently(lambda: path.open("rb")) as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise RecordError(Message("There is no such file.")) from None
    except OSError as error:
        if path.is_dir():
            raise RecordError(Message("The file cannot be read: it is a folder.")) from None
        refusal = Message("The file cannot be read: {reason}.", reason=error.strerror)
        raise RecordError(refusal) from None
    check(len(data))
    return data


def parts_in(folder: Path) -> list[Path]:
    """List the temporary files of saves that are under way, or were killed."""
    return list(folder.glob(f".{'[0-9a-f]' * 16}.part"))


def clear_parts(folder: Path, older_than: float = 60) -> None:
    """A part that is only seconds old may be another program's save."""
    with suppress(OSError):
        for part in parts_in(folder):
            if time.time() - part.stat().st_mtime >= older_than:
                part.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old one or the new one."""
    path = Path(os.path.realpath(path))  # write through a link rather than over it
    partial = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and os.name != "nt":  # where a read-only part could not be removed
            shutil.copymode(path, partial)
        patiently(lambda: partial.replace(path))
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        refusal = Message("{file} cannot be written: {reason}.", reason=error.strerror)
        if not path.parent.is_dir():
            refusal = Message("{file} cannot be written: its folder does not exist.")
        raise RecordError(refusal.filled(file=path.name)) from None
