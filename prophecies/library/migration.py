"""Brings in what was stored before games had ids. The old files are never changed or removed.

Each game is written whole, and the list of what is done comes last, so a run that is killed is
simply made again.
"""

import json
import os
import shutil
import weakref
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library.games import FILE_NAME, Library
from prophecies.library.home import Home
from prophecies.library.old_files import OldGame, old_games
from prophecies.library.saved import DELETED, SAMPLE
from prophecies.records.disk import write_bytes
from prophecies.records.shapes import by_key, shape, shaped

VERSION = 2  # of the games folder
_DONE = ".migrated.json"
_DONE_SHAPE = shape({"version": VERSION, "ids": by_key(str)})
_PATIENCE = 300  # seconds, while another page brings in a large folder


def opened(home: Home) -> Library:
    """Return the saved games. This is the one place where old ones are brought in."""
    old, library = home.path / "games", Library(home.path / "games")
    try:
        _migrate(old, library)
    except (RecordError, OSError):  # the folder is read-only or full, so show it from a copy
        library = Library(Path(mkdtemp(prefix="prophecies-"), "games"))
        weakref.finalize(library, shutil.rmtree, library.folder.parent, ignore_errors=True)
        with suppress(RecordError, OSError):
            _copy_new_files(old, library.folder)
            _migrate(old, library)
        library.refusal = Message(
            "Nothing can be saved, as {folder} cannot be written to.", folder=str(old)
        )
        home.tell(library.refusal)
    return library


def _copy_new_files(folder: Path, to: Path) -> None:
    for path in (*folder.glob("*.json"), *folder.glob(f"{DELETED}/*.json")):
        if path.name != _DONE and not FILE_NAME.fullmatch(path.name):
            continue
        (copy := to / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        os.utime(copy, (path.stat().st_mtime,) * 2)


def _migrate(old: Path, library: Library) -> None:
    if not _waiting(old, library):
        return
    with library.lock(_PATIENCE):
        for folder, names in _waiting(old, library).items():  # another may have been quicker
            for game in old_games(folder, names, index=old / ".old-copies.json"):
                _write(library, game, is_deleted=folder != old)
                library.old_names |= dict.fromkeys(game.names, game.id)
        done = {"version": VERSION, "ids": library.old_names}
        write_bytes(library.folder / _DONE, json.dumps(done).encode())


def _waiting(old: Path, library: Library) -> dict[Path, list[str]]:
    """Read the list of what is done, and return the other files, by folder."""
    with suppress(OSError, ValueError, RecordError):  # then each game is found to be there
        done = json.loads((library.folder / _DONE).read_bytes())
        library.old_names = shaped(done, _DONE_SHAPE, _DONE)["ids"]
    waiting = {}
    for folder in filter(Path.is_dir, (old, *old.glob(f"{DELETED}/*/"))):
        names = set(os.listdir(folder)).difference(library.old_names)  # noqa: PTH208 (quicker)
        if games := sorted(filter(_is_old, names)):
            waiting[folder] = games
    return waiting


def _is_old(name: str) -> bool:
    is_game = name.endswith((".json", ".csv", ".notes")) and not name.startswith(".")
    return is_game and not FILE_NAME.fullmatch(name)


def _write(library: Library, game: OldGame, is_deleted: bool) -> None:
    if saved := library.get(game.id):
        if saved.kind != SAMPLE or not game.reading or (is_deleted and saved.path.exists()):
            return
        if saved.path.exists():
            with suppress(PropheciesError), saved.editing():
                mine = saved.read().record
                saved.save(with_notes_of(mine, mine, game.reading.record))
            return
    saved = library.file(game.game, game.kind, game.id)
    path = saved.path.parent / DELETED / saved.path.name if is_deleted else saved.path
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_bytes(path, formats.packed(game.reading) if game.reading else game.unread)
    os.utime(path, (game.changed,) * 2)  # the list keeps its order
