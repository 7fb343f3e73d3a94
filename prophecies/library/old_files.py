"""Reads version 1 of the games folder, for the migration alone.

A game was a record or a CSV file. Its notes lay in a `studied-*` copy of it, or later in a
`NAME.notes` record that held only what differed from the game's own.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.events import Line, Notes
from prophecies.files import formats
from prophecies.files.moving_notes import Version, matching_steps, noted, versions
from prophecies.files.same_game import Play
from prophecies.library import hidden
from prophecies.library.saved import ENTERED, OPENED, PLAYED, PUZZLE, SAMPLE
from prophecies.records import storage
from prophecies.records.disk import read_bytes
from prophecies.records.notes import both, without
from prophecies.records.reading import Reading
from prophecies.records.record import READ_ID, Record
from prophecies.records.shapes import by_key, shape, shaped

# When the game began, and the name of the file that it came from.
_NAME = re.compile(r"[a-z]+-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)-[0-9a-f]{6}(?:-(.+))?\.(?:csv|json)")
_INDEX = shape({"copies": by_key({"game": str, "joined": bool})})
_COPY, _NOTES, _REPLACES = "studied-", ".notes", "replaces"


@dataclass
class OldGame:
    names: list[str]  # its files, each of which was an address
    kind: str
    id: str
    changed: float
    reading: Reading | None
    unread: bytes = b""  # of a damaged file, which the list then names

    @property
    def game(self) -> str:
        return self.reading.record.game if self.reading else catalog.DEFAULT_GAME


def old_games(folder: Path, names: list[str], index: Path) -> list[OldGame]:
    """Return each game with all its notes. A file that fits no game is a game of its own."""
    owners = {}
    with suppress(RecordError, ValueError):
        owners = shaped(json.loads(read_bytes(index)), _INDEX, index.name)["copies"]
    games = {f"{SAMPLE}-{name}.json": _sample(name) for name in bundled.sample_records()}
    # Games come first, then the notes on them, and then the copies, which may have notes too.
    for name in sorted(names, key=lambda name: (name.startswith(_COPY), name.endswith(_NOTES))):
        first, *others = _read(folder / name)
        games |= {name: first, **{other.id: other for other in others}}
        if name.endswith(_NOTES) and _joined(games.get(name.removesuffix(_NOTES)), first, True):
            del games[name]
    for name in (name for name in names if name.startswith(_COPY) and name in games):
        copy, owner = games[name], owners.get(name)
        game = games.get(owner["game"]) if owner else _owner(copy, games)
        if game and owner and owner["joined"]:
            game.names += games.pop(name).names
        elif _joined(game, copy, False):
            del games[name]
    return [game for game in games.values() if game.names]


def _sample(name: str) -> OldGame:
    record = bundled.sample_records()[name]
    return OldGame([], SAMPLE, record.id, 0, Reading(record))


def _read(path: Path) -> Iterator[OldGame]:
    parts = _NAME.fullmatch(name := path.name)
    day, hour, minute, label = parts.groups("") if parts else [""] * 4
    kind = name.partition("-")[0]
    kind = kind if kind in (PLAYED, ENTERED, PUZZLE) and not label else OPENED
    kind = OPENED if name.endswith(_NOTES) else kind
    mark = ("" if kind == PLAYED else READ_ID) + sha256(ascii(name).encode()).hexdigest()[:16]
    data, changed = b"", 0.0
    try:
        changed, data = path.stat().st_mtime, read_bytes(path)
        readings = [found.read_as_written() for found in formats.games_in(data)]
        list(map(formats.packed, readings))  # it must be within the limit
    except (PropheciesError, OSError):
        yield OldGame([name], OPENED, mark, changed, None, data)
        return
    for number, reading in enumerate(readings):
        record = reading.record
        date = f"{day} {hour}:{minute}" if day and not label and record.date in ("", day) else ""
        record = replace(record, title=record.title or label, date=date or record.date)
        record = replace(record, id=f"{mark}-{number}" if number else mark)
        names = [f"{name} (game {number + 1})" if number else name]
        yield OldGame(names, kind, record.id, changed, replace(reading, record=record))


def _is_copy_of(copy: OldGame, game: OldGame, record: Record) -> bool:
    """A copy was named after its game's contents. A sheet had no date, and no game an id."""
    date = "" if game.kind == ENTERED else record.date
    record = replace(record, id="", date=date, revision=1)  # as each sample then was
    digest = sha256(storage.dumps(record)).hexdigest()[:12]
    return copy.names[0] == f"{_COPY}{digest}.json"


def _owner(copy: OldGame, games: dict[str, OldGame]) -> OldGame | None:
    for game in games.values():
        if not copy.reading or not game.reading or game.kind not in (PLAYED, ENTERED, SAMPLE):
            continue
        mine, theirs = game.reading.record, copy.reading.record
        if mine.names == theirs.names and Play.of(theirs).leads_to(Play.of(mine)):
            return game
    return None


def _joined(game: OldGame | None, notes: OldGame, is_patch: bool) -> bool:
    """Add the notes of a file to their game, and say whether all of them found a place."""
    if not game or not game.reading or not notes.reading or notes.reading.slips:
        return False
    record, made = game.reading.record, notes.reading.record
    if (made.game, len(made.players)) != (record.game, len(record.players)):
        return False
    own, added, is_sheet = versions(record), versions(made), bool(game.reading.written)
    try:
        if is_patch:
            if made.notes.annotations.get("notes") != {"version": 1}:
                return False
            added = versions(replace(made, notes=without(made.notes, "notes")))
            own[0] = _without_replaced(record, own[0], added)
            added = [
                Version(moves, {step: without(new, _REPLACES) for step, new in by_step.items()})
                for moves, by_step, _ in added
            ]
        elif _is_copy_of(notes, game, record):
            own = []  # the copy has them, as they were edited
        if game.kind == PLAYED and hidden.is_under_way(record):
            added = hidden.as_blind(added)
        record = noted(record, [*own, *added], is_corrected=is_sheet)
        title = made.title if is_patch and made.title else record.title
        reading = replace(game.reading, record=replace(record, title=title))
        formats.check_notes(reading)
    except PropheciesError:  # such as notes beyond the end that a corrected house rule brings
        return False
    game.reading, game.changed = reading, max(game.changed, notes.changed)
    game.names += notes.names
    return True


def _without_replaced(record: Record, own: Version, patches: list[Version]) -> Version:
    kept = dict(own.notes)
    for moves, by_step, _ in patches:
        steps = matching_steps(record, moves, is_corrected=True)
        for old, new in by_step.items():
            if (step := steps.get(old, -1)) in kept:
                kept[step] = _patched(kept[step], new)
    return Version(own.moves, kept)


def _patched(notes: Notes, new: Notes) -> Notes:
    gone = new.annotations.get(_REPLACES)
    gone = gone if isinstance(gone, dict) else {}
    return replace(
        notes,
        comment="" if notes.comment == gone.get("comment") else notes.comment,
        lines=tuple(line for line in notes.lines if _digest(line) not in str(gone.get("lines"))),
        annotations=both(without(new, _REPLACES), notes).annotations,
    )


def _digest(line: Line) -> str:
    events = json.loads(storage.dumps(Record("", (), line)))["events"]
    return sha256(json.dumps(events, sort_keys=True).encode()).hexdigest()[:12]
