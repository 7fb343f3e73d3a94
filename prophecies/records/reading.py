"""What comes of reading a file that may hold slips."""

from dataclasses import dataclass, field
from typing import NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.messages import Words, headed, stacked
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
