"""Playing a round to its end on sampled deals: at random, or as those who sit there would."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from prophecies.games.seven.coach.kernel.arrays import Ints
from prophecies.games.seven.coach.kernel.chance import below, noise
from prophecies.games.seven.coach.kernel.deals import HOLDERS, Knowledge, draw_future, draw_hands
from prophecies.games.seven.coach.kernel.jit import count, entry, inlined
from prophecies.games.seven.coach.kernel.players import (
    any_card,
    bid_by,
    card_by,
    kind_of,
    nth_number,
)
from prophecies.games.seven.coach.kernel.policy import Policy, weigh_bids
from prophecies.games.seven.coach.kernel.reading import (
    FIT,
    FITS_KEPT,
    bid_fit,
    play_fit,
    swap_cards,
)
from prophecies.games.seven.coach.kernel.rules import (
    BYTES,
    FOLLOWS,
    ONE_SUIT,
    SEATS,
    PackedRound,
    cubes_of,
    filled_in,
    finish_trick,
    is_over,
    play,
    playable,
    points_of,
    round_at,
    seat_at,
    suit_of,
)
from prophecies.games.seven.engine.cards import TRICKS

ANY_MOVE = -1

# A playout writes down all that it did, so that the readable rules can check any of them.
PLAYOUT = np.dtype(
    [
        ("hands", np.int64, SEATS),  # as dealt
        ("future", np.int64),
        ("cubes", np.int64),  # when the playout began
        ("left", np.int64),  # the cubes when it ended
        ("cards", np.uint8, (TRICKS, SEATS)),
        ("places", np.uint8, TRICKS),
        ("points", np.uint8, SEATS),
        ("fulfilled", np.uint8, SEATS),  # the trick, or 0
        ("leader", np.uint8),  # when the playout began
        ("tricks", np.uint8),  # how many the round had
    ],
    align=True,
)
Playouts: TypeAlias = NDArray[Any]


@inlined
def _begin(known: Knowledge, seed: int) -> PackedRound:
    """Return the present position, with a Future row and a leader drawn where they are unknown."""
    now = round_at(known.history, len(known.played))
    future = draw_future(now.future, known.open_tricks, known.spare_suits, noise(seed, 1))
    leader = now.leader if now.leader >= 0 else below(noise(seed, 2), now.players)
    return filled_in(now, future, now.cubes, leader)


@inlined
def _note_start(out: Any, now: PackedRound, hands: Ints) -> None:
    out.future, out.cubes, out.leader = now.future, now.cubes, now.leader
    for seat in range(SEATS):
        out.hands[seat] = hands[seat]


@inlined
def _note_end(out: Any, end: PackedRound) -> None:
    out.left, out.tricks = end.cubes, end.trick
    for seat in range(SEATS):
        out.points[seat] = points_of(end, seat)
        out.fulfilled[seat] = end.trick * (cubes_of(end, seat) == 0)


@inlined
def _note_card(out: Any, now: PackedRound, card: int) -> PackedRound:
    out.cards[now.trick, seat_at(now, now.turn)] = card
    after = play(now, card)
    out.places[now.trick] = after.places
    return after


@inlined
def _random_trick(out: Any, now: PackedRound, hands: Ints, bits: int) -> PackedRound:
    """Play a whole trick. Random cards ignore the table, so the processor picks all at once."""
    suit, table, gone = suit_of(now), 0, now.gone
    for seat in range(SEATS):
        if seat == SEATS - 1 and now.players < SEATS:
            break
        hand, own = hands[seat] & ~now.gone, bits >> 16 * seat & 0xFFFF
        numbers = hand >> 16 * suit & ONE_SUIT
        if numbers:
            number = nth_number(numbers, own * count(numbers) >> 16)
            card = 16 * suit + number
            table |= (FOLLOWS | number << 2) << 8 * seat
        else:
            card = any_card(hand, own)
            table |= (card & 15) << 2 << 8 * seat
        gone |= 1 << card
        out.cards[now.trick, seat] = card
    table |= 0x07060504 - now.leader * BYTES & 3 * BYTES  # the turns, clockwise from the leader
    after = finish_trick(now, table, gone, 0)
    out.places[now.trick] = after.places
    return after


@entry
def play_at_random(known: Knowledge, card: int, seed: int, first: int, outs: Playouts) -> None:
    """Play a card, then uniformly random legal cards, on one deal for each playout.

    All ten tricks are played, for bids to be tried against. The points are those of the trick in
    which the round really ends.
    """
    hands = known.held.copy()
    for index in range(len(outs)):
        out, own = outs[index], noise(seed, first + index)
        if len(known.unseen):
            draw_hands(known, noise(own, 0), hands)
        now = _begin(known, own)
        _note_start(out, now, hands)
        if card != ANY_MOVE:
            now = _note_card(out, now, card)
        while now.turn:
            cards = playable(hands[seat_at(now, now.turn)] & ~now.gone, suit_of(now))
            now = _note_card(out, now, any_card(cards, noise(own, 3 + now.turn)))
        while not is_over(now):
            now = _random_trick(out, now, hands, noise(own, 10 + now.trick))
        _note_end(out, now)
        while now.trick < TRICKS:
            now = _random_trick(out, now, hands, noise(own, 10 + now.trick))


@inlined
def _with_bids(
    kinds: int, policy: Policy, start: PackedRound, hands: Ints, seed: int
) -> PackedRound:
    """Let each seat whose bid is not known make one."""
    cubes = start.cubes
    for seat in range(start.players):
        if cubes_of(start, seat) == 0:
            bid = bid_by(kind_of(kinds, seat), policy, start, seat, hands[seat], noise(seed, seat))
            cubes |= bid << 16 * seat
    return filled_in(start, start.future, cubes, start.leader)


@entry
def play_by_policy(
    known: Knowledge,
    policy: Policy,
    bidder: int,
    moves: Ints,
    settle: int,
    swaps: int,
    seed: int,
    first: int,
    done: int,
    reached: Ints,
    outs: Playouts,
) -> None:
    """Fill in playouts by chain, deal and move. All moves meet the same deals and the same luck.

    The moves are the bids of `bidder`, or cards if that is -1. Each chain starts from an evenly
    drawn deal, tries `settle` swaps, and then `swaps` more before each deal. With no swaps, each
    deal is drawn evenly. The chains have had `done` deals, and `reached` holds the last of each.
    """
    fits, kept = np.empty((HOLDERS, 2)), np.zeros(FITS_KEPT if swaps else 0, FIT)
    for chain in range(outs.shape[0]):
        stream = noise(seed, first + chain)
        future, hands = _begin(known, stream).future, reached[chain]
        for slot in range(len(kept) if known.open_tricks else 0):  # they were for another Future
            kept[slot].key = 0
        for deal in range(outs.shape[1]):
            own = noise(stream, 10 + done + deal)
            if done + deal == 0 or swaps == 0:
                draw_hands(known, noise(own, 0), hands)
            if swaps:
                for holder in range(HOLDERS if deal == 0 else 0):
                    fits[holder, 0] = bid_fit(known, policy, future, holder, hands[holder])
                    fits[holder, 1] = play_fit(known, policy, future, holder, hands[holder], 0.0)
                tries = swaps if done + deal else settle
                swap_cards(known, policy, future, hands, fits, kept, tries, noise(own, 3))
            start = _begin(known, own)
            if known.bidding:
                start = _with_bids(known.kinds, policy, start, hands, noise(own, 4))
            for index in range(len(moves)):
                out, move, now = outs[chain, deal, index], moves[index], start
                if bidder >= 0:
                    cubes = now.cubes & ~(0xFFFF << 16 * bidder) | move << 16 * bidder
                    now = filled_in(now, now.future, cubes, now.leader)
                _note_start(out, now, hands)
                card = move if bidder < 0 else ANY_MOVE
                while not is_over(now):
                    if card == ANY_MOVE:
                        seat = seat_at(now, now.turn)
                        hand, bits = hands[seat] & ~now.gone, noise(own, 10 + 4 * now.trick + seat)
                        card = card_by(kind_of(known.kinds, seat), policy, now, hand, bits)
                    now, card = _note_card(out, now, card), ANY_MOVE
                _note_end(out, now)


@entry
def bid_shares(known: Knowledge, policy: Policy, seat: int, seed: int) -> None:
    """Leave in the policy's shares how likely it is to make each bid with a seat's hand."""
    weigh_bids(policy, _begin(known, seed), seat, known.held[seat], 1.0)
