"""The pieces: Number cards, Future cards and how many there are of each."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from prophecies.core.languages import ENGLISH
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
    def parse(cls, text: str, language: str = ENGLISH) -> "Suit":
        """Read a letter or a name, in any letter case and any of our languages.

        G is Green. It is refused only if the text's `language` has another suit with that initial.

        >>> print(prophecies.Suit.parse("green"))
        G
        """
        if language == ENGLISH and (suit := _LETTERS.get(text.upper())):
            return suit
        from prophecies.games.seven.engine import spelling

        return spelling.read_suit(text, language)


_SUIT_NAMES = {
    Suit.RED: Message.within("a suit", "Red"),
    Suit.YELLOW: Message.within("a suit", "Yellow"),
    Suit.GREEN: Message.within("a suit", "Green"),
    Suit.BLUE: Message.within("a suit", "Blue"),
}
_LETTERS = {suit.value: suit for suit in Suit}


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

    @property
    def short(self) -> Message:
        """The same in short. That is its notation only in English: G may be Gelb to a German."""
        from prophecies.games.seven.engine import spelling

        return Message.unlisted(
            "{suit}{number}", suit=spelling.SUITS[self.suit], number=self.number
        )

    @classmethod
    def parse(cls, text: str, language: str = ENGLISH) -> "Card":
        """Read "R7", "7R", "r 7", "Red 7", "7 rojo" or "赤の7". `language` is as for a suit.

        >>> prophecies.Card.parse("7 red")
        R7
        """
        if language == ENGLISH and (card := _NOTATION.get(text.upper())):
            return card
        from prophecies.games.seven.engine import spelling

        return spelling.read_card(text, language)


@cache
def deck(players: int) -> tuple[Card, ...]:
    """Return the Number cards in play: 1 to 11 in each suit, or 1 to 9 with three players."""
    numbers = range(1, HIGHEST_NUMBER[players] + 1)
    return tuple(Card(suit, number) for suit in Suit for number in numbers)


_NOTATION = {str(card): card for card in deck(max(PLAYER_COUNTS))}
FUTURE_DECK = tuple(Suit) * FUTURE_CARDS_PER_SUIT
