"""Adding the game of a file to the saved games. One that is there already stays one game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from prophecies.core.errors import PropheciesError
from prophecies.core.events import Notes
from prophecies.core.messages import Message, Words, paragraph
from prophecies.files import formats, saving
from prophecies.files.moving_notes import matching_steps, with_notes_of
from prophecies.files.same_game import APART, Play, first_difference
from prophecies.library import hidden
from prophecies.library.games import Library
from prophecies.library.saved import OPENED, PLAYED, PUZZLE, SAMPLE, SavedGame
from prophecies.library.skimming import skimmed
from prophecies.records.notes import with_topic
from prophecies.records.reading import Reading
from prophecies.records.record import READ_ID, Record, bare, new_id

_HERE = Message("You have this game already.")


class Kept(NamedTuple):
    game: SavedGame
    remark: Words = ""


class Versions(NamedTuple):
    """A saved game and a file that look like versions of one game. A person must choose."""

    library: Library
    mine: SavedGame
    theirs: Reading
    is_sheet: bool

    @property
    def difference(self) -> Words:
        mine = self.mine.read()
        if self.theirs.slips:
            return Message("The file has a slip: {slip}", slip=self.theirs.slips[0])
        if mine.slips:
            return Message("Your game has a slip: {slip}", slip=mine.slips[0])
        return first_difference(mine.record, self.theirs.record)

    @property
    def can_replace(self) -> bool:
        return _can_replace(self.mine, self.theirs.record)

    def keep_mine(self) -> Kept:
        with self.mine.editing():
            is_new = _add_notes(self.mine, self.theirs.record, self.is_sheet)
        with_both = Message("Your game is kept, with the notes of both.")
        return Kept(self.mine, with_both if is_new else Message("Your game is kept."))

    def keep_theirs(self) -> Kept:
        with self.mine.editing():
            self.library.set_aside(self.mine)
            _take_moves(self.mine, self.theirs, self.is_sheet)
        return Kept(self.mine, Message("The file's version is kept. Yours is under Deleted games."))

    def keep_both(self) -> Kept:
        """They are two games, and are not taken for versions again."""
        record = self.theirs.record
        return self.keep_apart(with_topic(record.notes, APART, self.mine.stored().record.id))

    def keep_apart(self, notes: Notes) -> Kept:
        record = replace(self.theirs.record, id=READ_ID + new_id(), notes=notes)
        return Kept(self.library.add(OPENED, replace(self.theirs, record=record)))


class NotesOnFile:
    """Lets Replay edit a file that a notebook shows. It is brought in at its first note."""

    def __init__(self, library: Library, found: formats.FoundGame, title: str) -> None:
        self._library, self._found, self._title = library, found, title
        self.saved: SavedGame | None = None
        # A cell that is run again shows its notes, unless the file has something new to show.
        record = (new := found.read_as_written()).record
        if (known := library.get(record.id)) and known.path.exists():
            with suppress(PropheciesError):
                mine = known.read()
                is_old = bare(mine.record.events) == bare(record.events) and not _mends(new, mine)
                if is_old and _with_both(mine, record, bool(found.sheet)) == mine.record:
                    self.saved = known

    def read(self) -> Reading:
        return self.saved.read() if self.saved else self._found.read_as_written()

    @contextmanager
    def editing(self) -> Iterator[None]:
        if not self.saved:
            kept = bring_in(self._library, self._found, self._title)
            # Nobody can be asked in the middle of a note. The standings will name the two.
            kept = kept if isinstance(kept, Kept) else kept.keep_apart(kept.theirs.record.notes)
            self.saved = kept.game
        with self.saved.editing():
            yield

    def save(self, record: Record) -> None:
        assert self.saved
        self.saved.save(record)


def bring_in(library: Library, found: formats.FoundGame, title: str = "") -> Kept | Versions:
    """`title` is for a game that has none."""
    reading = found.read_as_written()
    record, is_sheet = reading.record, found.sheet is not None
    reading = replace(reading, record=replace(record, title=record.title or title))
    play, doubts = Play.of(record), []
    with library.lock():
        for saved, other in _others(library, record):
            if play.is_same_game(other):
                if remark := _joined(library, saved, reading, is_sheet):
                    return Kept(saved, remark)
                doubts.append(saved)
            elif play.resembles(other):
                doubts.append(saved)
        if doubts:
            return Versions(library, doubts[0], reading, is_sheet)
        for saved in map(library.named, library.names(record.game, deleted=True)):
            known = saved.kind not in (PUZZLE, SAMPLE) and skimmed(saved)
            if known and play.is_same_game(known.play):
                remark = _joined(library, saved, reading, is_sheet)  # which restores it
                return (
                    Kept(saved, remark) if remark else Versions(library, saved, reading, is_sheet)
                )
        return Kept(library.add(OPENED, reading))


def _others(library: Library, record: Record) -> Iterator[tuple[SavedGame, Play]]:
    """The game with this id comes first, even if it was deleted. The list reports damage."""
    if same := library.get(record.id):
        with suppress(PropheciesError):
            yield same, Play.of(same.stored().record)
    for saved in library.games(record.game):
        if saved.kind != PUZZLE and (found := skimmed(saved)):
            yield saved, found.play


def _can_replace(saved: SavedGame, theirs: Record) -> bool:
    """A sample stays as it is, and a game played here needs its hidden cards to go on."""
    is_needed = saved.kind == PLAYED and not hidden.is_finished(theirs)
    return not (saved.sample or is_needed) and saved.stored().record.game == theirs.game


def _mends(theirs: Reading, mine: Reading) -> bool:
    """Say whether a file of the same game settles a slip or a warning, and adds none."""
    if theirs.slips or theirs.written == mine.written:
        return False
    old, new = Play.of(mine.record), Play.of(theirs.record)
    if mine.slips and new.length > old.length:
        return len(theirs.warnings) <= len(mine.warnings)
    return bool(theirs.written) and new.holds(old) and len(theirs.warnings) < len(mine.warnings)


def _joined(library: Library, saved: SavedGame, theirs: Reading, is_sheet: bool) -> Words:
    """Make the two one game, and say how. If that would lose something, say nothing."""
    with saved.editing():
        mine = saved.stored()
        old, new = Play.of(mine.record), Play.of(theirs.record)
        has_all = new.holds(old)
        if _mends(theirs, mine):
            library.set_aside(saved)
            _take_moves(saved, theirs, is_sheet)
            return Message(
                "This file mends your game. The version that you had is under Deleted games."
            )
        # What follows a slip stands in no record, and so cannot be compared.
        if (mine.slips or theirs.slips) and mine.written != theirs.written:
            return ""
        if has_all and not old.holds(new) and _can_replace(saved, theirs.record):
            _take_moves(saved, theirs, is_sheet)
            return Message("You had a part of this game. The file adds the rest to it.")
        # A game that is played here may have had moves taken back since its backup.
        if new.length > old.length and not (saved.kind == PLAYED and new.id == old.id):
            return ""
        is_new = _add_notes(saved, theirs.record, is_sheet)
        return paragraph(_HERE, Message("The file's notes are added to it.")) if is_new else _HERE


def _add_notes(saved: SavedGame, theirs: Record, is_sheet: bool) -> bool:
    """Return whether the file had any that the game lacked."""
    # Notes from a file with hidden cards were not made on what is shown, and must not pass for it.
    is_whole = saved.under_way and not hidden.keeps_secrets(theirs, saved.stored().record)
    mine = saved.stored() if is_whole else saved.read()
    if (record := _with_both(mine, theirs, is_sheet)) == mine.record:
        return False
    if is_whole:
        formats.check_notes(reading := replace(mine, record=record))
        saved.store(reading)
    else:
        saved.save(record)
    return True


def _with_both(mine: Reading, theirs: Record, is_sheet: bool) -> Record:
    new = _new(theirs, mine, is_sheet)
    return with_notes_of(mine.record, mine.record, new, is_corrected=is_sheet)


def _take_moves(saved: SavedGame, theirs: Reading, is_sheet: bool) -> None:
    mine = saved.stored()
    own, moves = mine.record, theirs.record
    players = own.players if own.names == moves.names else moves.players  # a sheet names no bots
    moves = replace(moves, id=own.id, title=own.title, date=own.date, players=players)
    is_corrected = is_sheet or bool(mine.written)
    record = with_notes_of(
        moves, own, _new(theirs.record, mine, is_sheet), is_corrected=is_corrected
    )
    written = None if saved.kind == PLAYED else theirs.written
    formats.check_notes(reading := replace(theirs, record=record, written=written))
    saved.store(reading)


def _new(theirs: Record, mine: Reading, is_sheet: bool) -> Record:
    """Leave out of a sheet's notes what my sheet had there, or a download of my game has there."""
    if not is_sheet:
        return theirs
    sheets = [saving.written(mine.record, ".csv")]
    sheets += [mine.written.text.encode()] if mine.written else []
    notes = theirs.all_notes
    for known in (formats.read(sheet).record for sheet in sheets):
        own = known.all_notes
        for old, step in matching_steps(theirs, known.events, is_corrected=True).items():
            had = own[old].comment.splitlines()
            lines = [line for line in notes[step].comment.splitlines() if line not in had]
            notes[step] = replace(notes[step], comment="\n".join(lines))
    return theirs.with_notes(notes)
