"""Which saved games there are, with each game once, and adding one from a file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Notes
from prophecies.files import formats, old_copies
from prophecies.files.gists import gists, play_of, resembling
from prophecies.files.same_game import Likeness, Play
from prophecies.files.saved_game import SavedGame, is_finished, with_changes
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare, name_key
from prophecies.tables import library
from prophecies.tables.library import ENTERED, OPENED, PLAYED, PUZZLE, Saved

_LATEST_GAMES = 10
_HERE = "You have this game already"
_RESTORED = f"{_HERE}. The file's notes are restored to it."


def own_names(game: str) -> list[str]:
    """List one game's saved names. Sheets, and files too damaged to say, go with the first."""
    copies = old_copies.owners()
    return [
        name
        for name, found in library.saved_games().items()
        if (found if found in catalog.GAMES else catalog.DEFAULT_GAME) == game
        and name not in copies
    ]


def under_way(game: str = "") -> Iterator[tuple[Saved, Record]]:
    """Yield the unfinished games among the last played of one game, or of each. Latest first."""
    seen = Counter[str | None]()
    for name, found in library.saved_games().items():
        if name.startswith(f"{PLAYED}-") and game in ("", found):
            seen[found] += 1
            if seen[found] > _LATEST_GAMES:
                continue
            with suppress(PropheciesError):  # the list in Replay says what is wrong with it
                record = (saved := SavedGame(name)).read().record
                if saved.under_way:
                    yield Saved(name), record


def counted_games(game: str) -> dict[str, Saved]:
    """List the games for standings by title: no puzzle, and no sample here only for its notes."""
    samples = [Play.of(record) for record in bundled.sample_records().values()]
    found, games = gists(), dict[str, Saved]()
    for saved in map(Saved, own_names(game)):
        gist = found.get(saved.name)  # with none, the season says what is wrong
        if saved.is_kind(PUZZLE) or (not saved.label and play_of(saved.name) in samples):
            continue
        title = name = gist.title if gist else saved.name
        number = 1
        while name in games:
            name = f"{title} ({(number := number + 1)})"
        games[name] = saved
    return games


class Kept(NamedTuple):
    game: SavedGame
    remark: str = ""


class _Relative(NamedTuple):
    game: SavedGame
    title: str
    play: Play
    likeness: Likeness | None


def keep(label: str, ending: str, data: bytes, noted: Record | None = None) -> Kept:
    """Keep the game of a file. One that is here already stays one, if that loses nothing.

    `noted` is the same game with any notes that came beside those contents.
    """
    reading = formats.read(data)
    noted = None if noted == reading.record else noted
    origin = b"" if ending == ".json" else data  # only a sheet can be mended
    relatives = _relatives(reading.record, data, origin)
    if relatives:
        old_copies.owners()  # before a saved game can change
    for relative in relatives:
        with suppress(PropheciesError):
            has_players = set(relative.play.names) == set(map(name_key, reading.record.names))
            if has_players and (remark := _joined(relative, reading, data, origin)):
                is_restored = noted and _restore_notes(relative.game, noted)
                return Kept(relative.game, _RESTORED if is_restored else remark)
    saved = Saved.new(ENTERED if origin else OPENED, ending, label, origin)
    saved.write(data)
    if noted:
        (game := SavedGame(saved.name)).read()
        game.save(noted)
    other = next(
        (r for r in relatives if not r.game.sample and not r.game.file.is_kind(PUZZLE)), None
    )
    if other is None:
        return Kept(SavedGame(saved.name))
    remark = f"This looks like the same game as “{other.title}”"
    if other.likeness is Likeness.SAME:
        remark = f"You also have this game as “{other.title}”. Both are kept, and count once."
    elif other.likeness is Likeness.RESPELLED:
        remark += ", but for one name. Both are kept, and count once."
    elif other.likeness is Likeness.RENAMED:
        remark += ", under other names. Both are kept and counted, so delete one if it is."
    else:
        remark += ", though some moves differ. Both are kept."
    return Kept(SavedGame(saved.name), remark)


def _restore_notes(game: SavedGame, backup: Record) -> bool:
    """Add a backup's notes to its game. Return whether any was missing."""
    mine = game.read().record
    merged = with_changes(mine, replace(backup, title=mine.title or backup.title))
    if merged != mine:
        game.save(merged)
    return merged != mine


