"""The learned policy: how likely a seat is to make each bid and to play each card.

It is a network with one hidden layer, whose input is the sum of one row for each fact.
"""

from itertools import product
from math import exp
from typing import NamedTuple

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints, Vector, Weights
from prophecies.games.seven.coach.kernel.chance import pick
from prophecies.games.seven.coach.kernel.features import (
    AIMS,
    BID_OUT,
    LAST_FACT,
    bid_facts,
    card_facts,
    seat_facts,
)
from prophecies.games.seven.coach.kernel.jit import (
    dot,
    helper,
    inlined,
    lowest,
    plus,
    positive,
    row,
    unforeseen,
)
from prophecies.games.seven.coach.kernel.rules import SEATS, PackedRound, playable, suit_of
from prophecies.games.seven.engine.cards import CUBES

# Those with nothing on 4th place come first, so that three players use the start of the list.
BIDS = np.array(
    sorted(
        sum(cubes << 4 * place for place, cubes in enumerate(bid))
        for bid in product(range(CUBES + 1), repeat=SEATS)
        if sum(bid) == CUBES
    )
)
_ALWAYS = 23  # a seat that is to play has more facts than this


class Policy(NamedTuple):
    """The weights, and one thread's room to work in."""

    weights: Weights
    facts: Ints
    options: Ints  # the cards that were weighed last
    shares: Doubles  # the chance of each card or bid that was weighed last
    factors: Doubles  # by place and cubes: its factor in the chance of a bid


@inlined
def _fixed_sum(policy: Policy, start: int, stop: int) -> Vector:
    """Add up rows between constant bounds, which needs no loop once it is compiled."""
    total = row(policy.weights, policy.facts[start])
    for index in range(start + 1, stop):
        total = plus(total, row(policy.weights, policy.facts[index]))
    return total


@inlined
def _sum(policy: Policy, start: int, stop: int) -> Vector:
    total, index = row(policy.weights, policy.facts[start & LAST_FACT]), start + 1
    while index < stop:
        total = plus(total, row(policy.weights, policy.facts[index & LAST_FACT]))
        index = unforeseen(index + 1)
    return total


@inlined
def _normalise(shares: Doubles, size: int) -> None:
    total = 0.0
    for index in range(size):
        total += shares[index]
    scale = 1 / total
    for index in range(size):
        shares[index] *= scale


@helper
def weigh_cards(policy: Policy, now: PackedRound, hand: int, sharpness: float) -> int:
    """List the playable cards with their chances, and return how many there are."""
    known = seat_facts(now, hand, policy.facts)
    aim, shared = _fixed_sum(policy, 0, AIMS), _fixed_sum(policy, AIMS, _ALWAYS)
    shared = plus(shared, _sum(policy, _ALWAYS, known))
    cards, size, top = playable(hand, suit_of(now)), 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        own = _sum(policy, known, card_facts(now, hand, card, policy.facts, known))
        score = dot(positive(plus(shared, own)), aim)
        policy.options[size], policy.shares[size] = card, score
        top = max(top, score)
        size += 1
    total, index = 0.0, 0
    while index < size:
        policy.shares[index] = exp(np.float32(sharpness * (policy.shares[index] - top)))
        total, index = total + policy.shares[index], unforeseen(index + 1)
    scale = 1 / total
    while index:
        index = unforeseen(index - 1)
        policy.shares[index] *= scale
    return size


@inlined
def choose_card(policy: Policy, now: PackedRound, hand: int, sharpness: float, bits: int) -> int:
    cards = playable(hand, suit_of(now))
    if cards & cards - 1 == 0:
        return lowest(cards)
    size = weigh_cards(policy, now, hand, sharpness)
    return int(policy.options[pick(policy.shares, size, bits)])


@inlined
def _exponential(power: float) -> float:
    """Agree with `exp` closely, in arithmetic that the compiler does several at a time."""
    small = power * (1 / 1024)
    value = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(10):
        value *= value
    return value


@helper
def _weigh_places(
    policy: Policy, start: PackedRound, seat: int, hand: int, sharpness: float
) -> None:
    hidden = positive(_sum(policy, 0, bid_facts(start, seat, hand, policy.facts)))
    factors = policy.factors
    for index in range(start.players * 8):
        factors[index] = dot(hidden, row(policy.weights, BID_OUT + index))
    for index in range(start.players * 8):  # the bounds let a product of four fit
        factors[index] = _exponential(min(max(sharpness * factors[index], -170.0), 170.0))
    if start.players < SEATS:  # no bid has a cube on 4th place
        factors[24] = 1
        for index in range(25, 32):
            factors[index] = 0


@inlined
def share_of_bid(
    policy: Policy, start: PackedRound, seat: int, hand: int, sharpness: float, bid: int
) -> float:
    """Return what `weigh_bids` would give one bid, without listing all the others."""
    _weigh_places(policy, start, seat, hand, sharpness)
    factors, total, own = policy.factors, 0.0, 1.0
    for upper in range(CUBES + 1):  # the cubes on 1st and 2nd place together
        above, beneath = 0.0, 0.0
        for second in range(upper + 1):
            above += factors[8 + second] * factors[upper - second]
        for fourth in range(CUBES + 1 - upper):
            beneath += factors[24 + fourth] * factors[16 + CUBES - upper - fourth]
        total += above * beneath
    for place in range(SEATS):
        own *= factors[8 * place + (bid >> 4 * place & 15)]
    return own / total


@helper
def weigh_bids(policy: Policy, start: PackedRound, seat: int, hand: int, sharpness: float) -> int:
    """Give each of BIDS its chance, and return how many of them are legal."""
    _weigh_places(policy, start, seat, hand, sharpness)
    factors = policy.factors
    size = 0
    for fourth in range(CUBES + 1 if start.players == SEATS else 1):  # in the order of BIDS
        for third in range(CUBES + 1 - fourth):
            rest, factor = CUBES - fourth - third, factors[24 + fourth] * factors[16 + third]
            for second in range(rest + 1):
                policy.shares[size] = factor * factors[8 + second] * factors[rest - second]
                size += 1
    _normalise(policy.shares, size)
    return size


@inlined
def choose_bid(
    policy: Policy, start: PackedRound, seat: int, hand: int, sharpness: float, bits: int
) -> int:
    return int(BIDS[pick(policy.shares, weigh_bids(policy, start, seat, hand, sharpness), bits)])
