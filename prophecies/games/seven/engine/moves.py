"""The moves and their notation. Playing a card is the Card itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self, TypeAlias
from unicodedata import normalize

from prophecies.core.errors import NotationError, quoted
from prophecies.core.messages import Message, Words, in_english, ordinal, series
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS, UNKNOWN, Card, Suit

Hand: TypeAlias = tuple[Card | None, ...]
"""A player's cards in order. None is a card that nobody noted."""

Future: TypeAlias = tuple[Suit | None, ...]

_PLAIN = re.compile(r"[RYGB]?[0-9 ]*|deal .*")  # notation, which has no piles to look for


def sorted_hand(cards: Iterable[Card | None]) -> Hand:
    """Order by suit and number, with the unknown cards last."""
    held = list(cards)
    return (*sorted(filter(None, held)), *[None] * held.count(None))


class Bid(tuple[int, ...]):
    """The cubes on 1st, 2nd, 3rd and 4th place. `str(bid)` is "2 1 1 3"."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @property
    def words(self) -> str:
        return in_english(self.said)

    @property
    def said(self) -> Words:
        """The one way in which people are shown a bid. Its notation is for files."""
        pile = Message.within("the cubes on one place of a bid", "{cubes}×{place}")
        piles = enumerate(self, 1)
        return series(pile.filled(cubes=cubes, place=ordinal(n)) for n, cubes in piles if cubes)

    @classmethod
    def from_words(cls, text: str, players: int) -> Self | None:
        """Read what `said` writes in any language, also with an x for its sign."""
        if _PLAIN.fullmatch(text):
            return None
        from prophecies.games.seven.engine import spelling

        piles = spelling.piles_in(text)
        return cls(piles.get(n, 0) for n in range(1, max(players, *piles) + 1)) if piles else None


BIDS = {
    players: tuple(
        Bid(cubes) for cubes in product(range(CUBES + 1), repeat=players) if sum(cubes) == CUBES
    )
    for players in PLAYER_COUNTS
}


@dataclass(frozen=True)
class Layout:
    """Who starts a round, its Future row and its hands."""

    verb: ClassVar[str]
    starter: Seat | None
    future: Future
    hands: tuple[Hand, ...]

    def __str__(self) -> str:
        def spelled(items: Iterable[object]) -> str:
            return " ".join(UNKNOWN if item is None else str(item) for item in items)

        return (
            f"{self.verb} lead {spelled([self.starter])}; "
            f"future {spelled(self.future)}; hands {' / '.join(map(spelled, self.hands))}"
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"\w+ lead ([0-9?]) ?; ?future ([^;]*); ?hands ([^;]*)", text)
        if not match:
            raise NotationError(
                Message(
                    "{text} is not a deal. A deal reads {example}.",
                    text=quoted(text),
                    example='"deal lead 0; future R B …; hands R1 R2 … / G1 G2 … / …"',
                )
            )
        return cls(
            None if match[1] == UNKNOWN else int(match[1]),
            tuple(None if word == UNKNOWN else Suit.parse(word) for word in match[2].split()),
            tuple(
                sorted_hand(None if word == UNKNOWN else Card.parse(word) for word in hand.split())
                for hand in match[3].split("/")
            ),
        )


class Deal(Layout):
    """Chance starts a round. Whatever nobody noted is None."""

    verb = "deal"


class FilledDeal(Layout):
    """The round's deal again, with its gaps filled in, so that a side line can play on."""

    verb = "guess"


PlayerMove: TypeAlias = Bid | Card
Move: TypeAlias = Deal | FilledDeal | PlayerMove


def parse_move(text: str) -> Move:
    """Read a move as `str` writes it."""
    text = " ".join(normalize("NFKC", text).lower().split())
    if text.startswith(Deal.verb):
        return Deal.parse(text)
    if text.startswith(FilledDeal.verb):
        return FilledDeal.parse(text)
    if re.fullmatch(r"-?[0-9]{1,3}( -?[0-9]{1,3})+", text):
        return Bid(map(int, text.split()))
    if "×" in text or re.match(r"[0-9].*[0-9].*[0-9]", text[:50]):
        raise NotationError(
            Message(
                '{text} is not a bid. Write it as "{example}", or as the cubes on '
                "each place with spaces between.",
                text=quoted(text),
                example=Bid((2, 3, 2)).said,
            )
        )
    return Card.parse(text.upper())
