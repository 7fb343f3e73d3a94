"""The classes that one server holds. Each is a file of its own, with its own code and key."""

import hashlib
import re
import secrets
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.messages import Message, Words
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store, files_of, new_code, new_key
from prophecies.live.model.trouble import StoreError, explaining
from prophecies.records.record import name_key

FOLDER = "classes"
FIRST = "classroom.sqlite"  # beside that folder, where earlier releases kept their one class
MAX_CLASSES = 100
MAX_NAME = 40
MAX_BACKUP_BYTES = 200_000_000


@contextmanager
def only_server(data: Path) -> Iterator[None]:
    """Two servers of one file would each move for the bots. A killed one lets go too."""
    lock = FileLock(path := data.with_name(f"{data.name}.lock"), mode=0o600)
    with explaining(path):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            busy = Message(
                "{file} is in use by another server. Stop that one first, or give this one a "
                "file of its own with --data.",
                file=str(data),
            )
            raise PropheciesError(busy) from None
    try:
        yield
    finally:
        lock.release()


def id_of(room: Room) -> str:
    """Name a class in an address. This is no secret."""
    return hashlib.sha256(room.settings.key.encode()).hexdigest()[:10]


def _name_by_file(path: Path) -> Words:
    return Message("My class") if path.name == FIRST else path.stem


def name_of(room: Room) -> Words:
    return room.settings.name or _name_by_file(room.store.path)


def uploads_of(path: Path) -> Path:
    """Return the data folder of a class's teacher who is not the host."""
    return path.with_name(f"{path.name}-files")


def read_backup(name: str, data: bytes) -> Store:
    """Open an uploaded backup, and make sure that it can be taught from. This can take seconds."""
    damaged = RecordError(
        Message("{file} is damaged, or is no backup of a class. Choose another file.", file=name)
    )
    try:
        store = Store(Path(name), data)
        store.check()
        room = Room(store)
        _ = room.history(), room.step
    except StoreError:  # its advice is for the file that a server was started with
        raise damaged from None
    if room.settings.club:
        raise RecordError(Message("{file} holds a club, and not a class.", file=name))
    if not (room.settings.code and room.settings.key):
        raise damaged
    return store


