"""Which saved games there are, with each game once, and adding one from a file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Notes
from prophecies.files import formats, old_copies
from prophecies.files.saved_game import SavedGame, with_changes
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare
from prophecies.tables import library
from prophecies.tables.library import ENTERED, OPENED, PUZZLE, Saved

_Moves: TypeAlias = tuple[tuple[int, str], ...]


def own_names(game: str) -> list[str]:
    """List one game's saved names. Sheets, and files too damaged to say, go with the first."""
    copies = old_copies.owners()
    return [
        name
        for name, found in library.saved_games().items()
        if (found if found in catalog.GAMES else catalog.DEFAULT_GAME) == game
        and name not in copies
    ]


def _moves(record: Record) -> _Moves:
    return tuple((event.seat, event.move) for event in record.events if event.seat is not None)


def _glance(saved: Saved) -> Record:
    """A record need not be played through just to be compared."""
    data = saved.read()
    with suppress(PropheciesError, UnicodeError):
        return storage.loads(data.decode())
    return formats.read(data).record


def counted_games(game: str) -> list[Saved]:
    """List the games for standings: no puzzle, and no sample that is here only for its notes."""
    samples = [(record.players, _moves(record)) for record in bundled.sample_records().values()]

    def counts(saved: Saved) -> bool:
        with suppress(PropheciesError, UnicodeError):  # the season says what is wrong with it
            record = storage.loads(saved.read().decode())
            return bool(saved.label) or (record.players, _moves(record)) not in samples
        return True

    games = map(Saved, own_names(game))
    return [saved for saved in games if not saved.is_kind(PUZZLE) and counts(saved)]


class Kept(NamedTuple):
    game: SavedGame
    remark: str = ""


def keep(label: str, ending: str, data: bytes) -> Kept:
    """Keep the game of a file. One that is here already stays one, unless their notes clash."""
    reading = formats.read(data)
    theirs = reading.record
    same = sorted(_same_games(reading, data), key=lambda found: found[0].written() != data)
    for game, mine in same:
        if _notes(theirs) == _notes(mine):
            return Kept(game, "You have this game already. Here it is.")
        # A record with notes may be a backup, and must show as it is.
        if (ending != ".json" or not _notes(theirs)) and _has_all(mine, theirs):
            return Kept(game, "You have this game already. Here it is, with your notes.")
    for game, mine in same:
        if _has_all(theirs, mine):
            game.save(replace(theirs, title=mine.title or theirs.title))
            return Kept(game, "You have this game already. The file's notes are restored to it.")
    saved = Saved.new(OPENED if ending == ".json" else ENTERED, ending, label)
    saved.write(data)
    clash = "You also have this game with other notes. Both are kept, and count once."
    return Kept(SavedGame(saved.name), clash if same else "")


def _has_all(record: Record, other: Record) -> bool:
    """Say whether a record holds every note of another."""
    return _notes(with_changes(record, other)) == _notes(record)


def _notes(record: Record) -> dict[int, Notes]:
    return {step: notes for step, notes in enumerate(record.all_notes) if notes != Notes()}


def _game_alone(record: Record) -> Record:
    return replace(record, events=bare(record.events), notes=Notes(), title="")


def _same_games(reading: Reading, data: bytes) -> Iterator[tuple[SavedGame, Record]]:
    record = reading.record
    samples = bundled.sample_records().items()
    games = [SavedGame.of_sample(n) for n, r in samples if r != record and _may_be(record, r)]
    for name in own_names(record.game):
        with suppress(PropheciesError):
            other = _glance(Saved(name))
            if _may_be(record, other):
                games.append(SavedGame(name))
    for game in games:
        with suppress(PropheciesError):
            mine = game.read()
            # Slips and warnings rest on cells that no record holds.
            odd = reading.slips or reading.warnings or mine.slips
            if _game_alone(mine.record) == _game_alone(record) and (
                not odd or game.written() == data
            ):
                yield game, mine.record


def _may_be(record: Record, other: Record) -> bool:
    """A game under way is shown without its secret moves, such as sealed bids."""
    known = {move for move in _moves(record) if "?" not in move[1]}
    unseen = len(other.events) - len(record.events)
    alike = record.names == other.names and 0 <= unseen <= len(record.players)
    return alike and known <= set(_moves(other))
