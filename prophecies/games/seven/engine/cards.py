"""The pieces: Number cards, Future cards and how many there are of each."""

import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from prophecies.core.errors import NotationError, quoted
from prophecies.core.messages import Message

PLAYER_COUNTS = (3, 4)
TRICKS = 10  # also the cards in a hand, and the Future cards in the row
CUBES = 7
FUTURE_CARDS_PER_SUIT = 3
HIGHEST_NUMBER = {3: 9, 4: 11}
UNKNOWN = "?"


class Suit(StrEnum):
    """A suit. `str(suit)` is its letter.

    >>> [suit.word for suit in prophecies.Suit]
    ['Red', 'Yellow', 'Green', 'Blue']
    """

    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"

    @property
    def word(self) -> str:
        """The suit's name, such as "Red"."""
        return self.name.title()

    @property
    def said(self) -> Message:
        """The suit's name for a page, which says it in its viewer's language."""
        return _SUIT_NAMES[self]

    @classmethod
    def parse(cls, text: str) -> "Suit":
        """Read a letter or a name, in any letter case.

        >>> print(prophecies.Suit.parse("green"))
        G
        """
        try:
            return _SPELLINGS[text.strip().upper()]
        except KeyError:
            raise NotationError(
                f"{quoted(text)} is not a suit. The suits are Red, Yellow, Green and Blue, "
                "or R, Y, G and B."
            ) from None


_SUIT_NAMES = {
    Suit.RED: Message.within("a suit", "Red"),
    Suit.YELLOW: Message.within("a suit", "Yellow"),
    Suit.GREEN: Message.within("a suit", "Green"),
    Suit.BLUE: Message.within("a suit", "Blue"),
}
_SPELLINGS = {spelling: suit for suit in Suit for spelling in (suit.value, suit.name)}
_SUIT = "(?:RED|YELLOW|GREEN|BLUE|[RYGB])"
_NUMBER = "(?:1[01]|0?[1-9])"
_CARD = re.compile(rf"({_SUIT})[\s-]*({_NUMBER})|({_NUMBER})[\s-]*({_SUIT})")


class Card(NamedTuple):
    """A Number card. `str(card)` is "R7".

    >>> card = prophecies.Card(prophecies.Suit.RED, 7)
    >>> str(card), card.suit == "R", card.number, card.words
    ('R7', True, 7, 'Red 7')
    """

    suit: Suit
    number: int

    def __str__(self) -> str:
        return f"{self.suit}{self.number}"

    def __repr__(self) -> str:
        return str(self)

    @property
    def words(self) -> str:
        """The card as people say it, such as "Red 7"."""
        return f"{self.suit.word} {self.number}"

    @property
    def said(self) -> Message:
        """The same for a page, which says it in its viewer's language."""
        return Message.within("a card", "{suit} {number}", suit=self.suit.said, number=self.number)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read "R7", "7R", "r 7", "Red 7" or "7 red".

        >>> prophecies.Card.parse("7 red")
        R7
        """
        match = _CARD.fullmatch(text.strip().upper())
        if not match:
            raise NotationError(
                f"{quoted(text)} is not a card. A card is a suit (R, Y, G or B) and a number "
                "from 1 to 11, such as R7."
            )
        return cls(_SPELLINGS[match[1] or match[4]], int(match[2] or match[3]))


@cache
def deck(players: int) -> tuple[Card, ...]:
    """Return the Number cards in play: 1 to 11 in each suit, or 1 to 9 with three players."""
    numbers = range(1, HIGHEST_NUMBER[players] + 1)
    return tuple(Card(suit, number) for suit in Suit for number in numbers)


FUTURE_DECK = tuple(Suit) * FUTURE_CARDS_PER_SUIT
