"""What comes of reading a file that may hold slips."""

from dataclasses import dataclass, field
from typing import NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words, headed, stacked
from prophecies.records.record import Record


class Written(NamedTuple):
    """A game's file as it was written: a score sheet, or a record that stops at a slip."""

    text: str
    is_sheet: bool


@dataclass(frozen=True)
class Reading:
    """The game up to its first slip, every slip, and what is odd but does no harm."""

    record: Record
    slips: tuple[Words, ...] = ()
    warnings: tuple[Words, ...] = ()
    written: Written | None = field(default=None, compare=False)

    def require_no_slips(self, name: Words) -> Record:
        """Return the record, or refuse the file with one line for each slip."""
        if self.slips:
            raise RecordError(stacked(headed(name, slip) for slip in self.slips))
        return self.record


def event_at(number: int, fork: tuple[Words, int] | None = None) -> Message:
    """Name an event for a message. `fork` is where its side line begins, and which one it is."""
    if not fork:
        return Message.within("a place in a record", "event {number}", number=number)
    place = Message.within("a place in a record", "{fork}, side line {line}, event {number}")
    return place.filled(fork=fork[0], line=fork[1], number=number)
