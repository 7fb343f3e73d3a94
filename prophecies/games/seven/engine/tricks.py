"""Following the Future suit, and ranking a trick."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import Card, Suit


class Play(NamedTuple):
    seat: Seat
    card: Card


Trick: TypeAlias = tuple[Play, ...]
"""Plays in the order in which they were made."""


def clockwise(first: Seat, players: int) -> list[Seat]:
    """Return every seat, starting with `first`."""
    return [(first + turn) % players for turn in range(players)]


def playable(hand: Iterable[Card | None], future: Suit) -> tuple[Card, ...]:
    """Return the known cards of the Future suit, or the whole hand if it has none."""
    following, others = [], []
    for card in hand:
        if card is not None:
            if card.suit is future:
                following.append(card)
            else:
                others.append(card)
    return tuple(following or others)


def ranked(trick: Sequence[Play], future: Suit | None) -> list[Play]:
    """Return the plays from first place to last.

    The Future suit counts most, then the number, then having played later.
    """
    # Sorting keeps equal cards in playing order, so that reversing puts the later one first.
    return sorted(trick, key=lambda play: (play.card.suit is future, play.card.number))[::-1]


def places_in(trick: Sequence[Play], future: Suit | None) -> tuple[int, ...]:
    """Return each seat's place in a finished trick, counting from 1."""
    places = [0] * len(trick)
    for place, play in enumerate(ranked(trick, future), 1):
        places[play.seat] = place
    return tuple(places)
