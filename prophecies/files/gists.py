"""An index of the saved games, so that an upload or a search opens only those that matter."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from prophecies.core.errors import PropheciesError
from prophecies.files import formats
from prophecies.files.same_game import Play
from prophecies.records import storage
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.records.record import name_key
from prophecies.tables import library

VERSION = 1
_INDEX = ".index.json"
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
    stamp: str  # of its files when they were read
    game: str
    marks: str
    title: str
    words: str  # the title, players and comments


def gists() -> dict[str, Gist]:
    """Return the gist of each game that can be read, the most recently changed first."""
    path, known, found = library.folder() / _INDEX, dict[str, Gist](), {}
    with suppress(*_DAMAGE):
        # Not by read_bytes, since the index may outgrow the limit on a game's file.
        index = json.loads(path.read_bytes())
        if index["version"] == VERSION:
            known = {name: Gist._make(map(str, gist)) for name, gist in index["gists"].items()}
    for name, stamp in library.stamps().items():
        if name in known and known[name].stamp == stamp:
            found[name] = known[name]
        else:
            with suppress(*_DAMAGE):
                found[name] = _gist(name, stamp)
    if found != known:
        with suppress(PropheciesError):  # then they are read again
            write_bytes(path, json.dumps({"version": VERSION, "gists": found}).encode())
    return found


def resembling(play: Play, among: dict[str, Gist]) -> Iterator[str]:
    """Yield the games that may be versions of this one, without opening any."""
    sought = re.compile("|".join(_marks(play, is_sought=True)))
    return (name for name, gist in among.items() if sought.search(gist.marks))


def _marks(play: Play, is_sought: bool = False) -> list[str]:
    """A game whose moves tell too little is compared with all that have its players."""
    players = f"{crc32(repr(play.names).encode()):08x}"
    if is_sought:
        own = f"[=~]{players}" if play.is_vague else f"~{players}"
    else:
        own = f"~{players}" if play.is_vague else f"={players}"
    return [f"#{mark}" for mark in (own, *(f"{crc32(repr(m).encode()):08x}" for m in play.marks()))]


def play_of(name: str) -> Play | None:
    """Skim a saved game's moves. A record is not played through for it."""
    with suppress(*_DAMAGE):
        return _play(_skimmed(name))
    return None


def _skimmed(name: str) -> Any:
    data = read_bytes(library.folder() / name)
    is_record = data.startswith(b"{") and name.endswith(".json")
    return json.loads(data if is_record else storage.dumps(formats.read(data).record))


def _play(record: Any) -> Play:
    names = [player["name"] for player in record["players"]]
    moves = ((event["seat"], event["move"]) for event in record["events"])
    play = Play.of_moves(names, moves, record.get("date", ""))
    if not all(isinstance(move, str) for own in (*play.moves, play.chance) for move in own):
        raise TypeError
    return play


def _gist(name: str, stamp: str) -> Gist:
    record = _skimmed(name)
    play, title, comments = _play(record), record.get("title", ""), _comments(record)
    with suppress(*_DAMAGE):
        notes = json.loads(read_bytes(library.folder() / (name + library.NOTES_ENDING)))
        title, comments = notes.get("title", title), comments + _comments(notes)
    plain = library.Saved(name).plain_title
    words = name_key("\n".join([title, plain, *play.names, *comments]))
    return Gist(stamp, record["game"], "".join(_marks(play)), title or plain, words)


def _comments(notes: dict[str, Any]) -> list[str]:
    lines = (notes.get("events", ()), *notes.get("lines", ()))
    later = (event for line in lines for event in line if "comment" in event or "lines" in event)
    return [notes.get("comment", ""), *(text for event in later for text in _comments(event))]
