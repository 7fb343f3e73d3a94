"""What the learned policy is told: facts from one hand and the table, each a row of its weights.

No fact names a suit. A suit is known by its length in the hand and by when the Future row calls it.
"""

from math import prod

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Ints
from prophecies.games.seven.coach.kernel.jit import count, inlined, lowest
from prophecies.games.seven.coach.kernel.rules import (
    ONE_SUIT,
    SEATS,
    SUITS,
    PackedRound,
    cubes_left,
    cubes_of,
    deck_of,
    seat_at,
    strength,
    stronger,
    suit_of,
)
from prophecies.games.seven.engine.cards import CUBES

_sizes: list[int] = []


def _block(*shape: int) -> int:
    """Reserve a row for each combination of some values, and return the first."""
    _sizes.append(prod(shape))
    return sum(_sizes[:-1])


def _standing(higher: int, lower: int) -> int:
    """Grade a card among the unseen ones of its suit: 0 is the top, 8 the bottom, 9 alone."""
    if higher and lower:
        return 1 + 7 * higher // (higher + lower)
    return 8 if higher else 0 if lower else 9


_STANDINGS = np.array([[_standing(higher, lower) for lower in range(16)] for higher in range(16)])

AIM_CUBES = _block(4, 8)  # place, cubes on it
AIM_PACE = _block(10, 8)  # trick, cubes left
AIM_NEEDS = _block(16, 4)  # places still needed, turn
CUBES_ON = _block(4, 8)
PACE = _block(10, 8)
RIVAL_NEEDS = _block(3, 2, 16)  # seats to my left, has played, places still needed
RIVAL_PACE = _block(5, 3, 2)  # tricks behind me, cubes left, has played
SUIT_VOIDS = _block(8, 5, 4)  # calls, length, rivals who lack it
SUIT_UNSEEN = _block(8, 12)  # calls, unseen cards
HELD = _block(2, 8, 5, 10)  # is this trick's suit, calls, length, standing
SPARE = _block(12)  # the number of a card that may well be thrown off
PLAYED = _block(2, 8, 5, 10)  # as HELD
ORDER = _block(2, 5, 5)  # follows, my lower and higher cards in its suit
PROSPECT = _block(4, 4, 22)  # cards that beat it, rivals to come, its standing or off-suit number
THREAT = _block(2, 4, 4, 8)  # follows, rivals to come, those who lack the suit, higher unseen cards
SQUEEZE = _block(3, 4, 5, 2)  # rivals to come, a rival needs its place or the next, pace, last cube
BID_LEAD = _block(4, 4)  # seats after the starter, length of the first suit
BID_SUIT = _block(4, 4, 7)  # calls by trick 7, calls in tricks 8 and 9, length
BID_VOID = _block(4, 11)  # length, the trick in which it runs out
BID_CARD = _block(4, 2, 5, 12)  # calls by trick 7, in trick 8, length, number
BID_ORDER = _block(4, 3, 3, 12)  # calls by trick 7, my lower and higher cards, number
BID_OUT = _block(4, 8)  # place, cubes bid on it
ROWS = sum(_sizes)

# By role, standing and number. Below role 5 the suit is not called in time, so the number counts.
_role, _grade, _number = np.indices((2 * 8 * 5, 10, 12))
_HELD_ROWS = np.where(_role < 5, SPARE + _number, HELD + _role * 10 + _grade).astype(np.uint16)

AIMS = 6  # the first facts of a seat say what it wants, and weigh the hidden layer
MOST_FACTS = 64
LAST_FACT = MOST_FACTS - 1  # masking an index with it spares numba's test for a negative one


@inlined
def _calls_of(future: int, suit: int) -> int:
    """Return a bit at 2 * trick for each trick that calls a suit."""
    differs = future ^ suit * 0x55555
    return ~(differs | differs >> 1) & 0x55555


@inlined
def _calls(now: PackedRound, suit: int, left: int) -> int:
    """Count a suit's later calls until I could finish, and say if it is called just after."""
    later = _calls_of(now.future, suit) >> 2 * now.trick
    return count(later & (1 << 2 * left) - 2) * 2 + (later >> 2 * left & 1)


@inlined
def _needs(cubes: int) -> int:
    """Return a bit for each place that still has a cube."""
    return ((cubes | cubes >> 1 | cubes >> 2) & 0x1111) * 0x1248 >> 12 & 15


@inlined
def _behind(theirs: int, mine: int) -> int:
    """Return the difference, held within 2 either way, plus 2. A table needs no branch."""
    return 0x444444321000000 >> 4 * (theirs - mine + 7) & 7


