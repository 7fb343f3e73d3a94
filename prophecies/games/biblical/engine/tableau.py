"""All that lies open on the table. Nothing here is secret from anyone."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from prophecies.core.frozen import swapped
from prophecies.core.rules import Seat
from prophecies.games.biblical.engine.cards import Card, Pair
from prophecies.games.biblical.engine.moves import Move

Backs: TypeAlias = tuple[frozenset[str], ...]
"""A hand from behind, oldest card first: for each, the Prophets whose card it cannot be."""


class Phase(Enum):
    PICK = auto()
    DEAL = auto()
    DRAW = auto()
    ACT = auto()
    GIVE = auto()
    BLOCK = auto()
    OVER = auto()


class Prophet(NamedTuple):
    name: str
    owner: Seat
    holder: Seat  # differs from the owner while he wanders
    attached: tuple[Card, ...] = ()
    demons: tuple[Card, ...] = ()
    guarded: bool = False


class Fulfilled(NamedTuple):
    turn: int
    seat: Seat
    pair: Pair


class LoggedMove(NamedTuple):
    turn: int
    seat: Seat
    move: Move


class Tableau(NamedTuple):
    target: int
    backs: tuple[Backs, ...]
    pile: int
    phase: Phase = Phase.PICK
    seat: Seat = 0  # whose turn it is
    turn: int = 0  # every player's turns count, and extra turns too
    extra: int = 0  # turns that the seat has earned and not yet begun
    drew: bool = False  # there was a card to draw this turn
    rebuilt: bool = False  # the draw pile has run out at least once
    idle: int = 0  # turns since then, and since a card was last laid
    prophets: tuple[Prophet, ...] = ()
    discards: tuple[Card, ...] = ()
    fulfilled: tuple[Fulfilled, ...] = ()
    log: tuple[LoggedMove, ...] = ()

    @property
    def players(self) -> int:
        return len(self.backs)

    @property
    def scores(self) -> list[int]:
        scores = [0] * self.players
        for done in self.fulfilled:
            scores[done.seat] += 1
        return scores

    @property
    def winners(self) -> tuple[Seat, ...]:
        scores = self.scores if self.phase is Phase.OVER else []
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    @property
    def pending(self) -> Move:
        """The request or demon that waits for an answer."""
        return self.log[-1].move

    @property
    def awaited(self) -> Seat | None:
        if self.phase is Phase.GIVE:
            return self.pending.asked
        if self.phase is Phase.BLOCK:
            return self.placed(self.pending.prophet).holder
        return self.seat if self.phase in (Phase.PICK, Phase.ACT) else None

    @property
    def just_fulfilled(self) -> list[Fulfilled]:
        """The pairs made by the turn that has just ended."""
        return [done for done in self.fulfilled if done.turn == self.turn]

    def is_due(self, seat: Seat) -> bool:
        """Whether all eyes are on a seat: it must answer, it has the turn, or it has won."""
        return seat in self.winners or seat == (self.seat if self.awaited is None else self.awaited)

    def find(self, name: str) -> Prophet | None:
        for prophet in self.prophets:
            if prophet.name == name:
                return prophet
        return None

    def placed(self, name: str) -> Prophet:
        """Return a Prophet who is known to be on the table."""
        prophet = self.find(name)
        assert prophet, name
        return prophet

    def held_by(self, seat: Seat | None) -> list[Prophet]:
        return [prophet for prophet in self.prophets if prophet.holder == seat]

    def with_backs(self, seat: Seat, backs: Backs) -> "Tableau":
        return self._replace(backs=swapped(self.backs, seat, backs))

    def with_prophet(self, new: Prophet) -> "Tableau":
        prophets = tuple(new if old.name == new.name else old for old in self.prophets)
        return self._replace(prophets=prophets)


def after_showing(backs: Backs, prophet: str) -> Backs | None:
    """A shown card is taken to be the oldest that fits, which leaves the most room for the rest."""
    fitting = (n for n, denied in enumerate(backs) if prophet not in denied)
    return next((backs[:n] + backs[n + 1 :] for n in fitting), None)
