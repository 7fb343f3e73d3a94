"""A sheet's notes are a game's first comments. Since then Replay may have changed them."""

from prophecies.games.seven.sheet.convert import from_record, to_record
from prophecies.games.seven.sheet.draft import WorkingSheet
from prophecies.games.seven.sheet.editing import Spot
from prophecies.records.grid import guarded
from prophecies.records.record import Record


def with_comments(draft: WorkingSheet, record: Record) -> WorkingSheet:
    """Write the game's comments in place of the notes. Those past a slip stay as written."""
    if not draft.sheet.remarks and not any(event.notes.comment for event in record.events):
        return draft
    read, wanted = from_record(to_record(draft.sheet).record), from_record(record)
    for number, (old, new) in enumerate(zip(read.rounds, wanted.rounds, strict=False), 1):
        for line in sorted({*old.notes, *new.notes}):
            had, text = old.notes.get(line, ""), new.notes.get(line, "")
            if had == text:
                continue
            # The notes of the rows below the last trick are comments on that trick.
            notes = draft.sheet.rounds[number - 1].notes
            is_last = line == old.last_trick
            lines = {n for n in notes if (n == line or (is_last and n > line)) and notes[n] in had}
            for place, row, column in draft.sheet.remarks:
                if place[0] == number and place[1] in lines:
                    draft = draft.with_cells(row, {column: ""})
            if text:
                draft = draft.with_cell(number, Spot("note", line), str(guarded(text)))
    return draft