@inlined
def seat_facts(now: PackedRound, hand: int, facts: Ints) -> int:
    """List what holds whichever card the seat to move plays. Return how many facts there are."""
    seat, called = seat_at(now, now.turn), suit_of(now)
    cubes, left = cubes_of(now, seat), cubes_left(now, seat)
    for place in range(SEATS):
        on_place = place * 8 + (cubes >> 4 * place & 15)
        facts[place] = AIM_CUBES + on_place
        facts[AIMS + place] = CUBES_ON + on_place
    facts[4] = AIM_PACE + now.trick * 8 + left
    facts[5] = AIM_NEEDS + _needs(cubes) * 4 + now.turn
    facts[10] = PACE + now.trick * 8 + left
    for gap in range(1, SEATS):  # a fixed count unrolls; with three players the last is overwritten
        played = now.turn + gap >= now.players
        rival = seat_at(now, now.turn + gap - played * now.players)
        theirs = cubes_left(now, rival)
        needs, pace = _needs(cubes_of(now, rival)), _behind(theirs, left) * 3 + min(theirs, 3) - 1
        facts[9 + 2 * gap] = RIVAL_NEEDS + ((gap - 1) * 2 + played) * 16 + needs
        facts[10 + 2 * gap] = RIVAL_PACE + pace * 2 + played
    size = 9 + 2 * (now.players & 7)
    unseen = deck_of(now.players) & ~now.gone & ~hand
    rival_voids = now.voids & ~(15 << 4 * seat)
    roles = 0
    for suit in range(SUITS):
        calls = _calls(now, suit, left)
        length = min(count(hand >> 16 * suit & ONE_SUIT) - (suit == called), 4)
        role = calls * 5 + max(length, 0)
        facts[size] = SUIT_VOIDS + role * 4 + count(rival_voids >> suit & 0x1111)
        facts[size + 1] = SUIT_UNSEEN + calls * 12 + count(unseen >> 16 * suit & ONE_SUIT)
        size += 2
        roles |= ((suit == called) * 40 + role) << 8 * suit
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        role = roles >> 8 * (card >> 4) & 255
        higher, lower = _around(unseen, card)
        facts[size & LAST_FACT] = _HELD_ROWS[role, _STANDINGS[higher, lower] & 15, card & 15]
        size += 1
    return size


@inlined
def _around(cards: int, card: int) -> tuple[int, int]:
    """Count the higher and the lower cards of a card's suit."""
    numbers, number = cards >> (card & 48) & ONE_SUIT, card & 15
    return count(numbers >> number + 1), count(numbers & (1 << number) - 1)


@inlined
def card_facts(now: PackedRound, hand: int, card: int, facts: Ints, start: int) -> int:
    """List, from `start` on, what holds if this card is played. Return where the list ends."""
    seat, called = seat_at(now, now.turn), suit_of(now)
    left, follows = cubes_left(now, seat), card >> 4 == called
    higher, lower = _around(deck_of(now.players) & ~now.gone & ~hand, card)
    standing = _STANDINGS[higher, lower]
    above, beneath = _around(hand, card)
    role = (follows * 8 + _calls(now, card >> 4, left)) * 5 + min(above + beneath, 4)
    mine = strength(card, called, now.turn)
    to_come, twice_round = now.players - 1 - now.turn, now.voids | now.voids << 4 * now.players
    lacking = count(twice_round >> 4 * (seat + 1) + called & 0x1111 & (1 << 4 * to_come) - 1)
    start &= LAST_FACT
    if not follows:
        higher = count(deck_of(now.players) & ~now.gone & ONE_SUIT << 16 * called)
    rank = standing if follows else 10 + (card & 15)
    facts[start] = PLAYED + role * 10 + standing
    facts[start + 1] = ORDER + (follows * 5 + min(beneath, 4)) * 5 + min(above, 4)
    facts[start + 2] = PROSPECT + (stronger(now.table, mine) * 4 + to_come - lacking) * 22 + rank
    facts[start + 3] = THREAT + ((follows * 4 + to_come) * 4 + lacking) * 8 + min(higher, 7)
    for turn in range(SEATS - 1):
        if turn == now.turn:
            break
        rival = seat_at(now, turn)
        place = stronger(now.table | mine << 8 * seat, now.table >> 8 * rival & 255)
        needs, theirs = _needs(cubes_of(now, rival)) >> place & 3, cubes_left(now, rival)
        pace = _behind(theirs, left) * 2 + (theirs == 1)
        facts[start + 4 + turn] = SQUEEZE + (to_come * 4 + needs) * 10 + pace
    return start + 4 + now.turn


@inlined
def bid_facts(start: PackedRound, seat: int, hand: int, facts: Ints) -> int:
    """List what a seat knows when it bids. Return how many facts there are."""
    after = seat - start.leader + start.players * (seat < start.leader)
    facts[0] = BID_LEAD + after * 4 + min(count(hand >> 16 * (start.future & 3) & ONE_SUIT), 3)
    size = 1
    for suit in range(SUITS):
        calls, cards = _calls_of(start.future, suit), hand & ONE_SUIT << 16 * suit
        early, length = count(calls & (1 << 2 * CUBES) - 1), count(cards)
        eighth, ninth = calls >> 2 * CUBES & 1, calls >> 2 * CUBES + 2 & 1
        for _ in range(min(length, 3)):
            calls &= calls - 1
        facts[size] = BID_SUIT + (early * 4 + eighth * 2 + ninth) * 7 + min(length, 6)
        facts[size + 1] = BID_VOID + min(length, 3) * 11 + min(lowest(calls) >> 1, 10)
        size += 2
        beneath = 0
        while cards:
            number = lowest(cards) & 15
            cards &= cards - 1
            order = min(beneath, 2) * 3 + min(length - 1 - beneath, 2)
            facts[size] = BID_CARD + ((early * 2 + eighth) * 5 + min(length, 5) - 1) * 12 + number
            facts[size + 1] = BID_ORDER + (early * 9 + order) * 12 + number
            size, beneath = size + 2 & LAST_FACT, beneath + 1
    return size
