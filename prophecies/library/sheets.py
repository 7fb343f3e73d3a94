"""Changing the score sheet of a saved game. Its moves follow the sheet, and its notes the moves."""

from dataclasses import replace

from prophecies.core.errors import PropheciesError
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library.saved import SavedGame
from prophecies.records.notes import comments
from prophecies.records.record import Record


def rewrite(saved: SavedGame, sheet: bytes) -> None:
    """Call this within `saved.editing()`."""
    stored, reading = saved.stored(), formats.games_in(sheet)[0].read_as_written()
    assert stored.written
    mine = stored.record
    # A comment from a cell follows that cell, unless the user has edited or deleted it.
    from_cells = set(comments(formats.read(stored.written.text.encode()).record))
    edited = from_cells.difference(comments(mine))
    notes = _without(mine, from_cells), _without(reading.record, edited)
    moves = replace(reading.record, id=mine.id, title=mine.title, date=mine.date)
    try:
        reading = replace(reading, record=with_notes_of(moves, *notes, is_corrected=True))
        if moves.options != mine.options:
            formats.check_notes(reading)
    except PropheciesError:
        raise PropheciesError(
            "With that house rule the game would end before some of your notes. "
            "Delete those in Replay first."
        ) from None
    saved.store(reading)


def _without(record: Record, texts: set[str]) -> Record:
    for way, line in reversed([((), record.events), *record.side_lines()]):
        first = way[-1][0] + 1 if way else 1
        for step, event in enumerate(line, first):
            if event.notes.comment in texts:
                record = record.annotated(way, step, lambda notes: replace(notes, comment=""))
    is_opening = record.notes.comment in texts
    return replace(record, notes=replace(record.notes, comment="")) if is_opening else record
