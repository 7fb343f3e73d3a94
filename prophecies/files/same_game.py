"""When two records are of one game. Uploads, the list and seasons all ask here."""

import re
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto
from operator import eq
from typing import NamedTuple

from prophecies.records.record import Record, name_key

_ENOUGH = 16  # so many equal moves do not come about by chance
_ALIKE = 0.8  # the share of its moves that a game keeps through corrections
_RUN = 4


class Likeness(Enum):
    SAME = auto()  # though one may stop sooner
    RESPELLED = auto()  # the same, but for one player's name
    CORRECTED = auto()  # a few moves differ, and at most one name
    RENAMED = auto()  # the moves of one game, under other names


class Play(NamedTuple):
    """What tells a game from others: not its notes, its spellings, or whose column comes first."""

    names: Sequence[str]
    moves: Sequence[Sequence[str]]  # by seat
    chance: Sequence[str]
    date: str

    @classmethod
    def of(cls, record: Record) -> "Play":
        return cls.of_moves(record.names, ((e.seat, e.move) for e in record.events), record.date)

    @classmethod
    def of_moves(
        cls, names: Sequence[str], events: Iterable[tuple[int | None, str]], date: str
    ) -> "Play":
        *moves, chance = by_seat = [list[str]() for _ in range(len(names) + 1)]
        for seat, move in events:
            by_seat[-1 if seat is None else seat].append(move)
        return cls([*map(name_key, names)], moves, chance, date)

    @property
    def length(self) -> int:
        return sum(map(len, self.moves))

    def marks(self) -> list[Hashable]:
        """Return runs of moves, of which a copy shares one. Then not all pairs need comparing."""
        runs = (tuple(own[n : n + _RUN]) for own in self.moves for n in (0, _RUN, 2 * _RUN))
        return [run for run in runs if len(run) == _RUN] or [repr(sorted(map(tuple, self.moves)))]

    @property
    def is_vague(self) -> bool:
        """Whether it may share no mark with a fuller version of itself."""
        first = [own[:_RUN] for own in self.moves]
        return any(len(run) < _RUN or "?" in "".join(run) for run in first)

    def holds(self, other: "Play") -> bool:
        """Say whether this has every move and known card of another, in the same seats."""
        pairs = zip([*self.moves, self.chance], [*other.moves, other.chance], strict=True)
        return self.names == other.names and all(
            len(mine) >= len(theirs) and all(map(_tells, mine, theirs)) for mine, theirs in pairs
        )

    def likeness(self, other: "Play") -> Likeness | None:
        seats = range(len(self.names))
        if len(other.names) != len(seats):
            return None
        for shift in seats:
            pairs = [(self.moves[seat], other.moves[seat - shift]) for seat in seats]
            equal = sum(sum(map(eq, *pair)) for pair in pairs)
            if equal < _ENOUGH:
                continue
            moves = (both for pair in pairs for both in zip(*pair, strict=False))
            unequal = sum(1 for a, b in moves if not _tells(a, b) and not _tells(b, a))
            if equal >= _ALIKE * (equal + unequal):
                renamed = sum(self.names[seat] != other.names[seat - shift] for seat in seats)
                if renamed > 1:
                    return Likeness.RENAMED
                if unequal:
                    return Likeness.CORRECTED
                return Likeness.RESPELLED if renamed else Likeness.SAME
        return Likeness.SAME if self._begins(other) or other._begins(self) else None

    def _begins(self, other: "Play") -> bool:
        """A game that has hardly begun is known by its deal and its day."""
        if self.date and other.date:
            is_telling = self.date == other.date and bool(self.length or self.chance)
        else:
            is_telling = self.length > 2 * len(self.names)
        return other.holds(self) and (is_telling or self == other)


def _tells(move: str, other: str) -> bool:
    """Say whether a move is another, with perhaps more of its cards known."""
    if move == other or "?" not in other:
        return move == other
    words = iter(re.findall(r"[\w:-]+", move))
    return all(word in words for word in re.findall(r"[\w:-]+", other))