class Classes:
    """With no `folder` there is one class, whose file was named on the command line."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.rooms: dict[str, Room] = {}  # by id
        self.unread: dict[Path, Words] = {}  # the files that cannot be opened, and why
        self.deleted: set[str] = set()  # the ids, since the server began
        self.notices: dict[str, list[Words]] = defaultdict(list)  # by id; "" is for the list
        self.on_opening: Callable[[Room], None] = lambda room: None
        self.on_leaving: Callable[[Room], None] = lambda room: None  # it is gone, or replaced
        self._held: dict[Path, ExitStack] = {}

    def open(self, path: Path, is_club: bool = False) -> Room:
        with ExitStack() as held:
            with explaining(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(only_server(path))
            room = Room(held.enter_context(closing(Store(path))))
            if (room.everyone or room.settings.sitting) and room.settings.club != is_club:
                other = Message("{file} holds a class. Choose another file with --data.")
                if room.settings.club:
                    other = Message("{file} holds a club. Choose another file with --data.")
                raise PropheciesError(other.filled(file=path.name))
            self._add(room)
            self._held[path] = held.pop_all()
        return room

    def open_folder(self) -> None:
        """One file that cannot be opened keeps no other class from its lesson."""
        assert self.folder
        self._held[self.folder] = held = ExitStack()
        held.enter_context(only_server(self.folder))
        first, others = self.folder.with_name(FIRST), self.folder.glob("*.sqlite")
        # A file that was copied by hand comes after its twin, which so keeps its link.
        paths = sorted(filter(Path.is_file, others), key=lambda path: (not _is_ours(path), path))
        for path in [first, *paths] if first.exists() or not paths else paths:
            try:
                self.open(path)
            except PropheciesError as error:
                self.unread[path] = error.words

    def _add(self, room: Room) -> None:
        """A copy of a class gets a code and a key of its own."""
        while id_of(room) in self.rooms or self.with_code(room.settings.code):
            room.change(replace(room.settings, code=new_code(), key=new_key()))
        room.store.set_all_away()
        room.refresh()
        room.history()  # now, and not while others play
        self.on_opening(room)
        self.rooms[id_of(room)] = room
        self.deleted.discard(id_of(room))

    def with_code(self, code: str) -> Room | None:
        given = code.encode(errors="replace")
        rooms = self.rooms.values()
        return next(
            (r for r in rooms if secrets.compare_digest(given, r.settings.code.encode())), None
        )

    def _free_name(self, text: str, own: Room | None = None) -> str:
        name = " ".join(text.split())
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            raise PropheciesError(
                Message("A class's name has 1 to {most} visible characters.", most=MAX_NAME)
            )
        if name_key(name) in self._names(own):
            raise PropheciesError(
                Message("There is a class called {name} already.", name=quoted(name))
            )
        return name

    def _names(self, but: Room | None = None) -> set[str]:
        return {name_key(str(name_of(room))) for room in self.rooms.values() if room is not but}

    def rename(self, room: Room, name: str) -> None:
        room.change(replace(room.settings, name=self._free_name(name, room)))

    def _new_file(self, copy: Store | None = None) -> Room:
        assert self.folder
        if len(self.rooms) >= MAX_CLASSES:
            raise PropheciesError(
                Message("A server holds up to {most} classes. Delete one first.", most=MAX_CLASSES)
            )
        path = self.folder / f"class-{secrets.token_hex(4)}.sqlite"  # a name may be a person's
        try:
            with closing(Store(path)) as store:
                if copy:
                    store.replace_with(copy)
        except PropheciesError:
            _remove(path)
            raise
        return self.open(path)

    def create(self, name: str) -> Room:
        name, room = self._free_name(name), self._new_file()
        self.rename(room, name)
        return room

    def bring_back(self, backup: Store) -> Room:
        """Add a backup as a class. If its class is still here, that one is left as it is."""
        old = backup.settings()
        name = base = str(old.name or _name_by_file(backup.path))[:MAX_NAME]
        for number in range(2, MAX_CLASSES + 2):
            if name_key(name) in self._names():
                name = f"{base[: MAX_NAME - 6]} ({number})"
        backup.change(old, replace(old, name=name))
        return self._new_file(backup)

    def put_back(self, room: Room, backup: Store) -> None:
        """Replace all that a class holds. Its link stays, and so does its code among others'."""
        now, old = room.settings, backup.settings()
        code = now.code if self.folder else old.code
        backup.change(old, replace(old, key=now.key, code=code, name=now.name, host=now.host))
        room.store.replace_with(backup)
        self.rooms.pop(id_of(room), None)
        self.on_leaving(room)
        self._add(Room(room.store))
        self.notices[id_of(room)].append(Message("The backup is put back."))

    def delete(self, room: Room) -> None:
        """Leave no name on the disk, or raise. A class that was named with --data begins anew."""
        path, own, name = room.store.path, id_of(room), room.settings.name
        _remove_uploads(path)
        try:
            room.store.erase()
        except PropheciesError:  # so that it can be found, and deleted again
            room.refresh()
            room.change(replace(room.settings, name=name))
            raise
        room.refresh()
        if self.folder:
            self.on_leaving(self.rooms.pop(own))
            self.deleted.add(own)
            self._held.pop(path).close()
            said = Message("The class and all its data are deleted.")
            try:
                _remove(path)
            except PropheciesError:
                said = Message(
                    "The class is deleted. Its empty file {file} is left.", file=path.name
                )
            self.notices[""].append(said)

    def delete_unread(self, path: Path) -> None:
        with only_server(path):
            _remove_uploads(path)
            _remove(path)
        del self.unread[path]

    def close(self) -> None:
        while self._held:
            self._held.popitem()[1].close()


def _is_ours(path: Path) -> bool:
    return bool(re.fullmatch(r"class-\w{8}", path.stem))


@contextmanager
def _deleting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        left = Message("{file} could not be deleted, so names may be left on the disk: {cause}.")
        raise RecordError(left.filled(file=path.name, cause=error.strerror)) from None


def _remove(path: Path) -> None:
    *files, lock = files_of(path)
    for file in files:
        with _deleting(file):
            file.unlink(missing_ok=True)
    with suppress(OSError):  # it is empty, and Windows keeps one that is held
        lock.unlink()


def _remove_uploads(path: Path) -> None:
    if (folder := uploads_of(path)).exists():
        with _deleting(folder):
            shutil.rmtree(folder)
