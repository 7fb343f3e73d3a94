"""Cards that nobody noted: whether any deal fits what is known, and making up one that does."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import combinations
from random import Random

from prophecies.core.errors import IllegalMove
from prophecies.games.seven.engine.cards import FUTURE_DECK, Card, Suit, deck
from prophecies.games.seven.engine.moves import Deal, FilledDeal, sorted_hand
from prophecies.games.seven.engine.state import State

_SUIT_SETS = [set(suits) for size in (1, 2, 3) for suits in combinations(Suit, size)]


def dealt(state: State) -> Deal:
    """Return the current round's deal, with the played cards back in their hands."""
    now = state.rounds[-1]
    hands = (sorted_hand([*hand, *now.played(seat)]) for seat, hand in enumerate(state.hands))
    return Deal(now.starter, now.future, tuple(hands))


def can_hold(cards: Sequence[Card], gaps: Sequence[int], voids: Sequence[Set[Suit]]) -> bool:
    """Say whether the cards can fill each seat's gaps, the rest being set aside.

    By Hall's theorem they can, unless some suits have more cards than places that may take them.
    """
    count = Counter(card.suit for card in cards)
    aside = len(cards) - sum(gaps)
    return aside >= 0 and all(
        sum(count[suit] for suit in suits)
        <= aside + sum(gap for gap, void in zip(gaps, voids, strict=True) if not suits <= void)
        for suits in _SUIT_SETS
    )


def fill_gaps(state: State, rng: Random) -> FilledDeal | None:
    """Fill the gaps in the current round's deal, respecting every void shown so far."""
    deal = dealt(state)
    gaps = [hand.count(None) for hand in deal.hands]
    if not any(gaps) and all(deal.future) and deal.starter is not None:
        return None
    voids = [state.rounds[-1].voids(seat) for seat in range(state.players)]
    hands = [list(filter(None, hand)) for hand in deal.hands]
    unseen = [card for card in deck(state.players) if not any(card in hand for hand in hands)]
    if not can_hold(unseen, gaps, voids):
        raise IllegalMove("No deal fits the cards of this round, so one of them was noted wrongly.")
    for seat, hand in enumerate(hands):
        while gaps[seat]:
            gaps[seat] -= 1
            rng.shuffle(unseen)
            card = next(
                card
                for card in unseen
                if card.suit not in voids[seat]
                and can_hold([other for other in unseen if other != card], gaps, voids)
            )
            unseen.remove(card)
            hand.append(card)
    spare = list((Counter(FUTURE_DECK) - Counter(filter(None, deal.future))).elements())
    rng.shuffle(spare)
    return FilledDeal(
        rng.randrange(state.players) if deal.starter is None else deal.starter,
        tuple(suit or spare.pop() for suit in deal.future),
        tuple(map(sorted_hand, hands)),
    )
