"""What comes of reading a file that may hold slips."""

from dataclasses import dataclass

from prophecies.core.errors import RecordError
from prophecies.records.record import Record


@dataclass(frozen=True)
class Reading:
    """The game up to its first slip, every slip, and what is odd but does no harm."""

    record: Record
    slips: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def require_no_slips(self, name: str) -> Record:
        """Return the record, or refuse the file with one line for each slip."""
        if self.slips:
            raise RecordError("\n".join(f"{name}: {slip}" for slip in self.slips))
        return self.record
