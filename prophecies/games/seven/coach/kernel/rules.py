"""The rules of a round, on integers that fit in registers.

A card is the bit 16 * suit + number, and a set of cards is a mask. Places count from 0.
"""

from typing import NamedTuple

from prophecies.games.seven.coach.kernel.arrays import Ints
from prophecies.games.seven.coach.kernel.jit import count, entry, inlined, lowest
from prophecies.games.seven.engine.cards import CUBES, HIGHEST_NUMBER, TRICKS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK, SECOND_PLACE_POINTS

SEATS = 4
SUITS = 4
ONE_SUIT = 0xFFFF
BYTES = 0x01010101
FOLLOWS = 64  # in a card's strength
_DECK_OF_3, _DECK_OF_4 = (((2 << HIGHEST_NUMBER[n]) - 2) * 0x0001000100010001 for n in (3, 4))
_POINTS = sum(points << 4 * trick for trick, points in POINTS_BY_TRICK.items())


class PackedRound(NamedTuple):
    """What everyone at the table sees."""

    players: int
    future: int  # 2 bits a trick
    cubes: int  # 16 bits a seat, 4 bits a place
    leader: int
    trick: int  # how many are finished
    turn: int  # how many cards are on the table
    table: int  # 8 bits a seat: its card's strength, or 0
    gone: int  # every card played
    voids: int  # 4 bits a seat: the suits that it has shown it lacks
    places: int  # 2 bits a seat: its place in the trick before


@inlined
def round_at(rows: Ints, index: int) -> PackedRound:
    at = rows[index]
    return PackedRound(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9])


@inlined
def filled_in(now: PackedRound, future: int, cubes: int, leader: int) -> PackedRound:
    """Replace the fields that a view can leave open."""
    return PackedRound(
        now.players, future, cubes, leader, now.trick, now.turn, now.table, now.gone, now.voids, 0
    )


@inlined
def deck_of(players: int) -> int:
    return _DECK_OF_4 if players == 4 else _DECK_OF_3


@inlined
def suit_of(now: PackedRound) -> int:
    return now.future >> 2 * now.trick & 3


@inlined
def seat_at(now: PackedRound, turn: int) -> int:
    seat = now.leader + turn
    return seat - now.players if seat >= now.players else seat


@inlined
def playable(hand: int, suit: int) -> int:
    following = hand & ONE_SUIT << 16 * suit
    return following if following else hand


@inlined
def strength(card: int, suit: int, turn: int) -> int:
    """The Future suit counts most, then the number, then having played later."""
    return FOLLOWS * (card >> 4 == suit) | (card & 15) << 2 | turn


@inlined
def stronger(table: int, than: int) -> int:
    """Count the cards on the table that beat a strength, comparing all four bytes at once."""
    return count((table | 0x80808080) - (than + 1) * BYTES & 0x80808080)


@inlined
def cubes_of(now: PackedRound, seat: int) -> int:
    return now.cubes >> 16 * seat & 0xFFFF


@inlined
def cubes_left(now: PackedRound, seat: int) -> int:
    return cubes_of(now, seat) * 0x1111 >> 12 & 15


@inlined
def finish_trick(now: PackedRound, table: int, gone: int, voids: int) -> PackedRound:
    """Rank a full table and move the cubes."""
    # Each seat is a byte. Rotating the table brings every rival's card over a seat's own in turn.
    # An empty fourth seat comes last and has no cubes.
    doubled, beaten = table << 32 | table, 0
    for shift in (8, 16, 24):
        beaten += (doubled >> shift & 0xFFFFFFFF | 0x80808080) - table >> 7 & BYTES
    reached = 0
    for seat in range(SEATS):
        reached |= 1 << 16 * seat << (beaten >> 8 * seat << 2 & 12)
    cubes = now.cubes - (reached & (now.cubes | now.cubes >> 1 | now.cubes >> 2))
    leader = lowest(~(beaten | beaten >> 1) & BYTES) >> 3
    places = beaten * 0x01041040 >> 24 & 255
    return PackedRound(
        now.players, now.future, cubes, leader, now.trick + 1, 0, 0, gone, voids, places
    )


@inlined
def play(now: PackedRound, card: int) -> PackedRound:
    seat, suit = seat_at(now, now.turn), suit_of(now)
    table = now.table | strength(card, suit, now.turn) << 8 * seat
    gone = now.gone | 1 << card
    voids = now.voids | (card >> 4 != suit) << 4 * seat + suit
    turn = now.turn + 1
    if turn == now.players:
        return finish_trick(now, table, gone, voids)
    return PackedRound(
        now.players, now.future, now.cubes, now.leader, now.trick, turn, table, gone, voids, 0
    )


@inlined
def is_over(now: PackedRound) -> bool:
    return now.trick >= CUBES and (now.trick == TRICKS or _with_cubes(now) < now.players)


@inlined
def _with_cubes(now: PackedRound) -> int:
    """Count the seats that have a cube left."""
    halves = now.cubes | now.cubes >> 8
    return count((halves & 0x00FF00FF00FF00FF) + 0x00FF00FF00FF00FF & 0x0100010001000100)


@inlined
def points_of(end: PackedRound, seat: int) -> int:
    """Score a seat in a round that is over."""
    left = cubes_left(end, seat)
    second = end.trick < TRICKS
    for rival in range(SEATS):
        theirs = cubes_left(end, rival)
        second &= (theirs == 0) | (theirs >= left)
    return _POINTS >> 4 * end.trick & 15 if left == 0 else SECOND_PLACE_POINTS * second


@entry
def retrace(history: Ints, played: Ints) -> None:
    """From the position in the first row, fill in a row after each card."""
    now = round_at(history, 0)
    for index in range(len(played)):
        now = play(now, played[index])
        for field in range(len(now)):
            history[index + 1, field] = now[field]
