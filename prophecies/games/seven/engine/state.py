"""Where a game stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import Card, Suit
from prophecies.games.seven.engine.house import RULEBOOK, HouseRules
from prophecies.games.seven.engine.moves import Bid, Future, Hand
from prophecies.games.seven.engine.scoring import Cubes, winners_after
from prophecies.games.seven.engine.tricks import Trick


@dataclass(frozen=True)
class Round:
    """A round as everyone at the table sees it. It holds no secret."""

    number: int
    starter: Seat | None
    future: Future
    bids: tuple[Bid, ...] = ()  # empty until all have bid
    tricks: tuple[Trick, ...] = ()
    table: Trick = ()  # the trick under way
    places: tuple[tuple[int, ...], ...] = ()  # by trick, then by seat
    cubes: Cubes = ()  # those still on the Prophecy cards
    points: tuple[int, ...] | None = None  # None until the round ends

    @property
    def leader(self) -> Seat | None:
        """Who leads the current trick: whoever came 1st in the one before."""
        return self.places[-1].index(1) if self.places else self.starter

    @property
    def suit(self) -> Suit | None:
        """The Future suit of the current trick."""
        return self.future[len(self.tricks)] if self.points is None else None

    def played(self, seat: Seat) -> list[Card]:
        """Return the cards that a seat has played, in order."""
        return [card for trick in (*self.tricks, self.table) for by, card in trick if by == seat]

    def voids(self, seat: Seat) -> set[Suit]:
        """Return the suits that a seat has shown it does not hold."""
        return {
            suit
            for suit, trick in zip(self.future, (*self.tricks, self.table), strict=False)
            for by, card in trick
            if by == seat and suit and card.suit is not suit
        }

    def moved_cube(self, trick: int, seat: Seat) -> bool:
        """Say whether a seat placed a cube in a finished trick, counting tricks from 0."""
        got = [places[seat] for places in self.places[: trick + 1]]
        return got.count(got[-1]) <= self.bids[seat][got[-1] - 1]


def totals_of(rounds: Sequence[Round], players: int) -> tuple[int, ...]:
    """Add up the points of the rounds that have ended."""
    scored = [played.points for played in rounds if played.points]
    return tuple(map(sum, zip(*scored, strict=True))) if scored else (0,) * players


@dataclass(frozen=True)
class State:
    """Everything about a game, secrets included. Only tables and replays hold one."""

    players: int
    rounds: tuple[Round, ...] = ()
    hands: tuple[Hand, ...] = ()
    sealed: tuple[Bid | None, ...] = ()  # this round's bids as they come in
    filled_in: frozenset[Card | int] | None = None  # cards and Future indexes; None: no gaps filled
    house: HouseRules = RULEBOOK

    @property
    def between_rounds(self) -> bool:
        return not self.rounds or self.rounds[-1].points is not None

    @property
    def winners(self) -> tuple[Seat, ...]:
        if not self.between_rounds:
            return ()
        return winners_after(totals_of(self.rounds, self.players), len(self.rounds), self.house)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """Everyone who has yet to bid, or else the one whose card is next."""
        if not self.rounds or (now := self.rounds[-1]).points is not None:
            return ()
        if not now.bids:
            return tuple(seat for seat, bid in enumerate(self.sealed) if bid is None)
        if now.table:
            return ((now.table[-1].seat + 1) % self.players,)
        leader = now.leader
        return () if leader is None else (leader,)
