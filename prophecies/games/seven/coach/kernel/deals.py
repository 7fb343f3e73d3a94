"""Drawing every deal that fits a view with the same chance.

The unseen cards go one by one to a holder: a seat, or the pile that is set aside. Each holder is
chosen in proportion to the number of ways in which the deal can then be finished. So no draw is
rejected, however many voids there are.
"""

from typing import NamedTuple

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints
from prophecies.games.seven.coach.kernel.chance import below, fraction, noise
from prophecies.games.seven.coach.kernel.jit import count, entry, helper, lowest
from prophecies.games.seven.coach.kernel.rules import SEATS
from prophecies.games.seven.engine.cards import TRICKS

HOLDERS = SEATS + 1


class Knowledge(NamedTuple):
    """A view, as the kernel takes it."""

    history: Ints  # a PackedRound before each card played, and the present one
    played: Ints
    steps: Ints  # by holder and trick: where its card stands in `played`, or -1
    held: Ints  # by holder: the cards known to have been dealt to it, played or not
    unseen: Ints
    strides: Ints  # by holder: what one gap in its hand adds to a row number of `shares`
    shares: Doubles  # by gaps left and holder: its cumulative share of the next card
    bidding: bool
    open_tricks: int  # a bit for each Future card that nobody noted
    spare_suits: int  # the Future cards that they can be: 16 bits a suit, one bit a card
    kinds: int  # 2 bits a seat: the kind of player who sits there


@entry
def count_deals(unseen: Ints, gaps: Ints, voids: int, strides: Ints, shares: Doubles) -> float:
    """Fill in the shares, and return the number of deals that fit."""
    ways = np.empty(len(shares))
    ways[0] = 1.0
    left = np.zeros(HOLDERS, np.int64)
    to_deal = 0
    for state in range(1, len(shares)):
        digit = 0  # count up like an odometer, which saves dividing
        while left[digit] == gaps[digit]:
            to_deal -= left[digit]
            left[digit] = 0
            digit += 1
        left[digit] += 1
        to_deal += 1
        suit, total = unseen[to_deal - 1] >> 4, 0.0
        for holder in range(HOLDERS):
            if left[holder] and not voids >> 4 * holder + suit & 1:
                total += ways[state - strides[holder]]
            shares[state, holder] = total
        ways[state] = total
        for holder in range(HOLDERS):
            shares[state, holder] /= max(total, 1.0)
    return float(ways[-1])


@helper
def draw_hands(known: Knowledge, seed: int, hands: Ints) -> None:
    """Fill in, by holder, the cards that it was dealt."""
    for holder in range(HOLDERS):
        hands[holder] = known.held[holder]
    state = len(known.shares) - 1
    for index in range(len(known.unseen) - 1, -1, -1):
        drawn, holder = fraction(noise(seed, index)), 0
        for earlier in range(SEATS):
            holder += drawn >= known.shares[state, earlier]
        hands[holder] |= 1 << known.unseen[index]
        state -= known.strides[holder]


@helper
def draw_future(future: int, open_tricks: int, spare_suits: int, seed: int) -> int:
    """Fill the gaps in the Future row from the rest of the Future deck."""
    if open_tricks:
        for trick in range(TRICKS):
            if open_tricks >> trick & 1:
                rest = spare_suits
                for _ in range(below(noise(seed, trick), count(spare_suits))):
                    rest &= rest - 1
                spare_suits ^= rest & -rest
                future |= lowest(rest) >> 4 << 2 * trick
    return future
