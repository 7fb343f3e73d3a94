"""The files in what a school's system hands over: folders, zip files, and zip files in those."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.site.homework import hand_in

MAX_FILES = 5_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_DEPTH = 3  # of zip files within each other

_INNER_SHARE = 20  # a zip within a zip is one pupil's, and must not use up the class's limits
_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_DOCUMENT = {"[Content_Types].xml", "mimetype"}  # Word's and LibreOffice's files are zip files too
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_APPLE_DOUBLE = b"\0\x05\x16\x07"  # begins the twin that a Mac adds to each file


class Found(NamedTuple):
    name: str
    content: bytes = b""  # cut short just past the limit of a hand-in
    fault: Words = ""


class TooMuch(RecordError):
    """All of it is refused, since a table that lacks some pupils would pass for a whole one."""


class Collection:
    def __init__(self, skipped: Iterable[Path] = ()) -> None:
        self.found: list[Found] = []
        self._seen = {path.resolve() for path in skipped}
        self._entries = self._bytes = 0

    def add_path(self, path: Path) -> None:
        with self._naming(str(path)):
            if (real := path.resolve()) in self._seen:
                return
            self._seen.add(real)
            self._spend(entries=1)
            if path.is_dir():
                for within in sorted(path.iterdir()):
                    self.add_path(within)
            elif path.is_file():
                with path.open("rb") as file:
                    self._add(str(path), file.read(hand_in.MAX_BYTES + 1), lambda: file)
            else:
                raise RecordError("There is no such file or folder.")

    def add_file(self, name: str, read: Callable[[], bytes]) -> None:
        with self._naming(name):
            self._add(name, data := read(), lambda: io.BytesIO(data))

    def _add(self, name: str, start: bytes, whole: Callable[[], IO[bytes]], depth: int = 0) -> None:
        self._spend(size=len(start))
        if start.startswith(_APPLE_DOUBLE) or PurePosixPath(name).name in _LITTER:
            return
        if not start.startswith(_ZIP):
            self.found.append(Found(name, start))
        elif depth == MAX_DEPTH:
            raise RecordError(
                Message(
                    "It passes the limit of {most} zip files within each other.", most=MAX_DEPTH
                )
            )
        else:
            with zipfile.ZipFile(whole()) as archive:
                self._unpack(name, archive, depth + 1)

    def _unpack(self, name: str, archive: zipfile.ZipFile, depth: int) -> None:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if not members or _DOCUMENT & set(archive.namelist()):
            raise RecordError(hand_in.OTHER_KIND)
        share = 1 if depth == 1 else _INNER_SHARE
        files, size = MAX_FILES // share, MAX_UNPACKED_BYTES // share
        to_read = sum(min(member.file_size, hand_in.MAX_BYTES) for member in members)
        if len(members) > files or to_read > size:
            limit = Message("It passes the limit of {files:,} files, or of {size} MB.")
            raise RecordError(limit.filled(files=files, size=size // 10**6))
        self._spend(entries=len(members))
        for member in members:
            with self._naming(within := f"{name}/{member.filename}"):
                self._member(within, archive, member, depth)

    def _member(self, name: str, archive: zipfile.ZipFile, at: zipfile.ZipInfo, depth: int) -> None:
        def whole() -> IO[bytes]:
            if at.file_size > (most := MAX_UNPACKED_BYTES // _INNER_SHARE):
                raise RecordError(Message("It passes the limit of {size} MB.", size=most // 10**6))
            self._spend(size=at.file_size)  # zipfile never unpacks more than is declared
            return io.BytesIO(archive.read(at))

        with archive.open(at) as file:
            start = file.read(hand_in.MAX_BYTES + 1)
        self._add(name, start, whole, depth)

    def _spend(self, entries: int = 0, size: int = 0) -> None:
        self._entries, self._bytes = self._entries + entries, self._bytes + size
        if self._entries > MAX_FILES or self._bytes > MAX_UNPACKED_BYTES:
            raise TooMuch(
                Message(
                    "That is more than the limit of {files:,} files, or of {size} MB to read. Put "
                    "the hand-ins into a folder of their own.",
                    files=MAX_FILES,
                    size=MAX_UNPACKED_BYTES // 10**6,
                )
            )

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        """A file that cannot be read spoils no other."""
        try:
            yield
        except TooMuch:
            raise
        except RecordError as error:
            self.found.append(Found(name, fault=error.words))
        except Exception as error:  # zipfile and its codecs have no one class for damaged files
            fault = Message("It cannot be read: it is damaged, or has a password.")
            if reason := getattr(error, "strerror", None):
                fault = Message("It cannot be read: {reason}.", reason=reason)
            self.found.append(Found(name, fault=fault))
