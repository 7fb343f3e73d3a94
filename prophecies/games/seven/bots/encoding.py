"""A seat's view as numbers, for reinforcement learning. docs/lab.md gives the layout."""

from collections.abc import Container, Iterable

from prophecies.games.seven.engine.cards import CUBES, TRICKS, Suit, deck
from prophecies.games.seven.engine.house import HouseRules
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.tricks import clockwise
from prophecies.games.seven.engine.view import View
from prophecies.kit.parts import Encoding
from prophecies.records.record import Record

_SUITS = tuple(Suit)


def encoding(record: Record) -> Encoding[View]:
    players, house = len(record.players), HouseRules.of(record.options)
    cards, suits = deck(players), len(_SUITS)
    shared = len(cards) + TRICKS * suits + TRICKS + suits + house.most_rounds(players) + 1
    by_seat = 2 * players + 2 * len(cards) + suits + 2 + (len(cards) if house.open_hands else 0)
    actions = [str(move) for move in (*cards, *BIDS[players])]
    return Encoding(actions, shared + players * by_seat, observe)


def _marked(chosen: Container[object], among: Iterable[object]) -> list[float]:
    return [1.0 if item in chosen else 0.0 for item in among]


def observe(view: View) -> list[float]:
    """List the shared facts, then each seat's, clockwise from the viewer's own."""
    assert view.seat is not None
    now, cards, totals = view.round, deck(view.players), view.totals
    most_points = view.house.target - 1 + max(POINTS_BY_TRICK.values())
    numbers = _marked(set(view.hand), cards)
    for suit in now.future:
        numbers += _marked([suit], _SUITS)
    numbers += _marked([len(now.tricks)], range(TRICKS))
    numbers += _marked([now.suit], _SUITS)
    numbers += _marked([now.number - 1], range(view.house.most_rounds(view.players)))
    numbers.append(float(view.bidding))
    for seat in clockwise(view.seat, view.players):
        bid = now.bids[seat] if now.bids else view.sealed.get(seat, (0,) * view.players)
        numbers += [cubes / CUBES for cubes in (*bid, *(now.cubes[seat] if now.cubes else bid))]
        numbers += _marked({card for by, card in now.table if by == seat}, cards)
        numbers += _marked(set(now.played(seat)), cards)
        numbers += _marked(now.voids(seat), _SUITS)
        numbers += [float(seat == now.leader), totals[seat] / most_points]
        if view.house.open_hands:
            numbers += _marked(set(view.hands.get(seat, ())), cards)
    return numbers
