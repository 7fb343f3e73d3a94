"""Reading hands: moving a sampled deal toward those that explain the others' bids and cards.

It is a Metropolis chain that swaps two unseen cards at a time. In the long run it visits each deal
in proportion to the chance that the policy would have made the moves that were seen.
"""

import numpy as np
from numpy.typing import NDArray

from prophecies.games.seven.coach.kernel.chance import below, fraction, noise
from prophecies.games.seven.coach.kernel.deals import HOLDERS, Knowledge
from prophecies.games.seven.coach.kernel.jit import helper, inlined
from prophecies.games.seven.coach.kernel.machine import Ints
from prophecies.games.seven.coach.kernel.policy import BIDS, Policy, weigh_bids, weigh_cards
from prophecies.games.seven.coach.kernel.position import (
    cubes_of,
    filled_in,
    playable,
    position_at,
    seat_at,
    suit_of,
)

# Others do not play just as the policy does, so no move may rule a hand out.
BID_SHARPNESS = 0.7
CARD_SHARPNESS = 0.7
ODD_BIDS = 0.05
ODD_CARDS = 0.1


@helper
def likelihood(known: Knowledge, policy: Policy, future: int, seat: int, dealt: int) -> float:
    """Return the chance that a seat that was dealt these cards bids and plays as it did."""
    start = position_at(known.history, 0)
    if seat >= start.players or start.leader < 0:
        return 1.0
    size = weigh_bids(policy, filled_in(start, future, 0, start.leader), seat, dealt, BID_SHARPNESS)
    chance = ODD_BIDS / size
    for index in range(size):
        chance += (1 - ODD_BIDS) * policy.shares[index] * (BIDS[index] == cubes_of(start, seat))
    for step in range(len(known.played)):
        then = position_at(known.history, step)
        cards = playable(dealt & ~then.gone, suit_of(then))
        if seat_at(then, then.turn) == seat and cards & cards - 1:
            then = filled_in(then, future, then.cubes, then.leader)
            size = weigh_cards(policy, then, dealt & ~then.gone, CARD_SHARPNESS)
            for index in range(size):
                if policy.options[index] == known.played[step]:
                    chance *= ODD_CARDS / size + (1 - ODD_CARDS) * policy.shares[index]
    return chance


@inlined
def _holder_of(hands: Ints, card: int) -> int:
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
    fits: NDArray[np.float64],
    swaps: int,
    seed: int,
) -> None:
    """Try some swaps. `fits` holds each holder's likelihood, and is kept up to date."""
    voids = position_at(known.history, len(known.played)).voids
    for attempt in range(swaps):
        bits = noise(seed, 2 * attempt)
        card = known.unseen[below(bits, len(known.unseen))]
        other = known.unseen[below(bits >> 32, len(known.unseen))]
        giver, taker = _holder_of(hands, card), _holder_of(hands, other)
        barred = voids >> 4 * taker + (card >> 4) | voids >> 4 * giver + (other >> 4)
        if giver == taker or barred & 1:
            continue
        both = 1 << card | 1 << other
        given = likelihood(known, policy, future, giver, hands[giver] ^ both)
        taken = likelihood(known, policy, future, taker, hands[taker] ^ both)
        if fraction(noise(seed, 2 * attempt + 1)) * fits[giver] * fits[taker] < given * taken:
            hands[giver] ^= both
            hands[taker] ^= both
            fits[giver], fits[taker] = given, taken
