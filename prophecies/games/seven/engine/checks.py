"""What the rules refuse, in a learner's words. The engine and the score sheet share them."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.messages import ordinal
from prophecies.core.words import listed
from prophecies.games.seven.engine.cards import (
    CUBES,
    FUTURE_CARDS_PER_SUIT,
    HIGHEST_NUMBER,
    TRICKS,
    Card,
    Suit,
)
from prophecies.games.seven.engine.moves import Bid, Future, Layout
from prophecies.games.seven.engine.tricks import playable


def read_cubes(given: Any, players: int, refusal: type[PropheciesError] = IllegalMove) -> Bid:
    """Read a program's bid: numbers, or text such as "2 1 1 3". It may yet break the rules."""
    try:
        if isinstance(given, str):
            if bid := Bid.from_words(given, players):
                return bid
            text = re.sub(r"(?<=\d)-|[,;/|]", " ", given).strip()
            given = map(int, text if text.isdecimal() else text.split())
        elif isinstance(given, Mapping | Set):
            raise TypeError
        # `index` takes numpy's integers too, and the slice stops an endless generator.
        return Bid(map(operator.index, islice(given, players + 1)))
    except (TypeError, ValueError):
        example = "2 2 2 1" if players == 4 else "3 2 2"
        raise refusal(f'A bid is {players} whole numbers, such as "{example}".') from None


def check_bid(bid: Sequence[int], players: int) -> None:
    if len(bid) != players:
        places = listed(ordinal(place) for place in range(1, players + 1))
        raise IllegalMove(f"A bid has {players} numbers: the cubes on {places} place.")
    if min(bid) < 0:
        raise IllegalMove("A place cannot have fewer than 0 cubes.")
    if sum(bid) != CUBES:
        raise IllegalMove(f"A bid is exactly {CUBES} cubes, and this one has {sum(bid)}.")


def check_in_deck(card: Card, players: int) -> None:
    if not 1 <= card.number <= HIGHEST_NUMBER[players]:
        raise IllegalMove(
            f"{card} is not in the deck: with {players} players the cards go from 1 to "
            f"{HIGHEST_NUMBER[players]}."
        )


def check_follows(card: Card, hand: Iterable[Card], future: Suit) -> None:
    allowed = playable(hand, future)
    if card not in allowed:
        raise IllegalMove(
            f"{card.words} is not allowed. This trick's Future card is {future.word}, and whoever "
            f"holds {future.word} must play it: {listed((c.words for c in allowed), 'or')}."
        )


def check_future(future: Future) -> None:
    for suit in Suit:
        if future.count(suit) > FUTURE_CARDS_PER_SUIT:
            raise IllegalMove(f"There are only {FUTURE_CARDS_PER_SUIT} {suit.word} Future cards.")


def check_layout(layout: Layout, players: int) -> None:
    if layout.starter not in (None, *range(players)):
        raise IllegalMove(f"The starting seat must be from 0 to {players - 1}.")
    if len(layout.future) != TRICKS:
        raise IllegalMove(f"A round has {TRICKS} Future cards, not {len(layout.future)}.")
    check_future(layout.future)
    if [len(hand) for hand in layout.hands] != [TRICKS] * players:
        raise IllegalMove(f"Each of the {players} players is dealt {TRICKS} cards.")
    for card, times in Counter(card for hand in layout.hands for card in hand if card).items():
        check_in_deck(card, players)
        if times > 1:
            raise IllegalMove(f"{card} is dealt twice, and the deck has only one.")
