"""How each kind of player bids and plays.

`random` and `easy` are exact. A good player follows the learned policy, and `medium` follows one
that has learned to imitate it.
"""

import numpy as np

from prophecies.games.seven.bots.easy import beaten_by
from prophecies.games.seven.coach.kernel.chance import below
from prophecies.games.seven.coach.kernel.features import ROWS
from prophecies.games.seven.coach.kernel.jit import count, helper, inlined, lowest
from prophecies.games.seven.coach.kernel.policy import BIDS, Policy, choose_bid, choose_card
from prophecies.games.seven.coach.kernel.rules import (
    ONE_SUIT,
    SEATS,
    SUITS,
    PackedRound,
    cubes_of,
    playable,
    seat_at,
    strength,
    stronger,
    suit_of,
)
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS, Suit

GOOD, RANDOM, EASY, MEDIUM = range(4)  # in the order of `seats.KINDS`

# In training the policy tries things out. Here it should keep close to what it thinks best.
CARD_SHARPNESS = 5.0
BID_SHARPNESS = 2.5

_BIDS_OF_3 = int((BIDS < 1 << 12).sum())
_ONE_NUMBER = 0x0001000100010001
_SORTED_SUITS = np.array([list(Suit).index(suit) for suit in sorted(Suit)])
# By whether there are four players, number, whether it follows, and the cards to come.
_BEATEN_BY = np.array(
    [
        beaten_by(PLAYER_COUNTS[four], number, bool(follows), others)
        for four, number, follows, others in np.ndindex(2, 12, 2, SEATS)
    ]
).reshape(2, 12, 2, SEATS)
# For each set of numbers, the numbers in it from the lowest up, 4 bits each.
_NUMBERS = np.array(
    [
        sum(number << 4 * nth for nth, number in enumerate(n for n in range(12) if mask >> n & 1))
        for mask in range(0, 1 << 12, 2)
    ]
)


@inlined
def nth_number(numbers: int, nth: int) -> int:
    return int(_NUMBERS[numbers >> 1 & 0x7FF] >> 4 * nth & 15)


@inlined
def any_card(cards: int, bits: int) -> int:
    """Choose a card evenly with 16 random bits. It has no branch, since none could be predicted."""
    nth = (bits & 0xFFFF) * count(cards) >> 16
    low = count(cards & 0xFFFFFFFF)
    shift = 32 * (nth >= low)
    nth -= low * (nth >= low)
    low = count(cards >> shift & ONE_SUIT)
    shift += 16 * (nth >= low)
    nth -= low * (nth >= low)
    return shift + nth_number(cards >> shift, nth)


@inlined
def kind_of(kinds: int, seat: int) -> int:
    return kinds >> 2 * seat & 3


@inlined
def policy_of(both: Policy, kind: int) -> Policy:
    """The imitation's rows come after those of the good player."""
    weights = both.weights[ROWS * (kind == MEDIUM) :]
    return Policy(weights, both.facts, both.options, both.shares, both.factors)


@inlined
def _middle_card(hand: int) -> int:
    """Order a hand by number and then by the suit's letter, and return its middle card."""
    nth, number = count(hand) >> 1, 1
    while nth >= count(hand >> number & _ONE_NUMBER):
        nth, number = nth - count(hand >> number & _ONE_NUMBER), number + 1
    card = 0
    for index in range(SUITS):
        own = 16 * int(_SORTED_SUITS[index]) + number
        card = own if nth >= 0 else card
        nth -= hand >> own & 1
    return card


@helper
def easy_bid(start: PackedRound, hand: int) -> int:
    bid, players = 0, start.players
    for trick in range(CUBES):
        suit = start.future >> 2 * trick & 3
        numbers = hand >> 16 * suit & ONE_SUIT
        card = (
            16 * suit + nth_number(numbers, count(numbers) >> 1) if numbers else _middle_card(hand)
        )
        hand ^= 1 << card
        bid += 1 << 4 * int(_BEATEN_BY[players >> 2, card & 15, min(numbers, 1), players - 1])
    return bid


@helper
def easy_cards(now: PackedRound, hand: int) -> int:
    """Return the cards among which `easy` chooses at random."""
    suit, cubes = suit_of(now), cubes_of(now, seat_at(now, now.turn))
    cards, best, most = playable(hand, suit), 0, -1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        place = stronger(now.table, strength(card, suit, now.turn))
        place += _BEATEN_BY[
            now.players >> 2, card & 15, int(card >> 4 == suit), now.players - 1 - now.turn
        ]
        wanted = cubes >> 4 * place & 15
        best = best * (wanted <= most) | (wanted >= most) << card
        most = max(most, wanted)
    return best


@inlined
def card_by(kind: int, both: Policy, now: PackedRound, hand: int, bits: int) -> int:
    if kind == RANDOM:
        return any_card(playable(hand, suit_of(now)), bits)
    if kind == EASY:
        return any_card(easy_cards(now, hand), bits)
    return choose_card(policy_of(both, kind), now, hand, CARD_SHARPNESS, bits)


@inlined
def bid_by(kind: int, both: Policy, start: PackedRound, seat: int, hand: int, bits: int) -> int:
    if kind == RANDOM:
        return int(BIDS[below(bits, len(BIDS) if start.players == SEATS else _BIDS_OF_3)])
    if kind == EASY:
        return easy_bid(start, hand)
    return choose_bid(policy_of(both, kind), start, seat, hand, BID_SHARPNESS, bits)
