"""A quick look into a saved game, for an upload or a search, which must look into all of them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event, Notes
from prophecies.core.messages import Words
from prophecies.files.same_game import Play
from prophecies.library.saved import SavedGame, title_of
from prophecies.records.record import Player, Record, name_key

_NONE = Notes()


class Skimmed(NamedTuple):
    play: Play
    title: Words
    words: str  # the stored title, players and comments, as `name_key` spells them


def skimmed(saved: SavedGame) -> Skimmed | None:
    """Checking a file takes many times as long, and is done when its game is opened."""
    with suppress(
        PropheciesError, ValueError, TypeError, LookupError, AttributeError, RecursionError
    ):
        return _skimmed(saved.contents())
    return None


@lru_cache(maxsize=2_000)
def _skimmed(contents: bytes) -> Skimmed:
    data = json.loads(contents)
    record = Record(
        data["game"],
        tuple(Player(player["name"]) for player in data["players"]),
        tuple(Event(event["seat"], str(event["move"]), _NONE) for event in data["events"]),
        options=data["options"],
        content=data.get("content", {}),
        notes=Notes(annotations=data.get("annotations", {})),
        title=data.get("title", ""),
        date=data.get("date", ""),
        id=str(data["id"]),
    )
    words = [record.title, *record.names, *_comments(data)]
    return Skimmed(Play.of(record), title_of(record), name_key("\n".join(words)))


def _comments(notes: dict[str, Any]) -> Iterator[str]:
    yield notes.get("comment", "")
    for line in (notes.get("events", ()), *notes.get("lines", ())):
        for event in line:
            if "comment" in event or "lines" in event:
                yield from _comments(event)
