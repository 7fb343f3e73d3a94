"""A reason as data: events, each with its share of the playouts, and the words for them."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from prophecies.core.messages import Message, Words, in_english, paragraph
from prophecies.core.rules import Seat
from prophecies.games.seven.coach.seats import has_odds
from prophecies.games.seven.engine.cards import Card, Suit
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View


class Turn(NamedTuple):
    """In one of these tricks, counted from 0, a seat plays so. What is None may be anything."""

    seat: Seat
    tricks: Sequence[int]
    card: Card | None = None
    place: int | None = None
    earns: bool | None = None  # a cube
    suit: Suit | None = None  # of the card
    twins: Sequence[Card] = ()  # cards that may stand in for it

    def fits(self, card: Card) -> bool:
        return (self.card in (None, card) or card in self.twins) and self.suit in (None, card.suit)

    def happened(self, ended: Round) -> bool:
        return any(
            self.fits(dict(ended.tricks[trick])[self.seat])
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


OFTEN = 0.35  # the least share of playouts that is called so
USUALLY = 0.65  # safely above a half
NEARLY = 0.97
NOTABLE = 0.08  # the least gap between two shares that is worth a learner's attention
MOST_WORDS = 40


class Claim(Enum):
    SURE = auto()  # it follows from the cards in sight
    ALMOST = auto()  # in nearly all playouts
    USUAL = auto()
    OFTEN = auto()
    MAYBE = auto()
    MORE = auto()  # than the event of the fact that follows
    LESS = auto()


class Fact(NamedTuple):
    """Something that a reason says about what follows a move."""

    move: Bid | Card
    event: Event
    claim: Claim
    share: float  # of that move's playouts


class Reason(NamedTuple):
    words: Words
    facts: tuple[Fact, ...] = ()


def together(*parts: Reason) -> Reason:
    facts = tuple(fact for part in parts for fact in part.facts)
    return Reason(paragraph(*(part.words for part in parts)), facts)


def first_to_fit(*reasons: Reason, words: int = MOST_WORDS) -> Reason:
    """Choose among ways to say a thing, given from the fullest to the barest.

    The words are counted in English, so that every reader is told the same.
    """
    fitting = (each for each in reasons if len(in_english(each.words).split()) <= words)
    return next(fitting, reasons[-1])


def against(view: View, first: Fact, second: Fact) -> Message:
    """Give a reason's one pair of figures."""
    if not has_odds(view):
        # Translators: in brackets at the end of a reason, in place of "61% against 40%".
        return Message("in trial rounds")
    # Translators: in brackets at the end of a reason, which calls it {both} or {less}.
    return Message("{first:.0%} against {second:.0%}", first=first.share, second=second.share)
