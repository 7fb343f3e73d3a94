"""Reading hands: moving a sampled deal toward those that explain the others' bids and cards.

It is a Metropolis chain that swaps two unseen cards at a time. In the long run it visits each deal
in proportion to the chance that those players would have made the moves that were seen.
"""

from typing import Any

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints
from prophecies.games.seven.coach.kernel.chance import below, fraction, noise
from prophecies.games.seven.coach.kernel.deals import HOLDERS, Knowledge
from prophecies.games.seven.coach.kernel.jit import count, helper, inlined
from prophecies.games.seven.coach.kernel.players import (
    EASY,
    RANDOM,
    easy_bid,
    easy_cards,
    kind_of,
    policy_of,
)
from prophecies.games.seven.coach.kernel.policy import Policy, share_of_bid, weigh_cards
from prophecies.games.seven.coach.kernel.rules import (
    SEATS,
    cubes_of,
    filled_in,
    playable,
    round_at,
    suit_of,
)

# Others do not play just as the policy does, so no move may rule a hand out.
BID_SHARPNESS = 1.0
CARD_SHARPNESS = 0.6
LEAST_FOR_A_BID = 0.0005
ODD_CARDS = 0.1  # the share of cards that are taken to be played at random
# `easy` is known exactly, but a chain needs a slope to climb toward the hands that fit. This is the
# factor for each cube and each card that it would not have chosen.
NOT_EASY = 0.02

# Late in a round few hands are possible and each is costly to judge, so their fits are kept.
FIT = np.dtype(
    [("key", np.int64), ("bid", np.float64), ("play", np.float64), ("floor", np.float64)]
)
FITS_KEPT = 1 << 13


@helper
def bid_fit(known: Knowledge, policy: Policy, future: int, holder: int, dealt: int) -> float:
    """Return the chance that a holder who was dealt these cards bids as it did."""
    start = round_at(known.history, 0)
    kind = kind_of(known.kinds, holder)
    if holder >= start.players or start.leader < 0 or kind == RANDOM:
        return 1.0
    start = filled_in(start, future, start.cubes, start.leader)
    bid = cubes_of(start, holder)
    if kind == EASY:
        own, chance = easy_bid(start, dealt), 1.0
        for place in range(SEATS):
            for _ in range((own >> 4 * place & 15) - (bid >> 4 * place & 15)):
                chance *= NOT_EASY
        return chance
    policy = policy_of(policy, kind)
    return LEAST_FOR_A_BID + share_of_bid(policy, start, holder, dealt, BID_SHARPNESS, bid)


@helper
def play_fit(
    known: Knowledge, policy: Policy, future: int, holder: int, dealt: int, floor: float
) -> float:
    """Return the chance that it plays as it did, or stop as soon as that is below a floor."""
    chance, kind = 1.0, kind_of(known.kinds, holder)
    for trick in range(known.steps.shape[1] - 1, -1, -1):  # late cards say most, and cost least
        step = known.steps[holder, trick]
        if step < 0:
            continue
        then = round_at(known.history, step)
        hand, card = dealt & ~then.gone, known.played[step]
        cards = playable(hand, suit_of(then))
        if cards & cards - 1:
            then = filled_in(then, future, then.cubes, then.leader)
            if kind in (RANDOM, EASY):
                cards = easy_cards(then, hand) if kind == EASY else cards
                chance *= (1.0 if cards >> card & 1 else NOT_EASY) / count(cards)
            else:
                size = weigh_cards(policy_of(policy, kind), then, hand, CARD_SHARPNESS)
                share = policy.shares[count(cards & (1 << card) - 1)]
                chance *= ODD_CARDS / size + (1 - ODD_CARDS) * share
            if chance < floor:
                break
    return chance


@inlined
def _fit_of(
    known: Knowledge, policy: Policy, future: int, holder: int, dealt: int, kept: Any
) -> Any:
    """Return a hand's entry, with its bid fit filled in. The next call may reuse the entry."""
    key = dealt | holder << 12  # no card has so high a number
    fit = kept[noise(key, 0) & FITS_KEPT - 1]
    if fit.key != key:
        fit.key, fit.play, fit.floor = key, 1.0, np.inf
        fit.bid = bid_fit(known, policy, future, holder, dealt)
    return fit


@helper
def _kept_play_fit(
    known: Knowledge, policy: Policy, future: int, holder: int, dealt: int, floor: float, kept: Any
) -> float:
    fit = _fit_of(known, policy, future, holder, dealt, kept)
    if floor <= fit.play < fit.floor:  # it was cut short, and that is not enough to go by
        fit.play, fit.floor = play_fit(known, policy, future, holder, dealt, floor), floor
    return float(fit.play)


@inlined
def holder_of(hands: Ints, card: int) -> int:
    found = 0
    for holder in range(HOLDERS):
        found += holder * (hands[holder] >> card & 1)
    return found


@helper
def swap_cards(
    known: Knowledge,
    policy: Policy,
    future: int,
    hands: Ints,
    fits: Doubles,
    kept: Any,
    swaps: int,
    seed: int,
) -> None:
    """Try some swaps. `fits` holds each holder's bid fit and play fit, and is kept up to date."""
    voids = round_at(known.history, len(known.played)).voids
    for attempt in range(swaps):
        bits = noise(seed, 3 * attempt)
        card = known.unseen[below(bits, len(known.unseen))]
        other = known.unseen[below(bits >> 32, len(known.unseen))]
        giver, taker = holder_of(hands, card), holder_of(hands, other)
        barred = voids >> 4 * taker + (card >> 4) | voids >> 4 * giver + (other >> 4)
        if giver == taker or barred & 1:
            continue
        both = 1 << card | 1 << other
        given, taken = hands[giver] ^ both, hands[taker] ^ both
        # A swap must pass two tests in turn. That leads to the same deals as one test of the
        # product would, and the cheap one spares most of the costly ones.
        bar = fraction(noise(seed, 3 * attempt + 1)) * fits[giver, 0] * fits[taker, 0]
        givers_bid = _fit_of(known, policy, future, giver, given, kept).bid
        if givers_bid * (1 + LEAST_FOR_A_BID) <= bar:
            continue
        takers_bid = _fit_of(known, policy, future, taker, taken, kept).bid
        if givers_bid * takers_bid <= bar:
            continue
        bar = fraction(noise(seed, 3 * attempt + 2)) * fits[giver, 1] * fits[taker, 1]
        givers_play = _kept_play_fit(known, policy, future, giver, given, bar, kept)
        if givers_play <= bar:
            continue
        bar /= givers_play
        takers_play = _kept_play_fit(known, policy, future, taker, taken, bar, kept)
        if takers_play > bar:
            hands[giver], fits[giver, 0], fits[giver, 1] = given, givers_bid, givers_play
            hands[taker], fits[taker, 0], fits[taker, 1] = taken, takers_bid, takers_play
