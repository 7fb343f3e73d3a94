"""Enough of every saved game to compare it or search it, without playing it through."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from prophecies.core.errors import PropheciesError
from prophecies.files import formats
from prophecies.files.same_game import Play
from prophecies.records import storage
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.records.record import name_key
from prophecies.tables import library

VERSION = 1
_INDEX = ".sheets.json"  # a sheet is slow to read, so its gist is kept by its contents' digest
_DAMAGE = (
    PropheciesError,
    OSError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)


class Gist(NamedTuple):
    play: Play
    title: str
    words: str  # the title, players and comments


def gists(names: Iterable[str]) -> dict[str, Gist]:
    """Return the gist of each game that can be read, with the notes that lie beside it."""
    folder, found = library.folder(), {}
    known: dict[str, Gist] = {}
    with suppress(*_DAMAGE):
        # Not by read_bytes, since the index may outgrow the limit on a game's file.
        index = json.loads((folder / _INDEX).read_bytes())
        if index["version"] == VERSION:
            known = {key: Gist(Play(*play), *rest) for key, (play, *rest) in index["gists"].items()}
    sheets = {}
    for name in names:
        with suppress(*_DAMAGE):
            data = read_bytes(folder / name)
            if data.startswith(b"{") and name.endswith(".json"):
                found[name] = _gist(data)
            else:
                key = sha256(data).hexdigest()[:16]
                gist = known.get(key) or _gist(storage.dumps(formats.read(data).record))
                found[name] = sheets[key] = gist
            if (path := folder / (name + library.NOTES_ENDING)).exists():
                (play, title, words), notes = found[name], _gist(read_bytes(path))
                found[name] = Gist(play, notes.title or title, f"{words}\n{notes.words}")
    if sheets.keys() - known.keys():
        with suppress(PropheciesError):  # then they are read again
            write_bytes(folder / _INDEX, json.dumps({"version": VERSION, "gists": sheets}).encode())
    return found


def _gist(data: bytes) -> Gist:
    record = json.loads(data)
    names, title = [player["name"] for player in record["players"]], record.get("title", "")
    moves = ((event["seat"], event["move"]) for event in record["events"])
    words = [title, *names, *_comments([record, *record["events"]])]
    play = Play.of_moves(names, moves, record.get("date", ""))
    if not all(isinstance(move, str) for own in (*play.moves, play.chance) for move in own):
        raise TypeError
    return Gist(play, title, name_key("\n".join(words)))


def _comments(line: list[dict[str, Any]]) -> list[str]:
    sides = (side for event in line if "lines" in event for side in event["lines"])
    own = [event["comment"] for event in line if "comment" in event]
    return own + [comment for side in sides for comment in _comments(side)]
