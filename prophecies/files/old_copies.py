"""The first release put notes into `studied-*` copies. This finds the game that each belongs to.

The copies themselves are never changed or removed. docs/record-format.md describes the index.
"""

import json
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.files.saved_game import SavedGame, with_changes
from prophecies.records import storage
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.records.record import Record
from prophecies.tables import library
from prophecies.tables.library import ENTERED, PLAYED
from prophecies.tables.note_changes import changes, matching_steps

STUDIED = "studied"
VERSION = 1
_INDEX = ".old-copies.json"
_SAME_GAME = 0.8  # the share of a copy's moves that its game still has, after any corrections


class Owner(NamedTuple):
    game: str  # a saved name, or empty for an upload, which is a game of its own
    joined: bool  # the copy's notes have become that game's


def owners() -> dict[str, Owner]:
    """Return each copy whose game is there. Call this before a saved game can change."""
    copies = [path.name for path in library.folder().glob(f"{STUDIED}-*.json")]
    if not copies:
        return {}
    index, path = {}, library.folder() / _INDEX
    with suppress(PropheciesError, ValueError, TypeError, KeyError, AttributeError):
        stored = json.loads(read_bytes(path))["copies"]
        index = {name: Owner(str(o["game"]), bool(o["joined"])) for name, o in stored.items()}
    if unknown := [name for name in copies if name not in index]:
        games = _games()
        index |= {name: _settled(name, games) for name in unknown}
        entries = {name: owner._asdict() for name, owner in sorted(index.items())}
        with suppress(PropheciesError):  # then this is done again, to the same effect
            write_bytes(
                path, json.dumps({"version": VERSION, "copies": entries}, indent=1).encode()
            )
    return {name: index[name] for name in copies if _is_there(index[name].game)}


def resolved(name: str) -> str:
    """Return the saved name that an address leads to."""
    owner = owners().get(name)
    return owner.game if owner and owner.joined else name


def _is_there(name: str) -> bool:
    with suppress(PropheciesError):  # such as for no name at all
        game = SavedGame(name)
        return bool(game.sample) or game.file.path.exists()
    return False


def _games() -> dict[SavedGame, Record]:
    samples = map(SavedGame.of_sample, bundled.sample_paths())
    saved = (SavedGame(name) for name in library.saved_names() if not name.startswith(STUDIED))
    games = {}
    for game in (*saved, *samples):
        with suppress(PropheciesError):
            games[game] = game.read_moves().record
    return games


def _settled(name: str, games: dict[SavedGame, Record]) -> Owner:
    with suppress(PropheciesError):
        copy = SavedGame(name).read().require_no_slips(name)
        alike = {game: record for game, record in games.items() if record.names == copy.names}
        for game, record in alike.items():
            digest = sha256(storage.dumps(record)).hexdigest()[:12]
            if game.keeps_notes_apart and name == f"{STUDIED}-{digest}.json":
                game.save(with_changes(game.read().record, changes(record, copy)))
                return Owner(game.name, True)
        for game, record in alike.items():
            made_here = game.file.is_kind(PLAYED) or game.file.is_kind(ENTERED)
            if made_here and _went_on_from(record, copy):
                return Owner(game.name, False)
    return Owner("", False)


def _went_on_from(record: Record, copy: Record) -> bool:
    if record.game != copy.game or len(copy.events) <= len(copy.players):
        return False
    kit, rules = catalog.kit_for(record.game), catalog.rules_for(record)
    if (record.options, record.content) != (copy.options, copy.content):
        return False
    shared = len(matching_steps(kit, rules, copy.events, record.events)) - 1
    return shared >= _SAME_GAME * len(copy.events)
