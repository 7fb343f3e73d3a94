"""How the round typically goes on after each of two moves, on one imagined deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from prophecies.games.seven.coach.packing import SUITS, pack_card
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import TRICKS, Card, deck
from prophecies.games.seven.engine.moves import Bid, Deal, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View

_CHAINS, _DEALS = 16, 12


def typical_rounds(view: View, moves: Sequence[Bid | Card], seed: int = 0) -> list[Round]:
    """Play each move out on many deals, and return the deal that is least unusual for all."""
    assert view.seat is not None
    outs = Simulation(view, seed, _CHAINS).by_policy(_DEALS, moves).reshape(-1, len(moves))
    points = outs["points"][..., : view.players].astype(float)
    misses = np.abs(points - points.mean(axis=0))
    places = outs["places"][..., len(view.tricks)] >> 2 * view.seat & 3
    rarity = (places[:, None] != places).mean(axis=1)
    # One's own points count most, then the place in this trick, then the others' points.
    oddness = misses[..., view.seat] + 2 * rarity + misses.mean(axis=-1) / 2
    gains = points[:, 0, view.seat] - points[:, -1, view.seat]
    # A deal on which the move that usually scores less happens to score more would teach wrongly.
    misleads = np.sign(gains) != np.sign(gains.mean().round(1))
    chosen = (oddness.sum(axis=1) + np.where(misleads, 2, 0)).argmin()
    return [_replayed(view, out) for out in outs[chosen]]


def _replayed(view: View, out: Any) -> Round:
    """Put a playout through the readable rules."""
    players, now = view.players, view.round
    rules, cards = SevenProphecies(players), {pack_card(card): card for card in deck(players)}
    hands = tuple(
        sorted_hand(card for bit, card in cards.items() if int(dealt) >> bit & 1)
        for dealt in out["hands"][:players]
    )
    future = tuple(SUITS[out["future"] >> 2 * trick & 3] for trick in range(TRICKS))
    starter = int(out["leader"]) if now.starter is None else now.starter
    state = rules.apply(rules.start(), None, Deal(starter, future, hands))
    for seat in range(players):
        cubes = (int(out["cubes"]) >> 16 * seat + 4 * place & 15 for place in range(players))
        state = rules.apply(state, seat, now.bids[seat] if now.bids else Bid(cubes))
    for trick in (*now.tricks, now.table):
        for seat, card in trick:
            state = rules.apply(state, seat, card)
    while not state.between_rounds:
        seat = state.awaited[0]
        state = rules.apply(state, seat, cards[out["cards"][len(state.rounds[-1].tricks), seat]])
    return replace(state.rounds[-1], number=now.number)
