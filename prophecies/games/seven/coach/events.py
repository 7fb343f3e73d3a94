"""What a reason can say will happen. Each event can be looked up in a round that has ended."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.state import Round


class Turn(NamedTuple):
    """In one of these tricks, counted from 0, a seat plays so. What is None may be anything."""

    seat: Seat
    tricks: Sequence[int]
    card: Card | None = None
    place: int | None = None
    earns: bool | None = None  # a cube

    def happened(self, ended: Round) -> bool:
        return any(
            self.card in (None, dict(ended.tricks[trick])[self.seat])
            and self.place in (None, ended.places[trick][self.seat])
            and self.earns in (None, ended.moved_cube(trick, self.seat))
            for trick in self.tricks
            if trick < len(ended.tricks)
        )


class Finish(NamedTuple):
    """A seat places its last cube by a trick, counted from 1."""

    seat: Seat
    by: int

    def happened(self, ended: Round) -> bool:
        return len(ended.tricks) <= self.by and not any(ended.cubes[self.seat])


class Cleared(NamedTuple):
    """A seat ends the round with no cube left on a place."""

    seat: Seat
    place: int

    def happened(self, ended: Round) -> bool:
        return not ended.cubes[self.seat][self.place - 1]


Event: TypeAlias = Turn | Finish | Cleared
