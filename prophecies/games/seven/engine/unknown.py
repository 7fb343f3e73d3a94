"""Cards that nobody noted: whether any deal fits what is known, and drawing one that does."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from functools import cache, lru_cache
from itertools import accumulate, combinations, product
from math import comb, prod
from operator import sub
from random import Random
from typing import TypeAlias

from prophecies.core.errors import IllegalMove
from prophecies.core.messages import Message
from prophecies.games.seven.engine.cards import FUTURE_DECK, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import Deal, FilledDeal, Future, Hand, sorted_hand
from prophecies.games.seven.engine.state import Round, State

_SUITS = tuple(Suit)
_SUIT_SETS = [set(suits) for size in (1, 2, 3) for suits in combinations(Suit, size)]

_Shape: TypeAlias = tuple[int, ...]
"""A number of cards for each suit."""
_Need: TypeAlias = tuple[int, frozenset[Suit]]
"""How many cards a seat lacks, and the suits that they cannot be."""


def dealt(state: State) -> Deal:
    """Return the current round's deal, with the played cards back in their hands."""
    now = state.rounds[-1]
    hands = (sorted_hand([*hand, *now.played(seat)]) for seat, hand in enumerate(state.hands))
    return Deal(now.starter, now.future, tuple(hands))


def has_deal(hands: Sequence[Collection[Card]], voids: Sequence[Set[Suit]]) -> bool:
    """Say whether the unseen cards can complete these hands, the rest being set aside.

    By Hall's theorem they can, unless some suits have more cards than places that may take them.
    """
    unseen = set(deck(len(hands))).difference(*hands)
    count, gaps = Counter(card.suit for card in unseen), [TRICKS - len(hand) for hand in hands]
    aside = len(unseen) - sum(gaps)
    return aside >= 0 and all(
        sum(count[suit] for suit in suits)
        <= aside + sum(gap for gap, void in zip(gaps, voids, strict=True) if not suits <= void)
        for suits in _SUIT_SETS
    )


def fill_gaps(state: State, rng: Random) -> FilledDeal | None:
    """Fill the gaps in the current round's deal, respecting every void shown so far."""
    deal = dealt(state)
    if all(map(all, deal.hands)) and all(deal.future) and deal.starter is not None:
        return None
    full = draw_deal(state.rounds[-1], deal.hands, rng)
    return FilledDeal(full.starter, full.future, full.hands)


def draw_deal(now: Round, known: Sequence[Hand], rng: Random) -> Deal:
    """Draw evenly from all deals that have these cards and fit the round's cards and voids."""
    players = len(known)
    hands = [set(filter(None, hand)) for hand in known]
    voids: list[set[Suit]] = [set() for _ in known]
    for suit, trick in zip(now.future, (*now.tricks, now.table), strict=False):
        for seat, card in trick:
            hands[seat].add(card)
            if suit and card.suit is not suit:
                voids[seat].add(suit)
    seen = set().union(*hands)
    unseen = [card for card in deck(players) if card not in seen]
    rng.shuffle(unseen)
    # A seat with a void draws its shape first, by the number of deals in which it has that shape.
    limited = [seat for seat in range(players) if voids[seat] and len(hands[seat]) < TRICKS]
    if limited:
        piles = [[card for card in unseen if card.suit is suit] for suit in _SUITS]
        needs = tuple((TRICKS - len(hands[seat]), frozenset(voids[seat])) for seat in limited)
        for index, seat in enumerate(limited):
            shapes, weights = _choices(tuple(map(len, piles)), needs[index:])
            if not weights or not weights[-1]:
                raise IllegalMove(
                    Message(
                        "No deal fits the cards of round {number}, so one was noted wrongly.",
                        number=now.number,
                    )
                )
            for pile, count in zip(piles, rng.choices(shapes, cum_weights=weights)[0], strict=True):
                hands[seat].update(pile.pop() for _ in range(count))
        unseen = [card for pile in piles for card in pile]
        rng.shuffle(unseen)
    for hand in hands:
        hand.update([unseen.pop() for _ in range(TRICKS - len(hand))])
    return Deal(
        rng.randrange(players) if now.starter is None else now.starter,
        now.future if all(now.future) else _draw_future(now.future, rng),
        tuple(tuple(sorted(hand)) for hand in hands),
    )


def spare_suits(future: Future) -> list[Suit]:
    """Return the Future cards that are not known to be in the row."""
    return list((Counter(FUTURE_DECK) - Counter(filter(None, future))).elements())


def _draw_future(future: Future, rng: Random) -> Future:
    spare = spare_suits(future)
    rng.shuffle(spare)
    return tuple(suit or spare.pop() for suit in future)


@cache
def _shapes(need: _Need) -> tuple[_Shape, ...]:
    gap, voids = need
    counts = (range(1 if suit in voids else gap + 1) for suit in _SUITS)
    return tuple(shape for shape in product(*counts) if sum(shape) == gap)


def _ways_by_shape(left: _Shape, needs: tuple[_Need, ...]) -> Iterator[int]:
    """For each shape of the first seat's cards, count the ways to meet all the needs."""
    for shape in _shapes(needs[0]):
        own = prod(map(comb, left, shape))
        yield own * _ways(tuple(map(sub, left, shape)), needs[1:]) if own else 0


@lru_cache(50_000)
def _ways(left: _Shape, needs: tuple[_Need, ...]) -> int:
    return sum(_ways_by_shape(left, needs)) if needs else 1


@lru_cache(2_000)  # a searching bot draws again and again for one view
def _choices(left: _Shape, needs: tuple[_Need, ...]) -> tuple[tuple[_Shape, ...], list[int]]:
    return _shapes(needs[0]), list(accumulate(_ways_by_shape(left, needs)))
