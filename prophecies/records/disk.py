"""Reading within the size limit, and writing all or nothing."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from prophecies.core.errors import RecordError
from prophecies.records.limits import MAX_BYTES, check_size


def read_bytes(path: Path) -> bytes:
    """Read a file. The error names no path, since the caller knows how to name the file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RecordError("There is no such file.") from None
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise RecordError(f"The file cannot be read: {reason}.") from None
    check_size(len(data))
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old one or the new one."""
    path = Path(os.path.realpath(path))  # write through a link rather than over it
    partial = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        reason = error.strerror if path.parent.is_dir() else "its folder does not exist"
        raise RecordError(f"{path.name} cannot be written: {reason}.") from None
