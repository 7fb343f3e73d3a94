"""What the rules refuse, in a learner's words. The engine and the score sheet share them."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.messages import Message, all_of, any_of, ordinal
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
            text = re.sub(r"(?<=\d)[-ー－]|[,;/|、，・／]", " ", given).strip()
            given = map(int, text if text.isdecimal() else text.split())
        elif isinstance(given, Mapping | Set):
            raise TypeError
        # `index` takes numpy's integers too, and the slice stops an endless generator.
        return Bid(map(operator.index, islice(given, players + 1)))
    except (TypeError, ValueError):
        example = "2 2 2 1" if players == 4 else "3 2 2"
        rule = Message('A bid is {players} whole numbers, such as "{example}".')
        raise refusal(rule.filled(players=players, example=example)) from None


def check_bid(bid: Sequence[int], players: int) -> None:
    if len(bid) != players:
        places = all_of(map(ordinal, range(1, players + 1)))
        rule = Message("A bid has {players} numbers: the cubes on {places} place.")
        raise IllegalMove(rule.filled(players=players, places=places))
    if min(bid) < 0:
        raise IllegalMove(Message("A place cannot have fewer than 0 cubes."))
    if sum(bid) != CUBES:
        rule = Message("A bid is exactly {cubes} cubes, and this one has {number}.")
        raise IllegalMove(rule.filled(cubes=CUBES, number=sum(bid)))


def check_in_deck(card: Card, players: int) -> None:
    if not 1 <= card.number <= (highest := HIGHEST_NUMBER[players]):
        rule = Message(
            "{card} is not in the deck: with {players} players the cards go from 1 to {highest}."
        )
        raise IllegalMove(rule.filled(card=card.short, players=players, highest=highest))


def check_follows(card: Card, hand: Iterable[Card], future: Suit) -> None:
    allowed = playable(hand, future)
    if card not in allowed:
        rule = Message(
            "{card} is not allowed. This trick's Future card is {suit}, and whoever "
            "holds {suit} must play it: {cards}."
        )
        cards = any_of(each.said for each in allowed)
        raise IllegalMove(rule.filled(card=card.said, suit=future.said, cards=cards))


def check_future(future: Future) -> None:
    for suit in Suit:
        if future.count(suit) > FUTURE_CARDS_PER_SUIT:
            rule = Message("There are only {number} {suit} Future cards.")
            raise IllegalMove(rule.filled(number=FUTURE_CARDS_PER_SUIT, suit=suit.said))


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
            raise IllegalMove(
                Message("{card} is dealt twice, and the deck has only one.", card=card.short)
            )
