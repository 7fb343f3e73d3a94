"""Changing the score sheet of a saved game. Its moves follow the sheet, and its notes the moves."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library.saved import SavedGame
from prophecies.records.record import Record


def rewrite(saved: SavedGame, sheet: bytes) -> None:
    """Call this within `saved.editing()`."""
    stored, reading = saved.stored(), formats.games_in(sheet)[0].read_as_written()
    assert stored.written
    mine, theirs = stored.record, reading.record
    # A comment from a cell follows that cell, unless the user has edited or deleted it.
    old, new = _cells(formats.read(stored.written.text.encode()).record), _cells(theirs)
    own = mine.all_notes
    kept = {cell for cell, step in old.items() if own[step].comment == cell[0]}
    notes = (
        _without(mine, [old[cell] for cell in kept]),
        _without(theirs, [new[cell] for cell in (old.keys() - kept) & new.keys()]),
    )
    moves = replace(theirs, id=mine.id, title=mine.title, date=mine.date)
    try:
        reading = replace(reading, record=with_notes_of(moves, *notes, is_corrected=True))
        if moves.options != mine.options:
            formats.check_notes(reading)
    except PropheciesError:
        raise PropheciesError(
            Message(
                "With that house rule the game would end before some of your notes. "
                "Delete those in Replay first."
            )
        ) from None
    saved.store(reading)


def _cells(sheet: Record) -> dict[tuple[str, int], int]:
    """Give the step of each of a sheet's notes, by its text and how many such stand above it."""
    above, steps = Counter[str](), {}
    for step, notes in enumerate(sheet.all_notes):
        if text := notes.comment:
            steps[text, above[text]] = step
            above[text] += 1
    return steps


def _without(record: Record, steps: Collection[int]) -> Record:
    notes = enumerate(record.all_notes)
    return record.with_notes([replace(own, comment="") if n in steps else own for n, own in notes])