def _relatives(record: Record, data: bytes, origin: bytes) -> list[_Relative]:
    """List the games that this may be a version of, the closest first."""
    play = Play.of(record)
    found = [
        _Relative(SavedGame.of_sample(name), "", play, Likeness.SAME)
        for name, sample in bundled.sample_records().items()
        if sample != record and sample.players == record.players and Play.of(sample) == play
    ]
    saved = gists()
    mended = library.came_from(origin, saved) if origin else []
    for name in dict.fromkeys([*resembling(play, saved), *mended]):
        is_old_copy = name.startswith(old_copies.STUDIED) and name in old_copies.owners()
        if saved[name].game != record.game or is_old_copy or not (other := play_of(name)):
            continue
        if (likeness := play.likeness(other)) or (name in mended and other.names == play.names):
            found.append(_Relative(SavedGame(name), saved[name].title, other, likeness))
    return sorted(found, key=lambda r: (r.game.written() != data, r.likeness is not Likeness.SAME))


def _joined(relative: _Relative, reading: Reading, data: bytes, origin: bytes) -> str:
    """Make a file and a saved game one, and say how. If that would lose something, say nothing."""
    game, theirs, play = relative.game, reading.record, Play.of(reading.record)
    saved = game.read()
    mine, is_copy = saved.record, game.written() == data
    if origin and not is_copy and library.came_from(origin, [game.name]):
        return f"{_HERE}, and have changed it since."
    # A slip rests on cells that no record holds.
    if not is_copy and (reading.slips or saved.slips or _rules(theirs) != _rules(mine)):
        return ""
    if relative.play.holds(play) and bare(theirs.events) == bare(mine.events):
        return _with_notes_of(game, mine, theirs, may_be_backup=not origin)
    if game.file.is_kind(PUZZLE):
        return ""
    is_played = game.file.is_kind(PLAYED)
    # A game played here may have had moves taken back since its backup.
    is_backup = is_played and theirs.players == mine.players and not is_finished(theirs)
    if relative.play.holds(play) or (is_backup and play.length <= relative.play.length):
        if _restore_notes(game, theirs):
            return _RESTORED
        return f"{_HERE}, and the file adds nothing to it."
    is_sheet = game.file.path.suffix != ".json"
    is_ours = game.file.is_kind(ENTERED) if is_sheet else not is_played and not reading.warnings
    if not is_ours or saved.warnings or not play.holds(relative.play):
        return ""
    merged = with_changes(theirs, mine)
    if is_sheet:
        sheet = (
            data
            if origin
            else formats.written(replace(formats.without_notes(theirs), title=""), ".csv")
        )
        if not Play.of(formats.read(sheet).record).holds(play):
            return ""
        game.save(mine)  # refuses if the notes are damaged, before any move changes
        game.file.write(sheet)
        game.save(with_changes(game.read_moves().record, merged))
    else:
        game.file.write(storage.dumps(merged))
    return f"You had a part of this game, as “{relative.title}”. The file adds the rest to it."


def _with_notes_of(game: SavedGame, mine: Record, theirs: Record, may_be_backup: bool) -> str:
    if _notes(theirs) == _notes(mine):
        return f"{_HERE}."
    # A record with notes may be a backup, and must show as it is.
    if not (may_be_backup and _notes(theirs)) and _has_all(mine, theirs):
        return f"{_HERE}, with notes of your own."
    if not _has_all(theirs, mine):
        return ""
    game.save(replace(mine.with_notes(theirs.all_notes), title=mine.title or theirs.title))
    return _RESTORED


def _rules(record: Record) -> object:
    options = catalog.kit_for(record.game).engine.options
    seats = len(record.players)
    return record.content, [record.options.get(o.name, o.default_for(seats)) for o in options]


def _has_all(record: Record, other: Record) -> bool:
    """Say whether a record holds every note of another."""
    return _notes(with_changes(record, other)) == _notes(record)


def _notes(record: Record) -> dict[int, Notes]:
    return {step: notes for step, notes in enumerate(record.all_notes) if notes != Notes()}
